import { linkTypeNames, type LinkType } from '../generated/enums.js';
import type { ProfileFields } from '../generated/settings.js';
import { isRecord, readFields, readLimit, readName, refuse } from './check.js';
import { send, textNumbers } from './exchange.js';
import { Member } from './member.js';
import { native } from './native.js';
import { writeSettings, type UnitsOption } from './settings.js';
import type { World } from './world.js';

/** Options of `world.addProfile`. */
export interface ProfileOptions extends Partial<ProfileFields>, UnitsOption {
  /** Seconds added to the cost of each link of a type. */
  linkPenalties?: Readonly<Partial<Record<LinkType, number>>>;
  /** By area name: a factor on the cost of links in that area. Infinity keeps the body out. */
  areaCosts?: Readonly<Record<string, number>>;
  /** The animations that the body can play. A custom link that names another is not planned. */
  animations?: readonly string[];
}

/** The events of a `Profile`, with their listeners' arguments. */
export interface ProfileEvents {
  /** The options changed. Every graph bakes this profile's links again. */
  changed: [profile: Profile];
}

const LISTS = ['linkPenalties', 'areaCosts', 'animations'] as const;

/** Checks the options, hands them to the next binding, and returns a frozen copy. */
function sendProfile(options: ProfileOptions): Readonly<ProfileOptions> {
  if (options instanceof Profile) refuse('profile', 'options, such as profile.options', options);
  const fields = writeSettings('profile', options, LISTS);
  const { linkPenalties = {}, areaCosts = {}, animations = [] }: Record<string, unknown> = { ...options };
  const penalties = readFields(linkPenalties, 'linkPenalties', linkTypeNames);
  if (!isRecord(areaCosts) || areaCosts instanceof Map) refuse('areaCosts', 'a plain object', areaCosts);
  if (!Array.isArray(animations)) refuse('animations', 'a list of names', animations);
  // Sorted, so that the order in which they were written does not make two profiles differ.
  const areas = Object.keys(areaCosts).sort();
  send([
    ...fields,
    ...linkTypeNames.map((type) => readLimit(penalties[type] ?? 0, `linkPenalties.${type}`)),
    areas.length,
    // JSON has no Infinity and writes null for it.
    ...areas.flatMap((area) => [
      ...textNumbers(area),
      areaCosts[area] === null ? Infinity : readLimit(areaCosts[area], `areaCosts.${area}`),
    ]),
    animations.length,
    ...Array.from(animations, (name, i) => textNumbers(readName(name, `animations[${i}]`))).flat(),
  ]);
  const copy = (value: unknown) =>
    Object.freeze(isRecord(value) ? { ...value } : Array.isArray(value) ? value.slice() : value);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.freeze(Object.fromEntries(given.map(([key, value]) => [key, copy(value)])));
}

/** What a body can do. One profile serves any number of agents and every graph of its world. */
export class Profile extends Member<ProfileEvents> {
  #options: Readonly<ProfileOptions>;

  /** @internal */
  constructor(world: World, options: ProfileOptions) {
    const copy = sendProfile(options);
    super(world, 'profile', native.addProfile(world.address), ['changed']);
    this.#options = copy;
    // `profile.jumpHeight = 5` would otherwise look as if it had worked.
    Object.preventExtensions(this);
  }

  /** The options as they were given. `graph.settingsOf(profile)` adds the defaults. */
  get options(): Readonly<ProfileOptions> {
    return this.#options;
  }

  /** Changes some options, in the profile's own units. `undefined` restores a default. */
  set(changes: ProfileOptions): this {
    if (!isRecord(changes)) refuse('changes', 'an object', changes);
    const units = this.#options.units ?? 'world';
    if ('units' in changes && (changes.units ?? 'world') !== units) {
      refuse('units', `"${units}" like the rest of the profile (replace() can change it)`, changes.units);
    }
    // jumpSpeed overrides jumpHeight, so a new height must displace an old speed.
    return this.replace({ ...this.#options, ...('jumpHeight' in changes && { jumpSpeed: undefined }), ...changes });
  }

  /** Replaces all options. */
  replace(options: ProfileOptions): this {
    const copy = sendProfile(options);
    native.setProfile(this.world.address, this.id);
    this.#options = copy;
    this.world.deliverEvents();
    return this;
  }
}
