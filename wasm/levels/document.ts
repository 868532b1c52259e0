// What the Tiled and LDtk readers both produce. Lengths are the file's pixels, with y down.

import { boundsOf, type Rectangle } from '../src/bounds.js';
import type { Point } from '../src/check.js';

export type Properties = Readonly<Record<string, unknown>>;

export interface Outline {
  readonly points: readonly Point[];
  /** A polygon, rather than a polyline. */
  readonly closed: boolean;
}

/** A tile of a tileset, or one value of an IntGrid. */
export interface Tile {
  /** The global id without flip bits; in LDtk, the id within the tileset or the IntGrid value. */
  readonly id: number;
  readonly localId: number;
  readonly tileset: string;
  /** Tiled's class, LDtk's enum tags, or the identifiers of an IntGrid value and of its group. */
  readonly classes: readonly string[];
  readonly properties: Properties;
  /** Collision shapes, 0..1 across the tile's picture from its top left. */
  readonly outlines: readonly Outline[];
  /** The size and displacement with which a tile layer draws it. */
  readonly width: number;
  readonly height: number;
  readonly offset: Point;
}

/** A rectangle of tile ids with Tiled's flip bits. 0 is no tile. */
export interface Patch extends Point {
  readonly columns: number;
  readonly ids: Uint32Array;
}

export interface MapObject {
  /** What other objects' properties call it: Tiled's id, or LDtk's iid. */
  readonly id: number | string;
  readonly name: string;
  readonly classes: readonly string[];
  readonly properties: Properties;
  /** The names of the properties that hold places: other objects or points. */
  readonly references: readonly string[];
  readonly form: 'point' | 'box' | 'polygon' | 'polyline' | 'text';
  readonly tile: Tile | null;
  /** Its own shape; for a tile object, that of the whole picture. */
  readonly outline: Outline;
  /** A tile object's collision shapes. */
  readonly tileOutlines: readonly Outline[];
  /** The position that the editor shows for it. */
  readonly anchor: Point;
}

export interface Layer {
  readonly kind: 'tiles' | 'intGrid' | 'objects';
  readonly name: string;
  /** The names of the groups that it is in, outermost first. */
  readonly groups: readonly string[];
  readonly class: string;
  /** Its own and its groups'. */
  readonly properties: Properties;
  readonly visible: boolean;
  /** Whether it scrolls at a speed of its own, as scenery does. */
  readonly parallax: boolean;
  readonly cellSize: Point;
  readonly offset: Point;
  readonly patches: readonly Patch[];
  /** Each id that `patches` uses, without flip bits, and how often. */
  readonly tiles: ReadonlyMap<number, { readonly tile: Tile; readonly count: number }>;
  readonly objects: readonly MapObject[];
}

export interface LevelDocument {
  readonly format: 'tiled' | 'ldtk';
  readonly file: string;
  readonly cellSize: Point;
  readonly bounds: Rectangle;
  /** Whether shapes outside `bounds` enlarge the level instead of being cut off. */
  readonly unbounded: boolean;
  readonly layers: readonly Layer[];
  readonly levels: readonly string[];
  /** What the reader had to choose. */
  readonly chosen: readonly string[];
  readonly warnings: readonly string[];
}

export const Flip = { horizontal: 0x80000000, vertical: 0x40000000, diagonal: 0x20000000 };
export const tileIdMask = 0x0fffffff;

/** Applies an id's flip bits to a point of the unit square: the diagonal first, as Tiled does. */
export function flipPoint(point: Point, id: number): Point {
  const { x, y } = id & Flip.diagonal ? { x: point.y, y: point.x } : point;
  return { x: id & Flip.horizontal ? 1 - x : x, y: id & Flip.vertical ? 1 - y : y };
}

export function mapOutline(outline: Outline, move: (point: Point) => Point): Outline {
  return { points: outline.points.map(move), closed: outline.closed };
}

export function boxOutline({ x, y, width, height }: Rectangle): Outline {
  const [right, bottom] = [x + width, y + height];
  const points = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  return { points, closed: true };
}

export const unitSquare = boxOutline({ x: 0, y: 0, width: 1, height: 1 });

export function unionOf(boxes: readonly Rectangle[]): Rectangle {
  return boundsOf(boxes.flatMap((box) => boxOutline(box).points));
}

/** Where a body that the object stands for has its feet. A line starts at its first point. */
export function feetOf(object: MapObject): Point {
  if (object.form === 'polyline') return object.outline.points[0] ?? object.anchor;
  const box = boundsOf(object.outline.points);
  return { x: box.x + box.width / 2, y: box.y + box.height };
}

/** Whether the object has an extent, and so can be terrain. */
export function hasExtent(object: MapObject): boolean {
  return object.form !== 'point' && object.form !== 'text';
}

/** Counts the tiles of a layer, looking each up once. */
export function countTiles(patches: readonly Patch[], find: (id: number) => Tile): Layer['tiles'] {
  const tiles = new Map<number, { tile: Tile; count: number }>();
  for (const patch of patches) {
    for (const flipped of patch.ids) {
      const id = flipped & tileIdMask;
      if (id === 0) continue;
      const entry = tiles.get(id);
      if (entry) entry.count++;
      else tiles.set(id, { tile: find(id), count: 1 });
    }
  }
  return tiles;
}

/** The smallest box that holds a patch's wanted tiles, or null if it has none. */
export function occupiedBox(
  patch: Patch,
  cellSize: Point,
  isWanted: (id: number) => boolean = () => true,
): Rectangle | null {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let i = 0; i < patch.ids.length; i++) {
    const id = (patch.ids[i] ?? 0) & tileIdMask;
    if (id === 0 || !isWanted(id)) continue;
    left = Math.min(left, i % patch.columns);
    right = Math.max(right, i % patch.columns);
    bottom = Math.floor(i / patch.columns);
    top = Math.min(top, bottom);
  }
  if (right < 0) return null;
  return {
    x: patch.x + left * cellSize.x,
    y: patch.y + top * cellSize.y,
    width: (right - left + 1) * cellSize.x,
    height: (bottom - top + 1) * cellSize.y,
  };
}
