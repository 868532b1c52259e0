import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseXml } from '@rgrove/parse-xml';
import { Level, World } from 'ledgenav';
import { checkLevel, checkToSvg } from 'ledgenav/levels';
import { failure } from './support.mjs';

function check(t, level, { options, profile, world: worldOptions } = {}) {
  const world = new World(worldOptions);
  t.after(() => world.dispose());
  const graph = world.addGraph(level instanceof Level ? level : Level.fromAscii(level, { cellSize: 16 }));
  return {
    graph,
    ...checkLevel(graph, world.addProfile({ units: 'cells', height: 0.8, jumpHeight: 2.2, ...profile }), options),
  };
}

const pits = ['.........', 'S.......G', '##.###.##', '##.###.##', '##.###.##', '#########'];

test('a level that can be finished passes, with the way to each goal', (t) => {
  for (const yAxis of ['down', 'up']) {
    const { ok, goals, spawn, traps } = check(t, ['.....G', 'S.G.##', '######'], { world: { yAxis } });
    assert.deepEqual([ok, traps, goals.map((goal) => goal.reachable)], [true, [], [true, true]]);
    assert.deepEqual([goals[0].points[0], goals[0].points.at(-1)], [spawn.position, goals[0].position]);
    assert.ok(Math.abs(goals[1].cost - 2 / 6) < 1e-3);
  }
});

test('each pit that cannot be left is a trap', (t) => {
  const { ok, traps, problems } = check(t, pits);
  assert.deepEqual([ok, problems.length], [false, 2]);
  assert.deepEqual(
    traps.map(({ bounds }) => [bounds.x, bounds.y]),
    [
      [40, 80],
      [104, 80],
    ],
  );
  assert.equal(check(t, pits, { options: { allowTraps: true } }).ok, true);
  assert.deepEqual(check(t, pits, { profile: { jumpHeight: 3.5 } }).traps, []);
});

test('a drop on the way to the goal is no trap, but it is one when there are no goals', (t) => {
  const rows = ['S..', '#..', '#..', '#..', '#.G', '###'];
  assert.equal(check(t, rows).ok, true);
  assert.equal(check(t, rows, { options: { goals: [] } }).traps[0].nodes.length, 2);
});

test('a goal counts only if the body can touch it', (t) => {
  const reaches = (rows, profile) => check(t, rows, { profile }).goals[0].reachable;
  assert.equal(reaches(['..G', '...', 'S..', '###']), true);
  assert.equal(reaches(['..G', '...', '...', '...', 'S..', '###']), false);
  assert.equal(reaches(['S.........G', '###........']), false);
  assert.equal(reaches(['..G...', '......', 'S.....', '#....#']), true);
  assert.equal(reaches(['...####', 'S.....G', '#######'], { height: 1.8 }), false);
  assert.equal(reaches(['..###', 'S.#G#', '#####']), false);
});

test('a goal in mid-air counts if a jump can touch it, though no link passes there', (t) => {
  const overVoid = ['...G....', '........', 'S.......', '#.......'];
  for (const yAxis of ['down', 'up']) {
    const [goal] = check(t, overVoid, { world: { yAxis } }).goals;
    assert.ok(goal.reachable && Math.abs(goal.points.at(-1).x - goal.position.x) < 16);
  }
  const reaches = (rows) => check(t, rows).goals[0].reachable;
  assert.equal(reaches(['.......G', ...overVoid.slice(1)]), false);
  assert.equal(reaches(['..#G....', '..#.....', 'S.#.....', '#.#.....']), false);
});

test("a level's moving platforms and custom links are ways too", (t) => {
  const level = Level.fromAscii(['S..........G', '##........##']);
  const stops = [
    { x: 3, y: 1 },
    { x: 9, y: 1 },
  ];
  const platforms = [{ name: 'raft', stops, width: 2, height: 0.5, speed: 3, wait: 1.5 }];
  const links = [{ name: 'gate', from: { x: 1.5, y: 1 }, to: { x: 10.5, y: 1 }, cost: 1, bidirectional: false }];
  assert.deepEqual(
    [{}, { platforms }, { links }].map((changes) => check(t, level.with(changes)).ok),
    [false, true, true],
  );
});

test('a check with nothing to prove fails, and a spawn must be clear', (t) => {
  assert.match(check(t, ['S.x', '###']).problems[0], /No marker is named like a goal.*"S", "x"/);
  assert.match(check(t, ['S......G', '......##']).problems[0], /no place to stand/);
  assert.throws(() => check(t, ['..G', '###']), failure('ambiguousLevel', 'spawn', '"G"'));
  assert.throws(() => check(t, ['S.S', '###']), failure('ambiguousLevel', 'any of'));
  assert.throws(
    () => check(t, ['S.G', '###'], { options: { goals: ['G', 'key'] } }),
    failure('invalidArgument', '"key"'),
  );
  assert.equal(check(t, ['a.b', '###'], { options: { spawn: { x: 8, y: 0 }, goals: 'B' } }).ok, true);
});

test('markers are found by their usual names', (t) => {
  const legend = {
    '#': 'solid',
    e: { marker: 'EnemySpawn' },
    p: { marker: 'player_start' },
    x: { marker: 'Level Exit' },
  };
  const { spawn, goals } = check(t, Level.fromAscii(['epx', '###'], { legend }));
  assert.deepEqual([spawn.name, goals.map(({ name }) => name)], ['player_start', ['Level Exit']]);
});

test('the picture is well-formed, keeps names as text and is the same with y up', (t) => {
  const name = '</text><script>&\u0007';
  const level = Level.fromAscii(pits);
  const renamed = level.with({
    markers: level.markers.map((marker) => (marker.name === 'G' ? { ...marker, name } : marker)),
  });
  const [down, up] = ['down', 'up'].map((yAxis) => {
    const { graph, ...report } = check(t, renamed, { options: { goals: name }, world: { yAxis } });
    return checkToSvg(graph, report);
  });
  assert.ok(parseXml(down).root.text.includes('</text><script>&'));
  assert.ok(down.includes('d="M2.5 5h0M6.5 5h0"'), 'the two trapped nodes are drawn');
  const drawing = (svg) => svg.replace(/<title>.*/, '');
  assert.equal(drawing(up), drawing(down));
});
