import { pathStatusNames, type PathStatus } from '../generated/enums.js';
import { readFields, readFlag, readLimit, readPoint, type Point } from './check.js';
import { readAll, Reader } from './exchange.js';
import type { FlyingProfile } from './flying-profile.js';
import type { Graph } from './graph.js';
import { native } from './native.js';

/** A flyer's path, as a plain value. */
export interface FlightPath {
  /** How the query ended. */
  readonly status: PathStatus;
  /** Whether the path reaches the goal. */
  readonly found: boolean;
  /** In world units. */
  readonly length: number;
  /** How many boxes of free space the search looked at. Zero for a goal that cannot be reached. */
  readonly expandedCount: number;
  /** The feet at the start, at each corner and at the end. Empty unless the status is 'found' or 'partial'. */
  readonly points: readonly Point[];
}

/** The corner with the smallest x and y, and the size. */
export interface FreeBox extends Point {
  /** Along x. */
  readonly width: number;
  /** Along y. */
  readonly height: number;
}

/** Reads the core's own array of `Vec2`, as a winding path has hundreds. */
function pointsAt(address: number, count: number): Point[] {
  const numbers = native.HEAPF64;
  const points = new Array<Point>(count);
  for (let i = 0, at = address >>> 3; i < count; i++, at += 2) points[i] = { x: numbers[at], y: numbers[at + 1] };
  return points;
}

/** Where a flying body can be on one graph. It follows edits and profile changes at once. Positions are feet. */
export class FreeSpace {
  /** @internal */
  constructor(
    /** The terrain. */
    readonly graph: Graph,
    /** The body. */
    readonly profile: FlyingProfile,
  ) {
    graph.world.combat.flyingProfiles.idOf(profile, 'profile');
  }

  /** Whether the body fits here, clear of all that its profile keeps away from. */
  isBodyFree(position: Point): boolean {
    return this.hasClearLine(readPoint(position, 'position'), position);
  }

  /** Whether the body can fly straight from one place to the other. */
  hasClearLine(from: Point, to: Point): boolean {
    return native.hasClearFlight(...this.#query(from, to));
  }

  /** Needs no search. */
  canReach(from: Point, to: Point): boolean {
    return native.canFlyTo(...this.#query(from, to));
  }

  /** A short path at any angle. With `allowPartial`, one that ends as near as possible to a goal out of reach. */
  findPath(from: Point, to: Point, options?: { allowPartial?: boolean }): FlightPath {
    const allowPartial =
      options !== undefined && readFlag(readFields(options, 'options', ['allowPartial']).allowPartial, 'allowPartial');
    const reader = new Reader(native.findFlight(...this.#query(from, to), allowPartial));
    const status = pathStatusNames[reader.integer()];
    return {
      status,
      found: status === 'found',
      length: reader.number(),
      expandedCount: reader.integer(),
      points: pointsAt(reader.number(), reader.integer()),
    };
  }

  /** For drawing: the boxes in which paths may put the feet, as far as they overlap `view`. Default: the level. */
  boxes(view: FreeBox = this.graph.bounds): FreeBox[] {
    const { x, y } = readPoint(view, 'view');
    const far = { x: x + readLimit(view.width, 'view.width'), y: y + readLimit(view.height, 'view.height') };
    return readAll(native.freeBoxes(...this.#query(view, far)), (reader) => ({
      ...reader.point(),
      width: reader.number(),
      height: reader.number(),
    }));
  }

  #query(from: Point, to: Point) {
    const { graph } = this;
    readPoint(from, 'from');
    readPoint(to, 'to');
    return [graph.world.address, graph.id, this.profile.id, from.x, from.y, to.x, to.y] as const;
  }
}
