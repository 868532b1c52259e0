import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, ledges, scene } from './fixture.mjs';

test('nodes are plain values in index order', (t) => {
  const { graph } = scene(t);
  assert.deepEqual(
    graph.nodes.map((node) => node.index),
    [...Array(graph.nodeCount).keys()],
  );
  const { index, ...sealed } = graph.nodeAt(17, 5);
  const flags = { isOneWay: false, isSlope: false, isLadder: false };
  assert.deepEqual(sealed, { cell: { col: 17, row: 5 }, position: { x: 17.5, y: 6 }, clearance: 2, ...flags });
  assert.deepEqual(graph.node(index), graph.nodes[index]);
  assert.ok(graph.nodeAt(4, 2).isOneWay && graph.nodeAt(4, 5).isSlope && graph.nodeAt(9, 4).isLadder);
  assert.equal(graph.nodeAt(0, 5).clearance, Infinity);
  assert.equal(graph.nodeAt(0, 0), undefined);
});

test('positions follow the cell size, the origin and the y axis', (t) => {
  const placement = { cellSize: 32, origin: { x: -64, y: 10 } };
  for (const [yAxis, y] of Object.entries({ down: 10 + 6 * 32, up: 10 + 32 })) {
    for (const where of ['level', 'graph']) {
      const { graph, S } = scene(t, { world: { yAxis }, [where]: placement });
      assert.deepEqual([S, graph.positionOf(0, 5), graph.nodeAt(0, 5).position], Array(3).fill({ x: -48, y }));
      assert.deepEqual(graph.cellAt(S), { col: 0, row: 5 });
      assert.deepEqual(graph.bounds, { x: -64, y: 10, width: 640, height: 224 });
    }
  }
});

test('nearest and ground lookups take their reach in world units', (t) => {
  const { graph } = scene(t, { level: { cellSize: 10 } });
  const air = { x: 15, y: 20 };
  assert.deepEqual(graph.groundNode(air).cell, { col: 1, row: 5 });
  assert.deepEqual(graph.nearestNode(air).cell, { col: 3, row: 2 });
  assert.deepEqual(graph.groundNode(air, { maxDrop: 20 }).cell, { col: 3, row: 2 });
  assert.equal(graph.nearestNode(air, { radius: 10 }), undefined);
});

test('a link set agrees with itself, past one batch of nodes', (t) => {
  const { graph, profile } = scene(t, { rows: ledges(80, 24) });
  assert.equal(graph.hasLinks(profile), false);
  const links = graph.links(profile);
  assert.equal(graph.hasLinks(profile), true);
  const all = [...links];
  assert.ok(graph.nodeCount > 256);
  assert.equal(all.length, links.size);
  assert.deepEqual(
    graph.nodes.flatMap((node) => links.of(node)),
    all,
  );
  for (const [type, count] of Object.entries(links.countByType())) {
    assert.equal(all.filter((link) => link.type === type).length, count);
  }
  const jump = all.find((link) => link.type === 'jump');
  assert.deepEqual(links.between(jump.from, graph.node(jump.to)), jump);
  assert.equal(links.between(0, graph.nodeCount - 1), undefined);
  assert.deepEqual(JSON.parse(JSON.stringify(links)), all);
});

test('a tall body cannot use the nodes under a low roof', (t) => {
  const { world, graph } = scene(t);
  const tall = world.addProfile({ height: 2.5 });
  const links = graph.links(tall);
  assert.equal(links.isUsable(graph.nodeAt(17, 5)), false);
  assert.deepEqual(
    links.usableNodes(),
    graph.nodes.filter((node) => links.isUsable(node)).map((node) => node.index),
  );
  assert.ok(links.usableNodes().includes(graph.nodeAt(0, 5).index));
});

test('an iteration keeps the links that it began with', (t) => {
  const { graph, profile } = scene(t, { rows: ledges(80, 24) });
  const before = [...graph.links(profile)];
  const seen = [];
  for (const link of graph.links(profile)) {
    if (seen.push(link) === 1) graph.bake(profile.set({ jumpHeight: 0 }));
  }
  assert.deepEqual(seen, before);
  assert.equal(graph.links(profile).countByType().jump, 0);
});

test('edits reach the nodes, the links and toLevel', (t) => {
  const { world, graph, profile, S, X } = scene(t);
  assert.equal(graph.canReach(profile, S, X), false);
  const { revision, nodes } = graph;
  graph.fill({ col: 15, row: 4, width: 1, height: 2 }, 'empty');
  graph.setCell(1, 1, { shape: { heightLeft: 0.5, heightRight: 0.5 }, area: 'mud', hazard: true });
  assert.equal(graph.isBaking, true);
  for (let steps = 0; graph.isBaking; steps++) {
    assert.ok(steps < 1000);
    world.step();
  }
  assert.equal(graph.canReach(profile, S, X), true);
  assert.notEqual(graph.revision, revision);
  assert.equal(graph.nodes.length, nodes.length + 2);
  const level = graph.toLevel();
  assert.deepEqual([graph.level.kindAt(15, 5), level.kindAt(15, 5)], ['solid', 'empty']);
  assert.deepEqual([level.shapeAt(1, 1).heightLeft, level.areaAt(1, 1), level.isHazard(1, 1)], [0.5, 'mud', true]);
  assert.ok(level.isLadder(9, 4) && level.shapeAt(4, 5).heightLeft === 0);
  assert.deepEqual([...world.addGraph(level).links(profile)], [...graph.links(profile)]);
});

for (const yAxis of ['down', 'up']) {
  const up = yAxis === 'up' ? 1 : -1;

  test(`the motion model follows its formula with y ${yAxis}`, (t) => {
    const { graph, profile } = scene(t, { world: { yAxis, timeStep: 0.02 }, level: { cellSize: 10 } });
    const motion = graph.motion(profile);
    const rise = (n) => 100 * n * 0.02 - (400 * 0.02 ** 2 * (n * n + n)) / 2;
    const { x, y } = motion.positionAtStep({ x: 1, y: 2 }, { x: 30, y: 100 * up }, 10);
    assertNear(x, 7);
    assertNear(y, 2 + rise(10) * up);
    assertNear(motion.apexHeight(100), rise(12));
    assertNear(motion.apexHeight(motion.launchSpeedForApex(25)), 25);
    const step = motion.landingStep(100, 5);
    assert.ok(rise(step - 1) > -5 && rise(step) <= -5);
    assert.equal(motion.landingStep(100, -50), undefined);
  });

  test(`jumps are solved, checked and sampled with y ${yAxis}`, (t) => {
    const { graph, profile, G, X } = scene(t, { world: { yAxis } });
    const motion = graph.motion(profile);
    const [lip, far] = [graph.positionOf(9, 5), graph.positionOf(12, 5)];
    const jump = motion.solveJump(lip, far);
    assert.ok(jump.velocity.y * up > 0 && motion.isPathClear(jump));
    const samples = motion.sampleLink(jump);
    assert.equal(samples.length, jump.airSteps + 1);
    assert.deepEqual(samples[0], jump.takeoff);
    assertNear(samples.at(-1).x, far.x, 0.1);
    assert.equal(motion.solveJump(lip, { x: lip.x + 40, y: lip.y }), undefined);
    assert.equal(motion.isPathClear(motion.solveJump(G, graph.positionOf(16, 5))), false);
    assert.equal(graph.validateJump(profile, lip, far).to, graph.nodeAt(12, 5).index);
    assert.equal(graph.validateJump(profile, G, X), undefined);
  });
}
