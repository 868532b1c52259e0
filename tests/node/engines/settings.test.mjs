// What is particular to one engine: its settings, its ways of making a level, and what it cannot do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier2d-compat';
import { attachPhaser } from 'ledgenav/phaser';
import { attachPlanck } from 'ledgenav/planck';
import { attachRapier } from 'ledgenav/rapier';
import Matter from 'matter-js';
import * as planck from 'planck';
import { assertNear, play } from './play.mjs';
import { rigs } from './rigs/index.mjs';
import { layersOf, startScene } from './rigs/phaser.mjs';
import { Level } from 'ledgenav';

const SKY = '............';
const GAP = [SKY, SKY, SKY, SKY, '..........G.', '.S......####', '#####...####'];
const unsupported = (message) => ({ code: 'unsupported', message });

async function bareScene(t, name) {
  const { scene, frame, close } = await startScene(name, { arcade: { gravity: { y: 1200 } } });
  t.after(close);
  const box = (x, y, width, height, isStatic) =>
    scene.physics.add.existing(scene.add.zone(x, y, width, height), isStatic);
  const run = (seconds) => Array.from({ length: seconds * 60 }, () => frame(60));
  return { scene, box, run };
}

for (const [version, name] of [
  ['3', 'phaser3'],
  ['4', 'phaser'],
]) {
  const rig = rigs[`Phaser ${version} Arcade`];

  test(`Phaser ${version}: the level comes from the scene's colliders, whose callbacks still run`, async (t) => {
    const { scene, box, run } = await bareScene(t, name);
    const ledges = scene.physics.add.staticGroup([box(100, 400, 200, 20, true), box(400, 330, 250, 20, true)]);
    const sprite = box(50, 370, 24, 40);
    const calls = { collide: 0, process: 0 };
    const collider = scene.physics.add.collider(
      sprite,
      ledges,
      () => calls.collide++,
      () => ++calls.process,
    );
    const { processCallback } = collider;
    const nav = attachPhaser(scene);
    nav.addAgent(sprite, { runSpeed: 190, jumpHeight: 115 }).setDestination({ x: 464, y: 320 });
    run(4);
    assertNear(nav.positionOf(sprite), { x: 464, y: 320 }, 1);
    assert.ok(calls.collide > 100 && calls.process >= calls.collide);
    nav.dispose();
    assert.equal(collider.processCallback, processCallback);
  });

  test(`Phaser ${version}: a sprite with no collider gets one, and a scaled one is measured as it is`, async (t) => {
    const { scene, box, run } = await bareScene(t, name);
    const { solid } = layersOf(scene, Level.fromAscii(GAP, { cellSize: 32 }));
    assert.throws(() => attachPhaser(scene, { solid }), unsupported(/layer "solid" collides.*setCollision/));
    const nav = attachPhaser(scene, { solid: solid.setCollision(0) });
    const sprite = box(48, 172, 12, 20);
    const agent = nav.addAgent(sprite);
    sprite.setScale(2);
    agent.setDestination({ x: 336, y: 160 });
    run(4);
    assertNear(agent.size, { x: 24, y: 40 }, 1e-9);
    assertNear(nav.positionOf(sprite), { x: 336, y: 160 }, 1);
    assert.ok(sprite.body.blocked.down);
  });

  test(`Phaser ${version}: the world's bounds are a floor for a body that collides with them`, async (t) => {
    const { scene, box, run } = await bareScene(t, name);
    scene.physics.world.setBounds(0, 0, 500, 300);
    const nav = attachPhaser(scene, { solid: box(250, 240, 100, 20, true) });
    const sprite = box(50, 280, 24, 40);
    sprite.body.setCollideWorldBounds(true);
    nav.addAgent(sprite).setDestination({ x: 240, y: 230 });
    run(4);
    assertNear(nav.positionOf(sprite), { x: 240, y: 230 }, 1);
  });

  test(`Phaser ${version}: tiles that collide only on top are one-way, in the solid layer too`, async (t) => {
    const rows = [SKY, SKY, '..S.........', '#####=======', SKY, SKY, '..G.........', '############'];
    const { game, item, nav, travel, run } = await play(
      t,
      rig,
      rows.map((row) => row.replaceAll('=', '#')),
    );
    game.layers.solid.forEachTile((tile) => tile.y === 3 && tile.x > 4 && tile.setCollision(false, false, true, false));
    nav.refresh();
    run(0.1);
    assert.ok(travel(nav.addAgent(item)).includes('dropThrough'));
  });

  test(`Phaser ${version}: other steps are followed, and speed caps, bounce and a variable step are refused`, async (t) => {
    const { item, nav, travel } = await play(t, rig, GAP, { config: { fps: 120 }, extras: { bounce: 0.5 } });
    assert.throws(() => nav.addAgent(item, { configureBody: false }), unsupported(/bounces \(0.5\).*bounce to 0/));
    item.body.setMaxVelocity(500, 300);
    assert.throws(() => nav.addAgent(item), unsupported(/upward speed at 300.*raise the cap to 544/));
    item.body.setMaxVelocity(500, 600);
    const agent = nav.addAgent(item);
    assert.deepEqual([nav.world.timeStep, agent.profile.options.maxFallSpeed], [1 / 120, 600]);
    travel(agent);
    const variable = await rig.start({ rows: GAP, config: { fixedStep: false } });
    t.after(variable.close);
    assert.throws(variable.attach, unsupported(/length of each frame.*fixedStep/));
  });

  test(`Phaser ${version}: a disabled enemy does not attack, and a shot carries its sprite`, async (t) => {
    const { game, item, nav, run } = await play(t, rig, GAP);
    const player = game.spawn({ x: 9.5, y: 5 }, { width: 1, height: 1 });
    const shots = [];
    nav.addEnemy(item, { type: 'shooter', target: player }).on('fired', (projectile) => {
      shots.push(game.scene.add.zone(0, 0, 4, 4));
      nav.attachProjectile(projectile, shots.at(-1));
    });
    item.body.enable = false;
    assert.ok(!run(3, () => shots.length > 0));
    item.body.enable = true;
    assert.ok(run(5, () => shots.length > 0));
    run(0.2);
    assertNear(shots[0], nav.world.projectiles[0].position, 1e-9);
    assert.ok(run(2, () => !shots[0].active));
  });

  test(`Phaser ${version}: asking where a body is in the middle of a frame does not disturb it`, async (t) => {
    const { game, item, nav, run } = await play(t, rig, GAP);
    item.body.setVelocityX(60);
    game.scene.events.on('update', () => assertNear(game.toCells(nav.positionOf(item)), game.feet(item), 1e-9));
    run(1);
    assertNear({ x: item.x, y: item.body.bottom }, { x: 48 + 60, y: 192 }, 1.01);
  });

  test(`Phaser ${version}: a body as tall as a corridor walks along its one-way floor and off a ladder`, async (t) => {
    const rows = ['########', '.H......', '.H....GS', '#H#==###', '#H######', '#H######', '########'];
    const { game, nav, run, at } = await play(t, rig, rows);
    const tall = game.spawn({ x: 1.5, y: 6 }, { width: 0.5, height: 2 });
    const agent = nav.addAgent(tall, { jumpHeight: 0 });
    agent.setDestination(at('G'));
    assert.ok(run(2.5, () => agent.status === 'arrived'));
  });

  test(`Phaser ${version}: the navigation goes with the scene`, async () => {
    const game = await rig.start({ rows: GAP });
    const nav = game.attach();
    game.close();
    assert.ok(nav.world.isDisposed);
    assert.throws(() => nav.refresh(), { code: 'staleHandle' });
  });
}

test('Matter: a step of another length is refused with its cure', async (t) => {
  const { game } = await play(t, rigs.Matter, GAP);
  assert.throws(() => Matter.Engine.update(game.engine, 10), unsupported(/stepped by 0.01 s.*timeStep/));
});

test('Excalibur: a variable step is refused; substeps and the realistic solver are followed', async (t) => {
  const variable = await rigs.Excalibur.start({ rows: GAP, config: { fixedUpdateFps: undefined } });
  assert.throws(variable.attach, unsupported(/fixedUpdateFps: 60/));
  const { vec } = await import('excalibur');
  for (const physics of [{ substep: 4 }, { solver: 'realistic' }]) {
    const config = { physics: { gravity: vec(0, 1280), ...physics } };
    const { item, nav, travel } = await play(t, rigs.Excalibur, GAP, { config });
    assert.equal(nav.world.settings.integrator, 2 / (physics.substep ?? 1));
    travel(nav.addAgent(item));
  }
});

test('KAPLAY: a level of tiles sets the grid, and the navigation goes with the scene', async () => {
  const game = await rigs.KAPLAY.start({ rows: ['.'] });
  const { k } = game;
  const tile = () => [k.rect(16, 16), k.area(), k.body({ isStatic: true }), k.anchor('bot')];
  const tiles = { '#': tile, '=': () => [...tile(), k.platformEffector({})] };
  k.addLevel(['....', '.==.', '####'], { tileWidth: 16, tileHeight: 16, pos: k.vec2(100, 50), tiles });
  const nav = game.attach({ oneWay: undefined });
  const { level } = nav.graph;
  const kindAt = (x, y) => level.kindAt(...Object.values(nav.graph.cellAt({ x, y })));
  assert.deepEqual([kindAt(116, 58), kindAt(100, 74), level.shapes.length], ['oneWay', 'solid', 0]);
  await game.close();
  assert.ok(nav.world.isDisposed);
});

test('Planck: with y down, in a room that is one loop, a ball of a body finds its way', () => {
  const world = new planck.World({ gravity: { x: 0, y: 30 } });
  const room = [
    { x: 0, y: 0 },
    { x: 12, y: 0 },
    { x: 12, y: 8 },
    { x: 0, y: 8 },
  ];
  const ground = world.createBody();
  ground.createFixture(new planck.Chain(room, true));
  ground.createFixture(new planck.Box(2, 0.25, { x: 9, y: 5.25 }));
  const nav = attachPlanck(world, { timeStep: 1 / 50 });
  const body = world.createDynamicBody({ x: 1.5, y: 7.59 });
  body.createFixture(new planck.Circle(0.4), 1);
  nav.addAgent(body).setDestination({ x: 9.5, y: 5 });
  for (let i = 0; i < 250; i++) world.step(1 / 50);
  assertNear(nav.positionOf(body), { x: 9.5, y: 5 });
  assert.deepEqual({ ...world.getGravity() }, { x: 0, y: 30 });
  nav.dispose();
});

test('Rapier: a capsule crosses a floor of one box a tile, and the navigation goes with the world', async () => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -30 });
  const tile = (x, y) => world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5).setTranslation(x + 0.5, y + 0.5));
  for (let x = 0; x < 30; x++) tile(x, x < 20 ? 0 : 2);
  const nav = attachRapier(world);
  const bodies = [RAPIER.ColliderDesc.capsule(0.4, 0.4), RAPIER.ColliderDesc.cuboid(0.5, 0.8)].map((shape, i) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(1.5 + 3 * i, 1.8));
    world.createCollider(shape, body);
    nav.addAgent(body).setDestination({ x: 24.5 + 3 * i, y: 3 });
    return body;
  });
  for (let i = 0; i < 360; i++) world.step();
  bodies.forEach((body, i) => assertNear(nav.positionOf(body), { x: 24.5 + 3 * i, y: 3 }));
  tile(50, 0);
  assert.throws(() => nav.refresh(), { code: 'limitExceeded', message: /`bounds`/ });
  world.free();
  assert.ok(nav.world.isDisposed);
});
