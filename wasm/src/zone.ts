import { isRecord, readFields, readFinite, readLimit, refuse } from './check.js';
import { send } from './exchange.js';
import type { Graph } from './graph.js';
import { Member } from './member.js';
import { native } from './native.js';

/** A rectangle in world units, from its corner with the smallest x and y. */
export interface ZoneOptions {
  /** The least x. */
  x: number;
  /** The least y. */
  y: number;
  /** Along x. */
  width: number;
  /** Along y. */
  height: number;
  /** A factor, 1 or more, on the cost of links on which the body touches it. Default Infinity: a closed door. */
  cost?: number;
}

function sendZone(options: ZoneOptions): Readonly<Required<ZoneOptions>> {
  const given = readFields(options, 'zone', ['x', 'y', 'width', 'height', 'cost']);
  const [x, y, width, height] = (['x', 'y', 'width', 'height'] as const).map((key) =>
    readFinite(given[key], `zone.${key}`),
  );
  // JSON has no Infinity and writes null for it.
  const cost = readLimit(given.cost ?? Infinity, 'zone.cost');
  send([x, y, width, height, cost]);
  return Object.freeze({ x, y, width, height, cost });
}

/** A door or a danger zone. It changes where agents want to go, at once and with no rebake; it stops no body. */
export class Zone extends Member<Record<never, never>> {
  /** The graph whose costs it changes. */
  readonly graph: Graph;
  #options: Readonly<Required<ZoneOptions>>;

  /** @internal */
  constructor(graph: Graph, options: ZoneOptions) {
    const copy = sendZone(options);
    super(graph.world, 'zone', native.addZone(graph.address), []);
    this.graph = graph;
    this.#options = copy;
    Object.preventExtensions(this);
  }

  /** With their defaults. */
  get options(): Readonly<Required<ZoneOptions>> {
    return this.#options;
  }

  /** Moves it, resizes it or changes its cost. A cost of 1 opens a door. */
  set(changes: Partial<ZoneOptions>): this {
    if (!isRecord(changes)) refuse('changes', 'an object', changes);
    const copy = sendZone({ ...this.#options, ...changes });
    native.setZone(this.graph.address, this.id);
    this.#options = copy;
    return this;
  }
}
