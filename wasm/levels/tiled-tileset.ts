import { isRecord, type Point } from '../src/check.js';
import { mapOutline, type Outline, type Tile } from './document.js';
import { Fields, invalid } from './fields.js';
import { readClass, readProperties } from './tiled-properties.js';
import { localShape, placeOutline } from './tiled-shapes.js';

export interface TiledTile extends Tile {
  /** The size of its picture, which a tile object has unless it gives another. */
  readonly picture: Point;
  /** The point of the picture, 0..1 from its top left, that a tile object's position names. */
  readonly alignment: Point;
}

function readAlignment(name: string): Point {
  if (name === '' || name === 'unspecified') return { x: 0, y: 1 };
  const along = (low: string, high: string) => (name.includes(low) ? 0 : name.includes(high) ? 1 : 0.5);
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

/** Before 1.2, Tiled wrote tiles and their properties as two dictionaries by id. */
function readTileEntries(tileset: Fields): Map<number, Fields> {
  if (!isRecord(tileset.raw.tiles) && !tileset.has('tileproperties')) {
    return new Map(tileset.children('tiles', 'tile').map((tile) => [tile.count('id'), tile]));
  }
  const [tiles, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  const ids = Object.keys({ ...tiles.raw, ...properties.raw });
  return new Map(
    ids.map((id) => {
      const tile = { properties: properties.raw[id], ...tiles.child(id).raw };
      return [Number(id), new Fields(tile, `${tileset.where}, tile ${id}`)];
    }),
  );
}

function readOutlines(tile: Fields, picture: Point): Outline[] {
  return tile
    .child('objectgroup')
    .children('objects', 'shape')
    .flatMap((object) => {
      const { form, outline } = localShape(object);
      if (form === 'point' || form === 'text') return [];
      const placed = placeOutline(outline, object, { x: 0, y: 0 });
      return mapOutline(placed, ({ x, y }) => ({ x: x / picture.x, y: y / picture.y }));
    });
}

/** A tileset as one map uses it. Tiles are read when first asked for. */
export class Tileset {
  readonly #fields: Fields;
  readonly #cellSize: Point;
  readonly #entries: Map<number, Fields>;
  readonly #tiles = new Map<number, TiledTile>();

  constructor(
    fields: Fields,
    /** The global id of its first tile. */
    readonly firstId: number,
    cellSize: Point,
  ) {
    this.#fields = fields;
    this.#cellSize = cellSize;
    this.#entries = readTileEntries(fields);
  }

  tile(localId: number): TiledTile {
    const tile = this.#tiles.get(localId) ?? this.#readTile(localId);
    this.#tiles.set(localId, tile);
    return tile;
  }

  #readTile(localId: number): TiledTile {
    const tileset = this.#fields;
    const tile = this.#entries.get(localId) ?? new Fields({}, tileset.where);
    const side = (name: 'width' | 'height', cell: number) =>
      tile.number(name, 0) || tile.number(`image${name}`, 0) || tileset.positive(`tile${name}`, cell);
    const picture = { x: side('width', this.#cellSize.x), y: side('height', this.#cellSize.y) };
    const drawn = tileset.text('tilerendersize') === 'grid' ? this.#cellSize : picture;
    const offset = tileset.child('tileoffset');
    return {
      id: this.firstId + localId,
      localId,
      tileset: tileset.text('name'),
      classes: [readClass(tile)].filter(Boolean),
      properties: readProperties(tile),
      outlines: readOutlines(tile, picture),
      width: drawn.x,
      height: drawn.y,
      offset: { x: offset.number('x', 0), y: offset.number('y', 0) },
      picture,
      alignment: readAlignment(tileset.text('objectalignment')),
    };
  }
}

/** `tilesets` is in descending order of first id. */
export function findTile(tilesets: readonly Tileset[], id: number, where: string): TiledTile {
  const tileset = tilesets.find(({ firstId }) => firstId <= id);
  if (!tileset) invalid(where, `tile ${id} is in none of the map's tilesets`);
  return tileset.tile(id - tileset.firstId);
}
