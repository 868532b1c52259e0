import type { Agent } from './agent.js';
import { readFields, readLimit, readPoint, readText, type Point } from './check.js';
import { Reader, send, textNumbers } from './exchange.js';
import { Member } from './member.js';
import { native } from './native.js';
import type { World } from './world.js';

/** Options of `world.addTarget`. */
export interface TargetOptions {
  /** The feet. */
  position?: Point;
  /** In world units. Default: 0.8 cells of the graph at the position. */
  width?: number;
  /** In world units. Default: 1.8 cells. */
  height?: number;
  /** Enemies without a target look for the oldest one tagged 'player', which is the default. */
  tag?: string;
  /** In place of a position and a size: the target is wherever this agent is, and goes when it does. */
  agent?: Agent;
}

const KEYS = ['position', 'width', 'height', 'tag', 'agent'];

function sendTarget(world: World, options: TargetOptions): void {
  const { agent, tag = 'player', ...given } = readFields(options, 'target', KEYS);
  const id = agent === undefined ? 0 : world.actors.agents.idOf(agent, 'agent');
  const origin = { x: 0, y: 0 };
  const placed = readPoint(given.position ?? (id ? origin : undefined), 'position');
  const position = id ? origin : placed;
  const cell = world.graphAt(position)?.cellSize ?? { x: 1, y: 1 };
  const size = [readLimit(given.width ?? 0.8 * cell.x, 'width'), readLimit(given.height ?? 1.8 * cell.y, 'height')];
  send([position.x, position.y, ...size, ...textNumbers(readText(tag, 'tag')), id]);
}

/** A box that enemies pursue and projectiles hit: a player, a decoy, an escort. */
export class Target extends Member<Record<never, never>> {
  /** @internal */
  constructor(world: World, id: number) {
    super(world, 'target', id, []);
  }

  /** @internal */
  static add(world: World, options: TargetOptions): Target {
    sendTarget(world, options);
    return world.actors.targets.add(new Target(world, native.addTarget(world.address)));
  }

  /** The feet. Assign it whenever the player moves. */
  get position(): Point {
    return Object.freeze(this.#read().position);
  }

  set position(position: Point) {
    const { x, y } = readPoint(position, 'position');
    native.moveTarget(this.world.address, this.id, x, y);
  }

  /** Measured from how the position changes between steps. */
  get velocity(): Point {
    return Object.freeze(this.#read().velocity);
  }

  /** In world units. */
  get width(): number {
    return this.#read().size.x;
  }

  /** In world units. */
  get height(): number {
    return this.#read().size.y;
  }

  /** What enemies and projectiles select it by. */
  get tag(): string {
    return this.#read().rest.string();
  }

  /** The agent that it follows, if any. */
  get agent(): Agent | undefined {
    return this.world.actors.agents.get(this.#read().agent);
  }

  /** Changes some options. */
  set(changes: TargetOptions): this {
    const { position, width, height, tag, agent } = this;
    sendTarget(this.world, { position, width, height, tag, agent, ...readFields(changes, 'changes', KEYS) });
    native.setTarget(this.world.address, this.id);
    return this;
  }

  #read() {
    const rest = new Reader(native.describeTarget(this.world.address, this.id));
    return { position: rest.point(), size: rest.point(), velocity: rest.point(), agent: rest.number(), rest };
  }
}
