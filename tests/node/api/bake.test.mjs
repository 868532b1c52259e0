import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeBaked, Level } from 'ledgenav';
import { ledges, refusal, scene } from './fixture.mjs';

const rows = ledges();

test('bake takes all profiles, one or a list, and reports each bake', (t) => {
  const { world, graph, profile } = scene(t, { graph: { logBakeStats: true } });
  const [second, third] = [world.addProfile({ height: 1 }), world.addProfile({ jumpHeight: 2 })];
  const logged = t.mock.method(console, 'log', () => {});
  const heard = [];
  graph.on('baked', (stats) => heard.push(stats.profileCount));
  world.on('baked', (baked) => heard.push(baked === graph));
  assert.equal(graph.isBaked, false);
  graph.bake(profile);
  graph.bake([second]);
  assert.deepEqual([graph.isBaked, graph.hasLinks(second), graph.hasLinks(third)], [true, true, false]);
  graph.bake();
  assert.deepEqual(heard, [1, true, 2, true, 3, true]);
  const { nodeCount, linkCount, simd } = graph.stats;
  const links = world.profiles.reduce((sum, each) => sum + graph.links(each).size, 0);
  assert.deepEqual([nodeCount, linkCount, simd], [graph.nodes.length, links, true]);
  assert.match(logged.mock.calls.at(-1).arguments[0], new RegExp(`${nodeCount} nodes, ${links} links`));
});

test('a listener may run queries and dispose the world without spoiling the answer that woke it', (t) => {
  const expected = scene(t);
  const { world, graph, profile, S, G } = scene(t);
  graph.on('baked', () => {
    graph.findPath(profile, G, S);
    world.dispose();
  });
  assert.deepEqual(graph.findPath(profile, S, G), expected.graph.findPath(expected.profile, S, G));
  assert.equal(world.isDisposed, true);
});

test('a sliced bake makes steady progress and gives the blocking bake’s bytes', (t) => {
  const { graph } = scene(t, { rows });
  const job = graph.startBake();
  const progress = [job.progress];
  assert.deepEqual([job.status, graph.isBaking], ['running', true]);
  while (!job.advance({ work: 20 })) progress.push(job.progress);
  assert.ok(progress.length > 5 && progress.every((value, i) => value < 1 && value >= (progress[i - 1] ?? 0)));
  assert.deepEqual([job.status, job.progress, job.advance(1), graph.isBaking], ['done', 1, true, false]);
  assert.deepEqual(graph.saveBaked(), scene(t, { rows }).graph.saveBaked());
});

test('a cancelled job leaves nothing behind', (t) => {
  const { graph, profile } = scene(t, { rows });
  const job = graph.startBake();
  job.advance({ work: 20 });
  job.cancel();
  job.cancel();
  assert.deepEqual(
    [job.status, job.advance(100), graph.isBaking, graph.hasLinks(profile)],
    ['cancelled', true, false, false],
  );
});

test('steps and advanceBakes finish a job too', (t) => {
  for (const work of [(world) => world.step(), (world) => world.advanceBakes(1)]) {
    const { world, graph, profile } = scene(t, { rows });
    const job = graph.startBake();
    for (let i = 0; i < 10_000 && graph.isBaking; i++) work(world);
    assert.deepEqual([job.status, graph.hasLinks(profile)], ['done', true]);
  }
});

test('bakeAsync covers several graphs and lets other tasks run between its slices', async (t) => {
  const { world, profile } = scene(t, { rows });
  world.addGraph(Level.fromAscii(rows));
  const progress = [];
  let turns = 0;
  const onProgress = (value) => {
    progress.push({ value, turns });
    setImmediate(() => turns++);
  };
  await world.bakeAsync({ budgetWork: 50, onProgress });
  assert.ok(world.graphs.every((graph) => graph.hasLinks(profile)));
  assert.equal(progress.at(-1).value, 1);
  assert.ok(progress.length > 5 && progress.at(-1).turns >= progress.length - 2);
});

test('aborting rejects with the reason, before or during the bake', async (t) => {
  const { graph, profile } = scene(t, { rows });
  await assert.rejects(graph.bakeAsync({ signal: AbortSignal.abort() }), { name: 'AbortError' });
  const control = new AbortController();
  const onProgress = () => control.abort(new Error('enough'));
  await assert.rejects(graph.bakeAsync({ budgetWork: 20, signal: control.signal, onProgress }), /enough/);
  assert.deepEqual([graph.isBaking, graph.hasLinks(profile)], [false, false]);
});

test('disposing the world or removing the graph rejects a bake that is under way', async (t) => {
  for (const end of [(world) => world.dispose(), (world, graph) => world.removeGraph(graph)]) {
    const { world, graph } = scene(t, { rows });
    const baking = graph.bakeAsync({ budgetWork: 20 });
    end(world, graph);
    await assert.rejects(baking, refusal('staleHandle', /disposed|removed/));
  }
});

test('baked data loads from any view of its bytes, and only where it fits', (t) => {
  const bytes = scene(t).graph.saveBaked();
  const padded = new Uint8Array([1, 2, 3, ...bytes]).subarray(3);
  for (const data of [bytes, bytes.buffer, padded]) {
    const { graph, profile } = scene(t);
    assert.deepEqual([graph.loadBaked(data), graph.isUsingBakedData, graph.hasLinks(profile)], [true, true, true]);
  }
  assert.equal(scene(t, { profile: { jumpHeight: 2 } }).graph.loadBaked(bytes), false);
  assert.throws(() => scene(t).graph.loadBaked(bytes.subarray(0, -1)), refusal('damagedData', /./));
});

test('describeBaked gives the counts, and profiles that the data loads for', (t) => {
  const options = { runSpeed: 64, canClimb: false, linkPenalties: { fall: 2 }, areaCosts: { Sümpfe: 3 } };
  const { graph, profile } = scene(t, { level: { cellSize: 16 }, profile: options });
  const bytes = graph.saveBaked();
  const { version, profiles, ...counts } = describeBaked(bytes);
  assert.ok(version >= 1);
  assert.deepEqual(counts, { width: 20, height: 7, nodeCount: graph.nodeCount, linkCount: graph.links(profile).size });
  const [{ units, runSpeed, canClimb, linkPenalties, areaCosts }] = profiles;
  assert.deepEqual([units, runSpeed, canClimb, linkPenalties.fall, areaCosts], ['cells', 4, false, 2, { Sümpfe: 3 }]);
  assert.equal(scene(t, { level: { cellSize: 16 }, profile: profiles[0] }).graph.loadBaked(bytes), true);
  assert.throws(() => describeBaked(new Uint8Array(9)), refusal('damagedData', /./));
});
