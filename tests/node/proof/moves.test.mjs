// Links with momentum, moves and springs: each lands and is legal, and the graph finds what a skilled player does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { caves, feetAt, furnished, islands, randomLevel, shafts, sprung } from '../../support/levels.mjs';
import { playLinks } from '../../support/link-faults.mjs';
import { MOVES, defaultProfile, randomMoves } from '../../support/profiles.mjs';
import { compareSkilledReach, reachedByGraph, startingCells, withStart } from '../../support/reach.mjs';
import { seeds } from '../../support/scale.mjs';
import { describeShrunk, randomSetup } from '../../support/setup.mjs';

const SEEN_AS = {
  'momentum with no air control': 'runUp',
  'momentum with air control': 'runUp',
  'momentum on the ground alone': 'runUp',
  'jump cut': 'jumpCut',
  'coyote time': 'coyote',
  'air jump': 'airJump',
  'wall jump': 'wallJump',
  dash: 'dash',
  springs: 'spring',
  'every move': 'wallJump',
  'momentum and moves': 'dash',
};

/** Returns the airborne links. */
function playAll(setups) {
  return setups.flatMap((setup) => {
    const { links, faults } = playLinks(setup);
    if (faults.length > 0) assert.fail(describeShrunk(setup, (smaller) => playLinks(smaller).faults[0]));
    return links.filter(({ airSteps }) => airSteps > 0);
  });
}

for (const [move, settings] of Object.entries(MOVES)) {
  test(`${move}: every link lands and is legal`, (context) => {
    const levelOf = (seed) => (seed % 2 === 0 ? randomLevel(seed, 24, 16) : islands(30, 16, seed));
    const profile = { ...defaultProfile, ...settings };
    const flights = playAll(
      seeds(4).map((seed) => ({ rows: move === 'springs' ? sprung(levelOf(seed), seed) : levelOf(seed), profile })),
    );
    const count = flights.filter(({ used }) => used.has(SEEN_AS[move])).length;
    context.diagnostic(`${flights.length} flights, ${count} with ${SEEN_AS[move]}`);
    assert.ok(count > 0, 'no link uses the move');
  });
}

test('every link lands and is legal, for random moves, bodies, physics and cell sizes', (context) => {
  const flights = playAll(
    seeds(24).map((seed) => {
      const { rows, profile, ...rest } = randomSetup(seed, 24, 16);
      return {
        ...rest,
        rows: seed % 3 === 0 ? sprung(rows, seed) : rows,
        profile: { ...profile, ...randomMoves(seed) },
      };
    }),
  );
  context.diagnostic(`${flights.length} flights`);
  assert.deepEqual(new Set(flights.flatMap(({ used }) => [...used])), new Set(['jump', ...Object.values(SEEN_AS)]));
});

const LEVELS = [
  (seed) => islands(30, 16, seed, 17),
  (seed) => caves(34, 20, seed),
  (seed) => shafts(26, 18, seed),
  (seed) => furnished(islands(30, 16, seed, 18), seed),
];
const BODIES = [{ height: 0.9, jumpHeight: 2.6 }, { height: 0.8, jumpHeight: 3.4, runSpeed: 5 }, {}];

for (const [move, settings] of Object.entries(MOVES)) {
  test(`${move}: the graph reaches 97% of what a worse player does`, (context) => {
    const total = { visited: 0, missed: 0, plain: 0 };
    for (const seed of seeds(2)) {
      const level = LEVELS[seed % LEVELS.length](seed);
      const plain = { ...defaultProfile, ...BODIES[seed % BODIES.length] };
      const bare = { rows: move === 'springs' ? sprung(level, seed) : level, profile: { ...plain, ...settings } };
      if (startingCells(bare).length === 0) continue;
      const setup = withStart(bare, seed);
      const { visited, missed } = compareSkilledReach(setup);
      const withoutMove = reachedByGraph({ rows: setup.rows, profile: plain }, feetAt(setup.rows, 'S'));
      total.visited += visited.length;
      total.missed += missed.length;
      total.plain += visited.filter((cell) => withoutMove.has(cell)).length;
    }
    const { visited, missed, plain } = total;
    context.diagnostic(`${visited - missed} of ${visited} cells; a plain body reaches ${plain} of them`);
    assert.ok(visited > 20 && missed <= visited * 0.03, `${missed} of ${visited} cells are missed`);
  });
}

test('a body with momentum and no room for a run-up climbs a wall with an air jump', () => {
  const rows = ['......', '......', ...Array(4).fill('...###'), 'S..###', '######'];
  for (const acceleration of [12, 20, 100]) {
    const reached = (airJumps) =>
      reachedByGraph({ rows, profile: { ...defaultProfile, acceleration, airJumps } }, feetAt(rows, 'S'));
    assert.deepEqual([reached(0).size, reached(1).size], [3, 6]);
  }
});
