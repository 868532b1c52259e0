import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadLevel } from 'ledgenav/levels';
import { FLIP_X, objectLayer, points, properties, tiledMap, tileLayer } from '../../support/level-files.mjs';
import { failure, picture } from './support.mjs';

const tiles = {
  2: { properties: properties({ hard: true, grade: 2 }) },
  3: { type: 'Ice', properties: properties({ hard: false }) },
};
const map = tiledMap(
  [tileLayer('A', '123456 ......'), tileLayer('B', '...... 123456', { properties: properties({ marked: true }) })],
  { tiles },
);

test('the fields of a rule narrow it, and lists widen it', async () => {
  const cases = [
    [{ layer: ['a', 'B'] }, '###### ######'],
    [{ layer: 'A', property: 'hard' }, '.#.... ......'],
    [{ property: 'marked' }, '...... ######'],
    [{ property: { hard: false } }, '..#... ..#...'],
    [{ property: { grade: 2, marked: true } }, '...... .#....'],
    [{ layer: 'A', tiles: [1, 3] }, '#.#... ......'],
    [{ layer: 'A', tiles: [1, [3, 4], '6'] }, '#.##.# ......'],
    [{ layer: 'A', tiles: ['1-2', { from: 5, to: 9 }] }, '##..## ......'],
    [{ layer: 'A', tileset: 'tiles', tiles: 0 }, '#..... ......'],
    [{ layer: 'A', except: [{ class: 'Ice' }, { tiles: 6 }] }, '##.##. ......'],
    [
      [
        { layer: 'A', tiles: 1 },
        { layer: 'B', class: 'ice' },
        { layer: 'C', optional: true },
      ],
      '#..... ..#...',
    ],
  ];
  for (const [solid, expected] of cases) {
    assert.equal(picture(await loadLevel(map, { rules: { solid } })), expected, JSON.stringify(solid));
  }
});

test('one-way wins over solid for a tile, and solid over one-way for a cell', async () => {
  const layered = tiledMap([tileLayer('A', '121.3'), tileLayer('B', '..224')]);
  const rules = { solid: { layer: 'A' }, oneWay: { tiles: 2 }, hazard: { tiles: 3 }, areas: { mud: { tiles: 4 } } };
  const level = await loadLevel(layered, { rules });
  assert.deepEqual([picture(level), level.kindAt(4, 0), level.areaAt(4, 0)], ['#=#=^', 'solid', 'mud']);
});

test('slopes come from a kind or from two properties, and are flipped with their tile', async () => {
  const layer = tileLayer('A', '....', { data: [1, 2, FLIP_X + 2, 3] });
  const heights = { 2: { properties: properties({ l: 4, r: 12 }) }, 3: { properties: properties({ l: 0, r: 15 }) } };
  const slopes = [
    { tiles: 1, kind: 'slopeGentleUpHigh' },
    { tiles: 2, left: 'l', right: 'r' },
    { tiles: 3, left: 'l', right: 'r', from: 'top' },
  ];
  const level = await loadLevel(tiledMap([layer], { tiles: heights }), { rules: { solid: { layer: 'A' }, slopes } });
  const found = [0, 1, 2, 3].map((col) => [level.shapeAt(col, 0).heightLeft, level.shapeAt(col, 0).heightRight]);
  assert.deepEqual(found, [
    [0.5, 1],
    [0.25, 0.75],
    [0.75, 0.25],
    [1, 0],
  ]);
});

test('springs come from tiles and objects, with their height in half cells', async () => {
  const pad = { type: 'Pad', x: 32, y: 6, width: 32, height: 10, properties: properties({ lift: 90 }) };
  const map = tiledMap([tileLayer('A', '.... 2111'), objectLayer('Things', [pad])]);
  const springs = [
    { tiles: 2, height: 64 },
    { class: 'Pad', height: 'lift' },
  ];
  const level = await loadLevel(map, { rules: { solid: { layer: 'A' }, springs } });
  const heights = [0, 1].map((row) => [0, 1, 2, 3].map((col) => level.springAt(col, row)));
  assert.deepEqual(
    [picture(level), heights],
    [
      '.... ####',
      [
        [0, 0, 5.5, 5.5],
        [4, 0, 0, 0],
      ],
    ],
  );
  await assert.rejects(loadLevel(map, { rules: { springs: { tiles: 2 } } }), failure('invalidArgument', 'height'));
});

test('objects give moving platforms, routes and links, which scale with the level', async () => {
  const objects = [
    {
      id: 1,
      type: 'Lift',
      x: 0,
      y: 16,
      width: 32,
      height: 8,
      properties: [{ name: 'end', type: 'object', value: 2 }, ...properties({ pace: 25 })],
    },
    { id: 2, x: 0, y: 0, point: true },
    { id: 3, type: 'Raft', x: 0, y: 0, width: 16, height: 4, properties: properties({ reach: 20 }) },
    { id: 4, name: 'beat', x: 8, y: 32, polygon: points([0, 0], [16, 0], [8, -16]) },
    { id: 5, name: 'zip', x: 8, y: 0, polyline: points([0, 0], [40, 32]) },
  ];
  const rules = {
    platforms: [
      { class: 'Lift', speed: 'pace', wait: 0 },
      { class: 'Raft', offsets: ({ properties: { reach } }) => [{ x: reach, y: 0 }] },
    ],
    routes: { name: 'beat' },
    links: { name: 'zip', bidirectional: true },
  };
  const level = await loadLevel(tiledMap([tileLayer('Ground', '.... .... 1111'), objectLayer('Things', objects)]), {
    rules,
    cellSize: 32,
  });
  assert.deepEqual(level.platforms, [
    { name: 'Lift', stops: points([32, 32], [32, 0]), width: 64, height: 16, speed: 50, wait: 0 },
    { name: 'Raft', stops: points([16, 0], [56, 0]), width: 32, height: 8, speed: 96, wait: 1.5 },
  ]);
  assert.deepEqual(level.routes, [{ name: 'beat', points: points([16, 64], [48, 64], [32, 32]), loop: true }]);
  assert.deepEqual(level.links, [
    { name: 'zip', from: { x: 16, y: 0 }, to: { x: 96, y: 64 }, cost: 1, bidirectional: true },
  ]);
});

test('a rule that is malformed or selects nothing is an error', async () => {
  const cases = [
    [{ solid: { layers: 'A' } }, 'unknownOption', 'rules.solid', '"layer"'],
    [{ one_way: { layer: 'A' } }, 'unknownOption', 'oneWay'],
    [{ solid: {} }, 'invalidArgument', 'rules.solid'],
    [{ solid: 'A' }, 'invalidArgument', 'rules.solid'],
    [{ solid: [{ tiles: [[5, 1]] }] }, 'invalidArgument', 'rules.solid[0].tiles[0]'],
    [{ slopes: { tiles: 1 } }, 'invalidArgument', 'kind'],
    [{ slopes: { tiles: 1, kind: 'solid' } }, 'invalidArgument', 'slope'],
    [{ solid: { layer: 'A' }, slopes: { tiles: 1, left: 'l', right: 'r' } }, 'invalidLevel', '"l"'],
    [
      { solid: { layer: 'A' }, ladder: { layer: 'Laders' } },
      'ambiguousLevel',
      'rules.ladder',
      '"Laders"',
      '"B": 6 tiles',
    ],
    [{ solid: { property: 'soft' } }, 'ambiguousLevel', 'nothing is solid', 'properties hard, grade'],
  ];
  for (const [rules, ...expected] of cases) await assert.rejects(loadLevel(map, { rules }), failure(...expected));
});
