import type { CustomLinkFields } from '../generated/settings.js';
import { readName, readPoint, type Point } from './check.js';
import { Reader, send, textNumbers } from './exchange.js';
import type { Graph } from './graph.js';
import { Member } from './member.js';
import { native } from './native.js';
import { readSettings, writeSettings } from './settings.js';
import type { World } from './world.js';

/** Options of `world.addCustomLink`. */
export interface CustomLinkOptions extends Partial<CustomLinkFields> {
  /** Each end snaps to the ground as a destination does. */
  from: Point;
  /** Where it leads. */
  to: Point;
  /** With one, the link is planned only for profiles that list it, and for controllers that support it. */
  animation?: string;
  /** Default: the graph at `from`. */
  graph?: Graph;
}

/** In cells: how far an end can be from its node for a body of ordinary width. */
const SNAP = { across: 2, up: 2, down: 6 };

function sendCustomLink(options: Omit<CustomLinkOptions, 'graph'>, otherKeys: readonly string[]): void {
  const settings = writeSettings('customLink', options, ['from', 'to', 'animation', ...otherKeys]);
  const [from, to] = [readPoint(options.from, 'from'), readPoint(options.to, 'to')];
  const animation = options.animation === undefined ? '' : readName(options.animation, 'animation');
  send([from.x, from.y, to.x, to.y, ...textNumbers(animation), ...settings]);
}

/** A way that the tiles do not give: a door, a teleporter, a zipline, a jetpack flight. */
export class CustomLink extends Member<Record<never, never>> {
  /** @internal */
  constructor(world: World, id: number) {
    super(world, 'custom link', id, []);
  }

  /** @internal */
  static add(world: World, options: CustomLinkOptions): CustomLink {
    const graph = options?.graph === undefined ? 0 : world.graphMembers.idOf(options.graph, 'graph');
    sendCustomLink(options, ['graph']);
    return world.actors.customLinks.add(new CustomLink(world, native.addCustomLink(world.address, graph)));
  }

  /** The graph that it adds to. */
  get graph(): Graph {
    return this.#read().graph;
  }

  /** Where it starts, as given. */
  get from(): Point {
    return Object.freeze(this.#read().from);
  }

  /** Where it leads, as given. */
  get to(): Point {
    return Object.freeze(this.#read().to);
  }

  /** The animation that a body needs for it, if any. */
  get animation(): string | undefined {
    return this.#read().animation;
  }

  /** With their defaults. */
  get settings(): Readonly<CustomLinkFields> {
    return Object.freeze(readSettings('customLink', this.#read().rest));
  }

  /** Switching it needs no bake. Agents that were going to take it find another way; one that is on it finishes. */
  get isEnabled(): boolean {
    return this.settings.isEnabled;
  }

  set isEnabled(isEnabled: boolean) {
    this.set({ isEnabled });
  }

  /** Changes some options. */
  set(changes: Partial<Omit<CustomLinkOptions, 'graph'>>): this {
    writeSettings('customLink', changes, ['from', 'to', 'animation']);
    const { from, to, animation } = this.#read();
    sendCustomLink({ from, to, animation, ...changes }, []);
    native.setCustomLink(this.world.address, this.id);
    if (changes.from ?? changes.to) this.warnOfLooseEnds();
    return this;
  }

  /** @internal A loose end is no error, because ground may be built there later. */
  warnOfLooseEnds(): this {
    const { graph, from, to } = this.#read();
    for (const [name, end] of graph.isBaking ? [] : Object.entries({ from, to })) {
      const cell = graph.cellAt(end);
      const node = graph.groundNode(end)?.cell;
      const drop = node ? node.row - cell.row : Infinity;
      if (node && Math.abs(node.col - cell.col) <= SNAP.across && drop >= -SNAP.up && drop <= SNAP.down) continue;
      console.warn(
        `ledgenav: a custom link's "${name}" (${end.x}, ${end.y}) has no ground near it, so no path uses it`,
      );
    }
    return this;
  }

  #read() {
    const rest = new Reader(native.describeCustomLink(this.world.address, this.id));
    const graph = this.world.graphMembers.get(rest.number()) as Graph;
    return { graph, from: rest.point(), to: rest.point(), animation: rest.string() || undefined, rest };
  }
}
