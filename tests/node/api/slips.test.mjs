import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { busyWorld, GOAL, START } from './busy-world.mjs';

function open(t) {
  const scene = busyWorld();
  t.after(() => scene.world.dispose());
  return scene;
}

test('writing into a point that an object handed out throws', (t) => {
  const { agent, flyer, target, enemy, platform, projectile, link } = open(t);
  const movers = [agent, flyer, target, platform, projectile];
  const points = movers.flatMap(({ position, velocity }) => [position, velocity]);
  for (const point of [...points, enemy.position, agent.destination, flyer.center, link.from]) {
    assert.throws(() => (point.x += 5), /read only/);
  }
});

test('a common slip is answered with what to write instead', (t) => {
  const { world, graph, profile, flyingProfile, agent, enemy } = open(t);
  const chaser = { type: 'chaser', position: START };
  assert.throws(() => graph.findPath(flyingProfile, START, GOAL), /graph\.freeSpace/);
  assert.throws(() => graph.findPath(START, GOAL), /profile must be/);
  assert.throws(() => graph.findPath(profile, graph.marker('S'), GOAL), /from .*\.position/);
  assert.throws(() => world.addEnemy({ ...chaser, target: agent }), /addTarget\(\{ agent \}\)/);
  assert.throws(() => (enemy.target = agent), /addTarget\(\{ agent \}\)/);
  assert.throws(() => world.addEnemy({ ...chaser, detectionRange: 3 }), /settings: \{ detectionRange \}/);

  const pixels = new World();
  t.after(() => pixels.dispose());
  const large = pixels.addGraph(Level.fromAscii(['..', '##'], { cellSize: 32 }));
  assert.throws(() => large.bake(pixels.addProfile({ width: 0.8 })), /units: 'cells'/);
});

test('what is allowed but has no effect logs a warning', (t) => {
  const { mock } = t.mock.method(console, 'warn', () => {});
  const { world, link } = open(t);
  world.addEnemy({ type: 'flyer', position: START, profile: world.addProfile({ width: 0.5 }) });
  assert.equal(mock.callCount(), 0);
  world.addCustomLink({ from: START, to: { x: 40, y: 4 } });
  link.set({ from: { x: 14, y: -20 } });
  world.addEnemy({ type: 'flyer', position: START, profile: world.addProfile({ width: 0.5, runSpeed: 9 }) });
  assert.match(
    mock.calls.map((call) => call.arguments[0]).join('\n'),
    /"to" \(40, 4\).*\n.*"from".*\n.*addFlyingProfile/,
  );
});

test('a level in a template string keeps its indentation', () => {
  const level = Level.fromAscii(`
    S.
    ##
  `);
  assert.deepEqual([level.width, level.height, level.marker('S').cell.col, level.marker('G')], [6, 2, 4, undefined]);
});

test('a target beyond the range of enemies is refused, and one that leaps about inside it does no harm', (t) => {
  const { world, target } = open(t);
  assert.throws(() => (target.position = { x: 1e300, y: 4 }), { code: 'limitExceeded' });
  assert.throws(() => target.set({ height: 1e9 }), { code: 'limitExceeded' });
  for (let step = 0; step < 900; step++) {
    target.position = step % 7 ? { x: 6.5, y: 4 } : { x: step % 2 ? 4e5 : 6.5, y: step % 2 ? 4 : -4e5 };
    assert.doesNotThrow(() => world.step());
  }
});
