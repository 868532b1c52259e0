import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { checkPaths } from '../../support/check-paths.mjs';
import { ledges } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';

function open(rows, options = {}, legend = undefined) {
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(rows, { legend }));
  const profile = world.addProfile({ height: 0.8, ...options });
  graph.bake();
  const bakes = [];
  graph.on('baked', (stats) => bakes.push(stats));
  const path = () => graph.findPath(profile, graph.marker('S').position, graph.marker('G').position);
  return { world, graph, profile, bakes, path };
}

const corridor = ['#########', '#S.....G#', '#########'];
const twoWays = ['###########', '#.........#', '#H#######H#', '#H#######H#', '#HS.....GH#', '###########'];
const door = { x: 4, y: 1, width: 1, height: 1 };

function run(world, agent, onStep = () => {}) {
  for (let i = 0; i < 1200 && agent.status === 'moving'; i++) {
    world.step();
    onStep();
  }
}

test('a door closes and opens a corridor at once, with no bake', () => {
  const { graph, profile, bakes, path } = open(corridor);
  const links = [...graph.links(profile)];
  const trip = [graph.marker('S').position, graph.marker('G').position];
  const zone = graph.addZone(door);
  assert.equal(path().status, 'unreachable');
  assert.equal(graph.canReach(profile, ...trip), false);
  assert.equal(graph.explain(profile, ...trip).reason, 'linkClosed');
  assert.equal(graph.links(profile).size, links.length - 2);
  zone.set({ cost: 1 });
  assert.ok(path().found && graph.canReach(profile, ...trip));
  assert.deepEqual([...graph.links(profile)], links);
  assert.deepEqual([bakes.length, graph.isBaking], [0, false]);
});

test('a zone stops jumps that pass through it, and holds through edits and bakes', () => {
  const { graph, path } = open(['.......', '.......', 'S.....G', '##...##'], { jumpHeight: 1.5 });
  const zone = graph.addZone({ x: 3.4, y: 0, width: 0.2, height: 4 });
  assert.equal(path().found, false);
  graph.setCell(2, 3, 'solid');
  graph.catchUp();
  assert.equal(path().found, false);
  graph.bake();
  assert.equal(path().found, false);
  graph.removeZone(zone);
  assert.equal(path().found, true);
  assert.deepEqual(graph.zones, []);
  assert.throws(() => zone.set({ x: 1 }), { code: 'staleHandle' });
});

for (const cost of [50, Infinity]) {
  test(`an agent turns back when a zone of cost ${cost} moves onto its path`, () => {
    const { world, graph, profile } = open(twoWays, { jumpHeight: 0 });
    const zone = graph.addZone({ x: 20, y: 4, width: 1, height: 1, cost });
    const agent = world.addAgent({ profile, position: graph.marker('S').position });
    agent.setDestination(graph.marker('G').position);
    for (let i = 0; i < 10; i++) world.step();
    zone.set({ x: 6 });
    let highest = Infinity;
    run(world, agent, () => (highest = Math.min(highest, agent.position.y)));
    assert.deepEqual([agent.status, highest], ['arrived', 2]);
  });
}

test('a door that closes on an agent lets it out', () => {
  const { world, graph, profile } = open(corridor);
  const agent = world.addAgent({ profile, position: { x: 4.5, y: 2 } });
  graph.addZone(door);
  agent.setDestination(graph.marker('G').position);
  run(world, agent);
  assert.equal(agent.status, 'arrived');
});

test('area costs change with no bake, to the links that a fresh bake has', () => {
  const legend = { '.': 'empty', '#': 'solid', m: { area: 'mud' }, S: { marker: 'S' }, G: { marker: 'G' } };
  const rows = ['.........', '.........', 'S..mmm..G', '#########'];
  const { graph, profile, bakes, path } = open(rows, {}, legend);
  assert.ok(path().links.every(({ type }) => type === 'walk'));
  profile.set({ areaCosts: { mud: 20 } });
  assert.ok(path().links.some(({ type }) => type === 'jump'));
  assert.deepEqual([bakes.length, graph.isBaking], [0, false]);
  const fresh = open(rows, { areaCosts: { mud: 20 } }, legend);
  assert.deepEqual([...graph.links(profile)], [...fresh.graph.links(fresh.profile)]);
});

test('paths stay optimal while zones move, open and close', () => {
  const random = createRandom(5);
  const { graph, profile } = open(ledges(96, 32, 2));
  const links = [...graph.links(profile)];
  const place = () => ({ x: random.range(0, 90), y: random.range(0, 28), cost: random.pick([1, 3, Infinity]) });
  const zones = Array.from({ length: 6 }, () => graph.addZone({ ...place(), width: 5, height: 4 }));
  graph.prepareSearch(profile);
  for (let round = 0; round < 25; round++) {
    random.pick(zones).set(place());
    checkPaths(graph, profile, random, { starts: 1, goals: 8 });
  }
  assert.notDeepEqual([...graph.links(profile)], links);
  for (const zone of zones) graph.removeZone(zone);
  assert.deepEqual([...graph.links(profile)], links);
});

test('a bad zone is refused and changes nothing', () => {
  const { graph, path } = open(corridor);
  for (const bad of [{ cost: 0.5 }, { width: 0 }, { x: NaN }, { height: '1' }]) {
    assert.throws(() => graph.addZone({ ...door, ...bad }), { code: 'invalidArgument' });
  }
  assert.throws(() => graph.addZone({ ...door, open: true }), { code: 'unknownOption' });
  assert.ok(path().found && graph.zones.length === 0);
});
