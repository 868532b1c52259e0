import { agentStatusNames, animationNames, bodyKindNames, failureReasonNames } from '../generated/enums.js';
import type { AgentStatus, Animation, BodyKind, FailureReason } from '../generated/enums.js';
import { readBody, type Body } from './bodies.js';
import { readFields, readFlag, readFunction, readLimit, readPoint, refuse, type Point } from './check.js';
import type { CustomLink } from './custom-link.js';
import { asPoint, readAll, Reader } from './exchange.js';
import type { Graph } from './graph.js';
import type { Link } from './link.js';
import { Member } from './member.js';
import { native } from './native.js';
import type { World } from './world.js';

/** Options of `agent.setDestination`. */
export interface DestinationOptions {
  /** When the destination cannot be reached, go as near as possible. The status there is 'unreachable'. */
  allowPartial?: boolean;
  /** When the destination cannot be reached, any spot this near to it counts as arriving. */
  range?: number;
  /** Which way to face on arrival: 1 for right, -1 for left. */
  facing?: number;
  /** Many agents with this profile head for the same place, so one search from there should serve them all. */
  sharesSearch?: boolean;
}

/** The events of an `Agent`, with their listeners' arguments. */
export interface AgentEvents {
  /** Any change of `status`. */
  statusChanged: [status: AgentStatus, previous: AgentStatus];
  /** It has got to its destination. */
  arrived: [];
  /** There is no way to its destination. */
  unreachable: [reason: FailureReason];
  /** There was a way, and it could not follow it. */
  failed: [reason: FailureReason];
  /** A sprite should show something else. */
  animationChanged: [animation: Animation, previous: Animation];
  /** It faces the other way. */
  turned: [facing: 1 | -1];
  /** A ground agent has finished a link. `asPlanned` is false if it ended up elsewhere. */
  linkCompleted: [link: Link, asPlanned: boolean];
  /** A ground agent has entered a custom link, and will leave it at `end`. */
  customLinkStarted: [link: CustomLink, end: Point];
}

/** Where each number of one agent lies in `world.readAgents()`, which has `stride` numbers an agent. */
export const agentStateFields = {
  x: 0,
  y: 1,
  vx: 2,
  vy: 3,
  drawX: 4,
  drawY: 5,
  /** An index into `agentStatusNames`. */
  status: 6,
  /** An index into `animationNames`. */
  animation: 7,
  facing: 8,
  /** A sum of `agentStateFlags`. */
  flags: 9,
  stride: 10,
} as const;

/** The bits of `agentStateFields.flags`. */
export const agentStateFlags = { grounded: 1, airborne: 2, climbing: 4, riding: 8, suspended: 16 } as const;

/** The bit of `WorldAgent::watch` that each event needs. */
const WATCH_BITS: Record<keyof AgentEvents, number> = {
  statusChanged: 1,
  arrived: 1,
  unreachable: 1,
  failed: 1,
  animationChanged: 2,
  turned: 4,
  linkCompleted: 8,
  customLinkStarted: 0,
};
const EVENTS = Object.keys(WATCH_BITS) as (keyof AgentEvents)[];
const DESTINATION_KEYS = ['allowPartial', 'range', 'facing', 'sharesSearch'];

function readFacing(value: unknown, field: string): number {
  return value === 1 || value === -1 || value === 0 ? value : refuse(field, '1, -1 or 0', value);
}

/** The parts of an agent that seldom change. `kind` is an `Actor::Kind`. */
export function describeAgent(world: World, id: number) {
  const reader = new Reader(native.describeAgent(world.address, id));
  return {
    kind: reader.integer(),
    graph: reader.number(),
    size: reader.point(),
    reason: failureReasonNames[reader.integer()],
    bodyKind: bodyKindNames[reader.integer()],
  };
}

/** Anything in a world that finds its own way. Positions are feet, in world units. */
export abstract class Agent extends Member<AgentEvents> {
  #watched = 0;
  #body: Body | undefined;

  /** @internal */
  constructor(world: World, id: number) {
    super(world, 'agent', id, EVENTS);
    native.watchAgent(world.address, id, 0);
  }

  override on<Name extends keyof AgentEvents>(
    event: Name,
    listener: (...args: AgentEvents[Name]) => unknown,
  ): () => void {
    const stop = super.on(event, listener);
    if (!this.isRemoved) native.watchAgent(this.world.address, this.id, (this.#watched |= WATCH_BITS[event]));
    return stop;
  }

  /** Assigning it puts the body there at rest; the destination is kept. */
  get position(): Point {
    return this.#point(agentStateFields.x);
  }

  set position(position: Point) {
    this.#place(0, position);
  }

  /** In world units a second. */
  get velocity(): Point {
    return this.#point(agentStateFields.vx);
  }

  /** The position to draw after `world.update()`: between the last two steps, with any smoothing. */
  get drawPosition(): Point {
    return this.#point(agentStateFields.drawX);
  }

  /** The body's width and height. */
  get size(): Point {
    return Object.freeze(describeAgent(this.world, this.id).size);
  }

  /** The graph that it plans on. Assigning it keeps the position and the destination. */
  get graph(): Graph {
    return this.world.graphMembers.get(describeAgent(this.world, this.id).graph) as Graph;
  }

  set graph(graph: Graph) {
    this.#place(this.world.graphMembers.idOf(graph, 'graph'), this.position);
    this.#body?.fit?.(this);
  }

  /** How its trip stands. */
  get status(): AgentStatus {
    return agentStatusNames[native.agentStatus(this.world.address, this.id)];
  }

  /** Why the status is 'unreachable' or 'failed'; otherwise 'none'. */
  get failureReason(): FailureReason {
    return describeAgent(this.world, this.id).reason;
  }

  /** What a sprite should show. */
  get animation(): Animation {
    return animationNames[this.#field(agentStateFields.animation)];
  }

  /** 1 for right, -1 for left. */
  get facing(): 1 | -1 {
    return this.#field(agentStateFields.facing) < 0 ? -1 : 1;
  }

  set facing(direction: 1 | -1) {
    native.faceAgent(this.world.address, this.id, readFacing(direction, 'facing'));
    this.world.deliverEvents();
  }

  /** Whether it stands on a floor. */
  get isGrounded(): boolean {
    return this.hasFlag(agentStateFlags.grounded);
  }

  /** Whether steering is off, after `suspend` or a knockback. */
  get isSuspended(): boolean {
    return this.hasFlag(agentStateFlags.suspended);
  }

  /** The game's body that it steers, if it does not use the built-in one. */
  get body(): Body | undefined {
    return this.#body;
  }

  set body(body: Body | undefined) {
    this.useBody(body === undefined ? 'builtIn' : 'external', body === undefined ? body : readBody(body, 'body'));
  }

  /** False if the destination cannot be reached. Cheap to call on every frame; a jump in progress is finished first. */
  setDestination(destination: Point, options?: DestinationOptions): boolean {
    const { x, y } = readPoint(destination, 'destination');
    const given = options === undefined ? {} : readFields(options, 'options', DESTINATION_KEYS);
    const allowPartial = readFlag(given.allowPartial, 'allowPartial');
    const range = readLimit(given.range ?? 0, 'range');
    const facing = readFacing(given.facing ?? 0, 'facing');
    const isShared = readFlag(given.sharesSearch, 'sharesSearch');
    this.beforePlanning();
    const { world, id } = this;
    return world.afterEvents(native.setDestination(world.address, id, x, y, allowPartial, range, facing, isShared));
  }

  /** Whether there is a way from here, asked without moving. */
  canReach(destination: Point): boolean {
    const { x, y } = readPoint(destination, 'destination');
    this.beforePlanning();
    return this.world.afterEvents(native.agentCanReach(this.world.address, this.id, x, y));
  }

  /** Drops the destination. A jump in progress is finished first. */
  stop(): void {
    native.stopAgent(this.world.address, this.id);
    this.world.deliverEvents();
  }

  /** Stops steering for a time, or until `resume`. The destination is kept. */
  suspend(seconds = Infinity): void {
    native.suspendAgent(this.world.address, this.id, readLimit(seconds, 'seconds'));
    this.world.deliverEvents();
  }

  /** Ends a suspension. */
  resume(): void {
    native.resumeAgent(this.world.address, this.id);
  }

  /** Sets the velocity, and stops steering for a time. */
  applyKnockback(velocity: Point, seconds = 0.3): void {
    const { x, y } = readPoint(velocity, 'velocity');
    native.applyKnockback(this.world.address, this.id, x, y, readLimit(seconds, 'seconds'));
    this.world.deliverEvents();
  }

  /** One jump from here to the ground at `target`. False, with nothing changed, if there is none. */
  jumpTo(target: Point): boolean {
    const { x, y } = readPoint(target, 'target');
    this.beforePlanning();
    return this.world.afterEvents(native.jumpTo(this.world.address, this.id, x, y));
  }

  /** Of the spots from `min` to `max` away from which one jump lands on the target, the cheapest to reach. */
  findJumpSpot(target: Point, min: number, max: number): Point | undefined {
    const { x, y } = readPoint(target, 'target');
    this.beforePlanning();
    const address = native.findJumpSpot(
      this.world.address,
      this.id,
      x,
      y,
      readLimit(min, 'min'),
      readLimit(max, 'max'),
    );
    return this.world.afterEvents(address === 0 ? undefined : new Reader(address).point());
  }

  /** Of the spots from `min` to `max` away that `accept` takes, the cheapest to reach. */
  findStandingSpot(around: Point, min: number, max: number, accept?: (spot: Point) => unknown): Point | undefined {
    const { x, y } = readPoint(around, 'around');
    const band = [readLimit(min, 'min'), readLimit(max, 'max')] as const;
    const filter = accept === undefined ? undefined : readFunction(accept, 'accept');
    this.beforePlanning();
    const spots = readAll(native.listStandingSpots(this.world.address, this.id, x, y, ...band, !!filter), asPoint);
    return this.world.afterEvents(spots).find((spot) => !filter || filter(spot));
  }

  /** @internal */
  beforePlanning(): void {}

  /** @internal */
  hasFlag(flag: number): boolean {
    return (this.#field(agentStateFields.flags) & flag) !== 0;
  }

  /** @internal */
  useBody(kind: BodyKind, body: Body | undefined): void {
    native.setBodyKind(this.world.address, this.id, bodyKindNames.indexOf(kind));
    if (body) this.world.actors.bodies.byAgent.set(this.id, body);
    else this.world.actors.bodies.byAgent.delete(this.id);
    this.#body = kind === 'external' ? body : undefined;
    this.world.deliverEvents();
  }

  /** @internal The game's objects are not part of a saved state, so the agent keeps those that it has, or has none. */
  afterLoad(): void {
    const hasBody = this.world.actors.bodies.byAgent.has(this.id);
    const kind = this.#body ? 'external' : hasBody ? 'controller' : 'builtIn';
    if (describeAgent(this.world, this.id).bodyKind === kind) return;
    native.setBodyKind(this.world.address, this.id, bodyKindNames.indexOf(kind));
  }

  #place(graph: number, position: Point): void {
    const { x, y } = readPoint(position, 'position');
    native.placeAgent(this.world.address, this.id, graph, x, y);
    this.world.deliverEvents();
  }

  #field(index: number): number {
    const first = native.agentState(this.world.address, this.id) / 8 + 1;
    return native.HEAPF64[first + index];
  }

  #point(index: number): Point {
    const at = native.agentState(this.world.address, this.id) / 8 + 1 + index;
    return Object.freeze({ x: native.HEAPF64[at], y: native.HEAPF64[at + 1] });
  }
}
