// Each setting has its effect when it is not at its default.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, floorWith, scene, shifted } from './scene.mjs';

const start = (t, type, settings, more) => scene(t, floorWith(10, 18), { type, settings, ...more });

for (const [type, setting, state] of [
  ['chaser', 'reactionTime', 'alert'],
  ['chaser', 'attackWindup', 'windup'],
  ['chaser', 'attackDuration', 'attack'],
  ['chaser', 'attackCooldown', 'recover'],
  ['ambusher', 'leapWindup', 'windup'],
  ['ambusher', 'leapCooldown', 'recover'],
  ['flyer', 'diveWindup', 'windup'],
  ['flyer', 'diveCooldown', 'recover'],
  ['shooter', 'aimTime', 'windup'],
  ['shooter', 'attackDuration', 'attack'],
  ['shooter', 'cooldown', 'recover'],
]) {
  test(`${type}: ${setting} is the time in ${state}`, (t) => {
    const { enemy, until } = start(t, type, { [setting]: 0.75 });
    until(state);
    const steps = until(() => enemy.state !== state);
    assert.equal(steps, 45);
  });
}

test('giving up, and the rest after it, take the times that are set', (t) => {
  const { player, until } = start(t, 'chaser', { giveUpWhenOutOfRange: 0.5, reengageCooldown: 0.25 });
  until('chase');
  player.position = shifted(player.position, 20);
  assert.equal(until('return'), 30);
  player.position = shifted(player.position, -20);
  assert.equal(until('alert'), 15);
});

test('a patrol waits for patrolWaitTime', (t) => {
  const patrolPoints = [1.5, 3.5].map((x) => ({ x, y: 8 }));
  const { enemy, until } = start(t, 'chaser', { detectionRange: 0, patrolWaitTime: 0.5 }, { patrolPoints });
  const isMoving = () => enemy.agent.status === 'moving';
  until(isMoving);
  until(() => !isMoving());
  assert.equal(until(isMoving), 30);
});

test('a stun blinks at stunBlinkRate', (t) => {
  const { enemy, until } = start(t, 'chaser', { stunBlinkRate: 1, stunColor: 0x123456, baseColor: 0 });
  enemy.stun(2);
  assert.equal(enemy.telegraph.tint, 0x123456);
  const steps = until(() => enemy.telegraph.tint === 0);
  assert.ok(steps > 25 && steps <= 31, `${steps}`);
});

test('a blow reaches as high as attackHeightTolerance', (t) => {
  const hitsAt = (height) => {
    const { player, until, hits } = start(t, 'chaser', { attackHeightTolerance: 2 });
    until('windup');
    player.position = shifted(player.position, 0, -height);
    until('recover');
    return hits.length;
  };
  assert.deepEqual([1.9, 2.1].map(hitsAt), [1, 0]);
});

test('an ambusher keeps to its band, and bears as much drift as is set', (t) => {
  const settings = { minLeapDistance: 1.5, maxLeapDistance: 2.5, maxTargetDrift: 3 };
  const { enemy, player, until, run } = start(t, 'ambusher', settings);
  until('windup');
  assert.equal(distance(enemy.spot, player.position), 2);
  player.position = shifted(player.position, 2.9);
  run(2);
  assert.equal(enemy.state, 'windup');
  player.position = shifted(player.position, 0.2);
  assert.equal(until('chase'), 1);
});

for (const type of ['ambusher', 'flyer']) {
  test(`${type}: the hit comes at hitRadius`, (t) => {
    const { enemy, player, until, hits } = start(t, type, { hitRadius: 2 });
    until(() => hits.length > 0);
    const centres = [shifted(enemy.position, 0, -enemy.agent.size.y / 2), shifted(player.position, 0, -0.9)];
    assert.ok(Math.abs(distance(...centres) - 1.9) < 0.3, `${distance(...centres)}`);
  });
}

test('a flyer hovers where it is told to', (t) => {
  const { enemy, player, until } = start(t, 'flyer', { hoverHeight: 5, hoverOffset: 1 });
  until('windup');
  assert.deepEqual(enemy.spot, shifted(player.position, -1, -5));
});

test('a shooter gives its shots their gravity and lifetime, and minds retreatDistance', (t) => {
  const settings = { trajectory: 'arc', projectileGravity: 7, projectileLifetime: 2.5, retreatDistance: 1 };
  const { world, enemy, player, until, run } = start(t, 'shooter', settings);
  until('windup');
  player.position = shifted(enemy.position, 2);
  run(2);
  assert.equal(enemy.state, 'windup');
  until('attack');
  const [shot] = world.projectiles;
  assert.deepEqual([shot.settings.gravity, shot.settings.lifetime], [7, 2.5]);
  const before = shot.velocity.y;
  run(1);
  assert.ok(Math.abs(shot.velocity.y - before - 7 / 60) < 1e-9);
});

test('a behaviour sees where a hopping target stood, and can call it unreachable', (t) => {
  const behaviour = (enemy) => enemy.setTargetReachable(false);
  const { enemy, player, until, run, at } = start(t, 'custom', { giveUpWhenUnreachable: 1 }, { behaviour });
  until('chase');
  run(10, (i) => (player.position = shifted(at('P'), 0, -0.15 * i)));
  assert.deepEqual(enemy.targetFooting, at('P'));
  assert.equal(until('return'), 51);
});

test('a flyer takes another profile or graph on its way, and its profile tells of changes', (t) => {
  const { world, graph, at } = scene(t, floorWith(2, 30), { type: 'chaser', settings: { detectionRange: 0 } });
  const [slow, fast] = [2, 9].map((flySpeed) => world.addFlyingProfile({ flySpeed }));
  const flyer = world.addAgent({ profile: slow, position: shifted(at('E'), 0, -3) });
  const speedAfterASecond = () => {
    for (let i = 0; i < 60; i++) world.step();
    return Math.round(flyer.velocity.x);
  };
  const heard = [];
  fast.on('changed', ({ options }) => heard.push(options.flySpeed));
  flyer.setDestination(shifted(at('P'), 0, -3));
  assert.equal(speedAfterASecond(), 2);
  flyer.profile = fast;
  assert.equal(speedAfterASecond(), 9);
  fast.set({ flySpeed: 4 });
  assert.deepEqual([speedAfterASecond(), heard], [4, [4]]);

  const walled = world.addGraph(graph.level);
  walled.fill({ col: 24, row: 0, width: 1, height: 8 }, 'solid');
  flyer.graph = walled;
  let highest = Infinity;
  for (let i = 0; i < 900 && flyer.status === 'moving'; i++, world.step())
    highest = Math.min(highest, flyer.position.y);
  assert.deepEqual([flyer.status, highest <= 0], ['arrived', true]);
});

test('an enemy that is given another target goes for that one', (t) => {
  const { world, enemy, until, at } = start(t, 'chaser');
  const decoy = world.addTarget({ position: shifted(at('E'), -5), tag: 'decoy' });
  until('chase');
  enemy.target = decoy;
  until('attack');
  assert.ok(distance(enemy.position, decoy.position) < 1.3);
});
