import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeSettings, init, Level, memoryUsage, version, World } from 'ledgenav';
import manifest from 'ledgenav/package.json' with { type: 'json' };
import { COURSE, refusal, scene } from './fixture.mjs';

test('the first World starts the module, and init may come later or twice', async (t) => {
  const { graph, profile, S, G } = scene(t);
  await Promise.all([init(), init()]);
  assert.equal(graph.findPath(profile, S, G).status, 'found');
  assert.equal(version(), manifest.version);
});

test('settings have their defaults, and an integrator may be named', (t) => {
  const settingsOf = (options) => scene(t, { world: options }).world.settings;
  assert.deepEqual([settingsOf().timeStep, settingsOf().integrator, settingsOf().yAxis], [1 / 60, 1, 'down']);
  assert.equal(settingsOf({ integrator: 'exact' }).integrator, 0);
  assert.equal(settingsOf({ integrator: 'semiImplicit' }).integrator, 1);
  assert.equal(settingsOf({ integrator: 0.25 }).integrator, 0.25);
});

test('describeSettings gives what a slider needs', () => {
  const find = (table, name) => describeSettings(table).find((setting) => setting.name === name);
  const { doc, min, max, ...width } = find('profile', 'width');
  assert.deepEqual(width, { name: 'width', kind: 'measure', axis: 'x', default: 0.8 });
  assert.ok(min > 0 && max > min && doc.length > 10);
  assert.deepEqual(find('world', 'yAxis').choices, ['down', 'up']);
  assert.equal(find('profile', 'canClimb').default, true);
  assert.equal(find('profile', 'jumpSpeed').default, undefined);
});

test('graphAt picks the graph that contains a position, else the first', (t) => {
  const { world, graph } = scene(t);
  const east = world.addGraph(Level.fromAscii(COURSE), { origin: { x: 100, y: 0 } });
  assert.deepEqual([graph.contains({ x: 101, y: 3 }), east.contains({ x: 101, y: 3 })], [false, true]);
  assert.equal(world.graphAt({ x: 101, y: 3 }), east);
  assert.equal(world.graphAt({ x: 50, y: 3 }), graph);
  world.removeGraph(graph);
  assert.equal(world.graphs.length, 1);
  assert.equal(world.graphAt({ x: 50, y: 3 }), east);
  world.removeGraph(east);
  assert.equal(world.graphAt({ x: 50, y: 3 }), undefined);
});

test('update runs the steps that are due and keeps the remainder', (t) => {
  const { world } = scene(t, { world: { timeStep: 1 / 16 } });
  const heard = t.mock.fn();
  world.on('step', heard);
  assert.equal(world.update(2.5 / 16), 2);
  assert.deepEqual([world.stepCount, heard.mock.callCount(), world.stepFraction], [2, 2, 0.5]);
  assert.equal(world.update(0.5 / 16), 1);
});

test('a listener may dispose the world in the middle of an update', (t) => {
  const { world } = scene(t);
  world.on('step', () => world.dispose());
  assert.equal(world.update(3 / 60), 1);
});

test('on returns an unsubscribe, once fires once, and a listener that throws harms nothing', (t) => {
  const { world } = scene(t);
  const logged = t.mock.method(console, 'error', () => {});
  const calls = [];
  const stop = world.on('step', () => {
    throw new Error('boom');
  });
  world.on('step', () => calls.push('on'));
  world.once('step', () => calls.push('once'));
  world.step();
  stop();
  world.step();
  assert.deepEqual(calls, ['on', 'once', 'on']);
  assert.equal(logged.mock.callCount(), 1);
});

test('dispose frees everything, twice is harmless, and what lived there says why it is gone', () => {
  const use = () => {
    const world = new World();
    const graph = world.addGraph(Level.fromAscii(COURSE));
    const profile = world.addProfile();
    graph.startSearch(profile, graph.marker('S').position, graph.marker('G').position);
    graph.startBake();
    world[Symbol.dispose]();
    world.dispose();
    return { world, graph, profile };
  };
  const { world, graph, profile } = use();
  const before = memoryUsage().usedBytes;
  for (let i = 0; i < 50; i++) use();
  assert.ok(memoryUsage().usedBytes - before < 256);
  assert.ok(world.isDisposed && graph.isRemoved && profile.isRemoved);
  assert.throws(() => world.step(), refusal('staleHandle', /world was disposed/));
  assert.throws(() => graph.nodes, refusal('staleHandle', /graph's world was disposed/));
  assert.throws(() => profile.set({ width: 1 }), refusal('staleHandle', /disposed/));
});
