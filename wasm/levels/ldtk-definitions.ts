import { isRecord, type Point } from '../src/check.js';
import type { Properties, Tile } from './document.js';
import { Fields } from './fields.js';

/** A tile's custom data is free text. JSON gives properties; other text is one flag a word. */
function readCustomData(text: string): Properties {
  try {
    const parsed: unknown = JSON.parse(text);
    if (isRecord(parsed)) return parsed;
  } catch {
    // It is plain words.
  }
  return Object.fromEntries(
    text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((word) => [word, true]),
  );
}

function plainTile(id: number, size: number): Tile {
  const offset = { x: 0, y: 0 };
  return { id, localId: id, tileset: '', classes: [], properties: {}, outlines: [], width: size, height: size, offset };
}

/** Looks up what a project's `defs` say. A level file on its own has none. */
export class Definitions {
  readonly #byUid = new Map<number, Fields>();

  constructor(defs: Fields) {
    for (const key of ['layers', 'entities', 'tilesets']) {
      for (const item of defs.children(key, 'definition')) this.#byUid.set(item.number('uid'), item);
    }
  }

  /** The definition that a field of `instance` refers to; an empty one if there is none. */
  of(instance: Fields, key: string): Fields {
    return this.#byUid.get(instance.number(key, -1)) ?? new Fields({}, instance.where);
  }

  intGridValue(layer: Fields, value: number): Tile {
    const definition = this.of(layer, 'layerDefUid');
    // Before 0.8, a value was its place in this list.
    const entry = definition
      .children('intGridValues', 'value')
      .find((item, index) => item.number('value', index + 1) === value);
    const group = definition
      .children('intGridValuesGroups', 'group')
      .find((item) => item.number('uid') === entry?.number('groupUid', 0));
    const classes = [entry, group].map((item) => item?.text('identifier') ?? '').filter(Boolean);
    return { ...plainTile(value, layer.positive('__gridSize')), classes };
  }

  /** Looks up the tiles of a layer's tileset. */
  tilesOf(layer: Fields): (id: number) => Tile {
    const tileset = this.of(layer, '__tilesetDefUid');
    const tags = tileset
      .children('enumTags', 'tag')
      .map((tag) => ({ name: tag.text('enumValueId'), ids: new Set(tag.list('tileIds')) }));
    const data = new Map(
      tileset.children('customData', 'data').map((item) => [item.number('tileId'), item.text('data')]),
    );
    return (id) => ({
      ...plainTile(id, layer.positive('__gridSize')),
      tileset: tileset.text('identifier'),
      classes: tags.filter(({ ids }) => ids.has(id)).map(({ name }) => name),
      properties: data.has(id) ? readCustomData(data.get(id) ?? '') : {},
    });
  }

  /** Older versions keep an entity's size and pivot in its definition alone. */
  entityFrame(entity: Fields, gridSize: number): { width: number; height: number; pivot: Point } {
    const definition = this.of(entity, 'defUid');
    const pivot = { x: definition.number('pivotX', 0), y: definition.number('pivotY', 0) };
    return {
      width: entity.number('width', definition.number('width', gridSize)),
      height: entity.number('height', definition.number('height', gridSize)),
      pivot: entity.has('__pivot') ? readPair(entity, '__pivot') : pivot,
    };
  }
}

export function readPair(owner: Fields, key: string): Point {
  const [x, y] = owner.list(key);
  const pair = new Fields({ x, y }, `${owner.where}, ${key}`);
  return { x: pair.number('x'), y: pair.number('y') };
}
