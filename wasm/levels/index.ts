export { loadConfig, type Config, type ConfigSource } from './config.js';
export type { FileContent, FileSet } from './files.js';
export type { LayerSummary } from './inventory.js';
export { fileLimits } from './limits.js';
export { listLayers, loadLevel, type LoadOptions } from './load.js';
export type { LinkRule, PlatformRule, RouteRule, Rule, Rules, SlopeRule, TileRange } from './rules.js';
export type { LevelSource } from './source.js';
