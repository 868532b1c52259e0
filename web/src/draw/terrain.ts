// The level's cells. Everything here is in grid space: x counts columns, and y rows from the top.
import { CellCode, CellFlag, type Cell, type CellShape, type Graph, type Level, type Point } from 'ledgenav';
import { clamp, type Camera, type Rect } from '../camera.js';
import type { Layer } from './layer.js';

export const terrainColors = {
  outside: '#0d1220',
  sky: '#151c30',
  grid: '#1c2540',
  solid: '#39456b',
  surface: '#7d8fc4',
  oneWay: '#b98a55',
  ladder: '#6f9c8c',
  hazard: '#ef5466',
  spring: '#7ee0d0',
};
const AREA_COLORS = ['#c08a3e', '#3ea6c0', '#9b6bd6', '#6bbf59', '#d66ba0'];

/** With cells narrower than this many pixels, the level is drawn from a picture with a pixel for each cell. */
export const DETAIL_PIXELS = 5;
const GRID_PIXELS = 12;
/** Cells along the side of one piece of that picture. */
const PIECE = 512;
const PLANK = 0.22;

interface CellRange {
  left: number;
  top: number;
  /** These two are one past the end. */
  right: number;
  bottom: number;
}

/** The world position of the level's top left corner, and the world's step for one column and one row. */
export function gridOf(graph: Graph): { corner: Point; unit: Point } {
  const { x, y, height } = graph.bounds;
  const isUp = graph.world.yAxis === 'up';
  return {
    corner: { x, y: isUp ? y + height : y },
    unit: { x: graph.cellSize.x, y: graph.cellSize.y * (isUp ? -1 : 1) },
  };
}

/** The cell that a point lies in, which may be outside the level. */
export function cellUnder(graph: Graph, { x, y }: Point): Cell {
  const { corner, unit } = gridOf(graph);
  return { col: Math.floor((x - corner.x) / unit.x), row: Math.floor((y - corner.y) / unit.y) };
}

/** The block of cells that has these two as corners, in the world. */
export function rectOfCells(graph: Graph, a: Cell, b: Cell): Rect {
  const { corner, unit } = gridOf(graph);
  const ys = [Math.min(a.row, b.row), Math.max(a.row, b.row) + 1].map((row) => corner.y + row * unit.y);
  const width = (Math.abs(a.col - b.col) + 1) * unit.x;
  return { x: corner.x + Math.min(a.col, b.col) * unit.x, y: Math.min(...ys), width, height: Math.abs(ys[1] - ys[0]) };
}

function visibleCells(graph: Graph, { view }: Camera): CellRange {
  const a = cellUnder(graph, view);
  const b = cellUnder(graph, { x: view.x + view.width, y: view.y + view.height });
  return {
    left: clamp(a.col, 0, graph.width),
    right: clamp(b.col + 1, 0, graph.width),
    top: clamp(Math.min(a.row, b.row), 0, graph.height),
    bottom: clamp(Math.max(a.row, b.row) + 1, 0, graph.height),
  };
}

function polygon(path: Path2D, ...xy: number[]): void {
  path.moveTo(xy[0], xy[1]);
  for (let i = 2; i < xy.length; i += 2) path.lineTo(xy[i], xy[i + 1]);
}

/** Gathers cells into one path for each colour, so that neighbours join without seams. */
class CellPaths {
  readonly areas = AREA_COLORS.map(() => new Path2D());
  readonly solid = new Path2D();
  readonly surface = new Path2D();
  readonly oneWay = new Path2D();
  readonly ladder = new Path2D();
  readonly hazard = new Path2D();
  readonly spring = new Path2D();

  constructor(private readonly level: Level) {}

  addRow(row: number, left: number, right: number): void {
    const { cells, flags, areas, width, shapes } = this.level;
    const start = row * width;
    this.#addRuns(this.solid, row, left, right, 1, (col) => cells[start + col] === CellCode.solid);
    this.#addRuns(this.oneWay, row, left, right, PLANK, (col) => cells[start + col] === CellCode.oneWay);
    const isTop = (col: number) => cells[start + col] === CellCode.solid && !this.#covers(start + col - width);
    this.#addRuns(this.surface, row, left, right, 0.12, isTop);
    for (let col = left, i = start + left; col < right; col++, i++) {
      if (cells[i] >= CellCode.firstShape) this.#addShape(shapes[cells[i] - CellCode.firstShape], col, row);
      if (flags[i] & CellFlag.ladder) this.#addLadder(col, row);
      if (flags[i] & CellFlag.hazard) this.#addSpikes(col, row);
      if (flags[i] >= CellFlag.springHalfCell) this.#addSpring(col, cells[i] === CellCode.empty ? row + 1 : row);
      if (areas[i]) this.areas[(areas[i] - 1) % this.areas.length].rect(col, row, 1, 1);
    }
  }

  /** Whether a cell hides the top of the one below. */
  #covers(index: number): boolean {
    const code = this.level.cells[index] ?? CellCode.empty;
    if (code < CellCode.firstShape) return code === CellCode.solid;
    const { left, right, underside, oneWay } = this.level.shapes[code - CellCode.firstShape];
    return !oneWay && underside === 0 && right - left === 1;
  }

  #addRuns(path: Path2D, row: number, left: number, right: number, depth: number, has: (col: number) => boolean): void {
    for (let col = left; col < right; col++) {
      const first = col;
      while (col < right && has(col)) col++;
      if (col > first) path.rect(first, row, col - first, depth);
    }
  }

  #addShape(shape: CellShape, col: number, row: number): void {
    const [x0, x1] = [col + shape.left, col + shape.right];
    const [y0, y1, bottom] = [shape.heightLeft, shape.heightRight, shape.underside].map((height) => row + 1 - height);
    if (shape.oneWay) return polygon(this.oneWay, x0, y0, x1, y1, x1, y1 + PLANK, x0, y0 + PLANK);
    polygon(this.solid, x0, y0, x1, y1, x1, bottom, x0, bottom);
    const isBuried = y0 === row && y1 === row && this.#covers((row - 1) * this.level.width + col);
    if (!isBuried) polygon(this.surface, x0, y0, x1, y1, x1, y1 + 0.14, x0, y0 + 0.14);
  }

  #addLadder(col: number, row: number): void {
    for (const x of [0.16, 0.76]) this.ladder.rect(col + x, row, 0.08, 1);
    for (const y of [0, 1 / 3, 2 / 3]) this.ladder.rect(col + 0.16, row + y, 0.68, 0.08);
  }

  #addSpring(col: number, floor: number): void {
    this.spring.rect(col + 0.05, floor - 0.5, 0.9, 0.14);
    for (const y of [0.28, 0.12]) this.spring.rect(col + 0.25, floor - y, 0.5, 0.08);
  }

  #addSpikes(col: number, row: number): void {
    for (const x of [col, col + 0.5]) polygon(this.hazard, x, row + 1, x + 0.25, row + 0.1, x + 0.5, row + 1);
  }
}

function drawGrid(context: CanvasRenderingContext2D, { left, top, right, bottom }: CellRange, pixel: number): void {
  context.fillStyle = terrainColors.grid;
  for (let col = left; col <= right; col++) context.fillRect(col - pixel / 2, top, pixel, bottom - top);
  for (let row = top; row <= bottom; row++) context.fillRect(left, row - pixel / 2, right - left, pixel);
}

function drawDetail(context: CanvasRenderingContext2D, level: Level, range: CellRange): void {
  const paths = new CellPaths(level);
  for (let row = range.top; row < range.bottom; row++) paths.addRow(row, range.left, range.right);
  for (const name of ['ladder', 'solid', 'surface', 'oneWay', 'hazard', 'spring'] as const) {
    context.fillStyle = terrainColors[name];
    context.fill(paths[name]);
  }
  paths.areas.forEach((path, i) => {
    context.fillStyle = `${AREA_COLORS[i]}50`;
    context.fill(path);
  });
}

/** A colour as a pixel of an ImageData, read as one little-endian number. */
function pixelOf(color: string): number {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16) | (255 << 24);
}

function paintPiece(level: Level, left: number, top: number): OffscreenCanvas {
  const image = new ImageData(Math.min(PIECE, level.width - left), Math.min(PIECE, level.height - top));
  const pixels = new Int32Array(image.data.buffer);
  const { sky, solid, surface, oneWay, ladder, hazard } = terrainColors;
  const fills = [sky, solid, oneWay].map(pixelOf);
  const [lit, rung, spike] = [surface, ladder, hazard].map(pixelOf);
  const { cells, flags, width } = level;
  for (let y = 0, out = 0; y < image.height; y++) {
    for (let x = 0, i = (top + y) * width + left; x < image.width; x++, i++) {
      const isLit = cells[i] >= CellCode.firstShape || (cells[i] === CellCode.solid && i >= width && !cells[i - width]);
      pixels[out++] = flags[i] & CellFlag.hazard ? spike : flags[i] ? rung : isLit ? lit : fills[cells[i]];
    }
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}

/** The pieces of each level's coarse picture that have been on screen. */
const pictures = new WeakMap<Level, Map<number, OffscreenCanvas>>();

function drawCoarse(context: CanvasRenderingContext2D, level: Level, range: CellRange): void {
  const pieces = pictures.get(level) ?? new Map<number, OffscreenCanvas>();
  pictures.set(level, pieces);
  for (let top = range.top - (range.top % PIECE); top < range.bottom; top += PIECE) {
    for (let left = range.left - (range.left % PIECE); left < range.right; left += PIECE) {
      const key = top * level.width + left;
      if (!pieces.has(key)) pieces.set(key, paintPiece(level, left, top));
      context.drawImage(pieces.get(key)!, left, top);
    }
  }
}

/** Draws the cells that are on the stage, and leaves the layer in world units. */
export function drawTerrain(layer: Layer, graph: Graph, camera: Camera): void {
  const { context } = layer;
  const { corner, unit } = gridOf(graph);
  const range = visibleCells(graph, camera);
  const cellPixels = camera.zoom * unit.x;
  layer.useUnits(corner, unit);
  if (cellPixels < DETAIL_PIXELS) {
    context.imageSmoothingEnabled = cellPixels * devicePixelRatio < 2;
    context.imageSmoothingQuality = 'medium';
    drawCoarse(context, graph.toLevel(), range);
  } else {
    context.fillStyle = terrainColors.sky;
    context.fillRect(range.left, range.top, range.right - range.left, range.bottom - range.top);
    if (cellPixels >= GRID_PIXELS) drawGrid(context, range, 1 / cellPixels);
    drawDetail(context, graph.toLevel(), range);
  }
  layer.useUnits({ x: 0, y: 0 }, { x: 1, y: 1 });
}
