// The baker spares the flights that walking or another node's jumps make needless, and only those.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feetAt, mirrored } from '../../support/levels.mjs';
import { playLinks } from '../../support/link-faults.mjs';
import { withSetup } from '../../support/setup.mjs';

const canReach = (rows) =>
  withSetup({ rows }, ({ graph, profile }) => graph.canReach(profile, feetAt(rows, 'S'), feetAt(rows, 'G')));

test("a hill with a ladder on it needs no flight but those to and from the ladder's top", () => {
  const { links, faults } = playLinks({
    rows: ['.....H......', '.....H......', '.....H......', '..../#\\.....', '..ab###cd...', '############'],
  });
  assert.deepEqual(faults, []);
  const flights = links.filter(({ airSteps }) => airSteps > 0);
  assert.ok(flights.length > 0 && flights.every(({ takeoff, landing }) => takeoff.y === 0 || landing.y === 0));
});

const NEEDED = {
  'a ledge that only the top of a hill reaches': [
    '.......G..',
    '.......#..',
    '..........',
    '..........',
    '..../\\....',
    'S../##\\...',
    '##########',
  ],
  'a ladder that hangs over a slope': [
    '....G...',
    '....H...',
    '....H...',
    '........',
    '........',
    'S..ab###',
    '########',
  ],
  'a niche beside the middle of a ladder': [
    'S..#######',
    'H..#######',
    'H..#######',
    'H..#######',
    'H..#######',
    'H.........',
    'H.......G.',
    'H..#######',
    ...Array(6).fill('H.........'),
  ],
};

for (const [name, level] of Object.entries(NEEDED)) {
  test(`${name} is linked`, () => {
    for (const rows of [level, mirrored(level)]) assert.ok(canReach(rows));
  });
}
