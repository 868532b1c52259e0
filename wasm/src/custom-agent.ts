// Lets enemies drive an agent that the game has written. `custom_agent.cpp` is the other end.
import { agentStatusNames, type AgentStatus, type EnemyType } from '../generated/enums.js';
import { Agent } from './agent.js';
import { isRecord, readChoice, readFunction, readPoint, refuse, type Point } from './check.js';
import { callSafely } from './emitter.js';
import { send } from './exchange.js';
import { native } from './native.js';
import type { World } from './world.js';

/**
 * All that an enemy asks of whatever moves it. Positions are feet, in world units. The calls come in the middle of
 * `world.step()`: what they throw is logged, and what they remove or dispose goes when the step is over.
 */
export interface CustomAgent {
  /** The feet. */
  readonly position: Point;
  /** The body's width and height. Default: 0.8 by 1.8 cells, or 0.8 by 0.8 for one that can dash. */
  readonly size?: Point;
  /** In world units a second. */
  readonly velocity?: Point;
  /** Default: true. */
  readonly isGrounded?: boolean;
  /** 'moving' from the moment that it accepts a destination, a jump or a dash until that is over. */
  readonly status: AgentStatus;
  /** Starts for a place. False if there is no way. */
  setDestination(destination: Point): boolean;
  /** Whether there is a way, asked without moving. */
  canReach(destination: Point): boolean;
  /** Drops the destination. */
  stop(): void;
  /** Stops steering for a time, as in a stun. */
  suspend?(seconds: number): void;
  /** Ends a suspension. */
  resume?(): void;
  /** For ambushers. */
  jumpTo?(target: Point): boolean;
  /** For ambushers: a spot from `min` to `max` away from which one jump lands on the target. */
  findJumpSpot?(target: Point, min: number, max: number): Point | undefined;
  /** For shooters. `accept` works only until the call returns. */
  findStandingSpot?(around: Point, min: number, max: number, accept: (spot: Point) => boolean): Point | undefined;
  /** For flyers. */
  dash?(target: Point, speed: number): boolean;
  /** For flyers: whether a dash is under way. */
  readonly isDashing?: boolean;
  /** For flyers: whether the body can fly straight from one place to the other. */
  hasClearLine?(from: Point, to: Point): boolean;
}

interface Bridge {
  readonly world: World;
  readonly source: CustomAgent;
  readonly size: Point;
}

const NEEDS: Partial<Record<EnemyType, readonly string[]>> = {
  ambusher: ['jumpTo', 'findJumpSpot'],
  flyer: ['dash', 'hasClearLine'],
  shooter: ['findStandingSpot'],
};

function sendPoint(point: Point | undefined, field: string): boolean {
  if (point == null) return false;
  const { x, y } = readPoint(point, field);
  send([x, y]);
  return true;
}

function findStandingSpot({ source }: Bridge, around: Point, band: Point, filter: number): boolean {
  let isOpen = true;
  const accept = (spot: Point) => isOpen && native.acceptsSpot(filter, readPoint(spot, 'spot').x, spot.y);
  try {
    return sendPoint(source.findStandingSpot?.(around, band.x, band.y, accept), 'the standing spot');
  } finally {
    isOpen = false;
  }
}

/** In the order of `Call`, after `Release`. Each takes two pairs of numbers and one more. */
const CALLS: ((bridge: Bridge, first: Point, second: Point, extra: number) => unknown)[] = [
  ({ source }) => sendPoint(source.position, 'agent.position'),
  ({ source }) => sendPoint(source.velocity, 'agent.velocity'),
  ({ size }) => sendPoint(size, 'agent.size'),
  ({ source }) => !!(source.isGrounded ?? true),
  ({ source }) => readChoice(source.status, 'agent.status', agentStatusNames),
  ({ source }, to) => source.setDestination(to) !== false,
  ({ source }, to) => !!source.canReach(to),
  ({ source }) => void source.stop(),
  ({ source }, { x }) => void source.suspend?.(x),
  ({ source }) => void source.resume?.(),
  ({ source }, to) => !!source.jumpTo?.(to),
  ({ source }, to, band) => sendPoint(source.findJumpSpot?.(to, band.x, band.y), 'the jump spot'),
  findStandingSpot,
  ({ source }) => !!source.dash,
  ({ source }, to, { x }) => !!source.dash?.(to, x),
  ({ source }) => !!source.isDashing,
  ({ source }, from, to) => !!source.hasClearLine?.(from, to),
];

/** Weak, so that a forgotten world can still be collected. */
const bridges = new Map<number, WeakRef<Bridge>>();
let lastKey = 0;

function callCustomAgent(key: number, call: number, a: number, b: number, c: number, d: number, extra: number): number {
  if (call === 0) return Number(bridges.delete(key));
  const bridge = bridges.get(key)?.deref();
  let result = 0;
  bridge?.world.combat.callFromCore(() =>
    callSafely(() => (result = Number(CALLS[call - 1](bridge, { x: a, y: b }, { x: c, y: d }, extra) ?? 0))),
  );
  return result;
}

/** Stands in the world for a game's own agent, and mirrors it on each step of its enemy. */
export class AdoptedAgent extends Agent {
  #bridge: Bridge | undefined;

  /** @internal */
  static add(world: World, source: CustomAgent, type: EnemyType, graphId: number): AdoptedAgent {
    if (!isRecord(source)) refuse('agent', 'an agent from world.addAgent(), or an object like one', source);
    for (const name of ['setDestination', 'canReach', 'stop', ...(NEEDS[type] ?? [])]) {
      readFunction(source[name], `agent.${name}`);
    }
    readChoice(source.status, 'agent.status', agentStatusNames);
    const position = readPoint(source.position, 'agent.position');
    const cell = (world.graphMembers.get(graphId) ?? world.graphAt(position))?.cellSize ?? { x: 1, y: 1 };
    const size = readPoint(source.size ?? { x: 0.8 * cell.x, y: (source.dash ? 0.8 : 1.8) * cell.y }, 'agent.size');
    const bridge = { world, source, size };
    bridges.set(++lastKey, new WeakRef(bridge));
    Object.assign(native, { callCustomAgent });
    const agent = new AdoptedAgent(world, native.adoptAgent(world.address, lastKey, graphId));
    agent.#bridge = bridge;
    world.actors.agents.add(agent);
    return agent;
  }

  /** Undefined in a world that has it from another world's saved state. It then stands still. */
  get source(): CustomAgent | undefined {
    return this.#bridge?.source;
  }
}
