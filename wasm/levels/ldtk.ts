import { isRecord, type Point } from '../src/check.js';
import {
  boxOutline,
  countTiles,
  unionOf,
  type Layer,
  type LevelDocument,
  type MapObject,
  type Patch,
} from './document.js';
import { Fields, invalid, numberOf, readIds } from './fields.js';
import type { OpenLinked } from './files.js';
import { Definitions, readPair } from './ldtk-definitions.js';
import { chooseLevels, type LdtkChoice } from './ldtk-layout.js';
import { CellBudget, fileLimits, pastLimit } from './limits.js';
import { parseFile } from './tiled-xml.js';

/** One level's instance of a layer, and where its top left lies. */
interface Instance {
  readonly layer: Fields;
  readonly corner: Point;
}

function readEntity(entity: Fields, { layer, corner }: Instance, definitions: Definitions): MapObject {
  const gridSize = layer.positive('__gridSize');
  const { width, height, pivot } = definitions.entityFrame(entity, gridSize);
  const at = readPair(entity, 'px');
  const anchor = { x: corner.x + at.x, y: corner.y + at.y };
  // A Point field names a cell; it becomes the feet of a body that stands in that cell.
  const withFeet = (value: unknown): unknown => {
    if (!isRecord(value) || typeof value.cx !== 'number' || typeof value.cy !== 'number') return value;
    return { ...value, x: corner.x + (value.cx + 0.5) * gridSize, y: corner.y + (value.cy + 1) * gridSize };
  };
  const fields = entity.children('fieldInstances', 'field');
  const entries = fields.map((field): [string, unknown] => {
    const value = field.raw.__value;
    return [field.text('__identifier'), Array.isArray(value) ? value.map(withFeet) : withFeet(value)];
  });
  const identifier = entity.text('__identifier');
  return {
    id: entity.text('iid'),
    name: identifier,
    classes: [identifier, ...entity.list('__tags').filter((tag) => typeof tag === 'string')],
    properties: Object.fromEntries(entries),
    references: fields
      .filter((field) => /^(Array<)?(Point|EntityRef)>?$/.test(field.text('__type')))
      .map((field) => field.text('__identifier')),
    form: 'box',
    tile: null,
    outline: boxOutline({ x: anchor.x - pivot.x * width, y: anchor.y - pivot.y * height, width, height }),
    tileOutlines: [],
    anchor,
  };
}

function readIntGrid(layer: Fields, count: number): Uint32Array {
  if (layer.has('intGridCsv')) return readIds(layer.list('intGridCsv'), count, layer.where);
  // Before 0.8, cells were listed one by one and values started at 0.
  const ids = new Uint32Array(count);
  for (const cell of layer.children('intGrid', 'cell')) {
    const index = cell.count('coordId');
    if (index >= count) invalid(cell.where, `coordId ${index} is outside the layer`);
    ids[index] = cell.number('v') + 1;
  }
  return ids;
}

/** Tile ids are stored one higher, as LDtk has a tile 0. Of stacked tiles the top one is kept. */
function readTileGrid(layer: Fields, columns: number, rows: number): Uint32Array {
  const ids = new Uint32Array(columns * rows);
  const gridSize = layer.positive('__gridSize');
  for (const tile of [...layer.children('autoLayerTiles', 'tile'), ...layer.children('gridTiles', 'tile')]) {
    const { x, y } = readPair(tile, 'px');
    const [col, row] = [Math.round(x / gridSize), Math.round(y / gridSize)];
    // Before 0.6, the id was the last of the editor's own numbers.
    const id = tile.count('t', numberOf(tile.list('d').at(-1) ?? 0));
    if (col >= 0 && col < columns && row >= 0 && row < rows) ids[row * columns + col] = id + 1;
  }
  return ids;
}

/** Joins the instances that all chosen levels have of one layer. */
function readLayer(instances: [Instance, ...Instance[]], definitions: Definitions, budget: CellBudget): Layer {
  const first = instances[0].layer;
  const type = first.text('__type');
  const kind = type === 'IntGrid' ? 'intGrid' : type === 'Entities' ? 'objects' : 'tiles';
  const patches = (kind === 'objects' ? [] : instances).map(({ layer, corner }): Patch => {
    const [columns, rows] = [layer.count('__cWid'), layer.count('__cHei')];
    budget.take(columns, rows, layer.where);
    const ids = kind === 'intGrid' ? readIntGrid(layer, columns * rows) : readTileGrid(layer, columns, rows);
    return { ...corner, columns, ids };
  });
  const definition = definitions.of(first, 'layerDefUid');
  const findTile = definitions.tilesOf(first);
  const gridSize = first.positive('__gridSize');
  return {
    kind,
    name: first.text('__identifier'),
    groups: [],
    class: '',
    properties: {},
    visible: instances.some(({ layer }) => layer.flag('visible', true)),
    parallax: definition.number('parallaxFactorX', 0) !== 0 || definition.number('parallaxFactorY', 0) !== 0,
    cellSize: { x: gridSize, y: gridSize },
    offset: { x: first.number('__pxTotalOffsetX', 0), y: first.number('__pxTotalOffsetY', 0) },
    patches,
    tiles: countTiles(patches, (id) => (kind === 'intGrid' ? definitions.intGridValue(first, id) : findTile(id - 1))),
    objects: instances.flatMap((instance) =>
      instance.layer.children('entityInstances', 'entity').map((entity) => readEntity(entity, instance, definitions)),
    ),
  };
}

async function openLevel(level: Fields, project: string, open: OpenLinked): Promise<Fields> {
  if (level.has('layerInstances')) return level;
  const reference = level.text('externalRelPath');
  if (reference === '') invalid(level.where, 'it has neither layers nor a level file');
  const file = parseFile(await open(reference, project, 'level file'));
  return file.has('layerInstances') ? file : invalid(file.where, `${project} expects a level in this file`);
}

/** Reads a project, or one level file on its own, in which IntGrid values have no names. */
export async function readLdtk(file: Fields, choice: LdtkChoice, open: OpenLinked): Promise<LevelDocument> {
  const project = file.has('layerInstances') ? new Fields({ levels: [file.raw] }, file.where) : file;
  const { placed, chosen, names } = chooseLevels(project, choice);
  if (placed.length > fileLimits.linkedFiles) {
    pastLimit(file.where, `the layout has more than the limit of ${fileLimits.linkedFiles} levels`);
  }
  const instancesByName = new Map<string, [Instance, ...Instance[]]>();
  for (const { level, box } of placed) {
    for (const layer of (await openLevel(level, file.where, open)).children('layerInstances', 'layer')) {
      const corner = {
        x: box.x + layer.number('__pxTotalOffsetX', 0),
        y: box.y + layer.number('__pxTotalOffsetY', 0),
      };
      const known = instancesByName.get(layer.text('__identifier'));
      if (known) known.push({ layer, corner });
      else instancesByName.set(layer.text('__identifier'), [{ layer, corner }]);
    }
  }
  const [definitions, budget] = [new Definitions(project.child('defs')), new CellBudget()];
  const layers = [...instancesByName.values()].map((instances) => readLayer(instances, definitions, budget));
  const gridSize = project.positive('defaultGridSize', layers[0]?.cellSize.x ?? 16);
  return {
    format: 'ldtk',
    file: file.where,
    cellSize: { x: gridSize, y: gridSize },
    bounds: unionOf(placed.map(({ box }) => box)),
    unbounded: false,
    layers,
    levels: names,
    chosen,
    warnings: [],
  };
}
