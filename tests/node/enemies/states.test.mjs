import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { distance, floorWith, scene, shifted } from './scene.mjs';

const chaser = (settings, more) => ({ type: 'chaser', settings, ...more });
const SEALED = ['##############', '#.....#......#', '#.....#......#', '#.E...#...P..#', '##############'];

test('a chaser goes through its states with the default timings, to the step', (t) => {
  const { enemy, until, hits, world } = scene(t, floorWith(10, 18), chaser());
  assert.equal(enemy.state, 'patrol');
  assert.equal(until('alert'), 1);
  assert.equal(until('chase'), 18);
  until('windup');
  assert.ok(enemy.distanceToTarget <= 1.2 && enemy.distanceToTarget > 1.09);
  assert.equal(until('attack'), 24);
  assert.deepEqual(hits, [world.stepCount]);
  assert.equal(until('recover'), 6);
  assert.equal(until('chase'), 60);
  assert.equal(enemy.stateTime, 0);
  assert.equal(enemy.facing, 1);
});

test('leaving the reach in the wind-up dodges, sideways or upwards', (t) => {
  for (const [dx, dy, expected] of [
    [0.25, 0, 1],
    [0.5, 0, 0],
    [0, -1.1, 0],
  ]) {
    const { player, until, hits } = scene(t, floorWith(10, 18), chaser());
    until('windup');
    player.position = shifted(player.position, dx, dy);
    until('recover');
    assert.equal(hits.length, expected);
  }
});

test('no blow lands through a wall', (t) => {
  const rows = ['#######', '#..#..#', '#.E#P.#', '#######'];
  const { run, states } = scene(t, rows, chaser({ requireLineOfSight: false, attackRange: 3, attackHitRange: 3 }));
  run(300);
  assert.deepEqual(states.map(([state]) => state).slice(0, 3), ['alert', 'chase', 'return']);
});

test('it notices by range and by sight of head, centre or feet', (t) => {
  const notices = (rows, settings, more, placement) => {
    const { enemy, run } = scene(t, rows, chaser(settings, more), { placement });
    run(2);
    return enemy.state === 'alert';
  };
  const between = (upper, lower) => ['..........', `......${upper}...`, `.E....${lower}P..`, '##########'];
  assert.equal(notices(floorWith(10, 20)), true);
  assert.equal(notices(floorWith(10, 21)), false);
  assert.equal(notices(between('#', '#')), false);
  assert.equal(notices(between('#', '#'), { requireLineOfSight: false }), true);
  assert.equal(notices(between('.', '#')), true);
  assert.equal(notices(between('#', '.')), true);
  assert.equal(notices(between('=', '=')), true);
  assert.equal(notices(between('=', '='), { oneWaysBlockSight: true }), false);
  assert.equal(notices(between('^', '^'), { hazardsBlockSight: true }), false);
  const legend = { '.': 'empty', '#': 'solid', E: 'empty', P: 'empty', s: { area: 'smoke' } };
  assert.equal(notices(between('s', 's'), {}, {}, { legend }), true);
  assert.equal(notices(between('s', 's'), {}, { sightBlockingAreas: ['smoke'] }, { legend }), false);
});

test('it gives up on a sealed room, and engages again only once that is open', (t) => {
  const { enemy, graph, until, run, at } = scene(t, SEALED, chaser({ requireLineOfSight: false }));
  until('chase');
  assert.equal(until('return'), 181);
  assert.ok(enemy.position.x > 5, 'it went as far as the wall');
  until('patrol');
  assert.ok(distance(enemy.position, at('E')) < 0.02);
  run(400, () => assert.equal(enemy.state, 'patrol'));
  graph.fill({ col: 6, row: 2, width: 1, height: 2 }, 'empty');
  assert.ok(until('alert') <= 16);
  until('attack');
});

test('it gives up after five seconds out of range, and then ignores the target for two', (t) => {
  const { enemy, player, until } = scene(t, floorWith(2, 8), chaser({ detectionRange: 6.5 }));
  enemy.agent.set({ speedScale: 0.1 });
  until('chase');
  player.position = shifted(player.position, 30);
  assert.equal(until('return'), 300);
  player.position = shifted(player.position, -33);
  assert.equal(until('alert'), 120);
});

test('a chase goes on out of sight, with a plan every quarter second', (t) => {
  const { enemy, graph, world, until, run } = scene(t, floorWith(10, 19), chaser());
  until('chase');
  graph.fill({ col: 17, row: 5, width: 1, height: 3 }, 'solid');
  run(46);
  assert.equal(world.crowd.replans, 4);
  assert.equal(enemy.sightLine.isClear, false);
  until('attack');
});

test('it patrols its points in order, waits at each, and goes up to a wall that cuts one off', (t) => {
  const patrolPoints = [
    { x: 1.5, y: 4 },
    { x: 11.5, y: 4 },
  ];
  const { enemy, until } = scene(t, SEALED, chaser({}, { patrolPoints }));
  const isMoving = () => enemy.agent.status === 'moving';
  for (const x of [1.5, 5.5, 1.5]) {
    until(isMoving);
    until(() => !isMoving());
    assert.ok(Math.abs(enemy.position.x - x) < 0.11, `${enemy.position.x}`);
    assert.equal(until(isMoving), 60);
  }
  assert.deepEqual(enemy.patrolPoints, patrolPoints);
});

test('a guard that is knocked away goes back to its post', (t) => {
  const { enemy, run, at } = scene(t, floorWith(5, 39), chaser());
  enemy.agent.applyKnockback({ x: 8, y: -8 }, 0.5);
  run(30);
  assert.ok(distance(enemy.position, at('E')) > 1);
  run(200);
  assert.ok(distance(enemy.position, at('E')) < 0.02);
});

test('a stun cancels the attack, and ends in a chase or a patrol', (t) => {
  for (const [dx, next] of [
    [0, 'chase'],
    [15, 'patrol'],
  ]) {
    const { enemy, player, until, hits } = scene(t, floorWith(10, 18), chaser());
    until('windup');
    enemy.stun(0.5);
    enemy.stun(0.1);
    assert.ok(enemy.isStunned && enemy.agent.isSuspended);
    player.position = shifted(player.position, dx);
    assert.equal(until(next), 30);
    assert.deepEqual([hits, enemy.agent.isSuspended], [[], false]);
  }
});

test('without a target it looks for the player twice a second', (t) => {
  const { world, enemy, player, until, run } = scene(t, floorWith(10, 18), chaser({}, { target: undefined }));
  const { position } = player;
  world.removeTarget(player);
  world.addTarget({ position, tag: 'decoy' });
  run(1);
  const next = world.addTarget({ position });
  assert.equal(
    until(() => enemy.target !== undefined),
    30,
  );
  assert.equal(enemy.target, next);
});

test('the telegraph blinks in a wind-up and a stun, and is steady otherwise', (t) => {
  const { enemy, until, run } = scene(t, floorWith(10, 18), chaser({ baseColor: 0x204060, windupBlinkRate: 5 }));
  assert.deepEqual(enemy.telegraph, { color: 0x204060, strength: 0, tint: 0x204060 });
  until('windup');
  assert.equal(enemy.telegraph.tint, enemy.settings.windupColor);
  run(6);
  assert.equal(enemy.telegraph.tint, 0x204060);
  until('attack');
  assert.equal(enemy.telegraph.tint, enemy.settings.attackColor);
  enemy.stun(1);
  assert.equal(enemy.telegraph.tint, enemy.settings.stunColor);
});

for (const type of ['chaser', 'ambusher', 'flyer', 'shooter']) {
  test(`${type}: a target that is removed in mid-attack sends it home`, (t) => {
    for (const state of ['windup', 'attack']) {
      const { world, enemy, player, until, hits, at } = scene(t, floorWith(10, 18), { type });
      until(state);
      const before = hits.length;
      world.removeTarget(player);
      assert.equal(until('return'), 1);
      until('patrol');
      assert.ok(distance(enemy.position, at('E')) < 0.05);
      assert.deepEqual([hits.length, enemy.target, enemy.spot], [before, undefined, undefined]);
    }
  });

  test(`${type}: it never hits into a sealed room, and gives up`, (t) => {
    const { until, run, hits, enemy } = scene(t, SEALED, { type, settings: { requireLineOfSight: false } });
    until('return');
    until('patrol');
    run(400, () => assert.equal(enemy.state, 'patrol'));
    assert.deepEqual(hits, []);
  });

  test(`${type}: the defaults hold at 32 pixels with y up`, (t) => {
    const plain = scene(t, floorWith(10, 18), { type });
    const scaled = scene(t, floorWith(10, 18), { type }, { world: { yAxis: 'up' }, placement: { cellSize: 32 } });
    for (const { run } of [plain, scaled]) run(180);
    assert.ok(plain.hits.length > 0);
    assert.deepEqual([scaled.states, scaled.hits], [plain.states, plain.hits]);
    assert.equal(scaled.enemy.settings.detectionRange, 320);
  });
}

test('a listener may throw, or remove its own enemy', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const { world, enemy, run, hits } = scene(t, floorWith(10, 18), chaser());
  enemy.on('attackHit', () => assert.fail('from the game'));
  enemy.on('attackHit', () => hits.length === 2 && world.removeEnemy(enemy));
  run(400);
  assert.deepEqual([hits.length, logged.mock.callCount(), world.enemies, world.agents], [2, 2, [], []]);
  assert.throws(() => enemy.state, { code: 'staleHandle' });
});

test('an enemy goes with its agent or graph, and leaves an agent that it was lent', (t) => {
  const { world, graph, enemy, at } = scene(t, floorWith(10, 18), chaser());
  const agent = world.addAgent({ profile: enemy.agent.profile, position: at('E') });
  world.removeEnemy(world.addEnemy({ type: 'chaser', agent }));
  const second = world.addEnemy({ type: 'shooter', agent });
  world.removeAgent(agent);
  assert.ok(second.isRemoved && !enemy.isRemoved);
  world.removeGraph(graph);
  assert.deepEqual(world.enemies, []);
  world.step();
});

test('bad options are refused, and add nothing', (t) => {
  const { world, enemy, at } = scene(t, floorWith(10, 18), chaser());
  const position = at('E');
  for (const [options, message] of [
    [{ type: 'boss', position }, /type/],
    [{ type: 'chaser' }, /position/],
    [{ type: 'chaser', position, settings: { attackRnage: 1 } }, /attackRange/],
    [{ type: 'flyer', position, settings: { diveSpeed: -1 } }, /diveSpeed/],
    [{ type: 'shooter', position, settings: { minRange: 10 } }, /minRange.*maxRange/],
    [{ type: 'chaser', position, patrolPoints: [{ x: 1e300, y: 0 }] }, /patrol point/],
    [{ type: 'chaser', agent: enemy.agent }, /already/],
    [{ type: 'custom', position }, /behaviour/],
  ]) {
    assert.throws(() => world.addEnemy(options), { name: 'LedgenavError', message });
    assert.deepEqual([world.enemies.length, world.agents.length, world.flyingProfiles.length], [1, 1, 0]);
  }
  assert.throws(() => enemy.set({ attackRange: 2, reactionTime: -1 }), /reactionTime/);
  assert.equal(enemy.settings.attackRange, 1.2);
});

test('a target that a later graph puts out of range is ignored, and its state loads', () => {
  using world = new World();
  world.addTarget({ position: { x: 1e12, y: 1 } });
  world.addGraph(Level.fromAscii(['...', '...', '###']));
  const settings = { detectionRange: Infinity, requireLineOfSight: false };
  const enemy = world.addEnemy({ type: 'chaser', position: { x: 1.5, y: 2 }, settings });
  for (let i = 0; i < 90; i++) world.step();
  assert.deepEqual([enemy.state, enemy.target], ['patrol', undefined]);
  world.loadState(world.saveState());
});

test('what an enemy accepts as a place, its saved state can hold', () => {
  using world = new World();
  world.addGraph(Level.fromAscii(['...', '...', '###']));
  const enemy = world.addEnemy({ type: 'chaser', position: { x: 1.5, y: 2 }, patrolPoints: [{ x: 9e5, y: 9e5 }] });
  assert.throws(() => (enemy.spot = { x: 1e300, y: 0 }), { code: 'limitExceeded' });
  world.loadState(world.saveState());
});
