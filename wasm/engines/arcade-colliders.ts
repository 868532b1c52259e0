// Makes steered sprites collide with solid ground, and pass through what their Footing holds them on.
import { isOneWayTile, tileRows, type Tile } from './arcade-level.js';
import type { ArcadeWorld, Collider, Filter, Sprite } from './arcade-types.js';
import { listOf } from './scenery.js';

/** As a share of a body's height. */
const GRAZE = 0.001;
const ROUNDING = 1e-6;

/** The members of a group, or else the object itself. */
export function membersOf(item: object): readonly Sprite[] {
  return (item as { getChildren?(): Sprite[] }).getChildren?.() ?? [item];
}

export class ArcadeColliders {
  /** One-way floors, ladders and platforms. */
  passable = new Set<object>();
  readonly #steered = new Set<Sprite>();
  /** Steered sprites whose colliders have not been looked at yet. */
  readonly #newcomers = new Set<Sprite>();
  /** The game's own filter of each collider. */
  readonly #filters = new Map<Collider, Filter | null>();
  /** For each part of the level, the steered sprites that the game has no collider for. */
  readonly #uncollided = new Map<object, { sprites: Sprite[]; collider: Collider }>();

  constructor(private readonly world: ArcadeWorld) {}

  steer(sprite: Sprite): () => void {
    this.#steered.add(sprite);
    this.#newcomers.add(sprite);
    return () => {
      this.#steered.delete(sprite);
      this.#newcomers.delete(sprite);
      for (const { sprites } of this.#uncollided.values()) {
        if (sprites.includes(sprite)) sprites.splice(sprites.indexOf(sprite), 1);
      }
    };
  }

  /** Leaves the game's colliders as they were. */
  restore(): void {
    for (const [collider, filter] of this.#filters) collider.processCallback = filter;
    for (const { collider } of this.#uncollided.values()) if (collider.object1) collider.destroy();
  }

  /** Those that separate bodies. */
  list(): Collider[] {
    return this.world.colliders.update().filter((collider) => !collider.overlapOnly);
  }

  /** Filters the game's colliders, and adds those with solid ground that it has not made. */
  adopt(solids: readonly object[]): void {
    if (this.#newcomers.size > 0) {
      for (const ground of solids) this.#collideNewcomers(ground);
      this.#newcomers.clear();
    }
    const colliders = this.world.colliders.update();
    for (const collider of colliders) if (!this.#filters.has(collider)) this.#filter(collider);
    if (this.#filters.size === colliders.length) return;
    for (const collider of this.#filters.keys()) if (!collider.object1) this.#filters.delete(collider);
  }

  #collideNewcomers(ground: object): void {
    const others = this.list().flatMap(({ object1, object2 }) => {
      const [first, second] = [listOf(object1), listOf(object2)];
      return first.includes(ground) ? second : second.includes(ground) ? first : [];
    });
    const collided = new Set(others.flatMap(membersOf));
    for (const sprite of this.#newcomers) {
      if (collided.has(sprite)) continue;
      if (!this.#uncollided.has(ground)) {
        const sprites: Sprite[] = [];
        this.#uncollided.set(ground, { sprites, collider: this.world.addCollider(sprites, ground) });
      }
      this.#uncollided.get(ground)!.sprites.push(sprite);
    }
  }

  #filter(collider: Collider): void {
    const own = collider.processCallback;
    this.#filters.set(collider, own);
    if (collider.overlapOnly) return;
    const passes = (a: Sprite, b: Sprite | Tile) => this.#passes(a, b) || (!('index' in b) && this.#passes(b, a));
    collider.processCallback = function (a, b) {
      return passes(a, b) ? false : own ? own.call(this, a, b) : true;
    };
  }

  #passes(sprite: Sprite, other: Sprite | Tile): boolean {
    const isTile = 'tilemapLayer' in other;
    const isPassable = isTile ? isOneWayTile(other) || this.passable.has(other.tilemapLayer) : this.passable.has(other);
    if (isPassable) return this.#steered.has(sprite);
    const [{ body }, solid] = [sprite, isTile ? tileRows(other) : other.body];
    if (!body || !solid) return false;
    // A body that just fits a corridor touches its ceiling while it is held a hair above a one-way floor, and
    // touches its floor by a rounding error as it leaves a ladder.
    const isGraze = solid.bottom - body.y < body.height * GRAZE || body.bottom - solid.y < ROUNDING;
    return isGraze && this.#steered.has(sprite);
  }
}
