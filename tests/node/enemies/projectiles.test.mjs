import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { distance } from './scene.mjs';

const ROWS = [
  '....................',
  '...............#....',
  '..====.........#....',
  '.........../...#....',
  '####################',
];

function range(t, options) {
  const world = new World(options);
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(ROWS.join('\n')));
  /** Flies a projectile to its end, and a little longer. */
  const fire = (launch, steps = 300) => {
    const projectile = world.addProjectile(launch);
    const impacts = [];
    const start = world.stepCount;
    projectile.on('impact', (impact) => impacts.push({ ...impact, step: world.stepCount - start }));
    for (let i = 0; i < steps; i++) world.step();
    assert.equal(impacts.length, 1);
    assert.deepEqual([projectile.isRemoved, projectile.position], [true, impacts[0].position]);
    return impacts[0];
  };
  return { world, graph, fire };
}

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);

test('at any speed it stops one radius from a wall or a slope', (t) => {
  const { fire } = range(t);
  for (const speed of [5, 500, 500000]) {
    const impact = fire({ position: { x: 1, y: 1.5 }, velocity: { x: speed, y: 0 }, radius: 0.2 });
    assert.equal(impact.kind, 'terrain');
    near(impact.position.x, 14.8);
  }
  near(fire({ position: { x: 8, y: 3.5 }, velocity: { x: 50, y: 0 } }).position.x, 11.5 - 0.15 * Math.SQRT2);
  assert.equal(fire({ position: { x: 1, y: 2 }, velocity: { x: 9, y: 0 }, radius: 0 }).kind, 'terrain');
});

test('it expires on the step, and passes what it is told to', (t) => {
  const { fire } = range(t);
  const ghost = fire({ position: { x: 1, y: 1.5 }, velocity: { x: 20, y: 0 }, hitsTerrain: false, lifetime: 1 });
  assert.deepEqual([ghost.kind, ghost.step], ['expired', 60]);
  const drop = { position: { x: 4, y: 0.5 }, velocity: { x: 0, y: 0 }, gravity: 20 };
  near(fire(drop).position.y, 3.85);
  near(fire({ ...drop, passThroughOneWay: false }).position.y, 1.85);
  const rising = { ...drop, position: { x: 4, y: 3.5 }, velocity: { x: 0, y: -10 }, passThroughOneWay: false };
  assert.ok(fire(rising).step > 30, 'a one-way platform stops it only on the way down');
});

test('it hits the first target that it neither ignores nor masks out, and none behind a wall', (t) => {
  const { world, fire } = range(t);
  const at = (x, tag) => world.addTarget({ position: { x, y: 3 }, tag });
  const [first, friend, last, hidden] = [at(4), at(7, 'friend'), at(9), at(17)];
  const shot = { position: { x: 1, y: 1.5 }, velocity: { x: 6000, y: 0 } };
  assert.equal(fire(shot).target, first);
  assert.equal(fire({ ...shot, ignore: first }).target, friend);
  assert.equal(fire({ ...shot, ignore: [first], hitTags: ['player'] }).target, last);
  assert.equal(fire({ ...shot, hitTags: [] }).kind, 'terrain');
  assert.equal(fire({ ...shot, ignore: [first, friend, last], target: hidden }).kind, 'terrain');
});

test('it turns to its velocity, and has its one impact when removed too', (t) => {
  const { world, graph } = range(t);
  const launch = { position: { x: 1, y: 0.5 }, velocity: { x: 1, y: -1 }, gravity: 120 };
  const [turning, level] = [world.addProjectile(launch), world.addProjectile({ ...launch, rotateToVelocity: false })];
  near(turning.rotation, -Math.PI / 4);
  world.step();
  near(turning.rotation, Math.PI / 4);
  assert.equal(level.rotation, 0);
  const kinds = [];
  for (const projectile of world.projectiles) projectile.on('impact', ({ kind }) => kinds.push(kind));
  world.removeProjectile(turning);
  world.removeGraph(graph);
  assert.deepEqual([kinds, world.projectiles], [['removed', 'removed'], []]);
});

test('solved shots arrive on their step, under either integrator and either y axis', (t) => {
  for (const options of [{}, { integrator: 'exact', yAxis: 'up', timeStep: 1 / 50 }]) {
    const { world, fire } = range(t, options);
    const [from, to, targetVelocity] = [
      { x: 1, y: 2 },
      { x: 6, y: 3 },
      { x: 1, y: 0 },
    ];
    const { ballistics } = world;
    const shots = [
      [20, ballistics.solveArc(from, to, { speed: 14, gravity: 20, targetVelocity })],
      [20, ballistics.solveArc(from, to, { speed: 14, gravity: 20, targetVelocity, high: true })],
      [
        20,
        {
          steps: 30,
          velocity: ballistics.velocityForSteps(from, { x: 6 + 30 * world.timeStep, y: 3 }, 30, { gravity: 20 }),
        },
      ],
    ];
    assert.ok(shots[1][1].steps > shots[0][1].steps);
    for (const [gravity, { velocity, steps }] of shots) {
      const { position } = fire({
        position: from,
        velocity,
        gravity,
        hitsTerrain: false,
        lifetime: steps * world.timeStep,
      });
      near(distance(position, { x: 6 + steps * world.timeStep, y: 3 }), 0);
    }
    assert.equal(ballistics.solveArc(from, { x: 60, y: 2 }, { speed: 14, gravity: 20 }), undefined);
    assert.deepEqual(
      ballistics.leadStraight(from, { x: 5, y: 2 }, { speed: 5, targetVelocity: { x: 0, y: 3 } }).velocity,
      { x: 4, y: 3 },
    );
  }
});

test('bad launches are refused', (t) => {
  const { world } = range(t);
  const launch = { position: { x: 1, y: 1 }, velocity: { x: 1, y: 0 } };
  assert.throws(() => world.addProjectile({ ...launch, velocity: { x: NaN, y: 0 } }), /velocity\.x/);
  assert.throws(() => world.addProjectile({ ...launch, radius: -1 }), /radius/);
  assert.throws(() => world.addProjectile({ ...launch, gravty: 1 }), /gravity/);
  assert.throws(() => world.ballistics.solveArc(launch.position, launch.position, { speed: 1 }), /gravity/);
  assert.deepEqual(world.projectiles, []);
});
