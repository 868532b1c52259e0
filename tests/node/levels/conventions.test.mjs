import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadLevel } from 'ledgenav/levels';
import { objectLayer, points, properties, tiledMap, tileLayer, withShape } from '../../support/level-files.mjs';
import { failure, picture } from './support.mjs';

const box = (col, more = {}) => ({ x: col * 16, y: 0, width: 16, height: 16, ...more });
const marked = (values) => ({ properties: properties(values) });

const decided = {
  'a collision layer, even hidden, over layers named as terrain': [
    '.#..',
    [tileLayer('Platforms', '1...'), tileLayer('COLLISIONS', '.1..', { visible: false })],
  ],
  'a layer with a true property': [
    '.#..',
    [tileLayer('Ground', '1...'), tileLayer('x', '.1..', marked({ isSolid: 'true' }))],
  ],
  'a group named for collision': [
    '.#..',
    [tileLayer('Ground', '1...'), { type: 'group', name: 'collision', layers: [tileLayer('x', '.1..')] }],
  ],
  'collision objects, without triggers': [
    '#=H.',
    [
      tileLayer('platforms', '1111'),
      objectLayer('colliders', [
        box(0),
        box(1, { type: 'platform' }),
        box(2, { type: 'Ladder' }),
        box(3, { name: 'exit' }),
      ]),
    ],
  ],
  'collides, but not on decoration or a hidden layer': [
    '#...',
    [tileLayer('World', '12..'), tileLayer('Foreground', '..1.'), tileLayer('Old', '...1', { visible: false })],
    { 1: marked({ collides: true }) },
  ],
  'static bodies': [
    '#...',
    [objectLayer('things', [box(0, marked({ bodyType: 'static' })), box(1, marked({ bodyType: 'dynamic' }))])],
  ],
  'layers named as terrain, in any case': [
    '##..',
    [
      tileLayer('ground', '1...'),
      tileLayer('PLATFORMS', '.1..'),
      tileLayer('Ground Decoration', '..1.'),
      tileLayer('BackgroundWalls', '...1'),
    ],
  ],
  'layers named for a role': [
    '#=H^',
    [
      tileLayer('Terrain', '1...'),
      tileLayer('one-way platforms', '.1..'),
      tileLayer('Ladders', '..1.'),
      tileLayer('spikes', '...1'),
    ],
  ],
  'tiles marked for a role': [
    '#=H^',
    [tileLayer('Ground', '1234')],
    { 2: { type: 'JumpThrough' }, 3: marked({ climbable: true }), 4: marked({ type: 'lava' }) },
  ],
  'a tile that is marked as not solid': ['#...', [tileLayer('Ground', '12..')], { 2: marked({ collides: false }) }],
  'platforms among the tiles of a collision layer': [
    '#=..',
    [tileLayer('collision', '12..')],
    { 1: marked({ type: 'solid' }), 2: marked({ type: 'platform' }) },
  ],
  'a layer that denies it': [
    '#...',
    [
      tileLayer('Ground', '1...'),
      tileLayer('NoCollision', '.1..'),
      tileLayer('Walls', '..1.', marked({ solid: false })),
    ],
  ],
  'a collision layer for something else': [
    '#...',
    [tileLayer('Ground', '1...'), tileLayer('Enemy collisions', '.1..')],
  ],
  'a layer that scrolls as scenery': [
    '#...',
    [tileLayer('Ground', '1...'), tileLayer('Walls', '.1..', { parallaxx: 0.5 })],
  ],
  'tiles with collision shapes': [
    '#.#.',
    [tileLayer('a', '12..'), tileLayer('b', '..12')],
    { 1: withShape({ width: 16, height: 16 }) },
  ],
  'the only layer that could be terrain': [
    '#...',
    [tileLayer('Tile Layer 1', '1...'), tileLayer('Coins', '.1..'), tileLayer('Sky', '1111')],
  ],
};

for (const [name, [expected, layers, tiles]] of Object.entries(decided)) {
  test(`without rules: ${name}`, async () => {
    const map = tiledMap(layers, { tiles, width: 4, height: 2 });
    const level = await loadLevel(map);
    assert.equal(picture(level), `${expected} ....`);
    assert.match(level.report.chosen[0], /^Solid: /);
    const again = await loadLevel(map, { rules: JSON.parse(JSON.stringify(level.report.rules)) });
    assert.deepEqual([picture(again), again.report.chosen], [picture(level), []]);
  });
}

const doubtful = {
  'only a background': [[tileLayer('background', '1...')], '{"rules":{"solid":{"layer":"background"}}}'],
  'two layers with no telling name': [[tileLayer('a', '1...'), tileLayer('b', '.11.')], 'any of "a", "b"'],
  'tiles beside bare shapes': [
    [tileLayer('platforms', '1...'), objectLayer('Object Layer 1', [box(1)])],
    'the shapes of "Object Layer 1"',
  ],
  'marks on one layer and the name on another': [
    [tileLayer('Ground', '2...'), tileLayer('Crates', '.3..')],
    'properties collides',
  ],
  'marks on a foreground alone': [
    [tileLayer('Main', '1...'), tileLayer('Foreground', '.3..')],
    '{"layer":"Foreground","property":"collides"}',
  ],
  'a full layer': [[tileLayer('Ground', '2222 2222'), tileLayer('Trees', '1...')], '"Ground": 8 tiles'],
  'no layers': [[], 'none'],
};

for (const [name, [layers, part]] of Object.entries(doubtful)) {
  test(`without rules, ${name} is refused with the layers and a rule`, async () => {
    const map = tiledMap(layers, { tiles: { 3: marked({ collides: true }) }, width: 4, height: 2 });
    await assert.rejects(loadLevel(map), failure('ambiguousLevel', part, '{"rules":{"solid":'));
  });
}

test('what might matter and was left out is reported', async () => {
  const layers = [
    tileLayer('Ground', '13..'),
    tileLayer('Background', '..1.'),
    tileLayer('Bridges', '...2'),
    objectLayer('Moving Platforms', [box(0, { name: 'a' })]),
  ];
  const tiles = { 1: marked({ collides: true }), 3: marked({ collides: true, slope: true }) };
  const { warnings } = (await loadLevel(tiledMap(layers, { tiles }))).report;
  assert.equal(warnings.length, 4);
  for (const pattern of [/solid.*"Background"/, /Not taken.*"Bridges"/, /"Moving Platforms"/, /Slopes without a shape/])
    assert.match(warnings.join('\n'), pattern);
});

test('a solid rule turns the conventions off, and the report says what they would add', async () => {
  const map = tiledMap([tileLayer('Ground', '1...'), tileLayer('Ladders', '.1..'), tileLayer('Red', '..1.')]);
  const level = await loadLevel(map, { rules: { solid: { layer: 'Ground' } } });
  assert.equal(picture(level), '#...');
  assert.match(level.report.warnings[0], /no ladder rule.*"Ladders"/);
  assert.equal(picture(await loadLevel(map, { rules: { hazard: { layer: 'Red' } } })), '#H^.');
});

test('the ground beside a slope tells from which edge its heights are measured', async () => {
  for (const heights of [
    { LeftTop: 0, RightTop: 16 },
    { slopeTopLeft: 16, slopeTopRight: 0 },
  ]) {
    const level = await loadLevel(tiledMap([tileLayer('Ground', '.21. 1111')], { tiles: { 2: marked(heights) } }));
    assert.deepEqual([level.shapeAt(1, 0).heightLeft, level.shapeAt(1, 0).heightRight], [0, 1]);
  }
});

test('lines called platforms are one-way among plain collision shapes', async () => {
  const objects = [box(0), { type: 'platform', x: 16, y: 0, polyline: points([0, 0], [32, 0]) }];
  assert.equal(picture(await loadLevel(tiledMap([objectLayer('Collision', objects)], { height: 1 }))), '#==.');
});
