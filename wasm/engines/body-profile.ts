// The profile of an engine's body: what the engine says, what the user adds, and what the two cannot agree on.
import type { ProfileFields } from '../generated/settings.js';
import type { Point } from '../src/check.js';
import type { FlyingProfile } from '../src/flying-profile.js';
import type { Graph } from '../src/graph.js';
import type { Profile, ProfileOptions } from '../src/profile.js';
import { describeSettings, resolveSettings, writeSettings, type SettingsName } from '../src/settings.js';
import type { World } from '../src/world.js';
import { refuseSetting, type EngineBody } from './port.js';

/** A follower that is late may go this much faster than its run speed. */
const CATCH_UP = 1.25;

export function settingNames(name: SettingsName): string[] {
  return describeSettings(name).map((setting) => setting.name);
}

export function profileKeys(canFly: boolean): string[] {
  const lists = canFly ? [] : ['linkPenalties', 'areaCosts', 'animations'];
  return [...settingNames(canFly ? 'flyingProfile' : 'profile'), ...lists, 'units'];
}

export function pick(options: object, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => keys.includes(key) && value !== undefined),
  );
}

/** A length in the options' units. Engines' sizes carry rounding noise, which would keep a box out of its own gap. */
function inUnits(length: number, clearance: number, cell: number, units: string | undefined): number {
  const cells = Math.round((length / cell) * 1e5) / 1e5;
  return (cells + (2 * clearance) / cell) * (units === 'cells' ? 1 : cell);
}

/** The body with its clearance all round. */
function sizeOf(body: EngineBody, cellSize: Point, units?: string): { width: number; height: number } {
  const { width, height, clearance = 0 } = body;
  return { width: inUnits(width, clearance, cellSize.x, units), height: inUnits(height, clearance, cellSize.y, units) };
}

/** `given` with the body's size, gravity and terminal speed wherever it is silent. */
function groundProfileOf(body: EngineBody, given: ProfileOptions, cellSize: Point): ProfileOptions {
  const { gravity, speedLimits: { y = Infinity, total = Infinity } = {} } = body;
  if (!(gravity > 0) && given.gravity === undefined) {
    refuseSetting(`the body's downward gravity is ${gravity}`, 'turn gravity on for it, or give the agent a `gravity`');
  }
  const across = resolveSettings('profile', given, cellSize).runSpeed * CATCH_UP;
  if (across >= total) refuseSetting(`the body's top speed is ${total}`, `raise it well above ${across}`);
  const scale = given.units === 'cells' ? cellSize.y : 1;
  const fallLimit = Math.min(y, Math.sqrt(total ** 2 - across ** 2)) / scale;
  return {
    ...sizeOf(body, cellSize, given.units),
    gravity: Number((gravity / scale).toPrecision(9)),
    ...given,
    maxFallSpeed: Math.min(given.maxFallSpeed ?? Infinity, fallLimit),
  };
}

/** Throws if the engine would not let the body move as its profile says. */
function requireSpeeds(body: EngineBody, profile: Readonly<ProfileFields>): void {
  const { x = Infinity, y = Infinity, total = Infinity } = body.speedLimits ?? {};
  const { runSpeed, jumpHeight, gravity, jumpSpeed = Math.sqrt(2 * gravity * jumpHeight) } = profile;
  const needs: [string, number, number][] = [
    ['sideways speed', x, runSpeed],
    ['upward speed', y, jumpSpeed],
    ['speed', total, Math.hypot(runSpeed, jumpSpeed)],
  ];
  for (const [name, limit, needed] of needs) {
    if (limit >= needed) continue;
    const cure = `raise the cap to ${Math.ceil(needed)}, or lower the agent's runSpeed or jumpHeight`;
    refuseSetting(`the engine caps the body's ${name} at ${limit}`, cure);
  }
}

/** Bodies that are alike share a profile, and so one bake. */
export class BodyProfiles {
  readonly #known = new Map<string, Profile | FlyingProfile>();

  /** `onChanged` is called when the game changes one of them. */
  constructor(
    private readonly world: World,
    private readonly onChanged: () => void,
  ) {}

  of(body: EngineBody, given: ProfileOptions, graph: Graph, canFly: boolean): Profile | FlyingProfile {
    const { cellSize } = graph;
    // The settings are computed with before the world sees them, so their types are checked here.
    writeSettings(canFly ? 'flyingProfile' : 'profile', given, profileKeys(canFly));
    const options = canFly
      ? { ...sizeOf(body, cellSize, given.units), ...given }
      : groundProfileOf(body, given, cellSize);
    if (!canFly) requireSpeeds(body, resolveSettings('profile', options, cellSize));
    const key = JSON.stringify([canFly, Object.entries(options).sort()], (_, value: unknown) =>
      typeof value === 'number' || typeof value === 'bigint' ? `${typeof value} ${value.toString()}` : value,
    );
    const known = this.#known.get(key);
    if (known && !known.isRemoved) return known;
    const profile = canFly ? this.world.addFlyingProfile(options) : this.world.addProfile(options);
    this.#known.set(key, profile);
    (profile as Profile).on('changed', this.onChanged);
    return profile;
  }
}
