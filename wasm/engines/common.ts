// What every adapter's entry exports.
export { Navigation, type EngineAgentOptions, type NavigationOptions, type SteeringOptions } from './navigation.js';
export { collisionOutline, type CollisionOutline } from './outline.js';
export type { Placement, Roles, Selection } from './scenery.js';
