import {
  readFields,
  readFinite,
  readFlag,
  readInteger,
  readLimit,
  readPoint,
  readPositive,
  refuse,
  type Point,
} from './check.js';
import { Reader, send } from './exchange.js';
import { native } from './native.js';
import type { World } from './world.js';

/** A launch that hits. */
export interface Shot {
  /** At launch, in world units a second. */
  readonly velocity: Point;
  /** The physics step, from 1, at which it gets there. */
  readonly steps: number;
}

/** How a projectile falls. */
export interface FallOptions {
  /** Downward acceleration, in world units per second squared. */
  gravity: number;
  /** The share of its velocity that a projectile of the game's own physics loses in each step. Default 0. */
  drag?: number;
}

/** How fast a shot is, and how its target moves. */
export interface LeadOptions {
  /** The speed of a straight shot, and the most that an arc may use. */
  speed: number;
  /** The target is taken to keep this velocity. */
  targetVelocity?: Point;
  /** The longest flight, in seconds. */
  maxTime?: number;
}

/** Options of `solveArc`. */
export interface ArcOptions extends FallOptions, LeadOptions {
  /** The slowest flight within the speed, in place of the quickest. */
  high?: boolean;
}

const FALL = ['gravity', 'drag'];
const LEAD = ['speed', 'targetVelocity', 'maxTime'];
const [LOW_ARC, HIGH_ARC, STRAIGHT, IN_STEPS] = [0, 1, 2, 3];

/** Launch velocities that hit on an exact step of the world's physics. */
export class Ballistics {
  readonly #world: World;

  /** @internal */
  constructor(world: World) {
    this.#world = world;
  }

  /** Undefined if the target is out of range. */
  solveArc(from: Point, to: Point, options: ArcOptions): Shot | undefined {
    const { high } = readFields(options, 'options', [...FALL, ...LEAD, 'high']);
    return this.#solve(readFlag(high, 'high') ? HIGH_ARC : LOW_ARC, from, to, options);
  }

  /** The straight shot that meets a moving target soonest. Undefined if the target outruns it. */
  leadStraight(from: Point, to: Point, options: LeadOptions): Shot | undefined {
    readFields(options, 'options', LEAD);
    return this.#solve(STRAIGHT, from, to, { ...options, gravity: 0 });
  }

  /** The velocity that gets there in exactly this many steps. */
  velocityForSteps(from: Point, to: Point, steps: number, options: FallOptions): Point {
    readFields(options, 'options', FALL);
    return (this.#solve(IN_STEPS, from, to, { ...options, speed: 1 }, readInteger(steps, 'steps', 1)) as Shot).velocity;
  }

  #solve(method: number, from: Point, to: Point, options: ArcOptions, steps?: number): Shot | undefined {
    const { address, timeStep } = this.#world;
    const { drag = 0, maxTime = Infinity, targetVelocity = { x: 0, y: 0 } } = options;
    const [start, end] = [readPoint(from, 'from'), readPoint(to, 'to')];
    const lead = readPoint(targetVelocity, 'targetVelocity');
    if (readLimit(drag, 'drag') >= 1) refuse('drag', 'below 1', drag);
    const lastStep = steps ?? Math.min(readLimit(maxTime, 'maxTime') / timeStep, native.maxAirSteps());
    const fall = [readFinite(options.gravity, 'gravity'), drag];
    send([
      method,
      ...fall,
      end.x - start.x,
      end.y - start.y,
      readPositive(options.speed, 'speed'),
      lead.x,
      lead.y,
      lastStep,
    ]);
    const result = native.solveShot(address);
    const reader = result === 0 ? undefined : new Reader(result);
    return reader && { velocity: reader.point(), steps: reader.integer() };
  }
}
