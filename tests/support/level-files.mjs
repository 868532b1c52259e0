// Tiled maps and LDtk projects as objects, written briefly.

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;

export const properties = (values) =>
  Object.entries(values).map(([name, value]) => ({
    name,
    type: { boolean: 'bool', number: 'float', string: 'string' }[typeof value],
    value,
  }));

/** A Tiled tile layer from rows of digits, which are global ids, joined by spaces. */
export function tileLayer(name, digits, more = {}) {
  const rows = digits.split(' ');
  const data = [...rows.join('')].map((digit) => Number(digit) || 0);
  return { type: 'tilelayer', name, width: rows[0].length, height: rows.length, data, ...more };
}

export const objectLayer = (name, objects, more = {}) => ({ type: 'objectgroup', name, objects, ...more });

/** A Tiled map of 16 px cells, as large as its first layer. `tiles` describes tiles by their global id. */
export function tiledMap(layers, { tiles = {}, tileset = {}, ...more } = {}) {
  const entries = Object.entries(tiles).map(([id, tile]) => ({ id: id - 1, ...tile }));
  return {
    type: 'map',
    orientation: 'orthogonal',
    width: layers[0]?.width ?? 4,
    height: layers[0]?.height ?? 3,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, name: 'tiles', tilewidth: 16, tileheight: 16, tiles: entries, ...tileset }],
    layers,
    ...more,
  };
}

export const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
export const withShape = (shape) => ({ objectgroup: { objects: [{ x: 0, y: 0, ...shape }] } });

/** An LDtk level of 16 px cells with the IntGrid layer "Collisions", from rows of digits joined by spaces. */
export function ldtkLevel(identifier, digits, { entities = [], ...more } = {}) {
  const { width, height, data } = tileLayer('', digits);
  const layer = { __cWid: width, __cHei: height, __gridSize: 16 };
  const layerInstances = [
    { ...layer, __identifier: 'Entities', __type: 'Entities', entityInstances: entities },
    { ...layer, __identifier: 'Collisions', __type: 'IntGrid', layerDefUid: 1, intGridCsv: data },
  ];
  return { identifier, worldX: 0, worldY: 0, pxWid: width * 16, pxHei: height * 16, layerInstances, ...more };
}

export function ldtkProject(levels, { values = ['walls'], ...more } = {}) {
  const intGridValues = values.map((identifier, index) => ({ value: index + 1, identifier }));
  return { worldLayout: 'Free', defaultGridSize: 16, defs: { layers: [{ uid: 1, intGridValues }] }, levels, ...more };
}
