// The simulator and the player are the judges of the baker, so they are checked against cases worked out on paper.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cellKey } from '../../support/collisions.mjs';
import { feetAt } from '../../support/levels.mjs';
import { playEverything } from '../../support/player.mjs';
import { defaultPhysics, defaultProfile } from '../../support/profiles.mjs';
import scenarios from '../../support/scenarios.mjs';
import { climbFault, flightFault, walkFault } from '../../support/simulator.mjs';
import { Body, Tiles, createFall } from '../../support/tiles.mjs';

const bodyIn = (rows, changes) => new Body(new Tiles(rows), { ...defaultProfile, height: 0.8, ...changes });

// With v = -12.1, g = 40 and dt = 1/60, y(n) first passes 0 at n = 36, and the apex is 1.73.
const hop = {
  type: 'jump',
  takeoff: { x: 0.5, y: 3 },
  landing: { x: 3.5, y: 3 },
  airSteps: 36,
  moves: [{ step: 0, vx: 5, vy: -12.1 }],
};
const open = ['.....', '.....', '.....', '#..##'];
const faultOf = (rows, link, changes) => flightFault(bodyIn(rows, changes), defaultPhysics, { ...hop, ...link });

test('the simulator follows the closed form of every integrator', () => {
  for (const integrator of [0, 0.25, 1, 2]) {
    const fall = createFall(defaultProfile, { ...defaultPhysics, integrator });
    let [y, vy] = [0, -12];
    for (let n = 0; n < 30; n++, vy = fall.speedAfter(vy)) y += fall.distance(vy, fall.speedAfter(vy));
    assert.ok(Math.abs(y - ((-12 * 30) / 60 + ((40 / 3600) * (900 + integrator * 30)) / 2)) < 1e-9);
  }
});

test('the simulator passes a good jump, also up through a one-way floor', () => {
  assert.equal(faultOf(open), null);
  assert.equal(faultOf(['.....', '=....', '.....', '#..##']), null);
});

test('the simulator finds each kind of bad jump', () => {
  assert.match(faultOf(['.#...', ...open.slice(1)]), /hits a solid/);
  assert.match(faultOf(['..^..', ...open.slice(1)]), /hits a hazard/);
  assert.match(faultOf([...open.slice(0, 3), '#..XX']), /hits a hazard/);
  assert.match(faultOf(['.....', '.....', '...=.', '#..##']), /lands at .* not 36/);
  assert.match(faultOf([...open.slice(0, 3), '#...#']), /no ladder|still in the air/);
  assert.match(faultOf([...open.slice(0, 3), '...##']), /thin air/);
  assert.match(faultOf(open, { airSteps: 35 }), /in step 36/);
  assert.match(faultOf(open, { landing: { x: 3.6, y: 3 } }), /lands at x/);
  assert.match(faultOf(open, {}, { runSpeed: 4.9 }), /faster/);
  assert.match(faultOf(open, {}, { jumpHeight: 1.7 }), /jumps at/);
  assert.match(faultOf(open, {}, { variableJump: false }), /jumps at/);
  assert.match(faultOf(open, {}, { maxFallDistance: 1.7 }), /falls/);
});

test('the simulator moves y first only if the physics says so', () => {
  const round = {
    ...hop,
    takeoff: { x: 1.39, y: 3 },
    moves: [{ step: 0, vx: 3.52, vy: -12.1 }],
    landing: { x: 3.502, y: 3 },
  };
  const body = bodyIn(['.....', '#....', '.....', '#..##'], { height: 0.9 });
  assert.equal(flightFault(body, defaultPhysics, round), null);
  assert.match(flightFault(body, { ...defaultPhysics, movesYFirst: true }, round), /hits a solid .*yThenX/);
});

test('the simulator lets a rise stop only under a ceiling', () => {
  const stopped = { moves: [...hop.moves, { step: 5, vx: 5, vy: 0 }], airSteps: 18, landing: { x: 2, y: 3 } };
  assert.match(faultOf([...open.slice(0, 3), '#####'], stopped), /no move left/);
});

test('the simulator walks slopes, steps and narrow gaps only as the profile allows', () => {
  const walk = (rows, y, changes) => walkFault(bodyIn(rows, changes), { x: 0.75, y: 1 }, { x: 2.25, y });
  assert.equal(walk(['./#', '###'], 0, { width: 0.4 }), null);
  assert.match(walk(['./#', '###'], 0, { width: 0.4, maxSlope: 30 }), /cannot walk/);
  assert.equal(walk(['.._', '###'], 0.5, { stepHeight: 0.5 }), null);
  assert.match(walk(['.._', '###'], 0.5), /cannot walk/);
  assert.equal(walk(['...', '#.#'], 1, { width: 1.2 }), null);
  assert.match(walk(['...', '#.#'], 1), /cannot walk/);
});

test('the simulator climbs only a free ladder', () => {
  const climb = (rows) => climbFault(bodyIn(rows), { x: 0.5, y: 3 }, { x: 0.5, y: 0 });
  assert.equal(climb(['H', 'H', 'H', '#']), null);
  assert.match(climb(['H', '.', 'H', '#']), /no ladder/);
  assert.match(climb(['H', '#', 'H', '#']), /into a solid/);
});

test('the brute-force player gives the known answer to each scenario', () => {
  for (const { name, map, profile, reachable } of scenarios) {
    // The player takes no harm from falls.
    if (profile.maxFallDistance) continue;
    const { visited } = playEverything(bodyIn(map, profile), defaultPhysics, feetAt(map, 'S'));
    const goal = feetAt(map, 'G');
    assert.equal(visited.has(cellKey(goal.x - 0.5, goal.y - 1)), reachable, name);
  }
});
