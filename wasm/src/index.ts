/**
 * `ledgenav`. Worlds, graphs, profiles, paths, agents and enemies.
 * @module ledgenav
 */
export type { Point } from './check.js';
export { LedgenavError, type LedgenavErrorCode } from './error.js';
export type { Emitter } from './emitter.js';
export type { Member } from './member.js';
export * from './level.js';
export type { LinkType, PathStatus } from '../generated/enums.js';
export type * from '../generated/settings.js';
export { BakeJob, type BakeAsyncOptions, type BakeBudget, type BakeStats } from './bake.js';
export { describeBaked, type BakedData, type BakedDataInfo } from './baked-data.js';
export type { Explanation, Obstacle, ProfileFix } from './explanation.js';
export { Graph, type GraphEvents, type GraphOptions, type ReachReport } from './graph.js';
export { LinkSet } from './link-set.js';
export type { Flight, Link, Move } from './link.js';
export { Motion } from './motion.js';
export { init, memoryUsage, version } from './native.js';
export type { Cell, GraphNode, NodeCost } from './node.js';
export { Path, type PathOptions } from './path.js';
export { Profile, type ProfileEvents, type ProfileOptions } from './profile.js';
export { Search } from './search.js';
export type { SettingDescription } from './settings-table.js';
export { describeSettings, type SettingsName, type UnitsOption } from './settings.js';
export { World, type BakeSelection, type WorldEvents, type WorldOptions } from './world.js';
export { agentStatusNames, animationNames } from '../generated/enums.js';
export type { AgentStatus, Animation, FailureReason } from '../generated/enums.js';
export { Agent, agentStateFields, agentStateFlags, type AgentEvents, type DestinationOptions } from './agent.js';
export type { Body, BodyCommand, BodyState, Buttons } from './bodies.js';
export { CustomLink, type CustomLinkOptions } from './custom-link.js';
export { GroundAgent, type AgentOptions, type AgentSettings, type PlayerInput } from './ground-agent.js';
export { movementFlags, type MovementController, type MovementRequest, type MovementState } from './movement.js';
export { Platform, type PlatformOptions, type PlatformSettings, type Ride } from './platform.js';
export { SimpleController } from './simple-controller.js';
export { Target, type TargetOptions } from './target.js';
export type { EnemyState, EnemyType, ImpactKind } from '../generated/enums.js';
export { Ballistics, type ArcOptions, type FallOptions, type LeadOptions, type Shot } from './ballistics.js';
export type { Crowd } from './combat.js';
export { AdoptedAgent, type CustomAgent } from './custom-agent.js';
export type { Behaviour, EnemyFieldsByType, EnemyOptions, EnemySettings, MuzzleOption } from './enemy-options.js';
export { Enemy, type EnemyEvents, type SightLine, type Telegraph } from './enemy.js';
export { FlyingAgent, type FlyingAgentOptions } from './flying-agent.js';
export { FlyingProfile, type FlyingProfileEvents, type FlyingProfileOptions } from './flying-profile.js';
export { FreeSpace, type FlightPath, type FreeBox } from './free-space.js';
export { Projectile, type Impact, type ProjectileEvents, type ProjectileOptions } from './projectile.js';
export { Zone, type ZoneOptions } from './zone.js';
