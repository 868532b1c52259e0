import type { Rectangle } from '../src/bounds.js';
import { LedgenavError } from '../src/index.js';
import { quote, type Point } from '../src/check.js';
import {
  countTiles,
  occupiedBox,
  tileIdMask,
  unionOf,
  type Layer,
  type LevelDocument,
  type MapObject,
  type Patch,
} from './document.js';
import { Fields, invalid } from './fields.js';
import type { OpenLinked } from './files.js';
import { CellBudget, checkGridSize, checkNesting, fileLimits, pastLimit } from './limits.js';
import { readCells } from './tiled-cells.js';
import { readObject, type Template } from './tiled-objects.js';
import { readProperties } from './tiled-properties.js';
import { findTile, Tileset } from './tiled-tileset.js';
import { parseFile } from './tiled-xml.js';

/** What a layer takes over from the groups around it. */
type Inherited = Pick<Layer, 'groups' | 'properties' | 'visible' | 'parallax' | 'offset'>;

const topLevel: Inherited = { groups: [], properties: {}, visible: true, parallax: false, offset: { x: 0, y: 0 } };

function inherit(parent: Inherited, layer: Fields): Inherited {
  const scrolls = layer.number('parallaxx', 1) !== 1 || layer.number('parallaxy', 1) !== 1;
  return {
    groups: parent.groups,
    properties: { ...parent.properties, ...readProperties(layer) },
    visible: parent.visible && layer.flag('visible', true),
    parallax: parent.parallax || scrolls,
    offset: {
      x: parent.offset.x + layer.number('offsetx', 0),
      y: parent.offset.y + layer.number('offsety', 0),
    },
  };
}

class TiledReader {
  readonly cellSize: Point;
  readonly layers: Layer[] = [];
  readonly #map: Fields;
  readonly #open: OpenLinked;
  readonly #budget = new CellBudget();
  readonly #tilesets: Tileset[] = [];
  readonly #tilesetsByFile = new Map<string, Tileset>();
  readonly #templates = new Map<string, Template>();
  #linkedFiles = 0;

  constructor(map: Fields, open: OpenLinked) {
    this.#map = map;
    this.#open = open;
    this.cellSize = { x: map.positive('tilewidth'), y: map.positive('tileheight') };
  }

  async read(): Promise<void> {
    for (const entry of this.#map.children('tilesets', 'tileset')) {
      this.#tilesets.push(await this.#readTileset(entry, this.#map.where, false));
    }
    this.#tilesets.sort((a, b) => b.firstId - a.firstId);
    await this.#readLayers(this.#map, topLevel);
  }

  async #openFile(reference: string, from: string, noun: 'tileset' | 'template'): Promise<Fields> {
    if (++this.#linkedFiles > fileLimits.linkedFiles) {
      pastLimit(from, `it refers to more than the limit of ${fileLimits.linkedFiles} files`);
    }
    const file = parseFile(await this.#open(reference, from, noun));
    const isExpected = noun === 'template' ? file.has('object') : file.has('tilewidth') && !file.has('layers');
    return isExpected ? file : invalid(file.where, `${from} expects a ${noun} in this file`);
  }

  /** A template's tileset is the map's own where both name one file, so that tile ids agree. */
  async #readTileset(entry: Fields, from: string, isForTemplate: boolean): Promise<Tileset> {
    const [source, firstId] = [entry.text('source'), entry.count('firstgid', 1)];
    // A source that starts with a colon is built into the editor.
    if (source === '' || source.startsWith(':')) return new Tileset(entry, firstId, this.cellSize);
    const file = await this.#openFile(source, from, 'tileset');
    const known = this.#tilesetsByFile.get(file.where);
    if (known && isForTemplate) return known;
    const tileset = new Tileset(file, firstId, this.cellSize);
    this.#tilesetsByFile.set(file.where, tileset);
    return tileset;
  }

  async #readTemplate(reference: string): Promise<Template> {
    const file = await this.#openFile(reference, this.#map.where, 'template');
    const object = file.child('object');
    const id = object.number('gid', 0) & tileIdMask;
    if (id === 0) return { object, tile: null };
    const entry = file.child('tileset');
    const tileset = await this.#readTileset(entry, file.where, true);
    return { object, tile: tileset.tile(id - entry.count('firstgid', 1)) };
  }

  async #readObjects(layer: Fields, offset: Point): Promise<MapObject[]> {
    const objects: MapObject[] = [];
    for (const object of layer.children('objects', 'object')) {
      const reference = object.text('template');
      if (reference && !this.#templates.has(reference)) {
        this.#templates.set(reference, await this.#readTemplate(reference));
      }
      objects.push(readObject(object, this.#templates.get(reference), this.#tilesets, offset));
    }
    return objects;
  }

  #readPatches(layer: Fields, offset: Point): Patch[] {
    const isChunked = layer.has('chunks');
    const data = layer.raw.data ?? '';
    const isBlank = typeof data === 'string' ? data.trim() === '' : layer.list('data').length === 0;
    if (!isChunked && isBlank && this.#map.flag('infinite')) return [];
    return (isChunked ? layer.children('chunks', 'chunk') : [layer]).map((holder) => {
      const columns = holder.count('width', this.#map.count('width', 0));
      const rows = holder.count('height', this.#map.count('height', 0));
      this.#budget.take(columns, rows, holder.where);
      return {
        x: offset.x + holder.number('x', 0) * this.cellSize.x,
        y: offset.y + holder.number('y', 0) * this.cellSize.y,
        columns,
        ids: readCells(holder, layer, columns * rows),
      };
    });
  }

  async #readLayers(parent: Fields, around: Inherited): Promise<void> {
    checkNesting(around.groups.length, this.#map.where);
    for (const layer of parent.children('layers', 'layer')) {
      const [type, name, own] = [layer.text('type'), layer.text('name'), inherit(around, layer)];
      if (type === 'group') await this.#readLayers(layer, { ...own, groups: [...own.groups, name] });
      if (type === 'group' || type === 'imagelayer') continue;
      const hasTiles = type === 'tilelayer';
      if (!hasTiles && type !== 'objectgroup') invalid(layer.where, `${quote(type)} is no type of layer`);
      const patches = hasTiles ? this.#readPatches(layer, own.offset) : [];
      this.layers.push({
        ...own,
        kind: hasTiles ? 'tiles' : 'objects',
        name,
        class: layer.text('class'),
        cellSize: this.cellSize,
        patches,
        tiles: countTiles(patches, (id) => findTile(this.#tilesets, id, layer.where)),
        objects: hasTiles ? [] : await this.#readObjects(layer, own.offset),
      });
    }
  }
}

/**
 * An infinite map runs from the top left of its used chunks to its last tile. The header's size
 * only adds the empty cells that those chunks have inside it.
 */
function chunkBounds(layers: readonly Layer[], header: Readonly<Rectangle>): Readonly<Rectangle> {
  const used = layers.flatMap(({ patches, cellSize, offset }) =>
    patches.flatMap((patch) => {
      const tiles = occupiedBox(patch, cellSize);
      if (!tiles) return [];
      const [x, y] = [patch.x - offset.x, patch.y - offset.y];
      const width = Math.min(patch.columns * cellSize.x, header.width - x);
      const height = Math.min((patch.ids.length / patch.columns) * cellSize.y, header.height - y);
      return [
        { x, y, width: Math.max(width, 0), height: Math.max(height, 0) },
        { ...tiles, x: tiles.x - offset.x, y: tiles.y - offset.y },
      ];
    }),
  );
  return used.length > 0 ? unionOf(used) : header;
}

export async function readTiled(map: Fields, open: OpenLinked): Promise<LevelDocument> {
  const orientation = map.text('orientation').toLowerCase() || 'orthogonal';
  if (orientation !== 'orthogonal') {
    const problem = `the map is ${quote(orientation)}, and only orthogonal maps are side views`;
    throw new LedgenavError('unsupportedLevel', `${map.where}: ${problem}`);
  }
  const unbounded = map.flag('infinite');
  const [columns, rows] = [map.count('width'), map.count('height')];
  if (!unbounded) checkGridSize(map.positive('width'), map.positive('height'), map.where);
  const reader = new TiledReader(map, open);
  await reader.read();
  const { cellSize, layers } = reader;
  const header = { x: 0, y: 0, width: columns * cellSize.x, height: rows * cellSize.y };
  const bounds = unbounded ? chunkBounds(layers, header) : header;
  return {
    format: 'tiled',
    file: map.where,
    cellSize,
    bounds,
    unbounded,
    layers,
    levels: [],
    chosen: [],
    warnings: [],
  };
}
