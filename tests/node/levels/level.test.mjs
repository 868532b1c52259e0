import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { defaultLegend, Level, World } from 'ledgenav';
import { createRandom } from '../../support/random.mjs';
import { points } from '../../support/level-files.mjs';
import { failure, picture } from './support.mjs';

test('the default legend gives every kind of cell, and letters are markers', () => {
  const level = Level.fromAscii('S /\\\n#=H^', { cellSize: { x: 32, y: 16 }, origin: { x: 100, y: -16 } });
  assert.equal(picture(level), '..ss #=H^');
  assert.deepEqual(
    [level.shapeAt(2, 0).heightRight, level.shapeAt(3, 0).heightRight, level.shapeAt(0, 1)],
    [1, 0, null],
  );
  assert.deepEqual(level.markers, [
    { name: 'S', cell: { col: 0, row: 0 }, position: { x: 116, y: 0 }, properties: {} },
  ]);
  assert.deepEqual([level.kindAt(-1, 1), level.kindAt(4, 0), level.kindAt(0, 2)], ['empty', 'empty', 'empty']);
});

test('text as people save it reads as the clean text does', () => {
  const clean = Level.fromAscii('S...\n....\n##.#');
  const variants = [
    '\uFEFFS...\r\n....\r\n##.#\r\n\r\n',
    'S...\r....\r##.#',
    '\nS\n\n##.#\n    ',
    'S.   \t\n.\n##.#  ',
    'S...  \n....  \n##.#  ',
    ['S', '', '##.#'],
  ];
  for (const text of variants) assert.deepEqual(Level.fromAscii(text), clean, JSON.stringify(text));
});

test('a legend combines things in a cell, and what it leaves out is an error', () => {
  const legend = {
    '🌊': { area: 'water', marker: 'pool' },
    L: { kind: 'oneWay', ladder: true },
    h: { shape: { heightLeft: 0.5, heightRight: 0.5 } },
    f: { shape: {} },
  };
  const level = Level.fromAscii('🌊Lhf', { legend });
  assert.deepEqual([picture(level), level.kindAt(1, 0), level.marker('pool').cell.col], ['~Hs#', 'oneWay', 0]);
  assert.throws(() => Level.fromAscii('\nLL\nLS', { legend }), failure('invalidLevel', 'line 3, column 2', '"S"'));
  assert.equal(picture(Level.fromAscii('X#', { legend: { ...defaultLegend, X: 'hazard' } })), '^#');
});

test('tile ids are solid above 0 unless their kind is given', () => {
  const rows = [Int32Array.of(0, -1, 7), Int32Array.of(1, 2, 3)];
  const kinds = { 2: 'oneWay', 3: 'slopeGentleUpLow', 7: 'empty' };
  assert.equal(picture(Level.fromTiles(rows, { kinds })), '... #=s');
  assert.equal(
    picture(Level.fromTiles([0, 1, 2, 3], { width: 2, kinds: { 0: 'solid' }, otherwise: 'empty' })),
    '#. ..',
  );
});

test('a position is mirrored within the level for a world whose y points up', () => {
  const level = Level.fromAscii('S\n#\n#', { cellSize: 10, origin: { x: 0, y: 5 } });
  assert.deepEqual(level.toWorld(level.marker('S').position, 'up'), { x: 5, y: 25 });
});

test('a level survives JSON and a structured clone, and version 1 of its JSON is read', () => {
  const stored = JSON.parse(readFileSync(new URL('fixtures/level-v1.json', import.meta.url), 'utf8'));
  const level = new Level(stored);
  assert.equal(picture(level), '~Hs #=^');
  assert.deepEqual(JSON.parse(JSON.stringify(level)), stored);
  assert.deepEqual(new Level(structuredClone(level)), level);
  assert.throws(() => new Level({ ...stored, version: 2 }), failure('invalidArgument', 'version'));
});

test('shapes become cells, with y down or up', () => {
  const shapes = [
    { x: 0, y: 20, width: 20, height: 10 },
    { polygon: points([20, 30], [30, 20], [30, 30]) },
    { kind: 'oneWay', polyline: points([0, 10], [10, 10]) },
    { kind: 'ladder', x: 31, y: 10, width: 8, height: 20 },
    { area: 'water', x: 10, y: 0, width: 10, height: 10 },
  ];
  assert.equal(picture(Level.fromShapes(shapes, { width: 4, height: 3, cellSize: 10 })), '.~.. =..H ##sH');
  const up = Level.fromShapes([{ x: 5, y: 5, width: 2, height: 1.25 }], {
    width: 2,
    height: 3,
    origin: { x: 5, y: 5 },
    yAxis: 'up',
  });
  assert.deepEqual([picture(up), up.shapeAt(0, 1).heightLeft], ['.. ss ##', 0.25]);
});

test('a ramp between two floors can be walked wherever it lies on the grid', (t) => {
  const random = createRandom(5);
  const world = new World();
  t.after(() => world.dispose());
  const walker = world.addProfile({ jumpHeight: 0 });
  const pixels = (low, high) => random.int(low * 16, high * 16) / 16;
  for (let round = 0; round < 300; round++) {
    const [left, low, rise] = [pixels(2, 3), pixels(7, 8), pixels(0.5, 3.5)];
    const [right, high] = [left + rise * random.pick([1, 1.5, 2, 3]), low - rise];
    const shapes = [
      { x: 0, y: low, width: 16, height: 3 },
      { polygon: points([left, low], [right, high], [right, low]) },
      { x: right, y: high, width: 16, height: 7 },
    ];
    const graph = world.addGraph(Level.fromShapes(shapes, { width: 16, height: 10 }));
    assert.ok(graph.canReach(walker, { x: 0.5, y: low }, { x: 15.5, y: high }), JSON.stringify(shapes[1]));
  }
});

test('shapes laid over a level keep what it had', () => {
  const before = Level.fromAscii(['S/=^', '#..#']);
  const after = before.withShapes([{ x: 0, y: 1.5, width: 2, height: 0.5 }]);
  assert.equal(picture(after), '.s=^ #s.#');
  assert.deepEqual(
    [after.shapeAt(1, 0), after.markers, picture(before)],
    [before.shapeAt(1, 0), before.markers, '.s=^ #..#'],
  );
});

test('bad input is refused with the field and the cause', () => {
  const size = { width: 2, height: 2 };
  const cases = [
    [() => Level.fromAscii('\n\n'), 'invalidLevel', 'no rows'],
    [() => Level.fromAscii('#\t#'), 'invalidLevel', 'column 2'],
    [() => Level.fromAscii(7), 'invalidArgument', 'text'],
    [() => Level.fromAscii('#', { cellsize: 2 }), 'unknownOption', 'cellSize'],
    [() => Level.fromAscii('#', { cellSize: NaN }), 'invalidArgument', 'cellSize'],
    [() => Level.fromAscii('#', { legend: { '#': 'rock' } }), 'invalidArgument', 'rock'],
    [() => Level.fromAscii('#', { legend: { '#': { shape: { left: 1 } } } }), 'invalidArgument', 'shape.right'],
    [() => Level.fromAscii('#'.repeat(32769)), 'limitExceeded', '32768'],
    [() => Level.fromAscii('#'.repeat(5000) + '\n#'.repeat(5000)), 'limitExceeded', '16777216'],
    [() => Level.fromTiles([1, 2, 3]), 'invalidArgument', 'width'],
    [() => Level.fromTiles([[1, 2], [3]]), 'invalidArgument', 'tiles[1]'],
    [() => Level.fromTiles([[1, '2']]), 'invalidArgument', 'column 1'],
    [() => new Level({ ...size, cells: [0, 0, 0, 3] }), 'invalidArgument', 'cells[3]'],
    [() => Level.fromShapes([{ x: 0, y: 0, width: -1, height: 1 }], size), 'invalidArgument', 'shapes[0].width'],
    [() => Level.fromShapes([{ polygon: points([0, 0], [1, 1]) }], size), 'invalidArgument', 'shapes[0].polygon'],
    [() => Level.fromShapes([], { ...size, snap: 2 }), 'invalidArgument', 'snap'],
    [() => Level.fromAscii('#').kindAt(0.5, 0), 'invalidArgument', 'col'],
  ];
  for (const [action, ...expected] of cases) assert.throws(action, failure(...expected));
});
