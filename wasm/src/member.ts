import { refuse } from './check.js';
import { Emitter } from './emitter.js';
import { LedgenavError } from './error.js';
import type { World } from './world.js';

/** Something that lives in a world, until it is removed or the world is disposed. */
export abstract class Member<Events extends Record<keyof Events, unknown[]>> extends Emitter<Events> {
  readonly #world: World;
  readonly #noun: string;
  readonly #id: number;
  #isRemoved = false;

  /** @internal */
  constructor(world: World, noun: string, id: number, events: readonly (keyof Events & string)[]) {
    super(events);
    this.#world = world;
    this.#noun = noun;
    this.#id = id;
  }

  /** The world that it lives in. */
  get world(): World {
    return this.#world;
  }

  /** True once it is removed or its world is disposed. Using it then throws a `staleHandle` error. */
  get isRemoved(): boolean {
    return this.#isRemoved || this.#world.isDisposed;
  }

  /** @internal The core's handle. */
  get id(): number {
    this.requireAlive();
    return this.#id;
  }

  /** @internal */
  requireAlive(): void {
    if (!this.isRemoved) return;
    const cause = this.#isRemoved ? ' was removed' : "'s world was disposed";
    throw new LedgenavError('staleHandle', `this ${this.#noun}${cause}`);
  }

  /** @internal */
  markRemoved(): void {
    this.#isRemoved = true;
  }
}

interface Identified {
  readonly world: World;
  readonly id: number;
}

/** A world's members of one class, by handle and oldest first. */
export class Members<T extends Identified & { markRemoved(): void }> {
  readonly #byId = new Map<number, T>();
  #list: readonly T[] | undefined;

  /** `expected` completes "… must be" in an error. */
  constructor(
    private readonly world: World,
    private readonly type: abstract new (...args: never) => T,
    private readonly expected: string,
  ) {}

  get list(): readonly T[] {
    return (this.#list ??= Object.freeze([...this.#byId.values()]));
  }

  get size(): number {
    return this.#byId.size;
  }

  get(id: number): T | undefined {
    return this.#byId.get(id);
  }

  add(member: T): T {
    this.#byId.set(member.id, member);
    this.#list = undefined;
    return member;
  }

  /** Call it once the core has removed the member. */
  delete(id: number): void {
    this.#byId.get(id)?.markRemoved();
    this.#byId.delete(id);
    this.#list = undefined;
  }

  /** Makes the list that of these handles, with `make` for the new ones. Returns the handles that have gone. */
  sync(ids: readonly number[], make: (id: number) => T): number[] {
    const before = new Map(this.#byId);
    this.clear();
    for (const id of ids) this.#byId.set(id, before.get(id) ?? make(id));
    const gone = [...before.keys()].filter((id) => !this.#byId.has(id));
    for (const id of gone) before.get(id)?.markRemoved();
    return gone;
  }

  clear(): void {
    this.#byId.clear();
    this.#list = undefined;
  }

  /** The handle of an argument, which must be a live member of this world. */
  idOf(value: unknown, field: string): number {
    if (!(value instanceof this.type)) refuse(field, this.expected, value);
    if (value.world !== this.world) throw new LedgenavError('staleHandle', `${field} belongs to another world`);
    return value.id;
  }

  /** The numbers that `In::handles` reads, for one member, a list or undefined. */
  idsOf(value: unknown, field: string): number[] {
    if (value === undefined) return [0];
    if (!Array.isArray(value)) return [1, this.idOf(value, field)];
    return [value.length, ...Array.from(value, (item, i) => this.idOf(item, `${field}[${i}]`))];
  }
}
