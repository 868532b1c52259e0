import type { Point } from './check.js';
import { LedgenavError } from './error.js';
import { CellCode, type CellData, type CellShape } from './level-cell.js';
import type { LevelData } from './level-data.js';
import { checkLevelSize, levelLimits, readCellSize, readLevelPoint } from './level-input.js';

/** A level being filled in, cell by cell. It keeps the palettes of shapes and area names. */
export class LevelGrid {
  readonly cells: Uint16Array;
  readonly flags: Uint8Array;
  readonly areas: Uint8Array;
  readonly shapes: CellShape[] = [];
  readonly areaNames: string[] = [];
  readonly markers: { name: string; position: Point }[] = [];
  readonly cellSize: Point;
  readonly origin: Point;
  readonly #shapeCodes = new Map<string, number>();

  constructor(
    readonly width: number,
    readonly height: number,
    placement: { cellSize?: unknown; origin?: unknown },
  ) {
    checkLevelSize(width, height);
    this.cellSize = readCellSize(placement.cellSize);
    this.origin = readLevelPoint(placement.origin ?? { x: 0, y: 0 }, 'origin');
    this.cells = new Uint16Array(width * height);
    this.flags = new Uint8Array(width * height);
    this.areas = new Uint8Array(width * height);
  }

  set(col: number, row: number, cell: CellData): void {
    const index = row * this.width + col;
    this.cells[index] = cell.shape ? this.shapeCode(cell.shape) : cell.code;
    this.flags[index] = cell.flags;
    this.areas[index] = cell.area === null ? 0 : this.areaCode(cell.area);
    if (cell.marker === null) return;
    const x = this.origin.x + (col + 0.5) * this.cellSize.x;
    const y = this.origin.y + (row + 1) * this.cellSize.y;
    this.markers.push({ name: cell.marker, position: { x, y } });
  }

  shapeCode(shape: CellShape): number {
    const { left, right, underside, heightLeft, heightRight, oneWay } = shape;
    const key = [left, right, underside, heightLeft, heightRight, oneWay].join();
    let code = this.#shapeCodes.get(key);
    if (code === undefined) {
      checkPalette(this.shapes.length + 1, 'shapes');
      code = CellCode.firstShape + this.shapes.push(shape) - 1;
      this.#shapeCodes.set(key, code);
    }
    return code;
  }

  areaCode(name: string): number {
    const code = this.areaNames.indexOf(name) + 1;
    if (code > 0) return code;
    checkPalette(this.areaNames.length + 1, 'areas');
    return this.areaNames.push(name);
  }

  toData(): LevelData {
    const { width, height, cellSize, origin, cells, flags, areas, shapes, areaNames, markers } = this;
    return { width, height, cellSize, origin, cells, flags, areas, shapes, areaNames, markers };
  }
}

export function checkPalette(size: number, palette: 'shapes' | 'areas'): void {
  if (size <= levelLimits[palette]) return;
  const message = `a level can have at most ${levelLimits[palette]} different ${palette}`;
  throw new LedgenavError('limitExceeded', message);
}
