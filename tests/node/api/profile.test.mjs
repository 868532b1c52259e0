import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, refusal, scene } from './fixture.mjs';

const LEDGE = ['.....', '.....', '....G', '...##', 'S..##', '#####'];

test('defaults scale with the cell; given values are world units unless the profile is in cells', (t) => {
  const { world, graph, profile } = scene(t, { level: { cellSize: { x: 32, y: 16 } }, profile: { runSpeed: 100 } });
  const { width, height, runSpeed, maxFallDistance, canClimb } = graph.settingsOf(profile);
  assert.deepEqual([width, height, runSpeed, maxFallDistance, canClimb], [25.6, 28.8, 100, Infinity, true]);
  assert.equal(graph.settingsOf(world.addProfile({ units: 'cells', runSpeed: 5 })).runSpeed, 160);
});

test('a profile in cells takes the same time on any cell size', (t) => {
  const costAt = (cellSize) => {
    const { graph, profile, S, G } = scene(t, { level: { cellSize }, profile: { units: 'cells', runSpeed: 7 } });
    return graph.findPath(profile, S, G).cost;
  };
  assert.ok(costAt(1) > 1);
  assertNear(costAt(48), costAt(1));
});

test('a change tells listeners, and the next query follows it', (t) => {
  const { graph, profile, S, G } = scene(t, { rows: LEDGE, profile: { jumpHeight: 1, runSpeed: 5 } });
  const heard = [];
  profile.on('changed', (changed) => heard.push(changed.options.jumpHeight));
  assert.equal(graph.canReach(profile, S, G), false);
  profile.set({ jumpHeight: 3 });
  assert.equal(graph.canReach(profile, S, G), true);
  assert.deepEqual(heard, [3]);
  assert.deepEqual(profile.options, { jumpHeight: 3, runSpeed: 5 });
});

test('set restores a default for undefined, and a new height displaces an old speed', (t) => {
  const { profile } = scene(t, { profile: { jumpSpeed: 9, width: 0.5 } });
  assert.deepEqual(profile.set({ jumpHeight: 2, width: undefined }).options, { jumpHeight: 2 });
  assert.throws(() => profile.set({ units: 'cells' }), refusal('invalidArgument', /units/));
  assert.deepEqual(profile.replace({ units: 'cells' }).options, { units: 'cells' });
});

test('a refused change, an assignment and a later edit of the given object change nothing', (t) => {
  const given = { jumpHeight: 2, linkPenalties: { jump: 1 } };
  const { profile } = scene(t, { profile: given });
  given.linkPenalties.jump = 9;
  assert.throws(() => profile.set({ runSpeed: 3, gravity: -1 }), refusal('invalidArgument', /gravity/));
  assert.throws(() => (profile.jumpHeight = 5), TypeError);
  assert.deepEqual(profile.options, { jumpHeight: 2, linkPenalties: { jump: 1 } });
});

test('options survive JSON, where Infinity is null', (t) => {
  const options = JSON.parse(JSON.stringify({ maxFallSpeed: Infinity, areaCosts: { lava: Infinity } }));
  const { graph, profile } = scene(t, { profile: options });
  assert.equal(graph.settingsOf(profile).maxFallSpeed, Infinity);
});

test('link penalties and area costs reach the core', (t) => {
  const legend = { '#': 'solid', '.': 'empty', ü: { area: 'Sümpfe' }, S: { marker: 'S' }, G: { marker: 'G' } };
  const costWith = (options) => {
    const rows = ['.....', 'SüüüG', '#####'];
    const { graph, profile, S, G } = scene(t, { rows, level: { legend }, profile: { jumpHeight: 0, ...options } });
    const path = graph.findPath(profile, S, G);
    return path.found ? path.cost : null;
  };
  assertNear(costWith({}), 4 / 6, 1e-3);
  assertNear(costWith({ linkPenalties: { walk: 1 } }), 4 / 6 + 4, 1e-3);
  assert.ok(costWith({ areaCosts: { Sümpfe: 3 } }) > 1.5);
  assert.equal(costWith({ areaCosts: { Sümpfe: Infinity } }), null);
});
