import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadLevel } from 'ledgenav/levels';
import { ldtkLevel, ldtkProject } from '../../support/level-files.mjs';
import { failure, picture, scratchFolder } from './support.mjs';

const pictureOf = async (project, options) => picture(await loadLevel(project, options));
const entity = (__identifier, px, fields = [], more = {}) => ({
  __identifier,
  px,
  width: 16,
  height: 16,
  __pivot: [0, 0],
  fieldInstances: fields.map(([name, __type, __value]) => ({ __identifier: name, __type, __value })),
  ...more,
});

test('IntGrid values are selected by number, by identifier and by group', async () => {
  const project = ldtkProject([ldtkLevel('One', '1234')], { values: ['moss', 'jelly', 'rope', null] });
  Object.assign(project.defs.layers[0], { intGridValuesGroups: [{ uid: 9, identifier: 'soft' }] });
  project.defs.layers[0].intGridValues[1].groupUid = 9;
  const rules = { solid: { layer: 'Collisions', value: ['Moss', 4] }, oneWay: { value: 'soft' }, ladder: { value: 3 } };
  assert.equal(await pictureOf(project, { rules }), '#=H#');
});

test('IntGrid names decide without rules, and what is unknown is reported or refused', async () => {
  const values = ['Walls', 'platform', 'LADDER', 'spikes', 'water', 'crystal'];
  const level = await loadLevel(ldtkProject([ldtkLevel('One', '123456')], { values }));
  assert.equal(picture(level), '#=H^~.');
  assert.match(level.report.warnings.join(), /Collisions 6 crystal/);
  assert.equal(await pictureOf(ldtkProject([ldtkLevel('One', '1.')], { values: [null] })), '#.');
  await assert.rejects(
    loadLevel(ldtkProject([ldtkLevel('One', '12')], { values: ['red', null] })),
    failure('ambiguousLevel', 'values 1 red, 2', '"value":1'),
  );
});

test('a layout is stitched in world positions, and one level lies at the origin', async () => {
  const project = ldtkProject([
    ldtkLevel('West', '.. 11', { worldX: -32, worldY: 16 }),
    ldtkLevel('East', '1 1', { entities: [entity('Exit', [0, 0])] }),
    ldtkLevel('Attic', '1.1', { worldDepth: 1 }),
  ]);
  const whole = await loadLevel(project);
  assert.deepEqual(
    [picture(whole), whole.origin, whole.report.levels],
    ['..# ..# ##.', { x: -32, y: 0 }, ['West', 'East', 'Attic']],
  );
  assert.match(whole.report.chosen[0], /2 levels at depth 0/);
  assert.deepEqual(whole.marker('Exit').cell, { col: 2, row: 0 });
  const west = await loadLevel(project, { level: 'west' });
  assert.deepEqual([picture(west), west.origin], ['.. ##', { x: 0, y: 0 }]);
  assert.equal(await pictureOf(project, { level: [1, 'West'] }), picture(whole));
  assert.equal(await pictureOf(project, { depth: 1 }), '#.#');
  await assert.rejects(
    loadLevel(project, { level: 'North' }),
    failure('invalidArgument', '"North"', '"West", "East", "Attic"'),
  );
  await assert.rejects(loadLevel(project, { depth: 2 }), failure('invalidArgument', 'depth 2'));
});

test('each world has its own layout', async () => {
  const world = (identifier, worldLayout) => ({
    identifier,
    worldLayout,
    levels: [ldtkLevel('First', '1.', { worldX: -1 }), ldtkLevel(`${identifier}End`, '.1', { worldX: -1 })],
  });
  const project = ldtkProject([], { worlds: [world('Wide', 'LinearHorizontal'), world('Tall', 'LinearVertical')] });
  assert.equal(await pictureOf(project), '#..#');
  assert.equal(await pictureOf(project, { world: 'Tall' }), '#. .#');
  assert.equal(await pictureOf(project, { level: 'TallEnd' }), '.#');
  await assert.rejects(loadLevel(project, { level: 'First' }), failure('ambiguousLevel', 'Wide, Tall'));
});

test('only the separate level files that are needed are read, and a missing one is named', async (t) => {
  const stub = (name) => ({ ...ldtkLevel(name, '1.'), layerInstances: null, externalRelPath: `game/${name}.ldtkl` });
  const folder = scratchFolder(t, {
    'game.ldtk': ldtkProject([stub('Here'), stub('Gone')]),
    'game/Here.ldtkl': ldtkLevel('Here', '.1'),
  });
  assert.equal(await pictureOf(join(folder, 'game.ldtk'), { level: 'Here' }), '.#');
  assert.equal(await pictureOf(join(folder, 'game/Here.ldtkl')), '.#');
  await assert.rejects(loadLevel(join(folder, 'game.ldtk')), failure('fileNotFound', 'game/Gone.ldtkl'));
});

test('old versions list cells one by one, count values from 0 and keep sizes in the definitions', async () => {
  const level = ldtkLevel('Old', '...', { entities: [{ __identifier: 'Player', defUid: 2, px: [8, 16] }] });
  Object.assign(level.layerInstances[1], {
    intGridCsv: undefined,
    intGrid: [
      { coordId: 1, v: 0 },
      { coordId: 2, v: 1 },
    ],
  });
  const defs = {
    layers: [{ uid: 1, intGridValues: [{ identifier: 'walls' }, { identifier: 'lava' }] }],
    entities: [{ uid: 2, width: 10, height: 12, pivotX: 0.5, pivotY: 1 }],
  };
  const loaded = await loadLevel(ldtkProject([level], { defs }));
  assert.deepEqual([picture(loaded), loaded.marker('Player').position], ['.#^', { x: 8, y: 16 }]);
});

test('a layer with a finer grid sets the cell size, and tile layers are selected by their tags', async () => {
  const level = ldtkLevel('One', '1.');
  const gridTiles = [
    { px: [16, 8], t: 0 },
    { px: [24, 8], t: 5 },
  ];
  level.layerInstances.push({
    __identifier: 'Fine',
    __type: 'Tiles',
    __cWid: 4,
    __cHei: 2,
    __gridSize: 8,
    __tilesetDefUid: 3,
    gridTiles,
  });
  const project = ldtkProject([level]);
  project.defs.tilesets = [
    { uid: 3, enumTags: [{ enumValueId: 'Rock', tileIds: [0] }], customData: [{ tileId: 5, data: '{"hot":true}' }] },
  ];
  const loaded = await loadLevel(project, {
    rules: { solid: [{ value: 1 }, { class: 'Rock' }], hazard: { property: 'hot' } },
  });
  assert.deepEqual([picture(loaded), loaded.cellSize.x], ['##.. ###^', 8]);
});

test('entities give ladders, routes, platforms and links', async () => {
  const entities = [
    entity('Ladder', [0, 0], [], { height: 32 }),
    entity('Mob', [24, 32], [['patrol', 'Array<Point>', [{ cx: 3, cy: 1 }]]], { __pivot: [0.5, 1] }),
    entity(
      'Lift',
      [16, 0],
      [
        ['to', 'Point', { cx: 2, cy: 1 }],
        ['speed', 'Float', 20],
      ],
      { width: 32 },
    ),
    entity('Gate', [0, 16], [['other', 'EntityRef', { entityIid: 'b' }]], { iid: 'a' }),
    entity('Gate', [48, 16], [['other', 'EntityRef', { entityIid: 'elsewhere' }]], { iid: 'b' }),
  ];
  const rules = { routes: { class: 'Mob' }, platforms: { class: 'Lift' }, links: { class: 'Gate', cost: 2 } };
  const level = await loadLevel(ldtkProject([ldtkLevel('One', '.... .... 1111', { entities })]), { rules });
  assert.equal(picture(level), 'H... H... ####');
  assert.deepEqual(level.routes, [
    {
      name: 'Mob',
      points: [
        { x: 24, y: 32 },
        { x: 56, y: 32 },
      ],
      loop: false,
    },
  ]);
  assert.deepEqual(level.platforms, [
    {
      name: 'Lift',
      stops: [
        { x: 32, y: 0 },
        { x: 48, y: 16 },
      ],
      width: 32,
      height: 16,
      speed: 20,
      wait: 1.5,
    },
  ]);
  assert.deepEqual(level.links, [
    { name: 'Gate', from: { x: 8, y: 32 }, to: { x: 56, y: 32 }, cost: 2, bidirectional: false },
  ]);
  assert.match(level.report.warnings.join(), /"Gate" at \(48, 16\).* leads nowhere/);
});
