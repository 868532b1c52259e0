// The things of the world that follow bodies which the game moves: targets and platforms.
import { LedgenavError } from '../src/error.js';
import type { Graph } from '../src/graph.js';
import type { Platform, PlatformOptions } from '../src/platform.js';
import type { Target } from '../src/target.js';
import type { World } from '../src/world.js';
import type { Deck, Surroundings } from './footing.js';
import type { EngineBody } from './port.js';

/** `speed` and `waitTime` are what the game's own motion comes to; agents plan their waits by them. */
export type EnginePlatformOptions = Pick<PlatformOptions, 'stops' | 'speed' | 'waitTime' | 'mode'>;

interface Ridden {
  body: EngineBody;
  deck: Deck;
  options: EnginePlatformOptions;
  /** One on each graph. */
  platforms: Platform[];
}

export class Followers<Item> implements Surroundings {
  readonly decks: Deck[] = [];
  readonly scales: Surroundings['scales'] = new Map();
  readonly #targets = new Map<Item, { body: EngineBody; target: Target }>();
  readonly #ridden = new Map<Item, Ridden>();

  /** `onPlatformsChanged` is called when one comes or goes. */
  constructor(
    private readonly world: World,
    private readonly onPlatformsChanged: () => void,
  ) {}

  get platformItems(): Set<Item> {
    return new Set(this.#ridden.keys());
  }

  addTarget(item: Item, body: EngineBody, options: { tag?: string }): Target {
    const known = this.#targets.get(item)?.target;
    if (known && !known.isRemoved) return known.set(options);
    const target = this.world.addTarget({ ...options, position: body, width: body.width, height: body.height });
    this.#targets.set(item, { body, target });
    return target;
  }

  addPlatform(item: Item, body: EngineBody, options: EnginePlatformOptions, graphs: readonly Graph[]): Platform {
    if (this.#ridden.has(item)) throw new LedgenavError('invalidArgument', 'this body is a platform already');
    const deck = { x: body.x, y: this.#topOf(body), dy: 0, width: body.width };
    const ridden: Ridden = { body, deck, options: { ...options }, platforms: [] };
    for (const graph of graphs) this.#place(ridden, graph);
    this.#ridden.set(item, ridden);
    this.decks.push(deck);
    this.onPlatformsChanged();
    return ridden.platforms[0];
  }

  /** Puts every platform on a graph that may be new. */
  furnish(graph: Graph): void {
    for (const ridden of this.#ridden.values()) {
      if (!ridden.platforms.some((platform) => platform.isRemoved || platform.graph === graph))
        this.#place(ridden, graph);
    }
  }

  step(): void {
    for (const [item, { body, target }] of this.#targets) {
      if (target.isRemoved || body.read() === 'destroyed') this.remove(item);
      else target.position = body;
    }
    for (const [item, { body, platforms, deck }] of this.#ridden) {
      if (platforms[0].isRemoved || body.read() === 'destroyed') this.remove(item);
      else Object.assign(deck, { x: body.x, y: this.#topOf(body), dy: this.#topOf(body) - deck.y });
    }
  }

  resizeTargets(): void {
    for (const { body, target } of this.#targets.values()) {
      body.forgetSize?.();
      if (!target.isRemoved && body.read() !== 'destroyed') target.set({ width: body.width, height: body.height });
    }
  }

  remove(item: Item): void {
    const [target, ridden] = [this.#targets.get(item)?.target, this.#ridden.get(item)];
    this.#targets.delete(item);
    this.#ridden.delete(item);
    if (target && !target.isRemoved) this.world.removeTarget(target);
    if (!ridden) return;
    this.decks.splice(this.decks.indexOf(ridden.deck), 1);
    for (const platform of ridden.platforms) if (!platform.isRemoved) this.world.removePlatform(platform);
    this.onPlatformsChanged();
  }

  clear(): void {
    this.#targets.clear();
    this.#ridden.clear();
  }

  #place({ options, deck, platforms }: Ridden, graph: Graph): void {
    platforms.push(this.world.addPlatform({ ...options, graph, width: deck.width, follow: () => deck }));
  }

  #topOf(body: EngineBody): number {
    return this.world.yAxis === 'down' ? body.y - body.height : body.y + body.height;
  }
}
