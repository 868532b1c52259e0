// Lays the selected tiles and objects on one grid. Whole cells are written here; the core cuts the rest into cells.

import type { Point } from '../src/check.js';
import { boundsOf, type Rectangle } from '../src/bounds.js';
import { CellCode, CellFlag, Level, readCell, type LevelShape } from '../src/index.js';
import { LevelGrid } from '../src/level-grid.js';
import {
  Flip,
  flipPoint,
  hasExtent,
  mapOutline,
  occupiedBox,
  tileIdMask,
  unionOf,
  unitSquare,
  type Layer,
  type LevelDocument,
  type MapObject,
  type Outline,
  type Patch,
  type Tile,
} from './document.js';
import { checkGridSize } from './limits.js';
import type { Rules } from './rules.js';
import { itemsOf, type Selector } from './select.js';
import { fitToTile, treat, type Treatment } from './treatment.js';

interface TreatedTile extends Treatment {
  readonly tile: Tile;
  /** The fill's shape in the unit square; null for all of it. */
  readonly outlines: readonly Outline[] | null;
}

interface TreatedLayer {
  readonly layer: Layer;
  /** By the id that the layer's patches hold. */
  readonly tiles: Map<number, TreatedTile>;
  readonly objects: (Treatment & { object: MapObject })[];
}

const isWhole = (cells: number) => Math.abs(cells - Math.round(cells)) < 1e-6;

function treatLayer(layer: Layer, rules: Rules, selector: Selector, file: string): TreatedLayer {
  const treated: TreatedLayer = { layer, tiles: new Map(), objects: [] };
  const ids = new Map(Array.from(layer.tiles, ([id, { tile }]) => [tile, id]));
  for (const item of itemsOf(layer)) {
    const { object, tile } = item;
    const treatment = object && !hasExtent(object) ? null : treat(item, rules, selector, file);
    if (treatment && object) treated.objects.push({ ...treatment, object });
    else if (treatment && tile) {
      const own = treatment.usesTileShapes ? tile.outlines.map(fitToTile) : null;
      treated.tiles.set(ids.get(tile) ?? 0, {
        ...treatment,
        tile,
        outlines: treatment.slope ? [treatment.slope] : own,
      });
    }
  }
  return treated;
}

/** The grid is that of the finest solid tile layer, so that its tiles are whole cells whatever its offset. */
function chooseGrid(document: LevelDocument, layers: readonly TreatedLayer[]) {
  const lead = layers
    .filter(({ tiles }) => [...tiles.values()].some(({ fill }) => fill))
    .sort((a, b) => a.layer.cellSize.x - b.layer.cellSize.x)
    .at(0)?.layer;
  const cellSize = lead?.cellSize ?? document.cellSize;
  const offset = lead?.offset ?? { x: 0, y: 0 };
  const shift = isWhole(offset.x / cellSize.x) && isWhole(offset.y / cellSize.y) ? { x: 0, y: 0 } : offset;
  const frame = { ...document.bounds, x: document.bounds.x + shift.x, y: document.bounds.y + shift.y };

  const contents = layers.flatMap(({ layer, tiles, objects }) => [
    ...(tiles.size > 0
      ? layer.patches.flatMap((patch) => occupiedBox(patch, layer.cellSize, (id) => tiles.has(id)) ?? [])
      : []),
    ...(document.unbounded ? objects.map(({ object }) => boundsOf(object.outline.points)) : []),
  ]);
  const all = unionOf([frame, ...contents]);
  const span = (start: number, length: number, from: number, cell: number) => {
    const first = Math.floor((start - from) / cell + 1e-6);
    return [from + first * cell, Math.max(Math.ceil((start + length - from) / cell - 1e-6) - first, 1)];
  };
  const [x, width] = span(all.x, all.width, frame.x, cellSize.x);
  const [y, height] = span(all.y, all.height, frame.y, cellSize.y);
  checkGridSize(width, height, document.file);
  return new LevelGrid(width, height, { cellSize, origin: { x, y } });
}

function toShape({ points, closed }: Outline, role: Pick<LevelShape, 'kind' | 'area'>): LevelShape {
  return closed ? { ...role, polygon: points } : { ...role, polyline: points };
}

const stretchTo = (box: Rectangle) => (point: Point) => ({
  x: box.x + point.x * box.width,
  y: box.y + point.y * box.height,
});

/** A tile larger than the grid stands on the bottom left of its cell. Any other is placed in its cell. */
function pictureBox(tile: Tile, id: number, cell: Rectangle): Rectangle {
  const [width, height] = id & Flip.diagonal ? [tile.height, tile.width] : [tile.width, tile.height];
  const offset = width > cell.width || height > cell.height ? tile.offset : { x: 0, y: 0 };
  return { x: cell.x + offset.x, y: cell.y + cell.height - height + offset.y, width, height };
}

class Composer {
  readonly grid: LevelGrid;
  readonly shapes: LevelShape[] = [];

  constructor(grid: LevelGrid) {
    this.grid = grid;
  }

  addObject({ object, ...treatment }: TreatedLayer['objects'][number]): void {
    const own = treatment.usesTileShapes ? object.tileOutlines : [object.outline];
    const slope = treatment.slope && mapOutline(treatment.slope, stretchTo(boundsOf(object.outline.points)));
    this.#addShapes(treatment, slope ? [slope] : own, object.outline);
  }

  addPatch(patch: Patch, { layer, tiles }: TreatedLayer): void {
    const { cellSize, origin, width } = this.grid;
    const size = layer.cellSize;
    const [left, top] = [(patch.x - origin.x) / cellSize.x, (patch.y - origin.y) / cellSize.y];
    const isAligned = size.x === cellSize.x && size.y === cellSize.y && isWhole(left) && isWhole(top);
    for (let i = 0; i < patch.ids.length; i++) {
      const id = patch.ids[i];
      const treated = id === 0 ? undefined : tiles.get(id & tileIdMask);
      if (!treated) continue;
      const [col, row] = [i % patch.columns, Math.floor(i / patch.columns)];
      const fitsCell = treated.tile.width <= size.x && treated.tile.height <= size.y;
      if (isAligned && fitsCell && !treated.outlines && treated.spring === 0) {
        this.#fillCell((Math.round(top) + row) * width + Math.round(left) + col, treated);
        continue;
      }
      const cell = { x: patch.x + col * size.x, y: patch.y + row * size.y, width: size.x, height: size.y };
      const picture = pictureBox(treated.tile, id, cell);
      const whole = mapOutline(unitSquare, stretchTo(fitsCell ? cell : picture));
      const place = (outline: Outline) => mapOutline(outline, (point) => stretchTo(picture)(flipPoint(point, id)));
      this.#addShapes(treated, treated.outlines?.map(place) ?? [whole], whole);
    }
  }

  #fillCell(index: number, { fill, ladder, hazard, area }: Treatment): void {
    const { cells, flags, areas } = this.grid;
    if (fill === 'solid') cells[index] = CellCode.solid;
    else if (fill && cells[index] === CellCode.empty) cells[index] = CellCode.oneWay;
    flags[index] |= (ladder ? CellFlag.ladder : 0) | (hazard ? CellFlag.hazard : 0);
    if (area !== null) areas[index] = this.grid.areaCode(area);
  }

  #addShapes({ fill, ladder, hazard, area, spring }: Treatment, filled: readonly Outline[], whole: Outline): void {
    if (fill) for (const outline of filled) this.shapes.push(toShape(outline, { kind: fill }));
    if (ladder) this.shapes.push(toShape(whole, { kind: 'ladder' }));
    if (hazard) this.shapes.push(toShape(whole, { kind: 'hazard' }));
    if (area !== null) this.shapes.push(toShape(whole, { area }));
    if (spring !== 0) this.#addSpring(boundsOf(whole.points), spring, fill !== null);
  }

  /** A body stands on top of a spring that is terrain, and at the foot of any other. */
  #addSpring(box: Rectangle, pixels: number, isTerrain: boolean): void {
    const { cellSize, origin, width, height, flags } = this.grid;
    const bits = readCell({ spring: Math.round((2 * pixels) / cellSize.y) / 2 }, 'rules.springs').flags;
    const top = (box.y - origin.y) / cellSize.y;
    const row = isTerrain ? Math.floor(top + 0.05) : Math.ceil(top + box.height / cellSize.y - 0.05) - 1;
    const first = Math.round((box.x - origin.x) / cellSize.x);
    const end = Math.max(first + 1, Math.round((box.x + box.width - origin.x) / cellSize.x));
    for (let col = Math.max(first, 0); col < Math.min(end, width) && row >= 0 && row < height; col++) {
      flags[row * width + col] = (flags[row * width + col] % CellFlag.springHalfCell) | bits;
    }
  }
}

/** The terrain, in the file's pixels. */
export function composeTerrain(document: LevelDocument, rules: Rules, selector: Selector): Level {
  const layers = document.layers.map((layer) => treatLayer(layer, rules, selector, document.file));
  const composer = new Composer(chooseGrid(document, layers));
  for (const treated of layers) {
    if (treated.tiles.size > 0) for (const patch of treated.layer.patches) composer.addPatch(patch, treated);
    for (const object of treated.objects) composer.addObject(object);
  }
  const level = new Level(composer.grid.toData());
  if (composer.shapes.length === 0) return level;
  // An edge placed by hand is often a pixel off the line of the grid that it was meant for.
  return level.withShapes(composer.shapes, {
    snap: Math.min(0.05, 1.5 / Math.max(level.cellSize.x, level.cellSize.y)),
  });
}
