// What every adapter's entry exports.
export type { EnginePlatformOptions } from './followers.js';
export { Navigation, type DebugOptions, type NavigationOptions } from './navigation.js';
export type { EngineAgentOptions, EngineEnemyOptions, EngineFlyerOptions } from './navigation.js';
export { collisionOutline, type CollisionOutline } from './outline.js';
export type { Placement, Roles, Selection } from './scenery.js';
export type { SteeringOptions } from './steered.js';
