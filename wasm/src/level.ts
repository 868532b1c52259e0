import { readFields, readLimit, readName, readText, refuse, type Point } from './check.js';
import { readAscii, type AsciiOptions } from './level-ascii.js';
import { CellCode, CellFlag, readShape, type CellKind, type CellShape } from './level-cell.js';
import type { LevelData, LevelLink, LevelPlatform, LevelReport, LevelRoute, Marker } from './level-data.js';
import { readEach, readLink, readMarker, readPlatform, readRoute } from './level-features.js';
import { checkPalette, LevelGrid } from './level-grid.js';
import { checkLevelSize, readCellSize, readLevelPoint, type LevelPlacement } from './level-input.js';
import { layShapes, type LevelShape, type ShapeOptions } from './level-shapes.js';
import { isList, readTiles, type TileIds, type TilesOptions } from './level-tiles.js';

export { defaultLegend, type AsciiOptions, type Legend } from './level-ascii.js';
export { CellCode, CellFlag, readCell } from './level-cell.js';
export type { CellData, CellDescription, CellKind, CellShape, CellName, SlopeKind } from './level-cell.js';
export type * from './level-data.js';
export { levelLimits, type LevelPlacement } from './level-input.js';
export type { LevelShape, ShapeOptions } from './level-shapes.js';
export type { TileIds, TilesOptions } from './level-tiles.js';

const plainKinds: readonly CellKind[] = ['empty', 'solid', 'oneWay'];
const dataFields = (
  'version width height cellSize origin cells flags areas shapes areaNames ' + 'markers platforms routes links report'
).split(' ');

/** Copies one value for each cell, each a whole number from 0 to `highest`. */
function copyCells(from: unknown, to: Uint8Array | Uint16Array, field: string, highest: number) {
  if (!isList(from) || from.length !== to.length) refuse(field, `a list of ${to.length}`, from);
  for (let i = 0; i < to.length; i++) {
    const value = from[i] as number;
    if (!Number.isInteger(value) || value < 0 || value > highest) {
      refuse(`${field}[${i}]`, `a whole number from 0 to ${highest}`, value);
    }
    to[i] = value;
  }
}

/**
 * A grid of terrain with its markers: plain data that needs no freeing. A graph copies it, so one
 * level serves any number of worlds. Row 0 is the top row, whichever way the world's y points.
 */
export class Level {
  /** In cells. */
  readonly width: number;
  /** In cells. */
  readonly height: number;
  /** A cell's width and height, in world units. */
  readonly cellSize: Point;
  /** The corner with the smallest x and y: the top left, or the bottom left when y points up. */
  readonly origin: Point;
  /** A `CellCode` for each cell, row by row from the top left. Not to be written to. */
  readonly cells: Uint16Array;
  /** `CellFlag` bits for each cell. */
  readonly flags: Uint8Array;
  /** For each cell, 0 or one more than an index into `areaNames`. */
  readonly areas: Uint8Array;
  /** What the codes from `CellCode.firstShape` on stand for. */
  readonly shapes: readonly CellShape[];
  /** What `areas` refers to. */
  readonly areaNames: readonly string[];
  /** Named spots, such as the spawn. */
  readonly markers: readonly Marker[];
  /** The moving platforms that `world.addGraph` adds with it. */
  readonly platforms: readonly LevelPlatform[];
  /** Patrol routes, for an enemy's `patrolPoints`. */
  readonly routes: readonly LevelRoute[];
  /** The custom links that `world.addGraph` adds with it. */
  readonly links: readonly LevelLink[];
  /** How `loadLevel` read the file; null for other levels. */
  readonly report: LevelReport | null;

  /** Checks and copies raw data. */
  constructor(data: LevelData) {
    readFields(data, 'level', dataFields);
    const version: unknown = data.version ?? 1;
    if (version !== 1) refuse('version', '1, the newest that this ledgenav reads', version);
    checkLevelSize(data.width, data.height);
    this.width = data.width;
    this.height = data.height;
    this.cellSize = readCellSize(data.cellSize);
    this.origin = readLevelPoint(data.origin ?? { x: 0, y: 0 }, 'origin');
    this.shapes = readEach(data.shapes, 'shapes', readShape);
    this.areaNames = readEach(data.areaNames, 'areaNames', readName);
    checkPalette(this.shapes.length, 'shapes');
    checkPalette(this.areaNames.length, 'areas');

    const count = this.width * this.height;
    this.cells = new Uint16Array(count);
    this.flags = new Uint8Array(count);
    this.areas = new Uint8Array(count);
    copyCells(data.cells, this.cells, 'cells', CellCode.firstShape + this.shapes.length - 1);
    if (data.flags != null) copyCells(data.flags, this.flags, 'flags', 255);
    if (data.areas != null) copyCells(data.areas, this.areas, 'areas', this.areaNames.length);

    this.markers = readEach(data.markers, 'markers', (item, at) => readMarker(item, at, this));
    this.platforms = readEach(data.platforms, 'platforms', readPlatform);
    this.routes = readEach(data.routes, 'routes', readRoute);
    this.links = readEach(data.links, 'links', readLink);
    this.report = data.report ?? null;
    Object.freeze(this);
  }

  /** Reads a level drawn with characters, one line for each row. Short rows end in empty cells. */
  static fromAscii(text: string | readonly string[], options: AsciiOptions = {}): Level {
    return new Level(readAscii(text, options));
  }

  /** Reads tile ids. An id above 0 is solid and any other is empty, unless `kinds` lists it. */
  static fromTiles(tiles: TileIds, options: TilesOptions = {}): Level {
    return new Level(readTiles(tiles, options));
  }

  /** Cuts boxes, polygons and lines, such as an engine's static bodies, into `width` by `height` cells. */
  static fromShapes(
    shapes: readonly LevelShape[],
    options: { width: number; height: number } & LevelPlacement & ShapeOptions,
  ): Level {
    readFields(options, 'options', ['width', 'height', 'cellSize', 'origin', 'yAxis', 'snap']);
    const { width, height, yAxis, snap } = options;
    return new Level(new LevelGrid(width, height, options).toData()).withShapes(shapes, { yAxis, snap });
  }

  /** A copy with shapes laid over its cells. What lies outside the level is cut off. */
  withShapes(shapes: readonly LevelShape[], options: ShapeOptions = {}): Level {
    return new Level(layShapes(this, shapes, options));
  }

  /** A copy with some of its data replaced, such as its markers. */
  with(changes: Partial<LevelData>): Level {
    return new Level(Object.assign({}, this, readFields(changes, 'changes', dataFields)));
  }

  /** Makes `JSON.stringify` write what `new Level` and `loadLevel` read back. */
  toJSON(): LevelData {
    const lists = { cells: Array.from(this.cells), flags: Array.from(this.flags), areas: Array.from(this.areas) };
    return Object.assign({ version: 1 as const }, this, lists);
  }

  /** Cells outside the level are empty. */
  kindAt(col: number, row: number): CellKind {
    return plainKinds[this.#valueAt(this.cells, col, row)] ?? 'shaped';
  }

  /** The trapezoid of a shaped cell, else null. */
  shapeAt(col: number, row: number): CellShape | null {
    return this.shapes[this.#valueAt(this.cells, col, row) - CellCode.firstShape] ?? null;
  }

  /** The height of what fills a cell, at `x` across it; both from 0 to 1 of the cell. Null where nothing does. */
  surfaceHeightAt(col: number, row: number, x = 0.5): number | null {
    if (readLimit(x, 'x') > 1) refuse('x', 'from 0 to 1', x);
    const shape = this.shapeAt(col, row);
    if (!shape) return this.kindAt(col, row) === 'empty' ? null : 1;
    const { left, right, heightLeft, heightRight } = shape;
    return x < left || x > right ? null : heightLeft + ((heightRight - heightLeft) * (x - left)) / (right - left);
  }

  /** Whether the cell can be climbed. */
  isLadder(col: number, row: number): boolean {
    return (this.#valueAt(this.flags, col, row) & CellFlag.ladder) !== 0;
  }

  /** How many cells up a spring in this cell throws a body; 0 if there is none. */
  springAt(col: number, row: number): number {
    return Math.floor(this.#valueAt(this.flags, col, row) / CellFlag.springHalfCell) / 2;
  }

  /** Whether bodies keep clear of the cell. */
  isHazard(col: number, row: number): boolean {
    return (this.#valueAt(this.flags, col, row) & CellFlag.hazard) !== 0;
  }

  /** The name of the cell's area, else null. */
  areaAt(col: number, row: number): string | null {
    return this.areaNames[this.#valueAt(this.areas, col, row) - 1] ?? null;
  }

  /** The first marker of that name, else the first of that class. */
  marker(name: string): Marker | undefined {
    readText(name, 'name');
    return this.markers.find((marker) => marker.name === name) ?? this.markers.find((marker) => marker.class === name);
  }

  /** Where a position of this level (a marker's, a stop's) lies in a world with that y axis. */
  toWorld(position: Point, yAxis: 'down' | 'up' = 'down'): Point {
    const { x, y } = readLevelPoint(position, 'position');
    const axis: unknown = yAxis;
    if (axis === 'down') return { x, y };
    if (axis !== 'up') refuse('yAxis', "'down' or 'up'", axis);
    return { x, y: this.origin.y + (this.height * this.cellSize.y - (y - this.origin.y)) };
  }

  #valueAt(values: Uint8Array | Uint16Array, col: number, row: number): number {
    if (!Number.isInteger(col)) refuse('col', 'a whole number', col);
    if (!Number.isInteger(row)) refuse('row', 'a whole number', row);
    return col >= 0 && col < this.width ? (values[row * this.width + col] ?? 0) : 0;
  }
}
