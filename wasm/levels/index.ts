/**
 * `ledgenav/levels`. Reads Tiled and LDtk files, and checks that a level can be finished.
 * @module levels
 */
export { loadConfig, type Config, type ConfigSource } from './config.js';
export type { FileContent, FileSet } from './files.js';
export type { LayerSummary } from './inventory.js';
export { fileLimits } from './limits.js';
export { listLayers, loadLevel, type LoadOptions } from './load.js';
export type { LinkRule, PlatformRule, RouteRule, Rule, Rules, SlopeRule, SpringRule, TileRange } from './rules.js';
export type { LevelSource } from './source.js';
export { checkLevel, type CheckOptions, type CheckReport, type GoalResult, type Trap } from './check.js';
export type { Place, Spot } from './check-markers.js';
export { checkToSvg } from './check-svg.js';
