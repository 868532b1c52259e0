import { readFinite, readInteger, readLimit, readPoint, type Point } from './check.js';
import { asPoint, readAll, Reader } from './exchange.js';
import type { Graph } from './graph.js';
import { readLink, sendLink, type Flight, type Link } from './link.js';
import { native } from './native.js';
import type { Profile } from './profile.js';

const readSize = (value: unknown, field: string) => readLimit(readFinite(value, field), field);

/** The motion model that baking uses, for one profile in one graph. All values are in world units. */
export class Motion {
  /** @internal */
  constructor(
    /** The terrain. */
    readonly graph: Graph,
    /** The body. */
    readonly profile: Profile,
  ) {}

  /** Where a body is after `step` physics steps of free flight, holding `velocity.x`. Terrain is ignored. */
  positionAtStep(start: Point, velocity: Point, step: number): Point {
    const from = readPoint(start, 'start');
    const { x, y } = readPoint(velocity, 'velocity');
    const steps = readInteger(step, 'step', 0, native.maxAirSteps());
    const offset = new Reader(native.offsetAtStep(this.graph.address, this.profile.id, x, y, steps)).point();
    return { x: from.x + offset.x, y: from.y + offset.y };
  }

  /** How far the feet rise when launched upwards at this speed, a positive number. */
  apexHeight(launchSpeed: number): number {
    return native.apexHeight(this.graph.address, this.profile.id, readSize(launchSpeed, 'launchSpeed'));
  }

  /** The upward speed with which the highest step is exactly `height` above the start. */
  launchSpeedForApex(height: number): number {
    return native.launchSpeedForApex(this.graph.address, this.profile.id, readSize(height, 'height'));
  }

  /** The step that comes down through `drop` below the start (negative: above), if the body gets that high. */
  landingStep(launchSpeed: number, drop: number): number | undefined {
    const speed = readSize(launchSpeed, 'launchSpeed');
    const step = native.landingStep(this.graph.address, this.profile.id, speed, readFinite(drop, 'drop'));
    return step < 0 ? undefined : step;
  }

  /** The lowest plain arc between two points that the body can fly. Terrain is ignored. */
  solveJump(from: Point, to: Point): Link | undefined {
    const start = readPoint(from, 'from');
    const end = readPoint(to, 'to');
    return readAll(native.solveJump(this.graph.address, this.profile.id, start.x, start.y, end.x, end.y), readLink)[0];
  }

  /** Whether the body, flown by the link's moves, meets no solid, hazard or one-way floor before it lands. */
  isPathClear(link: Flight): boolean {
    sendLink(link);
    return native.isPathClear(this.graph.address, this.profile.id);
  }

  /** The feet at take-off and after each step; the two ends for a link that is not airborne. */
  sampleLink(link: Flight): Point[] {
    sendLink(link);
    return readAll(native.sampleLink(this.graph.address, this.profile.id), asPoint);
  }
}
