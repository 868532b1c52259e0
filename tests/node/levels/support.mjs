import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LedgenavError } from 'ledgenav';

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;

/** Other people's levels, which lie beside the checkout and are not part of it. */
export const realFolder = fileURLToPath(new URL('../../../../shared/levels/', import.meta.url));
const manifestFile = join(realFolder, 'manifest.json');
export const manifest = existsSync(manifestFile) ? JSON.parse(readFileSync(manifestFile, 'utf8')) : [];
export const needsRealLevels = { skip: manifest.length === 0 && `${realFolder} is not there` };

/** A level's rows, joined by spaces: # solid, = one-way, s shaped, H ladder, ^ hazard, ~ area. */
export function picture(level) {
  const symbol = (col, row) => {
    if (level.isHazard(col, row)) return '^';
    if (level.isLadder(col, row)) return 'H';
    return { solid: '#', oneWay: '=', shaped: 's', empty: level.areaAt(col, row) ? '~' : '.' }[level.kindAt(col, row)];
  };
  const rowOf = (row) => Array.from({ length: level.width }, (_, col) => symbol(col, row)).join('');
  return Array.from({ length: level.height }, (_, row) => rowOf(row)).join(' ');
}

export function countCells(level, test) {
  let count = 0;
  for (let row = 0; row < level.height; row++) for (let col = 0; col < level.width; col++) count += +test(col, row);
  return count;
}

/** For `assert.throws` and `assert.rejects`: a LedgenavError with this code, whose message has each of these parts. */
export function failure(code, ...parts) {
  return (error) => {
    assert.ok(error instanceof LedgenavError, error);
    assert.equal(error.code, code, error.message);
    for (const part of parts) assert.ok(error.message.includes(part), `"${part}" is not in: ${error.message}`);
    return true;
  };
}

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

/** A folder that holds these files until the test ends. Objects are written as JSON. */
export function scratchFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ledgenav-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}
