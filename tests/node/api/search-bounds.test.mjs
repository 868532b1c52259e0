import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { checkPaths } from '../../support/check-paths.mjs';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';

const [WIDTH, HEIGHT] = [160, 48];

function open(t, kind, seed, { settings = {}, scale = 1 } = {}) {
  const world = new World();
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(generators[kind](scale * WIDTH, scale * HEIGHT, seed), { legend }));
  return { world, graph, profile: world.addProfile(settings), random: createRandom(seed) };
}

function reachablePairs({ graph, profile, random }, count) {
  const usable = graph.links(profile).usableNodes();
  const pick = () => graph.node(random.pick(usable)).position;
  const pairs = [];
  while (pairs.length < count) {
    const pair = [pick(), pick()];
    if (graph.canReach(profile, ...pair)) pairs.push(pair);
  }
  return pairs;
}

/** A resumable search builds no bounds, so it leaves a fresh graph without them. */
function search({ graph, profile }, pair) {
  const job = graph.startSearch(profile, ...pair);
  while (!job.advance(50));
  return { nodes: job.path.nodes, expanded: graph.lastExpandedCount };
}

for (const kind of Object.keys(generators)) {
  test(`bounds change no path on ${kind}, whatever links cost`, (t) => {
    for (const [seed, penalty] of [0, 0.01, 40].entries()) {
      const scene = open(t, kind, seed + 1, { settings: { linkPenalties: { jump: penalty } } });
      if (penalty > 0) scene.graph.addZone({ x: WIDTH / 2, y: -1, width: 3, height: HEIGHT + 1, cost: 1e3 });
      const pairs = reachablePairs(scene, 40);
      const findAll = () => pairs.map((pair) => search(scene, pair).nodes);
      const unguided = findAll();
      scene.graph.prepareSearch(scene.profile);
      assert.deepEqual(findAll(), unguided);
    }
  });
}

test('bounds guide searches in a level of many separate caves', (t) => {
  const scene = open(t, 'caves', 4, { scale: 2 });
  const pairs = reachablePairs(scene, 100);
  const countExpanded = () => pairs.reduce((sum, pair) => sum + search(scene, pair).expanded, 0);
  const unguided = countExpanded();
  scene.graph.prepareSearch(scene.profile);
  const guided = countExpanded();
  assert.ok(guided < 0.6 * unguided, `${guided} nodes with bounds, ${unguided} without`);
});

test('paths stay optimal when edits come while bounds are being built and mended', (t) => {
  for (const kind of ['caves', 'islands', 'ledges']) {
    const { world, graph, profile, random } = open(t, kind, 5);
    for (let round = 0; round < 25; round++) {
      graph.setCell(random.int(0, WIDTH - 1), random.int(0, HEIGHT - 1), random.pick(['solid', 'empty']));
      graph.catchUp();
      checkPaths(graph, profile, random, { starts: 1, goals: 8 });
      for (let steps = random.int(0, 3); steps > 0; steps--) world.step();
    }
  }
});
