/**
 * `ledgenav/debug`. Nodes, links, paths and actors as data to draw.
 * @module debug
 */
export type { DebugRole, DebugShape } from '../generated/enums.js';
export { drawDebug, type DebugPaintOptions } from './canvas.js';
export {
  debugStyle,
  type DebugBatch,
  type DebugDrawing,
  type DebugLabel,
  type DebugStyle,
  type DebugView,
} from './drawing.js';
export { debugGraph, debugNodeCells, debugPath, type DebugGraphOptions, type DebugLinkOptions } from './geometry.js';
export { debugActors, debugFreeSpace, type DebugActorOptions } from './actors.js';
