import { readFields, readInteger, readPoint, type Point } from './check.js';
import { LedgenavError } from './error.js';
import { Reader } from './exchange.js';
import { CellCode, type CellDescription, type Level, type Marker } from './level.js';
import { Member } from './member.js';
import { native } from './native.js';
import type { Cell } from './node.js';
import { addTerrain, requireLevel, sendCell, withCurrentCells } from './terrain.js';
import type { World } from './world.js';

function descriptionAt(level: Level, col: number, row: number): CellDescription {
  const kind = level.kindAt(col, row);
  return {
    ...(kind === 'shaped' ? { shape: level.shapeAt(col, row)! } : { kind }),
    ladder: level.isLadder(col, row),
    hazard: level.isHazard(col, row),
    spring: level.springAt(col, row),
    area: level.areaAt(col, row) ?? undefined,
  };
}

/** Tells whether two levels have the same in a cell, though each numbers its shapes and areas in its own way. */
function cellComparer(a: Level, b: Level): (index: number) => boolean {
  const [shapesA, shapesB] = [a, b].map(({ shapes }) => shapes.map((shape) => JSON.stringify(shape)));
  const fillOf = (code: number, shapes: string[]) =>
    code < CellCode.firstShape ? code : shapes[code - CellCode.firstShape];
  const areaOf = ({ areas, areaNames }: Level, i: number) => areas[i] && areaNames[areas[i] - 1];
  return (i) =>
    a.flags[i] === b.flags[i] &&
    fillOf(a.cells[i], shapesA) === fillOf(b.cells[i], shapesB) &&
    areaOf(a, i) === areaOf(b, i);
}

/** The part of a Graph that needs no bake: where its cells lie, what they hold, and edits to them. */
export abstract class GraphGrid<Events extends Record<keyof Events, unknown[]>> extends Member<Events> {
  /** The level as it was added. `toLevel()` has the edits too. */
  readonly level: Level;
  readonly #address: number;
  #markers?: readonly Marker[];
  #edited: { revision: number; level: Level };

  /** @internal */
  constructor(world: World, level: Level, maxSearchNodes: number, events: readonly (keyof Events & string)[]) {
    super(world, 'graph', addTerrain(world.address, level, maxSearchNodes), events);
    this.level = level;
    this.#address = native.graphAddress(world.address, this.id);
    this.#edited = { revision: native.terrainRevision(this.#address), level };
  }

  /** In cells. */
  get width(): number {
    return this.level.width;
  }

  /** In cells. */
  get height(): number {
    return this.level.height;
  }

  /** A cell's width and height, in world units. */
  get cellSize(): Point {
    return this.level.cellSize;
  }

  /** The corner with the smallest x and y. */
  get origin(): Point {
    return this.level.origin;
  }

  /** The level's rectangle in world units. */
  get bounds(): { x: number; y: number; width: number; height: number } {
    return { ...this.origin, width: this.width * this.cellSize.x, height: this.height * this.cellSize.y };
  }

  /** The level's markers, with positions for this world's y axis. */
  get markers(): readonly Marker[] {
    const place = (marker: Marker) => ({ ...marker, position: this.level.toWorld(marker.position, this.world.yAxis) });
    return (this.#markers ??= Object.freeze(this.level.markers.map(place)));
  }

  /** The first marker of that name, else the first of that class, else undefined. */
  marker(name: string): Marker | undefined {
    const marker = this.level.marker(name);
    return marker && this.markers[this.level.markers.indexOf(marker)];
  }

  /** Whether a position lies in the level's rectangle. */
  contains(position: Point): boolean {
    const { x, y } = readPoint(position, 'position');
    return native.contains(this.address, x, y);
  }

  /** The cell that feet at this position stand in. It may lie outside the level. */
  cellAt(position: Point): Cell {
    const { x, y } = readPoint(position, 'position');
    const reader = new Reader(native.cellAt(this.address, x, y));
    return { col: reader.number(), row: reader.number() };
  }

  /** The feet of a body standing in a cell: its bottom centre. */
  positionOf(col: number, row: number): Point {
    const address = native.gridToWorld(this.address, readInteger(col, 'col') + 0.5, readInteger(row, 'row') + 1);
    return new Reader(address).point();
  }

  /** Changes a cell. The links follow in `world.step()` or `catchUp()`, and `isBaking` is true until then. */
  setCell(col: number, row: number, cell: CellDescription): void {
    readInteger(col, 'col', 0, this.width - 1);
    readInteger(row, 'row', 0, this.height - 1);
    sendCell(cell);
    native.setCell(this.address, col, row);
  }

  /** Changes a block of cells, as `setCell` does one. */
  fill(region: Cell & { width: number; height: number }, cell: CellDescription): void {
    const given = readFields(region, 'region', ['col', 'row', 'width', 'height']);
    const col = readInteger(given.col, 'region.col', 0, this.width - 1);
    const row = readInteger(given.row, 'region.row', 0, this.height - 1);
    const width = readInteger(given.width, 'region.width', 1, this.width - col);
    const height = readInteger(given.height, 'region.height', 1, this.height - row);
    sendCell(cell);
    native.fill(this.address, col, row, col + width - 1, row + height - 1);
  }

  /** Takes all cells from a level of the same size in cells. Only those that differ count as edits. */
  setCells(level: Level): void {
    requireLevel(level);
    if (level.width !== this.width || level.height !== this.height) {
      const sizes = `${this.width} by ${this.height} cells like the graph, not ${level.width} by ${level.height}`;
      throw new LedgenavError('invalidArgument', `level must be ${sizes}; world.addGraph() takes any size`);
    }
    this.applyChanges(this.toLevel(), level);
  }

  /** The level with all edits so far. */
  toLevel(): Level {
    const revision = native.terrainRevision(this.address);
    if (revision !== this.#edited.revision)
      this.#edited = { revision, level: withCurrentCells(this.level, this.address) };
    return this.#edited.level;
  }

  /** @internal Edits the cells in which two levels of this size differ, which keeps other edits. */
  applyChanges(before: Level, after: Level): void {
    const isSame = cellComparer(before, after);
    for (let i = 0; i < after.cells.length; i++) {
      if (isSame(i)) continue;
      const [col, row] = [i % after.width, Math.floor(i / after.width)];
      this.setCell(col, row, descriptionAt(after, col, row));
    }
  }

  /** @internal The C++ Graph. */
  get address(): number {
    this.requireAlive();
    return this.#address;
  }
}
