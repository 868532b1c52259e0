// From an engine's static collision to a Level.
import { boundsOf } from '../src/bounds.js';
import { readFields, readPoint, readPositive, type Point } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { Level, type LevelShape } from '../src/level.js';
import { placeLevel } from '../src/terrain.js';
import { cornersOf, type Confines, type Rectangle, type Scenery, type ShapeKind } from './port.js';

/** Some of an engine's objects: one, a list, or a test that is asked about each static one. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- The test gets the engine's own class, which is not imported.
export type Selection<Item> = Item | readonly Item[] | ((item: any) => unknown);

/** Which of the engine's static objects are what. */
export interface Roles<Item> {
  /** Default: all that are not sensors. */
  solid?: Selection<Item>;
  /** Floors that are passed from below. */
  oneWay?: Selection<Item>;
  /** What can be climbed. It may be a sensor. */
  ladder?: Selection<Item>;
  /** What is kept clear of. It may be a sensor. */
  hazard?: Selection<Item>;
}

/** Where the grid of cells lies in the engine's world. */
export interface Placement {
  /** The level to navigate, in place of reading it from the engine. */
  level?: Level;
  /** The size of a cell. Default: a tile's, else 32 in an engine of pixels and 1 in an engine of metres. */
  cellSize?: number | Point;
  /** The part of the world to navigate. Default: all that has collision. */
  bounds?: Rectangle;
}

export const ROLE_KEYS = ['solid', 'oneWay', 'ladder', 'hazard'] as const;

/** Cells of sky over a level made of shapes, for flyers and for what is built later. */
const HEADROOM = 8;
/** Engines keep shapes in single precision, or with a skin. This many cells from a grid line is on it. */
const SNAP = 0.004;

export function listOf<Item>(items: Item | readonly Item[] | undefined): readonly Item[] {
  return Array.isArray(items) ? (items as Item[]) : items === undefined ? [] : [items as Item];
}

/** The kinds of a static thing. `names` are the objects by which a user may select it, the main one first. */
export function classifier<Item>(roles: Roles<Item>): (names: readonly Item[], isSensor: boolean) => ShapeKind[] {
  const [isSolid, isOneWay, isLadder, isHazard] = ROLE_KEYS.map((role) => {
    const selection = roles[role];
    if (typeof selection === 'function') return ([main]: readonly Item[]) => !!(selection as (i: Item) => 0)(main);
    const chosen = new Set(listOf(selection));
    return (names: readonly Item[]) => names.some((name) => chosen.has(name));
  });
  return (names, isSensor) => {
    const kinds: ShapeKind[] = isHazard(names) ? ['hazard'] : [];
    if (isLadder(names)) kinds.push('ladder');
    if (isOneWay(names)) kinds.push('oneWay');
    else if (!isSensor && !kinds.includes('ladder') && (!roles.solid || isSolid(names))) kinds.push('solid');
    return kinds;
  };
}

/** Whether a steered body passes through a thing of these kinds. */
export function isPassable(kinds: readonly ShapeKind[]): boolean {
  return kinds.includes('oneWay') || kinds.includes('ladder');
}

function pointsOf(shape: LevelShape): readonly Point[] {
  return 'polygon' in shape ? shape.polygon : 'polyline' in shape ? shape.polyline : cornersOf(shape);
}

function isInside(polygon: readonly Point[], { x, y }: Point): boolean {
  const crossings = polygon.filter((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

/** One polygon through all loops. Each hangs by an upright line, which encloses nothing, from a rail outside the frame. */
function joinLoops(loops: readonly (readonly Point[])[], frame: Rectangle): Point[] {
  const y = frame.y - frame.height;
  return loops.flatMap((loop) => [{ x: loop[0].x, y }, ...loop, loop[0], { x: loop[0].x, y }]);
}

/** A loop may be the edge of the ground or the wall of a room. The side that bodies are on is the open one. */
function groundOfLoops({ loops = [], openPoints = [] }: Scenery, frame: Rectangle): LevelShape[] {
  if (loops.length === 0) return [];
  const polygon = joinLoops(loops, frame);
  const isRoom = openPoints.filter((point) => isInside(polygon, point)).length > openPoints.length / 2;
  return [{ polygon: isRoom ? joinLoops([...loops, cornersOf(frame)], frame) : polygon }];
}

/** Fills what the frame has beyond the confines. */
function wallsRound({ x, y, width, height, hasCeiling, hasFloor }: Confines, frame: Rectangle): LevelShape[] {
  const [right, bottom] = [x + width, y + height];
  const walls = [
    { ...frame, width: x - frame.x },
    { ...frame, x: right, width: frame.x + frame.width - right },
    { ...frame, height: hasCeiling ? y - frame.y : 0 },
    { ...frame, y: bottom, height: hasFloor ? frame.y + frame.height - bottom : 0 },
  ];
  return walls.filter((wall) => Math.min(wall.width, wall.height) > 1e-6);
}

function readBounds(value: unknown): Rectangle {
  const given = readFields(value, 'bounds', ['x', 'y', 'width', 'height']);
  const [width, height] = [readPositive(given.width, 'bounds.width'), readPositive(given.height, 'bounds.height')];
  return { ...readPoint(value, 'bounds'), width, height };
}

/** Cuts an engine's collision into cells, on a grid that stays the same from one reading to the next. */
export class Surveyor {
  /** The last reading had loops, and no body to tell their sides apart. */
  isUnsure = false;
  readonly #placement: Placement;
  readonly #yAxis: 'down' | 'up';
  readonly #defaultCellSize: number;

  constructor(placement: Placement, yAxis: 'down' | 'up', defaultCellSize: number) {
    this.#placement = placement;
    this.#yAxis = yAxis;
    this.#defaultCellSize = defaultCellSize;
  }

  /** The user gave the level, so there is nothing to read. */
  get isGiven(): boolean {
    return this.#placement.level !== undefined;
  }

  /** `confines` is walled in. With `previous`, the result has the same grid. */
  levelOf(scenery: Scenery, confines?: Confines, previous?: Level): Level {
    if (this.isGiven) return placeLevel(this.#placement.level!, {});
    this.isUnsure = !!scenery.loops?.length && !scenery.openPoints?.length;
    const needed = this.#gridFor(scenery, confines, !previous);
    const { width, height, origin, cellSize } = previous ?? needed;
    const frame = { ...origin, width: width * cellSize.x, height: height * cellSize.y };
    const overhang = Math.max(
      (origin.x - needed.origin.x) / cellSize.x,
      (origin.y - needed.origin.y) / cellSize.y,
      (needed.origin.x - origin.x) / cellSize.x + needed.width - width,
      (needed.origin.y - origin.y) / cellSize.y + needed.height - height,
    );
    if (overhang > 0.5) {
      const cure = 'give the adapter `bounds` that hold all that will be built';
      throw new LedgenavError('limitExceeded', `the level has grown past the area that was first read: ${cure}`);
    }
    const walls = confines ? wallsRound(confines, frame) : [];
    const shapes = [...scenery.shapes, ...groundOfLoops(scenery, frame), ...walls];
    return Level.fromShapes(shapes, { width, height, cellSize, origin, yAxis: this.#yAxis, snap: SNAP });
  }

  #gridFor({ shapes, loops = [], grid }: Scenery, confines: Confines | undefined, isFirst: boolean) {
    const { bounds, cellSize: given = grid?.cellSize ?? this.#defaultCellSize } = this.#placement;
    const size = typeof given === 'object' ? readPoint(given, 'cellSize') : { x: given, y: given };
    const cellSize = { x: readPositive(size.x, 'cellSize'), y: readPositive(size.y, 'cellSize') };
    const points = [...shapes.flatMap(pointsOf), ...loops.flat(), ...(grid ? cornersOf(grid.bounds) : [])];
    let area = bounds != null ? readBounds(bounds) : confines ? { ...confines } : boundsOf(points);
    if (!bounds && confines) {
      const [above, below] = [confines.hasCeiling ? 1 : HEADROOM, Number(confines.hasFloor)];
      area = { ...area, y: area.y - above * cellSize.y, height: area.height + (above + below) * cellSize.y };
    } else if (!bounds && points.length === 0) {
      if (!isFirst) return { width: 0, height: 0, cellSize, origin: { x: NaN, y: NaN } };
      throw new LedgenavError('invalidLevel', 'there is no static collision to read: build the level before attaching');
    } else if (!bounds && !grid && isFirst) {
      const sky = HEADROOM * cellSize.y;
      // A row under the lowest shape holds it if it is only a line.
      area.y -= this.#yAxis === 'down' ? sky : cellSize.y;
      area.height += sky + cellSize.y;
    }
    const anchor = grid?.bounds ?? (bounds ? area : { x: 0, y: 0 });
    const span = (axis: 'x' | 'y', length: number) => {
      const first = Math.floor((area[axis] - anchor[axis]) / cellSize[axis] + SNAP);
      const last = Math.ceil((area[axis] + length - anchor[axis]) / cellSize[axis] - SNAP);
      return [anchor[axis] + first * cellSize[axis], Math.max(last - first, 1)];
    };
    const [[x, width], [y, height]] = [span('x', area.width), span('y', area.height)];
    return { width, height, cellSize, origin: { x, y } };
  }
}
