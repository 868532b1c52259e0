import assert from 'node:assert/strict';
import { leastCosts, linksByNode } from './dijkstra.mjs';

export function assertSameCost(actual, expected, what) {
  assert.ok(Math.abs(actual - expected) <= 1e-5 * (1 + expected), `${what} costs ${actual}, not ${expected}`);
}

function assertFollowsLinks(path, lists, start, goal) {
  assert.deepEqual([path.nodes[0], path.nodes.at(-1)], [start, goal]);
  const expected = path.nodes.slice(1).map((to, i) => lists[path.nodes[i]].find((link) => link.to === to));
  assert.equal(JSON.stringify(path.links), JSON.stringify(expected));
  assertSameCost(
    path.cost,
    path.links.reduce((sum, link) => sum + link.cost, 0),
    'the path, beside its links,',
  );
}

/** Checks `findPath` and `canReach` between random nodes against Dijkstra's method. Counts the answers of each kind. */
export function checkPaths(graph, profile, random, { starts = 3, goals = 12 } = {}) {
  const links = graph.links(profile);
  const lists = linksByNode(graph.nodeCount, links);
  // A body may stand beside a node's position, where another node can be nearer.
  const snapsToItself = ({ index, position }) =>
    graph.nearestNode(position, { profile })?.index === index &&
    graph.groundNode(position, { profile })?.index === index;
  const usable = links
    .usableNodes()
    .map((index) => graph.node(index))
    .filter(snapsToItself);
  const counts = { found: 0, unreachable: 0 };
  for (let i = 0; i < starts && usable.length > 0; i++) {
    const start = random.pick(usable);
    const costs = leastCosts(lists, start.index);
    for (let j = 0; j < goals; j++) {
      const goal = random.pick(usable);
      const what = `the path from ${JSON.stringify(start.cell)} to ${JSON.stringify(goal.cell)}`;
      const path = graph.findPath(profile, start.position, goal.position);
      assert.equal(path.status, costs[goal.index] < Infinity ? 'found' : 'unreachable', `${what} is ${path.status}`);
      assert.equal(graph.canReach(profile, start.position, goal.position), path.found, `canReach differs on ${what}`);
      counts[path.status]++;
      if (!path.found) continue;
      assertSameCost(path.cost, costs[goal.index], what);
      assertFollowsLinks(path, lists, start.index, goal.index);
    }
  }
  return counts;
}
