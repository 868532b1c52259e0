import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSameCost, checkPaths } from '../../support/check-paths.mjs';
import { leastCosts, linksByNode } from '../../support/dijkstra.mjs';
import { furnished, generators } from '../../support/levels.mjs';
import { defaultProfile } from '../../support/profiles.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { randomSetup, withSetup } from '../../support/setup.mjs';

/** Area costs under 1 and penalties are what break a careless heuristic. */
function withRandomCosts(setup, random) {
  const linkPenalties = { [random.pick(['walk', 'jump', 'fall', 'climb'])]: random.pick([0, 0.05, 2]) };
  const areaCosts = { mud: random.pick([0.05, 1, 4, Infinity]) };
  return { ...setup, profile: { ...setup.profile, linkPenalties, areaCosts } };
}

test('paths are optimal, with and without search bounds, for random profiles and costs', () => {
  const total = { found: 0, unreachable: 0 };
  for (const seed of seeds(30)) {
    const random = createRandom(seed);
    withSetup(withRandomCosts(randomSetup(seed, 70, 40), random), ({ graph, profile }) => {
      checkPaths(graph, profile, random);
      graph.prepareSearch(profile);
      for (const [status, count] of Object.entries(checkPaths(graph, profile, random))) total[status] += count;
    });
  }
  assert.ok(total.found > 100 && total.unreachable > 100, JSON.stringify(total));
});

for (const [kind, generate] of Object.entries(generators)) {
  test(`paths are optimal across a large level of ${kind}`, () => {
    for (const seed of seeds(1)) {
      withSetup({ rows: generate(260, 70, seed), profile: defaultProfile }, ({ graph, profile }) => {
        graph.prepareSearch(profile);
        assert.ok(checkPaths(graph, profile, createRandom(seed), { starts: 5, goals: 60 }).found > 0);
      });
    }
  });
}

function forRandomQueries(check) {
  for (const seed of seeds(10)) {
    const random = createRandom(seed);
    withSetup({ rows: furnished(generators.islands(60, 30, seed), seed) }, ({ graph, profile }) => {
      const lists = linksByNode(graph.nodeCount, graph.links(profile));
      const usable = graph.links(profile).usableNodes();
      for (let i = 0; i < 6; i++) {
        const [start, goal] = [graph.node(random.pick(usable)), graph.node(random.pick(usable))];
        check({ graph, profile, start, goal, costs: leastCosts(lists, start.index) });
      }
    });
  }
}

test('nodesWithinCost lists exactly the nodes within the cost, cheapest first', () => {
  const limit = 2.345;
  forRandomQueries(({ graph, profile, start, costs }) => {
    const within = graph.nodesWithinCost(profile, start.position, limit);
    assert.equal(within.length, costs.filter((cost) => cost <= limit).length);
    within.forEach(({ node, cost }, i) => {
      assertSameCost(cost, costs[node], `node ${node}`);
      assert.ok(i === 0 || within[i - 1].cost <= cost);
    });
  });
});

test('a partial path ends on the reachable node that is closest to the goal', () => {
  forRandomQueries(({ graph, profile, start, goal, costs }) => {
    const path = graph.findPath(profile, start.position, goal.position, { allowPartial: true });
    const distanceOf = ({ position }) => Math.hypot(position.x - goal.position.x, position.y - goal.position.y);
    const closest = Math.min(...graph.nodes.filter(({ index }) => costs[index] < Infinity).map(distanceOf));
    assert.equal(path.status, costs[goal.index] < Infinity ? 'found' : 'partial');
    assert.ok(distanceOf(graph.node(path.nodes.at(-1))) < closest + 1e-4);
    assertSameCost(path.cost, costs[path.nodes.at(-1)], 'the partial path');
  });
});

test('a resumable search gives the cost and status of the blocking one', () => {
  forRandomQueries(({ graph, profile, start, goal }) => {
    const expected = graph.findPath(profile, start.position, goal.position);
    const search = graph.startSearch(profile, start.position, goal.position);
    while (!search.advance(3)) graph.findPath(profile, goal.position, start.position);
    assert.equal(search.path.status, expected.status);
    if (expected.found) assertSameCost(search.path.cost, expected.cost, 'the resumed path');
  });
});

test('analyseReach lists the nodes that the links lead to', () => {
  forRandomQueries(({ graph, profile, start, costs }) => {
    const expected = costs.flatMap((cost, node) => (cost < Infinity ? [node] : []));
    assert.deepEqual(graph.analyseReach(profile, start.position).reachable, expected);
  });
});
