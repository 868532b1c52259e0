import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, floorWith, scene, shifted } from './scene.mjs';

test('an ambusher leaps from its spot, hits once, and recovers after landing', (t) => {
  const { enemy, player, until, hits } = scene(t, floorWith(10, 18), { type: 'ambusher' });
  for (const round of [1, 2]) {
    until('windup');
    const range = distance(enemy.spot, player.position);
    assert.ok(range >= 3 && range <= 5 && distance(enemy.position, enemy.spot) <= 0.45);
    assert.equal(until('attack'), 30);
    until(() => enemy.agent.isAirborne);
    until('recover');
    assert.ok(enemy.agent.isGrounded && enemy.distanceToTarget < 0.6);
    assert.equal(hits.length, round);
    assert.equal(until('chase'), 60);
  }
});

test('an ambusher repositions when the target drifts, but not when it hops', (t) => {
  const { enemy, player, until, run } = scene(t, floorWith(10, 18), { type: 'ambusher' });
  until('windup');
  player.position = shifted(player.position, 1.6);
  assert.equal(until('chase'), 1);
  until('windup');
  run(20, () => (player.position = shifted(player.position, 0, -0.15)));
  assert.equal(enemy.state, 'windup');
});

test('a flyer hovers above and beside the target, dives, and recovers', (t) => {
  const { enemy, player, until, hits } = scene(t, floorWith(10, 18), { type: 'flyer' });
  assert.equal(enemy.settings.eyeHeight, 0.4);
  until('windup');
  assert.deepEqual(enemy.spot, shifted(player.position, -2, -3));
  assert.equal(until('attack'), 30);
  assert.ok(enemy.agent.isDashing && Math.abs(distance(enemy.agent.velocity, { x: 0, y: 0 }) - 12) < 1e-9);
  until('recover');
  assert.equal(hits.length, 1);
  assert.equal(until('chase'), 72);
  until('attack');
  player.position = shifted(player.position, 2);
  until('recover');
  assert.equal(hits.length, 1, 'the dive is not steered');
});

const TUNNEL = [
  ...Array(5).fill('........................'),
  '........############....',
  '........................',
  '..E..........P..........',
  '########################',
];

test('under cover a flyer waits, follows or gives up', (t) => {
  const start = (coverMode) => scene(t, TUNNEL, { type: 'flyer', settings: { coverMode, detectionRange: 20 } });
  const waiter = start('waitNearby');
  waiter.run(600);
  assert.deepEqual([waiter.enemy.state, waiter.enemy.isWaiting, waiter.hits], ['chase', true, []]);
  assert.ok(waiter.enemy.position.y <= 5 && waiter.enemy.distanceToTarget < 5);
  waiter.player.position = waiter.at('E');
  waiter.until(() => waiter.hits.length > 0);
  assert.equal(waiter.enemy.isWaiting, false);

  const follower = start('follow');
  follower.until(() => follower.hits.length > 0, 400);

  const quitter = start('giveUp');
  quitter.until('chase');
  assert.equal(quitter.until('return'), 181);
});

test('a shooter moves into range, aims, fires from its muzzle and cools down', (t) => {
  const settings = { detectionRange: 20, muzzle: { x: 0.5, y: -1 } };
  const { enemy, player, world, until, hits } = scene(t, floorWith(2, 18), { type: 'shooter', settings });
  const shots = [];
  enemy.on('fired', (shot) =>
    shots.push({ shot, from: shot.position, speed: distance(shot.velocity, { x: 0, y: 0 }) }),
  );
  until('windup');
  assert.ok(enemy.distanceToTarget <= 9 && enemy.distanceToTarget >= 4);
  assert.equal(until('attack'), 36);
  const [{ shot, from, speed }] = shots;
  assert.ok(distance(from, shifted(enemy.position, 0.5, -1)) < 1e-9 && Math.abs(speed - 12) < 1e-9);
  assert.deepEqual([world.projectiles, shot.target, shot.owner], [[shot], player, enemy.agent]);
  until('recover');
  assert.equal(until('chase'), 72);
  assert.deepEqual([hits.length, world.projectiles], [1, []]);
});

test('leading hits a walking target that a plain shot misses', (t) => {
  const hitsOf = (settings) => {
    const { player, run, hits } = scene(t, floorWith(10, 15), { type: 'shooter', settings });
    run(170, () => (player.position = shifted(player.position, settings.highArc ? 0.025 : 0)));
    return hits.length;
  };
  const lob = { trajectory: 'arc', highArc: true, projectileSpeed: 16 };
  assert.equal(hitsOf(lob), 1);
  assert.equal(hitsOf({ ...lob, leadTarget: false }), 0);
  assert.equal(hitsOf({ trajectory: 'arc' }), 1);
});

test('a high arc lobs over a wall that stops straight shots', (t) => {
  const rows = [...Array(6).fill('............'), '....#.......', '....#.......', '..E.#.P.....', '############'];
  const hitsOf = (settings) => {
    const { enemy, run, hits } = scene(t, rows, {
      type: 'shooter',
      settings: { requireLineOfSight: false, ...settings },
    });
    enemy.agent.profile.set({ jumpHeight: 0 });
    run(400);
    return hits.length;
  };
  assert.ok(hitsOf({ trajectory: 'arc', highArc: true, projectileSpeed: 15 }) > 0);
  assert.equal(hitsOf({}), 0);
});

test('it does not fire through a slit that its projectile does not fit', (t) => {
  const rows = ['############', '#....#.....#', '#E.......P.#', '############'];
  const shotsOf = (projectileRadius) => {
    const settings = { projectileRadius, muzzleHeight: 0.65, requireLineOfSight: false };
    const { enemy, run, hits } = scene(t, rows, { type: 'shooter', settings });
    let shots = 0;
    enemy.on('fired', () => shots++);
    run(230);
    return [shots, hits.length];
  };
  assert.deepEqual(shotsOf(0.15), [2, 2]);
  assert.deepEqual(shotsOf(0.55), [0, 0]);
});

test('a crowded shooter retreats on its own side, and fires when cornered', (t) => {
  const { enemy, player, until } = scene(t, floorWith(10, 18), { type: 'shooter' });
  until('windup');
  player.position = shifted(enemy.position, 2);
  assert.equal(until('chase'), 1);
  until('windup');
  assert.ok(player.position.x - enemy.position.x >= 4);

  const cornered = scene(t, floorWith(0, 2), { type: 'shooter' });
  cornered.until(() => cornered.hits.length > 0, 90);
  assert.ok(cornered.enemy.position.x < 1);
});
