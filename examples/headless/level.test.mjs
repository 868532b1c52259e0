// A game's own test of its level and its enemies, with no browser and no engine. It reads the Phaser example's map.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'ledgenav';
import { loadLevel } from 'ledgenav/levels';

const level = await loadLevel(new URL('../phaser/level.tmj', import.meta.url), {
  rules: {
    solid: { layer: 'Ground' },
    oneWay: { layer: 'Planks' },
    ladder: { layer: 'Ladders' },
    hazard: { layer: 'Spikes' },
  },
});

function setUp(t) {
  const world = new World();
  t.after(() => world.dispose());
  const graph = world.addGraph(level);
  const profile = world.addProfile({ width: 20, height: 38, runSpeed: 220, jumpHeight: 118, gravity: 1300 });
  return { world, graph, profile, start: graph.marker('player').position };
}

test('the player can fetch every gem and come back', (t) => {
  const { graph, profile, start } = setUp(t);
  const gems = graph.markers.filter(({ name }) => name === 'gem');
  assert.equal(gems.length, 8);
  for (const { position } of gems) {
    assert.ok(graph.canReach(profile, start, position), `to the gem at ${position.x}, ${position.y}`);
    assert.ok(graph.canReach(profile, position, start), `back from the gem at ${position.x}, ${position.y}`);
  }
});

test('a chaser that knows where the player is lands a blow within ten seconds', (t) => {
  const { world, graph, profile, start } = setUp(t);
  const target = world.addTarget({ position: start });
  const settings = { detectionRange: 2000, requireLineOfSight: false };
  const chaser = world.addEnemy({
    type: 'chaser',
    profile,
    position: graph.marker('chaser').position,
    target,
    settings,
  });
  let hits = 0;
  chaser.on('attackHit', () => hits++);
  for (let step = 0; step < 600; step++) world.step();
  assert.ok(hits > 0);
});
