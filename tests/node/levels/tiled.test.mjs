import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { loadLevel } from 'ledgenav/levels';
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  objectLayer,
  points,
  properties,
  tiledMap,
  tileLayer,
  withShape,
} from '../../support/level-files.mjs';
import { failure, picture } from './support.mjs';

const solidA = { rules: { solid: { layer: 'A' } } };
const pictureOf = async (map, options = solidA) => picture(await loadLevel(map, options));
const tmx = (body, attributes = 'width="3" height="2"') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" ${attributes} tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"/>
 ${body}
</map>`;

/** A Zstandard frame of one block that repeats a byte, or that holds the bytes as they are. */
function zstdFrame(bytes, repeats) {
  const header = ((repeats ?? bytes.length) << 3) | (repeats ? 2 : 0) | 1;
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, header & 255, (header >> 8) & 255, header >> 16, ...bytes]);
}

const ids = [0, 2, 0, 1, 0, FLIP_X + 1];
const raw = Buffer.from(Uint32Array.from(ids).buffer);
const packed = { '': raw, zlib: deflateSync(raw), gzip: gzipSync(raw), zstd: zstdFrame(raw) };
const packedMap = (compression, bytes) =>
  tiledMap([tileLayer('A', '... ...', { encoding: 'base64', compression, data: bytes.toString('base64') })]);

test('every encoding gives the same cells, in XML and in JSON', async () => {
  const data = [
    `<data>${ids.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('')}</data>`,
    `<data encoding="csv">\n${ids.slice(0, 3)},\n${ids.slice(3)}\n</data>`,
    ...Object.entries(packed).map(
      ([name, bytes]) => `<data encoding="base64" compression="${name}">\n  ${bytes.toString('base64')}\n </data>`,
    ),
  ];
  const maps = [
    ...data.map((element) => tmx(`<layer name="A" width="3" height="2">${element}</layer>`)),
    ...Object.entries(packed).map(([name, bytes]) => packedMap(name, bytes)),
    tiledMap([tileLayer('A', '... ...', { data: ids })]),
    tiledMap([tileLayer('A', '... ...', { data: ids.map((id) => id | 0) })]),
  ];
  for (const map of maps) assert.equal(await pictureOf(map), '.#. #.#');
});

test('a BOM, CRLF and blank lines change nothing', async () => {
  const xml = tmx(`<layer name="A" width="3" height="2"><data encoding="csv">\n0,2,0,\n1,0,1\n</data></layer>`);
  for (const text of [xml, JSON.stringify(tiledMap([tileLayer('A', '.2. 1.1')]), null, 1)]) {
    const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`;
    for (const source of [saved, Buffer.from(saved), `\n\n${text}`]) assert.equal(await pictureOf(source), '.#. #.#');
  }
});

test('an infinite map is as large as its chunks say, whatever its header does', async () => {
  const chunk = (x, y, csv) => `<chunk x="${x}" y="${y}" width="2" height="2">${csv}</chunk>`;
  const data = `<data encoding="csv">${chunk(-2, -2, '0,0,0,1')}${chunk(2, 0, '1,1,0,0')}${chunk(40, 40, '0,0,0,0')}</data>`;
  const layers = `<layer name="A">${data}</layer><layer name="Unused"><data encoding="csv"/></layer>`;
  const level = await loadLevel(tmx(layers, 'infinite="1" width="1" height="1"'), solidA);
  assert.deepEqual([picture(level), level.origin], ['...... .#.... ....##', { x: -32, y: -32 }]);
});

test('flips and rotations turn a slope', async () => {
  const flips = [0, FLIP_X, FLIP_DIAGONAL, FLIP_DIAGONAL + FLIP_X, FLIP_DIAGONAL + FLIP_Y, FLIP_Y];
  const layer = tileLayer('A', '......', { data: flips.map((flip) => flip + 1) });
  const level = await loadLevel(
    tiledMap([layer], { tiles: { 1: withShape({ polygon: points([0, 16], [16, 8], [16, 16]) }) } }),
    solidA,
  );
  const shapes = flips.map((_, col) => Object.values(level.shapeAt(col, 0)).slice(0, 5));
  // Left, right, underside, and the two heights. A shape that hangs from the ceiling becomes its box.
  assert.deepEqual(shapes, [
    [0, 1, 0, 0, 0.5],
    [0, 1, 0, 0.5, 0],
    [0.5, 1, 0, 0, 1],
    [0, 0.5, 0, 1, 0],
    [0.5, 1, 0, 1, 1],
    [0, 1, 0.5, 1, 1],
  ]);
});

test('tile shapes give partial cells and stay in their cell, unless tileShapes is false', async () => {
  const tiles = {
    1: withShape({ y: 8, width: 16, height: 8 }),
    2: withShape({ x: -3, y: 0.4, width: 21, height: 15.3 }),
  };
  const map = tiledMap([tileLayer('A', '1.2.')], { tiles });
  assert.equal(await pictureOf(map), 's.#.');
  const ways = [
    { ...solidA, tileShapes: false },
    { rules: { ...solidA.rules, tileShapes: false } },
    { rules: { solid: { layer: 'A', tileShapes: false } } },
  ];
  for (const options of ways) assert.equal(await pictureOf(map, options), '#.#.');
});

test('a one-way tile has a slanted shape only on request', async () => {
  const map = tiledMap([tileLayer('A', '12')], {
    tiles: { 2: withShape({ polygon: points([0, 0], [0, 16], [16, 16]) }) },
  });
  assert.equal(await pictureOf(map, { rules: { ...solidA.rules, oneWay: { tiles: 2 } } }), '#=');
  assert.equal(await pictureOf(map, { rules: { ...solidA.rules, oneWay: { tiles: 2, tileShapes: true } } }), '#s');
});

test('a tile larger than the grid stands on the bottom left of its cell', async () => {
  const map = (tileset) =>
    tiledMap([tileLayer('A', '.... .... .1..')], { tileset: { tilewidth: 32, tileheight: 32, ...tileset } });
  assert.equal(await pictureOf(map()), '.... .##. .##.');
  assert.equal(await pictureOf(map({ tileoffset: { x: -16, y: 0 } })), '.... ##.. ##..');
  assert.equal(await pictureOf(map({ tilerendersize: 'grid' })), '.... .... .#..');
});

test('offsets add up through groups, and the grid follows the solid layer', async () => {
  const grouped = (offsetx) => [
    { type: 'group', name: 'World', offsetx, layers: [tileLayer('A', '1..', { offsetx: 6, visible: false })] },
  ];
  const size = { width: 3, height: 1 };
  assert.equal(await pictureOf(tiledMap(grouped(10), size), { rules: { solid: { layer: 'world/a' } } }), '.#.');
  const level = await loadLevel(tiledMap(grouped(1), size), { rules: { solid: { layer: 'World' } } });
  assert.deepEqual([picture(level), level.origin], ['#..', { x: 7, y: 0 }]);
});

test('type, class, string booleans and old dictionaries all select', async () => {
  const layers = [tileLayer('A', '1234')];
  const tiles = { 1: { type: 'Rock' }, 2: { class: 'rock' } };
  assert.equal(await pictureOf(tiledMap(layers, { tiles }), { rules: { solid: { class: 'ROCK' } } }), '##..');
  const tileset = {
    tiles: { 3: { type: 'Rock' } },
    tileproperties: { 0: { collides: 'true' }, 1: { collides: 'False' }, 2: { Collides: '1' } },
  };
  assert.equal(
    await pictureOf(tiledMap(layers, { tileset }), { rules: { solid: [{ property: 'collides' }, { class: 'Rock' }] } }),
    '#.##',
  );
});

test('objects of every form are collision', async () => {
  const cases = [
    [{ x: 8, y: 32, width: 40, height: 16 }, '.... .... s##.'],
    [{ x: 16, y: 0, width: 48, height: 16, rotation: 90 }, '#... #... #...'],
    [{ x: 0, y: 48, polygon: points([0, 0], [32, -32], [32, 0]) }, '.... .s.. s#..'],
    [{ x: 16, y: 16, polyline: points([0, 0], [32, 0]) }, '.... .ss. ....'],
    [{ x: 16, y: 48, width: 32, height: 32, gid: 1 }, '.... .##. .##.'],
    [{ x: 0, y: 16, width: 32, height: 16, gid: FLIP_X + 2 }, '.#.. .... ....'],
    [{ x: 0, y: 0, width: 64, height: 16, capsule: true }, '#### .... ....'],
    [{ x: 0, y: 31, width: 64.5, height: 17 }, '.... ssss ####'],
    [{ x: 0.3, y: 31.5, width: 64, height: 17 }, '.... .... ####'],
  ];
  const tiles = { 2: withShape({ width: 8, height: 16 }) };
  for (const [object, expected] of cases) {
    assert.equal(await pictureOf(tiledMap([objectLayer('A', [object])], { tiles })), expected, JSON.stringify(object));
  }
  const centred = tiledMap([objectLayer('A', [{ x: 32, y: 16, width: 32, height: 32, gid: 1 }])], {
    tileset: { objectalignment: 'center' },
  });
  assert.equal(await pictureOf(centred), '.##. .##. ....');
});

test('named objects are markers at their feet, with what they inherit from templates and tiles', async () => {
  const files = {
    'hero.tx': `<template><tileset firstgid="1" source="actors.tsx"/><object name="hero" gid="2" width="16" height="32">
      <properties><property name="lives" type="int" value="3"/><property name="note">two\nlines</property></properties></object></template>`,
    'actors.tsx': `<tileset name="actors" tilewidth="16" tileheight="16"><tile id="1" type="Player">
      <properties><property name="gear" type="class"><properties><property name="boots" type="bool" value="true"/></properties></property></properties></tile></tileset>`,
  };
  const objects = [
    { template: 'hero.tx', x: 16, y: 32, properties: properties({ lives: 5 }) },
    { name: 'door', x: 48, y: 0, width: 16, height: 32 },
    { x: 3, y: 4, point: true },
    { x: 0, y: 0, width: 5, height: 5 },
  ];
  const level = await loadLevel(tiledMap([tileLayer('A', '.... .... 1111'), objectLayer('Things', objects)]), {
    ...solidA,
    files,
  });
  assert.deepEqual(level.markers[0], {
    name: 'hero',
    class: 'Player',
    cell: { col: 1, row: 1 },
    position: { x: 24, y: 32 },
    properties: { gear: { boots: true }, lives: 5, note: 'two\nlines' },
  });
  assert.deepEqual(
    level.markers.slice(1).map(({ name, position }) => [name, position]),
    [
      ['door', { x: 56, y: 32 }],
      ['Things', { x: 3, y: 4 }],
    ],
  );
});

test('maps that are not side views, and damaged ones, are refused by name', async () => {
  const layer = tileLayer('A', '11');
  const cases = [
    [tiledMap([layer], { orientation: 'isometric' }), 'unsupportedLevel', 'isometric'],
    [tiledMap([layer], { orientation: 'hexagonal' }), 'unsupportedLevel', 'hexagonal'],
    [tiledMap([{ ...layer, data: [1] }]), 'invalidLevel', 'layer "A"', 'expected 2 cells, found 1'],
    [tiledMap([{ ...layer, data: [1, 1.5] }]), 'invalidLevel', 'cell 1'],
    [tiledMap([layer], { tilewidth: 0 }), 'invalidLevel', 'tilewidth'],
    [tiledMap([layer], { tilesets: [] }), 'invalidLevel', 'tile 1'],
    [tiledMap([objectLayer('A', [{ id: 4, x: 'left' }])]), 'invalidLevel', 'object 4', '"left"'],
    [packedMap('lzma', raw), 'invalidLevel', 'lzma'],
    [packedMap('zlib', raw), 'invalidLevel', 'damaged'],
    [packedMap('gzip', gzipSync(raw.subarray(4))), 'invalidLevel', 'found 5'],
    [tmx('<layer>'), 'invalidLevel', 'XML'],
    ['{"layers": [', 'invalidLevel', 'JSON'],
    ['<tileset tilewidth="16"/>', 'invalidLevel', 'this is a tileset'],
    [{ name: 'a package' }, 'invalidLevel', 'neither'],
  ];
  for (const [map, ...expected] of cases) await assert.rejects(loadLevel(map, solidA), failure(...expected));
});

test('input past a limit is refused before it is expanded', async () => {
  const nested = (depth) => tmx(`${'<group>'.repeat(depth)}${'</group>'.repeat(depth)}`);
  const nestedJson = JSON.stringify(tiledMap([])).replace(
    '"layers":[]',
    `"layers":[${'{"type":"group","layers":['.repeat(5000)}${']}'.repeat(5000)}]`,
  );
  const farChunks = [0, 1e6].map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] }));
  const cases = [
    [tiledMap([], { width: 5000, height: 5000 }), '16777216'],
    [tiledMap([tileLayer('A', '1', { width: 1e9 })], { width: 1 }), '32768'],
    [tiledMap([{ type: 'tilelayer', name: 'A', chunks: farChunks }], { infinite: true }), '32768'],
    [packedMap('zlib', deflateSync(Buffer.alloc(2 ** 24))), 'inflates'],
    [packedMap('zstd', zstdFrame([0], 100_000)), 'inflates'],
    [nested(70), 'nesting'],
    [nested(50_000), 'nesting'],
    [nestedJson, 'nesting'],
  ];
  for (const [map, part] of cases) await assert.rejects(loadLevel(map, solidA), failure('limitExceeded', part));
  const entities = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map width="&b;"/>';
  await assert.rejects(loadLevel(entities), failure('invalidLevel', 'XML'));
});
