export type { Point } from './check.js';
export { LedgenavError } from './error.js';
export * from './level.js';
