// What every adapter does, in its real engine.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { feetAt } from '../../support/levels.mjs';
import { assertNear, play, SIZE } from './play.mjs';
import { rigs } from './rigs/index.mjs';

const SKY = '..............';
const FLAT = [SKY, SKY, SKY, SKY, SKY, SKY, '.S..........G.', '##############'];
const GAP = [SKY, SKY, SKY, SKY, '...........G..', '.S.......#####', '######...#####'];

function movement(rig) {
  test('reads the level, the gravity and the size of the body', async (t) => {
    const rows = ['#....=H.', '#.....H.', '#S..^.H#', '########'];
    const { game, item, nav } = await play(t, rig, rows, { gravity: 55 });
    const read = nav.graph.level;
    for (let i = 0; i < 32; i++) {
      const [col, row] = [i % 8, i >> 3];
      const cell = nav.graph.cellAt(game.toWorld({ x: col + 0.5, y: row + 0.5 }));
      for (const ask of ['isLadder', 'isHazard'])
        assert.equal(read[ask](cell.col, cell.row), game.level[ask](col, row));
      if (!game.level.isLadder(col, row)) assert.equal(read.kindAt(cell.col, cell.row), game.level.kindAt(col, row));
    }
    const { gravity, width, height } = nav.graph.settingsOf(nav.addAgent(item).profile);
    assert.ok(Math.abs(gravity / game.cell - 55) < 1e-6);
    assertNear({ x: width / game.cell, y: height / game.cell }, { x: SIZE.width, y: SIZE.height }, 0.07);
  });

  test('climbs, stands on a ladder, drops through a one-way floor and jumps back up', async (t) => {
    const rows = [
      SKY,
      SKY,
      '.......G......',
      '##H###===#####',
      '..H...........',
      '..H...........',
      '.SH...........',
      FLAT[7],
    ];
    const { game, item, nav, run, travel } = await play(t, rig, rows);
    const agent = nav.addAgent(item, { units: 'cells', jumpHeight: 1 });
    assert.ok(travel(agent).includes('climb'));
    run(1);
    assertNear(game.feet(item), feetAt(rows, 'G'));
    agent.profile = nav.world.addProfile({ ...agent.profile.options, canClimb: false, jumpHeight: 4.4, gravity: 25 });
    assert.ok(travel(agent, 'S').includes('dropThrough'));
    assert.ok(travel(agent).includes('jump'));
  });

  test('a body as wide as a tile stays on the top of a ladder beside a wall', async (t) => {
    const rows = ['#.......', '#G..S...', '#H######', '#H######', '#H......', '#H......', '########'];
    const { game, item, nav, run, travel } = await play(t, rig, rows, { size: { width: 0.98, height: 1.1 } });
    travel(nav.addAgent(item, { units: 'cells', acceleration: 15 }));
    run(2);
    assertNear(game.feet(item), feetAt(rows, 'G'));
  });

  test('lands with the drag that the game gave the body, when told to leave it so', async (t) => {
    const { item, nav, travel } = await play(t, rig, GAP, { extras: { drag: 2 } });
    assert.ok(travel(nav.addAgent(item, { configureBody: false })).includes('jump'));
  });

  test('stops on a one-cell floor after a fall that is fast enough to pass it', async (t) => {
    const rows = [SKY, SKY, '.S............', '###...........', ...Array(60).fill(SKY), '.....G........', FLAT[7]];
    const { item, nav, travel } = await play(t, rig, rows, { gravity: 70 });
    assert.ok(travel(nav.addAgent(item)).includes('fall'));
  });

  test('lets a shove by the game run its course, and then goes on', async (t) => {
    const { game, item, nav, run, at } = await play(t, rig, FLAT);
    const agent = nav.addAgent(item);
    agent.setDestination(at('G'));
    run(1);
    const hit = game.feet(item);
    game.setVelocity(item, { x: -8, y: -9 });
    run(0.25);
    assert.ok(game.feet(item).x < hit.x - 1.5 && game.feet(item).y < hit.y - 0.6, JSON.stringify(game.feet(item)));
    assert.ok(run(5, () => agent.status === 'arrived'));
  });

  test('rides a platform that the game moves, across and up', async (t) => {
    const rows = [SKY, SKY, SKY, '............G.', '...........###', SKY, '.S............', '###...........'];
    const { game, item, nav, travel } = await play(t, rig, rows);
    const stops = [
      { x: 4, y: 7 },
      { x: 10, y: 4 },
    ];
    const platform = game.platform(stops[0], 2);
    const { timeStep } = nav.world;
    // It waits for 2 s at each stop and takes 2 s on the way.
    nav.world.on('step', () => {
      const way = [0, 1, 0, -1][Math.floor((nav.world.stepCount * timeStep) / 2 + 1e-6) % 4];
      game.setVelocity(platform, { x: 3 * way, y: -1.5 * way });
    });
    nav.addPlatform(platform, { stops: stops.map(game.toWorld), speed: 3.35 * game.cell, waitTime: 2 });
    const agent = nav.addAgent(item, { jumpHeight: 0 });
    assert.ok(travel(agent).includes('ride'));
    assert.ok(travel(agent, 'S').includes('ride'));
  });

  test('follows the level after a refresh', async (t) => {
    const { game, item, nav, run, travel, at } = await play(t, rig, FLAT);
    const agent = nav.addAgent(item, { jumpHeight: 0 });
    const clear = game.block(6, 6);
    nav.refresh();
    run(0.2);
    assert.equal(agent.canReach(at('G')), false);
    clear();
    run(0.1);
    nav.refresh();
    run(0.2);
    travel(agent);
  });

  test('walks over slopes, and stands still on one', { skip: !rig.hasSlopes && 'its tiles are square' }, async (t) => {
    const rows = [SKY, SKY, SKY, SKY, '..../#cd......', '.S./####\\...G.', FLAT[7]];
    const { game, item, nav, run, travel } = await play(t, rig, rows);
    const agent = nav.addAgent(item, { jumpHeight: 0 });
    assert.deepEqual(new Set(travel(agent)), new Set(['walk']));
    agent.setDestination(game.toWorld({ x: 3.5, y: 5 }));
    assert.ok(run(5, () => agent.status === 'arrived'));
    const rest = game.feet(item);
    run(3);
    assertNear(game.feet(item), rest, 0.05);
  });
}

function combat(rig) {
  for (const type of ['chaser', 'ambusher', 'flyer', 'shooter']) {
    test(`a ${type} hits a body`, async (t) => {
      const { game, item, nav, run } = await play(t, rig, GAP);
      const player = game.spawn(feetAt(GAP, 'G'), SIZE);
      const settings = { units: 'cells', detectionRange: 20 };
      const hits = [];
      nav.addEnemy(item, { type, target: player, settings }).on('attackHit', (target) => hits.push(target));
      assert.ok(run(12, () => hits.length > 0));
      assert.equal(hits[0], nav.addTarget(player));
    });
  }
}

function lifetime(rig) {
  test('agents, enemies and targets go with their bodies', async (t) => {
    const { game, item, nav, run } = await play(t, rig, FLAT);
    const player = game.spawn(feetAt(FLAT, 'G'), SIZE);
    const enemy = nav.addEnemy(item, { type: 'chaser', target: player });
    run(0.2);
    game.destroy(item);
    game.destroy(player);
    run(0.1);
    assert.ok(enemy.isRemoved);
    assert.deepEqual([nav.world.agents, nav.world.targets], [[], []]);
  });

  test('a body that is handed back stands on one-way floors by the engine alone', async (t) => {
    const rows = [SKY, SKY, '.S............', '====..........', SKY, SKY, FLAT[7]];
    const { game, item, nav, run } = await play(t, rig, rows);
    nav.addAgent(item);
    run(0.2);
    nav.dispose();
    run(1);
    assertNear(game.feet(item), feetAt(rows, 'S'));
  });

  test('refuses what it cannot steer, and changes nothing', async (t) => {
    const { game, item, nav } = await play(t, rig, FLAT);
    assert.throws(() => nav.addAgent({}), { code: 'invalidArgument', message: /^body must be/ });
    assert.throws(() => nav.addAgent(item, { runSpede: 1 }), { code: 'unknownOption', message: /"runSpeed"/ });
    assert.throws(() => nav.addEnemy(item, { type: 'chaser', settings: { attackRange: -1 } }), /attackRange/);
    assert.throws(() => game.attach({ oneway: [] }), { code: 'unknownOption', message: /"oneWay"/ });
    assert.deepEqual(nav.world.agents, []);
    nav.addAgent(item);
    assert.throws(() => nav.addAgent(item), /has an agent already/);
  });
}

for (const [name, rig] of Object.entries(rigs)) {
  describe(name, () => [movement, combat, lifetime].forEach((addTests) => addTests(rig)));
}
