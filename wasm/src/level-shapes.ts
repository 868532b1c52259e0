// Checks shapes and hands them to the core's rasterizer. `rasterize.cpp` is the other end.
import { readChoice, readFields, readFinite, readLimit, readName, readPoint, refuse, type Point } from './check.js';
import { Reader, send } from './exchange.js';
import { CellCode, type CellShape } from './level-cell.js';
import type { LevelData } from './level-data.js';
import { LevelGrid } from './level-grid.js';
import type { Level } from './level.js';
import { native, startModule } from './native.js';

/** Collision in world units: a box from its corner with the smallest x and y, a polygon, or a line. */
export type LevelShape = {
  /** Default 'solid', unless the shape only marks an `area`. A one-way shape is a floor along its top. */
  kind?: 'solid' | 'oneWay' | 'ladder' | 'hazard';
  area?: string;
} & (
  | { x: number; y: number; width: number; height: number }
  | { polygon: readonly Point[] }
  | { polyline: readonly Point[] }
);

/** How shapes are laid on the grid. */
export interface ShapeOptions {
  /** The way the shapes' y points. Default 'down'. */
  yAxis?: 'down' | 'up';
  /** Points this many cells or less from a line of the grid move onto it. Default 0. */
  snap?: number;
}

/** In the order of the core's OutlineRole, whose last value is an area. */
const kinds = ['solid', 'oneWay', 'ladder', 'hazard'];

/** The numbers that the binding reads, with points in grid space. */
class OutlineList {
  readonly numbers = [0, 0];

  add(role: number, area: number, closed: boolean, points: readonly Point[]): void {
    this.numbers[0]++;
    this.numbers[1] += points.length;
    this.numbers.push(role, area, Number(closed), points.length);
    for (const { x, y } of points) this.numbers.push(x, y);
  }

  /** A cell that is shaped already is fitted again, together with whatever is added to it. */
  addCell(col: number, row: number, { left, right, underside, heightLeft, heightRight, oneWay }: CellShape): void {
    const at = (x: number, height: number) => ({ x: col + x, y: row + 1 - height });
    this.add(Number(oneWay), 0, true, [
      at(left, heightLeft),
      at(right, heightRight),
      at(right, underside),
      at(left, underside),
    ]);
  }
}

function readOutline(shape: Record<string, unknown>, field: string): Point[] {
  const forms = ['polygon', 'polyline', 'x'].filter((key) => shape[key] !== undefined);
  if (forms.length !== 1) refuse(field, 'one of a box, a polygon and a polyline', shape);
  const [form] = forms;
  if (form === 'x') {
    const { x, y } = readPoint(shape, field);
    const size = (key: string) => readLimit(readFinite(shape[key], `${field}.${key}`), `${field}.${key}`);
    const [right, end] = [x + size('width'), y + size('height')];
    return [
      { x, y },
      { x: right, y },
      { x: right, y: end },
      { x, y: end },
    ];
  }
  const [points, least] = [shape[form], form === 'polygon' ? 3 : 2];
  if (!Array.isArray(points) || points.length < least) refuse(`${field}.${form}`, `${least} points or more`, points);
  return Array.from(points, (point, i) => readPoint(point, `${field}.${form}[${i}]`));
}

function listOutlines(level: Level, grid: LevelGrid, shapes: unknown, isYUp: boolean): OutlineList {
  if (!Array.isArray(shapes)) refuse('shapes', 'a list', shapes);
  const { origin, cellSize, width, height } = level;
  const toGrid = ({ x, y }: Point) => {
    const rows = (y - origin.y) / cellSize.y;
    return { x: (x - origin.x) / cellSize.x, y: isYUp ? height - rows : rows };
  };
  const list = new OutlineList();
  for (const [i, given] of shapes.entries()) {
    const field = `shapes[${i}]`;
    const shape = readFields(given, field, ['kind', 'area', 'x', 'y', 'width', 'height', 'polygon', 'polyline']);
    const [points, closed] = [readOutline(shape, field).map(toGrid), shape.polyline === undefined];
    if (shape.area !== undefined)
      list.add(kinds.length, grid.areaCode(readName(shape.area, `${field}.area`)), closed, points);
    if (shape.area === undefined || shape.kind !== undefined) {
      list.add(readChoice(shape.kind ?? 'solid', `${field}.kind`, kinds), 0, closed, points);
    }
  }
  level.cells.forEach((code, i) => {
    if (code >= CellCode.firstShape)
      list.addCell(i % width, Math.floor(i / width), level.shapes[code - CellCode.firstShape]);
  });
  return list;
}

/** The data of `level` with the shapes laid over it. */
export function layShapes(level: Level, shapes: unknown, options: unknown): LevelData {
  const { yAxis = 'down', snap = 0 } = readFields(options, 'options', ['yAxis', 'snap']);
  const grid = new LevelGrid(level.width, level.height, level);
  grid.areaNames.push(...level.areaNames);
  const outlines = listOutlines(level, grid, shapes, readChoice(yAxis, 'yAxis', ['down', 'up']) === 1);
  startModule();
  send(outlines.numbers);
  const { buffer } = new Reader(native.rasterize(level.width, level.height, readFinite(snap, 'snap'))).bytes();

  const count = level.cells.length;
  const cellsAt = buffer.byteLength - 4 * count;
  const lengths = new Float64Array(buffer, 0, cellsAt / 8);
  const fills = new Uint16Array(buffer, cellsAt, count);
  const marks = new Uint8Array(buffer, cellsAt + 2 * count);
  const palette: CellShape[] = [];
  for (let at = 0; at < lengths.length; at += 6) {
    const [left, right, underside, heightLeft, heightRight, oneWay] = lengths.subarray(at, at + 6);
    palette.push({ left, right, underside, heightLeft, heightRight, oneWay: oneWay === 1 });
  }
  for (let i = 0; i < count; i++) {
    const [before, fill] = [level.cells[i], fills[i]];
    const isKept =
      before === CellCode.solid ||
      (before === CellCode.oneWay && (fill === CellCode.empty || palette[fill - CellCode.firstShape]?.oneWay));
    grid.cells[i] = isKept ? before : fill;
    grid.flags[i] = level.flags[i] | marks[i];
    grid.areas[i] = marks[count + i] || level.areas[i];
  }
  const { markers, platforms, routes, links, report } = level;
  return { ...grid.toData(), shapes: palette, markers, platforms, routes, links, report };
}
