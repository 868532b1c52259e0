/**
 * `ledgenav/buttons`. Fits a profile to a game's player controller.
 * @module buttons
 */
export { fitProfile, type FitOptions, type FittedProfile } from './fit.js';
export type { TrialPlace, TrialStep } from './trials.js';
