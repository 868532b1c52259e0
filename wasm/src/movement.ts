// Where a ground agent is on its path, and what it asks of a game's own controller.
import { isRecord, readFunction, readPoint, refuse, type Point } from './check.js';
import type { Reader } from './exchange.js';
import type { GroundAgent } from './ground-agent.js';

/** The bits of `MovementState.flags`. */
export const movementFlags = {
  reachedDestination: 1,
  reachedDestinationAndFacing: 2,
  reachedEndOfPath: 4,
  reachedEndOfPathAndFacing: 8,
  reachedEndOfPart: 16,
  isTraversingLastPart: 32,
} as const;

/** A part is a stretch of walking between other links. Each of `movementFlags` is here as a boolean too. */
export interface MovementState extends Readonly<Record<keyof typeof movementFlags, boolean>> {
  /** A sum of `movementFlags`. */
  readonly flags: number;
  /** The nearest point on which the body can stand or hang. */
  readonly closestOnGraph: Point;
  /** Where the path next turns, leaves the ground or ends. */
  readonly nextCorner: Point;
  /** Where the path ends, which may be short of the destination. */
  readonly endOfPath: Point;
  /** Along the ground. Zero during a link that is not a walk. */
  readonly remainingDistanceToEndOfPart: number;
  /** The agent has a path, and the node that it is on can be used. If not, the two indices are -1. */
  readonly isOnValidNode: boolean;
  /** In `world.graphs`. */
  readonly graphIndex: number;
  /** Nodes that can all reach each other share a region. The numbers change when the links do. */
  readonly regionIndex: number;
  /** Counts the paths that the agent has had. */
  readonly pathVersion: number;
  /** The path no longer leads to the destination, and a new one is due. */
  readonly isPathStale: boolean;
  /** The point steered for, the velocity last asked for, the seconds without progress, and the failures in a row. */
  readonly steering: { goal: Point; velocity: Point; stalledTime: number; retries: number };
  /** For drawing only; `drawPosition` includes it. */
  readonly positionOffset: Point;
  /** For drawing only, in radians from +x towards +y: the lean away from a crowd. */
  readonly avoidanceRotation: number;
  /** For drawing only: the tilt of the ground, in radians. */
  readonly slopeRotation: number;
}

export function readMovementState(reader: Reader): MovementState {
  const flags = reader.integer();
  const booleans = Object.entries(movementFlags).map(([name, bit]) => [name, (flags & bit) !== 0]);
  return {
    ...(Object.fromEntries(booleans) as Record<keyof typeof movementFlags, boolean>),
    flags,
    closestOnGraph: reader.point(),
    nextCorner: reader.point(),
    endOfPath: reader.point(),
    remainingDistanceToEndOfPart: reader.number(),
    isOnValidNode: reader.flag(),
    graphIndex: reader.integer(),
    regionIndex: reader.integer(),
    pathVersion: reader.number(),
    isPathStale: reader.flag(),
    steering: {
      goal: reader.point(),
      velocity: reader.point(),
      stalledTime: reader.number(),
      retries: reader.integer(),
    },
    positionOffset: reader.point(),
    avoidanceRotation: reader.number(),
    slopeRotation: reader.number(),
  };
}

/** What an agent asks of a `MovementController`. */
export interface MovementRequest {
  /**
   * 'goTo': move towards `goal`; the agent sees for itself when that is done.
   * 'exactGoTo': stop on `goal` within the tolerances, then call `agent.exactGoToEnded()`.
   * 'animation': play `animation`, then call `agent.animationEnded()`.
   */
  readonly mode: 'goTo' | 'exactGoTo' | 'animation';
  /** Where the feet are to go. */
  readonly goal: Point;
  /** In world units a second. */
  readonly speed: number;
  /** The point to turn the head towards. */
  readonly lookTarget: Point;
  /** The point to turn the body towards. */
  readonly bodyTarget: Point;
  /** Whether the body may face another way than it goes. */
  readonly allowStrafing: boolean;
  /** How near to `goal` an exact go-to must stop. */
  readonly positionTolerance: number;
  /** In degrees. */
  readonly facingTolerance: number;
  /** `name` is 'jump', 'fall', 'dropThrough', 'climb', or a custom link's animation ('custom' if it has none). */
  readonly animation?: { readonly name: string; readonly start: Point; readonly end: Point; readonly duration: number };
}

export function readMovementRequest(reader: Reader): MovementRequest | undefined {
  const mode = ([undefined, 'goTo', 'exactGoTo', 'animation'] as const)[reader.integer()];
  if (mode === undefined) return undefined;
  const request = {
    mode,
    goal: reader.point(),
    speed: reader.number(),
    lookTarget: reader.point(),
    bodyTarget: reader.point(),
    allowStrafing: reader.flag(),
    positionTolerance: reader.number(),
    facingTolerance: reader.number(),
  };
  if (mode !== 'animation') return request;
  const animation = { name: reader.string(), start: reader.point(), end: request.goal, duration: reader.number() };
  return { ...request, animation };
}

/** A game's own character controller, which an agent tells where to go. */
export interface MovementController {
  /** The feet. It is read on every step. */
  readonly position: Point;
  /** Default true. The agent makes no new plan in mid-air. */
  readonly isGrounded?: boolean;
  /** Replaces the request before it. */
  setMovementRequest(request: MovementRequest, agent: GroundAgent): void;
  /** Stay put. */
  clearMovementRequest(agent: GroundAgent): void;
  /** Links that need an unsupported animation are not planned. It is asked about 'ride' too. */
  isAnimationSupported(name: string): boolean;
}

export function readController(controller: unknown, field: string): MovementController {
  if (!isRecord(controller)) refuse(field, 'a movement controller', controller);
  readPoint(controller.position, `${field}.position`);
  for (const method of ['setMovementRequest', 'clearMovementRequest', 'isAnimationSupported']) {
    readFunction(controller[method], `${field}.${method}`);
  }
  return controller as unknown as MovementController;
}
