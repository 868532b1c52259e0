import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { recordHunt } from '../../support/hashes.mjs';
import { ledges, legend } from '../../support/levels.mjs';

const TYPES = ['chaser', 'ambusher', 'flyer', 'shooter'];
const settings = { detectionRange: Infinity, requireLineOfSight: false };

function open(t, rows) {
  const world = new World();
  t.after(() => world.dispose());
  return { world, graph: world.addGraph(Level.fromAscii(rows, { legend })), profile: world.addProfile() };
}

function crowd(t, count, types = ['chaser']) {
  const { world, graph, profile } = open(t, ledges(160, 30, 3));
  const player = world.addTarget({ position: graph.positionOf(80, 28) });
  const places = graph
    .links(profile)
    .usableNodes()
    .map((node) => graph.node(node).position)
    .filter((place) => graph.canReach(profile, place, player.position));
  for (let i = 0; i < count; i++) {
    world.addEnemy({ type: types[i % types.length], profile, position: places[(i * 37) % places.length], settings });
  }
  return { world, graph, player };
}

function run(world, steps, each) {
  for (let i = 0; i < steps; i++) {
    each?.(i);
    world.step();
  }
}

test('a crowd with one target shares one search, within its budget, and all get there', (t) => {
  const { world } = crowd(t, 200);
  world.setCrowdBudget({ searchNodesPerStep: 50 });
  const struck = new Set();
  for (const enemy of world.enemies) enemy.on('attackHit', () => struck.add(enemy));
  let before = 0;
  run(world, 1500, () => {
    assert.ok(world.crowd.expandedNodes - before <= 50);
    before = world.crowd.expandedNodes;
  });
  assert.equal(struck.size, 200);
  assert.ok(world.crowd.routes > 200 && world.crowd.searches <= 2, JSON.stringify(world.crowd));
});

test('the budget serves the longest waiter first', (t) => {
  const { world, graph } = open(t, ledges(40, 12, 1));
  world.addTarget({ position: graph.positionOf(20, 10) });
  world.setCrowdBudget({ replansPerStep: 2 });
  const served = [];
  for (let i = 0; i < 7; i++) {
    const behaviour = (enemy) => enemy.isRepathDue() && served.push([i, world.stepCount]);
    world.addEnemy({ behaviour, position: graph.positionOf(5, 10), settings: { ...settings, repathInterval: 0 } });
  }
  run(world, 90);
  const turns = Array.from({ length: 7 }, (_, i) => served.filter(([who]) => who === i).map(([, step]) => step));
  for (const steps of turns) assert.ok(steps.length > 15 && steps.slice(1).every((step, i) => step - steps[i] <= 4));
  assert.ok(served.every(([, step]) => served.filter(([, other]) => other === step).length <= 2));
});

test('a saved scene goes on identically in a fresh world', (t) => {
  const { world } = crowd(t, 40, [...TYPES, 'chaser', 'chaser']);
  world.setCrowdBudget({ replansPerStep: 12, searchNodesPerStep: 40 });
  const pace = (each, from) => (i) =>
    (each.targets[0].position = { x: 70 + Math.abs(((from + i) % 400) - 200) / 20, y: 29 });
  for (let from = 0; from < 900; from += 75) {
    const fresh = open(t, ledges(160, 30, 3)).world;
    fresh.loadState(world.saveState());
    for (const each of [world, fresh]) run(each, 75, pace(each, from));
    assert.equal(fresh.stateHash(), world.stateHash(), `from step ${from}`);
    const view = (each) => [
      each.enemies.map(({ type, state, position }) => [type, state, position]),
      each.projectiles.map((shot) => shot.position),
    ];
    assert.deepEqual(view(fresh), view(world));
  }
});

// tests/core/air/enemies_test.cpp builds the same scene natively, and is held to the same file.
test('all four enemies give the recorded hash after 10,000 steps', () => {
  const file = new URL('../../support/enemy-scene.txt', import.meta.url);
  const recorded = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  const hitters = new Set();
  const text = recordHunt(recorded, (type) => hitters.add(type));
  assert.equal(hitters.size, 4);
  if (process.env.LEDGENAV_UPDATE_HASHES) writeFileSync(file, text);
  else assert.equal(text, recorded, 'If that is meant, run this test with LEDGENAV_UPDATE_HASHES=1.');
});
