import type { FlyingProfileFields } from '../generated/settings.js';
import { isRecord, refuse } from './check.js';
import { Reader, send } from './exchange.js';
import { Member } from './member.js';
import { native } from './native.js';
import { describeSettings, readSettings, writeSettings, type UnitsOption } from './settings.js';
import type { World } from './world.js';

/** Options of `world.addFlyingProfile`. */
export type FlyingProfileOptions = Partial<FlyingProfileFields> & UnitsOption;

/** The events of a `FlyingProfile`, with their listeners' arguments. */
export interface FlyingProfileEvents {
  /** The options changed. */
  changed: [profile: FlyingProfile];
}

/** What a flying body can do. One profile serves any number of agents and every graph of its world. */
export class FlyingProfile extends Member<FlyingProfileEvents> {
  #units: UnitsOption['units'];

  /** @internal */
  constructor(world: World, id: number, units?: UnitsOption['units']) {
    super(world, 'flying profile', id, ['changed']);
    this.#units = units;
    // `profile.flySpeed = 8` would otherwise look as if it had worked.
    Object.preventExtensions(this);
  }

  /** @internal */
  static add(world: World, options: FlyingProfileOptions): FlyingProfile {
    send(writeSettings('flyingProfile', options));
    return world.combat.flyingProfiles.add(
      new FlyingProfile(world, native.addFlyingProfile(world.address), options.units),
    );
  }

  /** The options that differ from the defaults. */
  get options(): Readonly<FlyingProfileOptions> {
    const reader = new Reader(native.describeFlyingProfile(this.world.address, this.id));
    const values: Record<string, unknown> = { ...readSettings('flyingProfile', reader) };
    const options: Record<string, unknown> = {};
    let units = this.#units;
    for (const { name, axis, default: usual } of describeSettings('flyingProfile')) {
      const isInCells = reader.flag();
      if (values[name] === usual && (isInCells || !axis)) continue;
      options[name] = values[name];
      if (axis) units = isInCells ? 'cells' : undefined;
    }
    return Object.freeze(units ? { ...options, units } : options);
  }

  /** Changes some options, in the profile's own units. `undefined` restores a default. */
  set(changes: FlyingProfileOptions): this {
    if (!isRecord(changes)) refuse('changes', 'an object', changes);
    const { options } = this;
    const units = options.units ?? 'world';
    if ('units' in changes && (changes.units ?? 'world') !== units) {
      refuse('units', `"${units}" like the rest of the profile (replace() can change it)`, changes.units);
    }
    return this.replace({ ...options, ...changes });
  }

  /** Replaces all options. Its agents change at once. */
  replace(options: FlyingProfileOptions): this {
    send(writeSettings('flyingProfile', options));
    native.setFlyingProfile(this.world.address, this.id);
    this.#units = options.units;
    this.emit('changed', this);
    return this;
  }
}
