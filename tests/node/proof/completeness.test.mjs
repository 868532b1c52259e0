import assert from 'node:assert/strict';
import { test } from 'node:test';
import { caves, furnished, islands, jumble, shafts } from '../../support/levels.mjs';
import { defaultProfile } from '../../support/profiles.mjs';
import { compareReach, startingCells, withStart } from '../../support/reach.mjs';
import { seeds } from '../../support/scale.mjs';

const LEVELS = {
  islands: (seed) => islands(44, 20, seed, 20),
  caves: (seed) => caves(44, 24, seed),
  shafts: (seed) => shafts(30, 20, seed),
  'ladders and hazards': (seed) => furnished(islands(36, 18, seed, 20), seed),
  'slopes and shapes': (seed) => jumble(32, 16, seed),
};
const BODIES = [
  {},
  { height: 0.8 },
  { width: 0.5, height: 0.9, runSpeed: 9, jumpHeight: 2.5 },
  { width: 1.4, height: 2.4, runSpeed: 7, jumpHeight: 4.5 },
  { runSpeed: 4.5, jumpHeight: 4.6, gravity: 60 },
  { height: 0.8, jumpHeight: 3.4, variableJump: false },
];

function* setups() {
  for (const seed of seeds(3)) {
    for (const [i, [kind, generate]] of Object.entries(LEVELS).entries()) {
      const setup = { rows: generate(seed), profile: { ...defaultProfile, ...BODIES[(seed + i) % BODIES.length] } };
      if (startingCells(setup).length > 0) yield [kind, withStart(setup, seed)];
    }
  }
}

const percent = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;
const describe = ({ rows, profile }, cells) => [cells.join(' '), JSON.stringify(profile), ...rows].join('\n');

test('the graph reaches 99% of what a worse player does, and nothing that a better one cannot', (context) => {
  const total = { visited: 0, missed: 0, withoutJumps: 0, floors: 0, floorsVisited: 0 };
  let worst = { missed: [] };
  for (const [kind, setup] of setups()) {
    const reach = compareReach(setup);
    assert.equal(reach.impossible.length, 0, `No player reaches, in ${kind}: ${describe(setup, reach.impossible)}`);
    for (const name of ['visited', 'missed', 'withoutJumps']) total[name] += reach[name].length;
    const floors = startingCells(setup).map(({ col, row }) => `${col},${row}`);
    total.floors += floors.length;
    total.floorsVisited += floors.filter((cell) => reach.visited.includes(cell)).length;
    if (reach.missed.length > worst.missed.length) worst = { setup, missed: reach.missed };
  }
  const { visited, missed, withoutJumps, floors, floorsVisited } = total;
  context.diagnostic(`the graph reaches ${percent(visited - missed, visited)} of the player's ${visited} cells`);
  context.diagnostic(`${percent(visited - withoutJumps, visited)} of those need a jump`);
  context.diagnostic(`${percent(floors - floorsVisited, floors)} of all floors are out of the player's reach`);

  assert.ok(visited > 400 && withoutJumps < visited / 2, 'the levels are too easy: most cells need no jump');
  assert.ok(floorsVisited < floors * 0.9, 'the levels are too easy: the player gets nearly everywhere');
  if (missed > visited / 100)
    assert.fail(`${missed} cells are missed, most here: ${describe(worst.setup, worst.missed)}`);
});
