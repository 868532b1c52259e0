// All that differs between engines. An adapter is one EnginePort; `Navigation` does the rest.
import { boundsOf } from '../src/bounds.js';
import type { Rectangle } from '../src/bounds.js';
import type { Point } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import type { LevelShape } from '../src/level.js';
import type { Pen } from './debug-pen.js';

export type { Rectangle };

export interface Confines extends Rectangle {
  hasCeiling: boolean;
  hasFloor: boolean;
}

/** One body in an engine. All is in the engine's own axes and units of length, and per second. */
export interface EngineBody {
  /** The feet, as of the last `read`. */
  x: number;
  y: number;
  /** How fast it is moving: how far its last step took it, over the step's length, less what contacts absorbed. */
  vx: number;
  vy: number;
  width: number;
  height: number;
  /** Velocity and gravity move it. */
  readonly isDynamic: boolean;
  /** The downward acceleration that the engine gives it. */
  readonly gravity: number;
  /** The engine's caps on its speed across, up and down, and in all. */
  readonly speedLimits?: { x?: number; y?: number; total?: number };
  /** The share of its speed that it keeps on hitting a floor. */
  readonly bounce: number;
  /** How far above a floor it must travel, lest the engine stop it at the joint between two edges. */
  readonly clearance?: number;
  /** The engine keeps the body inside this rectangle. */
  readonly confines?: Confines;
  /** Updates the position, the velocity and the size. */
  read(): 'active' | 'disabled' | 'destroyed';
  /** For a body that does not measure itself on each `read`: makes the next one do so. */
  forgetSize?(): void;
  /** Sets the velocity so that the next step, with gravity and drag, moves it at this speed. NaN leaves `vx` alone. */
  move(vx: number, vy: number, isGrounded: boolean): void;
  /** Turns off its rotation, friction, damping and bounce. */
  configure(): void;
  /** Lets the body pass through one-way floors and platforms, on which its Footing holds it. Returns how to undo that. */
  steer(): () => void;
}

export type ShapeKind = NonNullable<LevelShape['kind']>;

/** An engine's static collision. */
export interface Scenery {
  shapes: LevelShape[];
  /** Closed chains of edges, which have solid ground on one side. */
  loops?: Point[][];
  /** Where movable bodies are, which tells the sides of the loops apart. */
  openPoints?: Point[];
  /** A tilemap's own grid. */
  grid?: { bounds: Rectangle; cellSize: Point };
}

export interface EnginePort<Item> {
  readonly timeStep: number;
  /** k in y(n) = v·n·dt + g·dt²·(n² + k·n)/2. */
  readonly integrator: number;
  readonly yAxis: 'down' | 'up';
  /** For a level with no tilemap. */
  readonly cellSize: number;
  /** How to make the engine step by `timeStep`, for the error when it does not. */
  readonly stepCure: string;
  /** Throws unless `item` is one of the engine's bodies. */
  bodyOf(item: Item, field: string): EngineBody;
  /** Reads the level again, leaving out the moving platforms. */
  survey(platforms: ReadonlySet<Item>): Scenery;
  /** Calls `step` between any two physics steps, and `end` when the scene is over. Returns how to stop. */
  connect(step: (seconds: number) => void, end: () => void): () => void;
  /** Calls `paint` on each frame, over the game. Returns how to stop. */
  overlay?(paint: (pen: Pen) => void): () => void;
  /** For an engine that draws. */
  sprites?: {
    /** A method that every sprite has, by which one is known. */
    hallmark: string;
    place(sprite: Item, at: Point, rotation: number): void;
    destroy(sprite: Item): void;
  };
}

export function refuseSetting(cause: string, cure: string): never {
  throw new LedgenavError('unsupported', `${cause}, so jumps would not land: ${cure}`);
}

export function requireUprightGravity(sideways: number): void {
  if (Math.abs(sideways) > 1e-9) refuseSetting(`gravity pulls sideways (${sideways})`, 'set its x to 0');
}

/** What every EngineBody has, for an adapter to extend. */
export class Measured {
  x = NaN;
  y = NaN;
  vx = NaN;
  vy = NaN;
  width = NaN;
  height = NaN;

  /** Takes the box round some points. `down` is 1 if y points down, else -1. */
  protected enclose(points: readonly Point[], down: number, skin = 0): void {
    const { x, y, width, height } = boundsOf(points);
    this.width = width + 2 * skin;
    this.height = height + 2 * skin;
    this.x = x + width / 2;
    this.y = y + height / 2 + (down * this.height) / 2;
  }
}

export function cornersOf({ x, y, width, height }: Rectangle): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function circlePoints({ x, y }: Point, radius: number): Point[] {
  const angles = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
  return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }));
}

/** A polygon, or else a chain of edges, which is a loop if it ends where it began. */
export interface Outline {
  points: readonly Point[];
  isFilled: boolean;
}

export function addOutline(scenery: Scenery, kinds: readonly ShapeKind[], outline: Outline): void {
  const points = outline.points.map(({ x, y }) => ({ x, y }));
  const [first, last] = [points[0], points.at(-1)!];
  const isLoop = !outline.isFilled && points.length > 3 && first.x === last.x && first.y === last.y;
  for (const kind of kinds) {
    if (isLoop && kind === 'solid') (scenery.loops ??= []).push(points.slice(1));
    else scenery.shapes.push(outline.isFilled || isLoop ? { kind, polygon: points } : { kind, polyline: points });
  }
}
