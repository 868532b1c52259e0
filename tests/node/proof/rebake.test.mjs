// However a graph came about, in slices, through edits or from stored bytes, it equals a fresh blocking bake.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkPaths } from '../../support/check-paths.mjs';
import { Sketch, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { randomSetup, withSetup } from '../../support/setup.mjs';

const BRUSHES = [...'......######==HH^/\\ab_~|-Xm'];

/** Several chunks wide and high. Every third level is a deep one, whose long falls tie far cells together. */
const setupOf = (seed) => (seed % 3 === 0 ? randomSetup(seed, 50, 150) : randomSetup(seed, 150, 50));
const freshBytes = (setup) => withSetup(setup, ({ graph }) => graph.saveBaked());
const contentsOf = ({ graph, profile }) =>
  [...graph.nodes, ...graph.links(profile)].map((item) => JSON.stringify(item));

function assertSameContents(actual, expected, what) {
  const at = (actual.length > expected.length ? actual : expected).findIndex((_, i) => actual[i] !== expected[i]);
  assert.equal(actual[at], expected[at], `${what}: ${actual[at]} in place of ${expected[at]}`);
}

/** Runs `check` with the opened set-up, `edit()` to change a random cell or block, and `assertFresh()`. */
function forEditedGraphs(count, check) {
  for (const seed of seeds(count)) {
    const [setup, random] = [setupOf(seed), createRandom(seed)];
    const sketch = Sketch.of(setup.rows);
    withSetup(setup, (opened) => {
      function edit() {
        const [width, height] = random.chance(0.8) ? [1, 1] : [random.int(1, 9), random.int(1, 5)];
        const [col, row] = [random.int(0, sketch.width - width), random.int(0, sketch.height - height)];
        const brush = random.pick(BRUSHES);
        sketch.fill(col, row, width, height, brush);
        if (width * height === 1) opened.graph.setCell(col, row, legend[brush]);
        else opened.graph.fill({ col, row, width, height }, legend[brush]);
      }
      function assertFresh() {
        assert.equal(opened.graph.isBaking, false);
        assertSameContents(
          contentsOf(opened),
          withSetup({ ...setup, rows: sketch.rows() }, contentsOf),
          `seed ${seed}`,
        );
        checkPaths(opened.graph, opened.profile, random, { starts: 2, goals: 20 });
      }
      check({ ...opened, random, edit, assertFresh });
    });
  }
}

function stepUntilCaughtUp(world, graph) {
  for (let steps = 0; graph.isBaking; steps++) {
    assert.ok(steps < 10000, 'the links never catch up');
    world.step();
  }
}

test('a sliced bake equals the blocking one byte for byte, whatever the budget', () => {
  for (const seed of seeds(6)) {
    const setup = setupOf(seed);
    const expected = freshBytes(setup);
    for (const budget of [{ work: 1 }, { work: 137 }, 0.05]) {
      withSetup(setup, ({ graph }) => {
        const job = graph.startBake();
        let [slices, progress] = [1, 0];
        for (; !job.advance(budget); slices++) {
          assert.ok(job.progress >= progress && job.progress < 1);
          progress = job.progress;
        }
        assert.ok(slices > 1 || !budget.work, 'the bake was not sliced');
        assert.ok(Buffer.from(graph.saveBaked()).equals(expected), `seed ${seed}, ${JSON.stringify(budget)}`);
      });
    }
  }
});

test('loaded links equal baked ones', () => {
  for (const seed of seeds(4)) {
    const setup = setupOf(seed);
    withSetup(setup, (opened) => {
      assert.equal(opened.graph.loadBaked(freshBytes(setup)), true);
      assertSameContents(contentsOf(opened), withSetup(setup, contentsOf), `seed ${seed}`);
      checkPaths(opened.graph, opened.profile, createRandom(seed));
    });
  }
});

test('after each batch of edits the graph equals a fresh bake, and paths are optimal', () => {
  forEditedGraphs(6, ({ world, graph, profile, random, edit, assertFresh }) => {
    for (let batch = 0; batch < 3; batch++) {
      graph.prepareSearch(profile);
      for (let i = random.pick([1, 4, 30]); i > 0; i--) edit();
      if (random.chance(0.5)) graph.catchUp();
      else stepUntilCaughtUp(world, graph);
      assertFresh();
    }
  });
});

test('loaded links follow edits', () => {
  forEditedGraphs(3, ({ graph, edit, assertFresh }) => {
    assert.equal(graph.loadBaked(graph.saveBaked()), true);
    for (let i = 0; i < 20; i++) edit();
    graph.catchUp();
    assertFresh();
  });
});

test('a sliced bake ends, and is right, though every slice is followed by an edit', () => {
  forEditedGraphs(6, ({ world, graph, random, edit, assertFresh }) => {
    if (random.chance(0.5)) graph.bake();
    const job = graph.startBake();
    for (let slices = 0; !job.advance({ work: 100 }); slices++) {
      assert.ok(slices < 10000, 'the bake never ends');
      edit();
    }
    stepUntilCaughtUp(world, graph);
    assertFresh();
  });
});

test('links keep up with an edit and a query on every step', () => {
  forEditedGraphs(4, ({ world, graph, profile, random, edit, assertFresh }) => {
    const spots = graph.nodes.map((node) => node.position);
    graph.prepareSearch(profile);
    const revisions = new Set();
    for (let step = 0; step < 80; step++) {
      edit();
      world.step();
      revisions.add(graph.revision);
      const [from, to] = [random.pick(spots), random.pick(spots)];
      assert.equal(graph.canReach(profile, from, to), graph.findPath(profile, from, to).found);
    }
    assert.ok(revisions.size > 2, 'the links stand still while the edits go on');
    stepUntilCaughtUp(world, graph);
    assertFresh();
  });
});
