import { readChoice } from './check.js';

/** The k of the motion model for a named integrator. Anything else is returned as it is. */
export function integratorNumber<Other>(integrator: Other | string, field: string): Other | number {
  return typeof integrator === 'string' ? readChoice(integrator, field, ['exact', 'semiImplicit']) : integrator;
}
