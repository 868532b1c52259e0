import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitProfile } from 'ledgenav/buttons';
import { Controller } from '../../support/controller.mjs';
import { MOVES, defaultPhysics, defaultProfile } from '../../support/profiles.mjs';
import { seeds } from '../../support/scale.mjs';
import { withSetup } from '../../support/setup.mjs';
import { Body, Tiles } from '../../support/tiles.mjs';
import { emptyTally, runTrips, setupFor } from './trips.mjs';

const PLACES = {
  floor: [['#'.repeat(90)], { x: 2, y: 0 }],
  ledge: [['###'.padEnd(90, '.')], { x: 2, y: 0 }],
  wall: [[...Array(20).fill('.......#'), '########'], { x: 6.6, y: 20 }],
};

const starterOf = (profile) => (place) => {
  const [rows, position] = PLACES[place];
  const controller = new Controller(new Body(new Tiles(rows), profile), defaultPhysics);
  const state = controller.standingAt(position);
  return (buttons) => (controller.step(state, buttons), state);
};

for (const move of Object.keys(MOVES)) {
  test(`${move}: buttons drive a separately written controller to every goal`, (context) => {
    const tally = emptyTally();
    for (const seed of seeds(5))
      runTrips(setupFor(move, seed, { jumpCut: 0.4, margin: 0.09 }), seed, 'buttons', tally, 5);
    context.diagnostic(`${tally.trips} trips, ${tally.flights} flights, ${tally.misses.length} tried again`);
    assert.deepEqual(tally.faults, []);
    assert.ok(tally.flights > 10);
  });

  test(`${move}: a fitted profile has the controller's numbers`, () => {
    const real = { ...defaultProfile, variableJump: 'jumpCut' in MOVES[move], ...MOVES[move] };
    const fitted = fitProfile({ start: starterOf(real) });
    const expected = { airJumps: 0, coyoteTime: 0, dash: false, wallJump: false, acceleration: Infinity, ...real };
    if (real.dash) Object.assign(expected, { dashSpeed: 18, dashTime: 0.2 });
    if (real.wallJump) Object.assign(expected, { wallJumpHeight: 3.6, wallJumpSpeed: 6, wallJumpTime: 0.15 });
    const unmeasured = 'width height climbSpeed stepHeight maxSlope canDropThrough canClimb margin avoidHazards';
    for (const [name, value] of Object.entries(expected).filter(([name]) => !unmeasured.split(' ').includes(name))) {
      const found = +(fitted[name] ?? 0);
      assert.ok(found === +value || Math.abs(found - value) < 0.01, `${name} is ${found}, not ${value}`);
    }
  });
}

test('a controller whose y points up fits the same profile', () => {
  const start = starterOf({ ...defaultProfile, ...MOVES['every move'] });
  const flipped = (place) => {
    const step = start(place);
    return (buttons) => {
      const { x, y } = step(buttons);
      return { x, y: -y };
    };
  };
  assert.deepEqual(fitProfile({ start: flipped, yAxis: 'up' }), fitProfile({ start }));
});

test('a fitted profile takes its controller through a level', () => {
  const { rows, profile: real } = setupFor('momentum and moves', 5);
  const fitted = { ...defaultProfile, ...fitProfile({ start: starterOf(real) }) };
  const tally = runTrips({ rows, profile: fitted, real }, 5, 'buttons', emptyTally());
  assert.deepEqual([tally.trips, tally.faults], [10, []]);
});

test('what buttons cannot do is refused', () => {
  withSetup({ rows: ['..', '##'] }, ({ world, profile }) => {
    assert.throws(() => world.addAgent({ profile, position: { x: 1, y: 1 }, usesButtons: true }), /needs .* jumpCut/);
    assert.equal(world.agents.length, 0);
  });
  const heavyFaller = () => {
    const feet = { x: 0, y: 0, vy: 0 };
    return ({ right, jump }) => {
      feet.vy = jump && feet.y === 0 ? -15 : feet.vy + (feet.vy < 0 ? 0.25 : 5);
      return Object.assign(feet, { x: feet.x + right / 10, y: Math.min(feet.y + feet.vy / 60, 0) });
    };
  };
  assert.throws(() => fitProfile({ start: heavyFaller }), /gravity changes/);
  assert.throws(() => fitProfile({ start: () => () => ({ x: 0, y: 0 }) }), /does not run/);
  assert.throws(() => fitProfile({ start: () => () => ({ x: NaN, y: 0 }) }), /a step's result/);
  assert.throws(() => fitProfile({ start: () => undefined }), /start\('floor'\)/);
  assert.throws(() => fitProfile({ start: heavyFaller, timestep: 1 }), /timestep/);
});
