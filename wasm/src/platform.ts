import type { PlatformFields } from '../generated/settings.js';
import { readFunction, readPoint, refuse, type Point } from './check.js';
import { asPoint, Reader, send } from './exchange.js';
import type { Graph } from './graph.js';
import { Member } from './member.js';
import { native } from './native.js';
import { readSettings, writeSettings, type UnitsOption } from './settings.js';
import type { World } from './world.js';

/** What `platform.set` can change. */
export interface PlatformSettings extends Partial<PlatformFields>, UnitsOption {
  /** The middle of its top at each stop, in world units. It starts on the first. */
  stops?: readonly Point[];
}

/** Options of `world.addPlatform`. */
export interface PlatformOptions extends PlatformSettings {
  stops: readonly Point[];
  /** Default: the graph at the first stop. */
  graph?: Graph;
  /** For a platform that the game moves: gives the middle of its top, before each step. */
  follow?: () => Point;
}

/** What a link of the type 'ride' stands for. */
export interface Ride {
  /** What carries the body. */
  platform: Platform;
  /** The index of the stop at which it boards. */
  fromStop: number;
  /** The index of the stop at which it gets off. */
  toStop: number;
}

function stopNumbers(stops: unknown): number[] {
  if (!Array.isArray(stops)) refuse('stops', 'a list of points', stops);
  const points = Array.from(stops, (stop, i) => readPoint(stop, `stops[${i}]`));
  return [points.length, ...points.flatMap(({ x, y }) => [x, y])];
}

/** A one-way floor that travels between stops. Its position is the middle of its top. */
export class Platform extends Member<Record<never, never>> {
  /** @internal */
  constructor(
    world: World,
    id: number,
    /** @internal */ readonly follow?: () => Point,
  ) {
    super(world, 'platform', id, []);
  }

  /** @internal */
  static add(world: World, options: PlatformOptions): Platform {
    const follow = options?.follow === undefined ? undefined : readFunction(options.follow, 'follow');
    const given = follow ? { ...options, isExternal: true } : options;
    const settings = writeSettings('platform', given, ['stops', 'graph', 'follow']);
    const graph = options.graph === undefined ? 0 : world.graphMembers.idOf(options.graph, 'graph');
    send([...stopNumbers(options.stops), ...settings]);
    return world.actors.platforms.add(new Platform(world, native.addPlatform(world.address, graph), follow));
  }

  /** Only an external platform's can be assigned, and that counts from the next step. */
  get position(): Point {
    return Object.freeze(this.#state().position);
  }

  set position(position: Point) {
    const { x, y } = readPoint(position, "the platform's position");
    native.movePlatform(this.world.address, this.id, x, y);
  }

  /** In world units a second. */
  get velocity(): Point {
    return Object.freeze(this.#state().velocity);
  }

  /** The position to draw after `world.update()`. */
  get drawPosition(): Point {
    return Object.freeze(this.#state().drawPosition);
  }

  /** Of its top, in world units. */
  get width(): number {
    return this.#state().width;
  }

  /** The index of the stop at which it is; undefined between stops. */
  get dockedStop(): number | undefined {
    const { stop } = this.#state();
    return stop < 0 ? undefined : stop;
  }

  /** The graph that has its ride links. */
  get graph(): Graph {
    return this.#describe().graph;
  }

  /** Whether it runs a loop, which takes three stops or more. */
  get loops(): boolean {
    return this.#describe().loops;
  }

  /** The middle of its top at each stop. */
  get stops(): Point[] {
    return this.#describe().stops;
  }

  /** With their defaults, in world units. */
  get settings(): Readonly<PlatformFields> {
    return Object.freeze(readSettings('platform', this.#describe().rest));
  }

  /** Changes some settings. New stops put it back on the first. */
  set(changes: PlatformSettings): this {
    const settings = writeSettings('platform', changes, ['stops']);
    send([...stopNumbers(changes.stops ?? this.stops), ...settings]);
    native.setPlatform(this.world.address, this.id);
    return this;
  }

  #state() {
    const reader = new Reader(native.platformState(this.world.address, this.id));
    const [position, velocity, drawPosition] = [reader.point(), reader.point(), reader.point()];
    return { position, velocity, drawPosition, width: reader.number(), stop: reader.integer() };
  }

  #describe() {
    const rest = new Reader(native.describePlatform(this.world.address, this.id));
    const graph = this.world.graphMembers.get(rest.number()) as Graph;
    return { graph, loops: rest.flag(), stops: rest.list(asPoint), rest };
  }
}
