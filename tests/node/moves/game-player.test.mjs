import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeds } from '../../support/scale.mjs';
import { fitPlayer, playTrips } from './game-trips.mjs';

const STYLES = {
  'a limit on the speed at release': { releaseFactor: 1, releaseSpeed: 200 },
  'more friction than acceleration': { acceleration: 1200, friction: 2400 },
  'less friction than acceleration': { acceleration: 1800, friction: 900 },
  'a wall sensor of one pixel': { wallSensor: 1 },
  'a wall slide': { wallSensor: 1, wallSlide: 100 },
  'a heavy fall': { fallGravityFactor: 2.5 },
  'a hang at the apex': { hangSpeed: 100, acceleration: 1500, friction: 2000 },
  'every move': { fallGravityFactor: 1.6, wallSensor: 1, coyote: 0.1, airJumps: 1, dashSpeed: 550 },
};

for (const [name, tuning] of Object.entries(STYLES)) {
  test(`a game's player with ${name} is fitted, and driven to every goal`, () => {
    let tally;
    for (const seed of seeds(4)) tally = playTrips(tuning, seed, tally);
    assert.deepEqual(tally.faults, []);
    assert.ok(tally.flights > 20 && tally.misses.length < tally.flights / 10, `${tally.misses.length} misses`);
  });
}

test('the agent waits for a body that rises more slowly than its profile', () => {
  // Without the wait, a flight is missed on each of these levels.
  let tally;
  for (const seed of [3, 4, 15, 20, 22, 24]) tally = playTrips(STYLES['every move'], seed, tally);
  assert.ok(tally.misses.length <= 2, `${tally.misses.length} misses`);
});

test("a jump off a ledge's side is not taken for coyote time", () => {
  const graceOf = (coyote) => fitPlayer({ wallSensor: 8, coyote }).coyoteTime;
  assert.deepEqual([0, 0.1].map(graceOf), [0, 0.1]);
});

test('a move that no profile describes is left out, with a warning', (t) => {
  const warned = t.mock.method(console, 'warn', () => {});
  const { dash, wallJump } = fitPlayer({ acceleration: 1500, friction: 1500, dashSpeed: 550, wallSensor: 1 });
  assert.deepEqual([dash, wallJump], [undefined, undefined]);
  assert.match(warned.mock.calls.map((call) => call.arguments[0]).join(), /wall jump.*dash/);
});

test('an integrator can be given by its name', () => {
  assert.deepEqual(fitPlayer({}, { integrator: 'exact' }), fitPlayer({}, { integrator: 0 }));
  assert.notDeepEqual(fitPlayer({}, { integrator: 'exact' }), fitPlayer({}));
});
