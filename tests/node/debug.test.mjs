import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { debugActors, debugFreeSpace, debugGraph, debugNodeCells, debugPath, debugStyle } from 'ledgenav/debug';
import { ledges } from '../support/levels.mjs';

const ROWS = ['..........', '..........', '..........', '.......==.', '#.........', '..........', '###..#####'];

function setUp(rows = ROWS, options, placement) {
  const world = new World(options);
  const graph = world.addGraph(Level.fromAscii(rows), placement);
  return { world, graph, profile: world.addProfile() };
}

const coordsOf = ({ batches }, role) => [...(batches.find((batch) => batch.role === role)?.coords ?? [])];
const sizeOf = ({ batches }) => batches.reduce((sum, { coords }) => sum + coords.length, 0);

test('nodes are standable, one-way or unusable, and drawing never bakes', () => {
  const { graph, profile } = setUp();
  assert.deepEqual(
    debugGraph(graph).batches.map(({ role }) => role),
    ['node', 'oneWayNode'],
  );
  assert.equal(graph.hasLinks(profile), false);
  graph.bake();
  const drawing = debugGraph(graph, { links: false });
  assert.deepEqual(coordsOf(drawing, 'oneWayNode'), [7.5, 3, 8.5, 3]);
  assert.deepEqual(coordsOf(drawing, 'unusableNode'), [0.5, 6]);
  assert.equal(sizeOf(drawing), 2 * graph.nodeCount);
});

test('the links are those of the chosen profile, as arcs or as straight lines', () => {
  const { world, graph, profile } = setUp();
  const walker = world.addProfile({ jumpHeight: 0 });
  graph.bake();
  const jumpsOf = (options) => coordsOf(debugGraph(graph, options), 'jump').length / 4;
  const { jump } = graph.links(profile).countByType();
  assert.deepEqual([jumpsOf({ profile: walker }), jumpsOf({ trajectories: false })], [0, jump]);
  assert.ok(jumpsOf({}) > 3 * jump);
});

test("a trajectory and its swept body follow the link's flight, on either axis", () => {
  for (const [yAxis, up] of [
    ['down', -1],
    ['up', 1],
  ]) {
    const { graph, profile } = setUp(ROWS, { yAxis }, { cellSize: 16 });
    const node = graph.nodeAt(2, 5);
    const flights = graph
      .links(profile)
      .of(node)
      .filter(({ type }) => type === 'jump');
    const samples = flights.flatMap((link) => graph.motion(profile).sampleLink(link));
    const drawing = debugGraph(graph, { nodes: false, links: node, linkTypes: ['jump'], sweptBodies: true });
    assert.deepEqual(
      drawing.batches.map(({ role }) => role),
      ['sweptBody', 'jump'],
    );
    const heights = coordsOf(drawing, 'jump')
      .filter((_, i) => i % 2)
      .map((y) => y * up);
    assert.ok(Math.abs(Math.max(...heights) - Math.max(...samples.map(({ y }) => y * up))) < 0.5);
    const [x, y, width, height] = coordsOf(drawing, 'sweptBody');
    const box = [x + width / 2, up > 0 ? y : y + height, width, height].map((value) => value.toFixed(6));
    assert.deepEqual(
      box,
      [flights[0].takeoff.x, flights[0].takeoff.y, 12.8, 28.8].map((value) => value.toFixed(6)),
    );
  }
});

test('a view gives what is in it, and about as much on a large level as on a small one', () => {
  const view = { x: 20, y: 10, width: 30, height: 15 };
  const [small, large] = [ledges(80, 40), ledges(600, 160)].map((rows) => {
    const { graph } = setUp(rows);
    graph.bake();
    return debugGraph(graph, { view });
  });
  assert.ok(sizeOf(large) < 2 * sizeOf(small));
  const dots = coordsOf(large, 'node');
  assert.ok(
    dots.length > 0 && dots.every((value, i) => (i % 2 ? value >= 10 && value <= 25 : value >= 20 && value <= 50)),
  );
});

test('a path is one unbroken line, and node cells are their cells', () => {
  const { graph, profile } = setUp();
  const line = coordsOf(debugPath(graph, profile, graph.findPath(profile, { x: 1.5, y: 6 }, { x: 8.5, y: 3 })), 'path');
  assert.deepEqual([...line.slice(0, 2), ...line.slice(-2)], [1.5, 6, 8.5, 3]);
  for (let i = 4; i < line.length; i += 4) assert.deepEqual(line.slice(i, i + 2), line.slice(i - 2, i));
  assert.deepEqual(coordsOf(debugNodeCells(graph, [graph.nodeAt(7, 2).index], { role: 'trap' }), 'trap'), [7, 2, 1, 1]);
});

test('actors come with their paths, senses and states, and drawing changes nothing', () => {
  const { world, graph, profile } = setUp();
  world.addAgent({ profile, position: { x: 2.5, y: 6 } }).setDestination({ x: 8.5, y: 3 });
  const wings = world.addFlyingProfile();
  world.addTarget({ position: { x: 6.5, y: 6 }, width: 1, height: 2 });
  world.addEnemy({ type: 'chaser', profile, position: { x: 9.5, y: 6 }, patrolPoints: [{ x: 9.5, y: 6 }] });
  world.addPlatform({
    stops: [
      { x: 3, y: 1 },
      { x: 6, y: 1 },
    ],
    width: 2,
  });
  world.step();
  const hash = world.stateHash();
  const drawing = debugActors(world);
  assert.deepEqual(coordsOf(drawing, 'target'), [6, 4, 1, 2]);
  assert.deepEqual(coordsOf(drawing, 'platformRoute'), [3, 1, 6, 1]);
  assert.deepEqual(
    ['agent', 'enemy', 'sightClear', 'patrol'].map((role) => coordsOf(drawing, role).length),
    [4, 4, 4, 3],
  );
  assert.deepEqual(coordsOf(drawing, 'path').slice(-2), [8.5, 3]);
  assert.deepEqual(
    drawing.labels.map(({ text }) => text),
    ['moving', world.enemies[0].state],
  );
  assert.deepEqual(debugActors(world, { view: { x: 100, y: 0, width: 5, height: 5 } }), { batches: [], labels: [] });
  const [x, y, width, height] = coordsOf(debugFreeSpace(graph, wings), 'freeSpace');
  assert.ok(graph.freeSpace(wings).isBodyFree({ x: x + width / 2, y: y + height / 2 }));
  assert.equal(world.stateHash(), hash);
});

test('bad options are refused by name', () => {
  const { graph } = setUp();
  graph.bake();
  assert.throws(() => debugGraph(graph, { link: true }), /did you mean "links"/);
  assert.throws(() => debugGraph(graph, { view: { x: NaN, y: 0, width: 1, height: 1 } }), /view\.x/);
  assert.throws(() => debugGraph(graph, { links: 999 }), { code: 'invalidArgument' });
  assert.throws(() => debugNodeCells(graph, [999]), /only \d+ nodes/);
  assert.throws(() => debugNodeCells(graph, [0], { role: 'jump' }), /fills/);
  assert.throws(() => debugStyle('nope'), /role/);
});
