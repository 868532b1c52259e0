// Reads the options of `world.addEnemy`, and makes the agent that they describe.
import { enemyTypeNames, type EnemyType } from '../generated/enums.js';
import type { AmbusherFields, ChaserFields, EnemyFields, FlyerFields, ShooterFields } from '../generated/settings.js';
import { Agent } from './agent.js';
import type { Body } from './bodies.js';
import { isRecord, quote, readFields, readPoint, refuse, type Point } from './check.js';
import { AdoptedAgent, type CustomAgent } from './custom-agent.js';
import type { Enemy } from './enemy.js';
import { LedgenavError } from './error.js';
import { FlyingAgent } from './flying-agent.js';
import { FlyingProfile } from './flying-profile.js';
import type { Graph } from './graph.js';
import { GroundAgent } from './ground-agent.js';
import type { MovementController } from './movement.js';
import { Profile } from './profile.js';
import { nameNumbers } from './projectile.js';
import { describeSettings, writeSettings, type UnitsOption } from './settings.js';
import type { Target } from './target.js';
import type { World } from './world.js';

/** The settings of each type of enemy. */
export interface EnemyFieldsByType {
  /** Runs at its target and strikes. */
  chaser: ChaserFields;
  /** Leaps onto its target. */
  ambusher: AmbusherFields;
  /** Hovers and dives. */
  flyer: FlyerFields;
  /** Fires from a distance. */
  shooter: ShooterFields;
  /** Decides by a `behaviour`, and has only the settings that all share. */
  custom: EnemyFields;
}

/** A shooter's muzzle as one point. */
export interface MuzzleOption {
  /** Where shots start: x ahead of the feet, y above them. It sets `muzzleForward` and `muzzleHeight`. */
  muzzle?: Point;
}

/** The settings that can be given to an enemy of a type. */
export type EnemySettings<Type extends EnemyType = EnemyType> = Type extends EnemyType
  ? Partial<EnemyFieldsByType[Type]> & UnitsOption & (Type extends 'shooter' ? MuzzleOption : unknown)
  : never;

/** Decides for a custom enemy, after each step that it spends in chase, windup, attack or recover. */
export type Behaviour = (enemy: Enemy<'custom'>, target: Target) => unknown;

/** Options of `world.addEnemy`. */
export interface EnemyOptions<Type extends EnemyType = EnemyType> {
  /** Default: 'custom' if there is a behaviour. */
  type?: Type;
  /** Default: the default profile. A flyer that is given a ground profile takes its size. */
  profile?: Profile | FlyingProfile;
  /** The feet. */
  position?: Point;
  /** Default: the graph at the position. */
  graph?: Graph;
  /** A body of the game's own physics, in place of the built-in body. */
  body?: Body;
  /** The game's own character controller, in place of any body. */
  controller?: MovementController;
  /** In place of all of those: an agent of this world, or one that the game has written. */
  agent?: Agent | CustomAgent;
  /** Default: the oldest target tagged 'player'. */
  target?: Target;
  /** Those of its type. */
  settings?: EnemySettings<Type>;
  /** Visited in order. Without any, it guards the place where it starts. */
  patrolPoints?: readonly Point[];
  /** The names of areas, such as smoke or bushes, that it cannot see through. */
  sightBlockingAreas?: readonly string[];
  /** What a custom enemy does once it has noticed its target. */
  behaviour?: Behaviour;
}

const BODY_KEYS = ['profile', 'position', 'body', 'controller'] as const;
const ENEMY_KEYS = [
  ...['type', ...BODY_KEYS, 'graph', 'agent', 'target'],
  ...['settings', 'patrolPoints', 'sightBlockingAreas', 'behaviour'],
];

export const tableOf = (type: EnemyType) => (type === 'custom' ? 'enemy' : type);

/** Refuses unknown options, and says so if one belongs in `settings`. */
export function readEnemyFields(options: unknown): void {
  const isSetting = (key: string) =>
    enemyTypeNames.some((type) => describeSettings(tableOf(type)).some(({ name }) => name === key));
  const stray = Object.keys(isRecord(options) ? options : {}).find((key) => !ENEMY_KEYS.includes(key));
  if (stray !== undefined && isSetting(stray)) {
    throw new LedgenavError('unknownOption', `enemy has no option ${quote(stray)}; put it in settings: { ${stray} }`);
  }
  readFields(options, 'enemy', ENEMY_KEYS);
}

export function targetIdOf(world: World, target: unknown): number {
  if (target instanceof Agent) {
    throw new LedgenavError('invalidArgument', 'target is an agent; make it a target with world.addTarget({ agent })');
  }
  return world.actors.targets.idOf(target, 'target');
}

export function settingsNumbers(type: EnemyType, settings: unknown): number[] {
  if (type !== 'shooter' || !isRecord(settings) || settings.muzzle === undefined) {
    return writeSettings(tableOf(type), settings, type === 'shooter' ? ['muzzle'] : []);
  }
  // A muzzle is never below the feet, so y means the same whichever way the world's axis points.
  const { x, y } = readPoint(settings.muzzle, 'shooter.muzzle');
  return writeSettings(type, { ...settings, muzzleForward: x, muzzleHeight: Math.abs(y) }, ['muzzle']);
}

export function listNumbers(patrolPoints: unknown, areas: unknown): number[] {
  if (!Array.isArray(patrolPoints)) refuse('patrolPoints', 'a list of points', patrolPoints);
  const points = Array.from(patrolPoints, (point, i) => readPoint(point, `patrolPoints[${i}]`));
  return [points.length, ...points.flatMap(({ x, y }) => [x, y]), ...nameNumbers(areas, 'sightBlockingAreas')];
}

const warnedOf = /* @__PURE__ */ new WeakSet<Profile>();

/** Enemies that are given no profile of their kind share the world's first with these options. */
function profileFor(world: World, flies: boolean, given: unknown): unknown {
  if (given !== undefined && !(flies && given instanceof Profile)) return given;
  if (!flies) return world.profiles.find(({ options }) => Object.keys(options).length === 0) ?? world.addProfile();
  if (given) world.profileMembers.idOf(given, 'profile');
  const { width, height, units } = given?.options ?? {};
  const wanted = { width, height, units: (width ?? height) && units };
  const made = world.combat.madeProfiles;
  const key = JSON.stringify(wanted);
  if (made.get(key)?.isRemoved ?? true) made.set(key, world.addFlyingProfile(wanted as FlyingProfile['options']));
  if (given && !warnedOf.has(given) && Object.keys(given.options).some((name) => !(name in wanted))) {
    warnedOf.add(given);
    console.warn('ledgenav: a flyer takes only the size of a ground profile; world.addFlyingProfile() sets its speed');
  }
  return made.get(key);
}

/** The agent that the options give or describe. */
export function agentFor(world: World, type: EnemyType, options: EnemyOptions): Agent {
  const { agent, graph, position, body, controller } = options;
  if (agent !== undefined) {
    const extra = BODY_KEYS.find((key) => options[key] !== undefined);
    if (extra) refuse(extra, 'left out when there is an agent', options[extra]);
    if (agent instanceof Agent) return agent;
    return AdoptedAgent.add(world, agent, type, graph === undefined ? 0 : world.graphMembers.idOf(graph, 'graph'));
  }
  const place = { position: readPoint(position, 'position'), graph, body };
  const profile = profileFor(world, type === 'flyer', options.profile);
  if (!(profile instanceof FlyingProfile))
    return GroundAgent.add(world, { ...place, controller, profile: profile as Profile });
  if (controller !== undefined) refuse('controller', 'left out for an enemy that flies', controller);
  return FlyingAgent.add(world, { ...place, profile });
}
