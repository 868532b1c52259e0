export { fitProfile, type FitOptions, type FittedProfile } from './fit.js';
export type { TrialPlace, TrialStep } from './trials.js';
