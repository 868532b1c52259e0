import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { assertNear, ledges, scene } from './fixture.mjs';

test('nodes, links and points describe one walk', (t) => {
  const { graph, profile, S, G } = scene(t);
  const path = graph.findPath(profile, S, G);
  assert.deepEqual([path.status, path.found, path.points[0], path.points.at(-1)], ['found', true, S, G]);
  assert.equal(path.points.length, path.nodes.length);
  assert.deepEqual(
    path.links,
    path.nodes.slice(1).map((to, i) => graph.links(profile).between(path.nodes[i], to)),
  );
  assertNear(
    path.links.reduce((sum, link) => sum + link.cost, 0),
    path.cost,
  );
  assert.ok(path.links.some((link) => link.type === 'jump' && link.moves[0].vy < 0));
});

test('a path behaves as a plain value', (t) => {
  const { graph, profile, S, G } = scene(t);
  const find = (from, to) => graph.findPath(profile, from, to);
  const plain = { ...find(S, G) };
  assert.deepEqual(Object.keys(plain), ['status', 'found', 'cost', 'nodes', 'links', 'points']);
  assert.deepEqual(JSON.parse(JSON.stringify(find(S, G))), plain);
  assert.deepEqual(structuredClone(find(S, G)), plain);
  assert.deepEqual(find(S, G), find(S, G));
  const next = graph.positionOf(1, 5);
  assert.equal(find(S, next).cost, find(next, S).cost);
  assert.notDeepEqual(find(S, next), find(next, S));
  assert.match(inspect(find(S, next)), /type: 'walk'/);
});

test('a path that is first read after another query, a rebake and disposal is still right', (t) => {
  const { world, graph, profile, S, G } = scene(t);
  const expected = { ...graph.findPath(profile, S, G) };
  const unread = graph.findPath(profile, S, G);
  graph.findPath(profile, G, S);
  graph.setCell(0, 0, 'solid');
  graph.bake(profile.set({ jumpHeight: 0 }));
  world.dispose();
  assert.deepEqual({ ...unread }, expected);
});

test('each way of failing has its own status', (t) => {
  const { graph, profile, S, G, X } = scene(t);
  const none = graph.findPath(profile, S, X);
  assert.deepEqual([none.status, none.found, none.nodes, none.links, none.points], ['unreachable', false, [], [], []]);
  const closest = graph.findPath(profile, S, X, { allowPartial: true });
  assert.deepEqual([closest.status, closest.found], ['partial', false]);
  assert.ok(closest.points.at(-1).x > G.x);
  assert.equal(graph.findPath(profile, { x: 1e6, y: 0 }, G).status, 'noStart');
  assert.equal(graph.findPath(profile, S, { x: 1e6, y: 0 }).status, 'noGoal');
  assert.equal(graph.findPath(profile, S, G, { maxSearchNodes: 2 }).status, 'limitReached');
  assert.equal(graph.lastExpandedCount, 2);
  graph.maxSearchNodes = 2;
  assert.equal(graph.findPath(profile, S, G).status, 'limitReached');
  assert.equal(graph.findPath(profile, S, G, { maxSearchNodes: Infinity }).status, 'found');
});

test('truncateByCost keeps the links that can be paid for, and spares a clone', (t) => {
  const { graph, profile, S, G } = scene(t);
  const path = graph.findPath(profile, S, G);
  const whole = path.clone();
  const [first, second] = path.links;
  assert.equal(path.truncateByCost(path.cost).status, 'found');
  assert.equal(path.truncateByCost(first.cost + second.cost / 2), path);
  assert.deepEqual(
    [path.status, path.found, path.links, path.nodes],
    ['partial', false, [first], [first.from, first.to]],
  );
  assertNear(path.cost, first.cost);
  assert.deepEqual(whole, graph.findPath(profile, S, G));
});

test('nodesWithinCost agrees with findPath', (t) => {
  const { graph, profile, S } = scene(t);
  const costs = graph.nodes.map((node) => graph.findPath(profile, S, node.position));
  const within = graph.nodesWithinCost(profile, S, 1.3);
  assert.equal(within.length, costs.filter((path) => path.found && path.cost <= 1.3).length);
  assert.ok(within.length > 5 && within.every(({ cost }, i) => i === 0 || cost >= within[i - 1].cost));
  for (const { node, cost } of within) assertNear(cost, costs[node].cost);
});

test('analyseReach finds the pit that has no way out', (t) => {
  const { graph, profile, S, P } = scene(t, { rows: ['...', 'S..', '##.', '##.', '##.', '##.', '##P', '###'] });
  const pit = graph.nearestNode(P).index;
  assert.deepEqual(graph.analyseReach(profile, S), { reachable: [0, 1, pit], traps: [pit] });
  assert.deepEqual(graph.analyseReach(profile, S, [P]).traps, []);
});

test('a resumable search gives the blocking answer, with other queries in between', (t) => {
  const { graph, profile } = scene(t, { rows: ledges(80, 24) });
  const [from, to] = [graph.nodes.at(-1).position, graph.nodes[0].position];
  const search = graph.startSearch(profile, from, to);
  assert.equal(search.advance(3), false);
  assert.equal(search.path, undefined);
  const { closed, open } = search.inspect();
  assert.ok(closed.length === 3 && open.length > 0);
  while (!search.advance(3)) graph.findPath(profile, to, from);
  assert.equal(search.path.found, true);
  assertNear(search.path.cost, graph.findPath(profile, from, to).cost);
  assert.equal(search.advance(1), true);

  const cancelled = graph.startSearch(profile, from, to);
  cancelled.cancel();
  assert.deepEqual([cancelled.advance(1), cancelled.path], [true, undefined]);
});
