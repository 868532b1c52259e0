// Small levels that only one move solves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feetAt, mirrored } from '../../support/levels.mjs';
import { playLinks } from '../../support/link-faults.mjs';
import { defaultPhysics, defaultProfile } from '../../support/profiles.mjs';
import { compareSkilledReach } from '../../support/reach.mjs';
import { withSetup } from '../../support/setup.mjs';
import { flightFault } from '../../support/simulator.mjs';
import { Body, Tiles } from '../../support/tiles.mjs';

const sky = (width) => Array(5).fill('.'.repeat(width));
const gap = (cells) => [...sky(cells + 4), `.S${'.'.repeat(cells)}G.`, `##${'.'.repeat(cells)}##`];
const wall = (floor = 'S..') => [...sky(6), '....G.', ...Array(4).fill('...###'), `${floor}###`, '######'];
const runway = [...sky(14), '...S......G...', '####....######'];
const COASTING = { acceleration: 12, airAcceleration: 0 };
const setupOf = (rows, settings) => ({ rows, profile: { ...defaultProfile, ...settings } });

/** Sends the built-in body from S to G. Returns its x after each step, or nothing if the trip is refused. */
function travel(rows, settings) {
  return withSetup(setupOf(rows, settings), ({ world, profile }) => {
    const agent = world.addAgent({ profile, position: feetAt(rows, 'S') });
    if (!agent.setDestination(feetAt(rows, 'G'))) return undefined;
    agent.on('linkCompleted', (link, asPlanned) => assert.ok(asPlanned));
    const xs = [];
    while (agent.status === 'moving' && xs.length < 1200) {
      world.step();
      xs.push(agent.position.x);
    }
    assert.equal(agent.status, 'arrived');
    return xs;
  });
}

test('a body at rest on a lip backs up, runs, and clears a gap that it cannot clear standing', () => {
  const xs = travel(runway, COASTING);
  assert.ok(Math.min(...xs) < 3.2, 'it backs up');
  assert.ok(Math.abs(xs.at(-1) - 10.5) < 0.011);
});

test('there is no link with no runway, or with no room to stop', () => {
  const slow = { ...COASTING, acceleration: 3 };
  assert.ok(travel(runway, slow));
  assert.equal(travel([...sky(14), '...S......G...', '...#....######'], slow), undefined);
  assert.equal(travel([...sky(14), '...S....G.....', '####....#.....'], slow), undefined);
});

const CASES = [
  ['airJump', wall(), { airJumps: 1 }],
  ['wallJump', wall(), { wallJump: true }],
  ['dash', gap(8), { dash: true }],
  ['coyote', gap(6), { coyoteTime: 0.2 }],
  ['spring', wall('S.*'), {}],
];

for (const [move, level, settings] of CASES) {
  test(`only a ${move} solves its level, either way round`, () => {
    for (const rows of [level, mirrored(level)]) {
      const plain = rows.map((row) => row.replace('*', '.'));
      assert.equal(travel(plain, {}), undefined);
      assert.ok(travel(rows, settings));
      assert.ok(playLinks(setupOf(rows, settings)).links.some(({ used }) => used.has(move)));
    }
  });

  test(`the referee refuses a ${move} to a body that has none`, () => {
    const link = playLinks(setupOf(level, settings)).links.find(({ used }) => used.has(move));
    const body = new Body(new Tiles(level.map((row) => row.replace('*', '.'))), defaultProfile);
    assert.match(flightFault(body, defaultPhysics, link), /no move left|faster than|jumps at/);
  });

  if (move === 'coyote') continue;
  test(`the skilled player needs its ${move} too`, () => {
    const goal = feetAt(level, 'G');
    const reaches = (rows, moves) =>
      compareSkilledReach(setupOf(rows, moves)).visited.includes(`${goal.x - 0.5},${goal.y - 1}`);
    const plain = level.map((row) => row.replace('*', '.'));
    assert.deepEqual([reaches(level, settings), reaches(plain, {})], [true, false]);
  });
}

const LOW = { height: 0.9, jumpHeight: 2.6 };
const SLUGGISH = { ...LOW, acceleration: 30, airAcceleration: 20 };
const TIGHT_SPOTS = {
  'momentum gets round an overhang and up a shaft': [['#..G.', '##.##', '#S.##', '##.##'], SLUGGISH],
  'momentum gets down a hole one cell wide': [['###..', '...S.', '.^.##', '...##', 'G....', '#####'], SLUGGISH],
  'a cut jump gets into a slot': [['##..', '##..', 'G...', '##.S', '####'], { ...LOW, jumpCut: 0.4 }],
  'an air jump follows a low jump from under a ceiling': [
    ['###....', '###....', '###...G', '###...#', '......#', '......#', '.S....#', '.#....#'],
    { airJumps: 1 },
  ],
};

for (const [name, [level, settings]] of Object.entries(TIGHT_SPOTS)) {
  test(name, () => {
    for (const rows of [level, mirrored(level)]) {
      assert.ok(travel(rows, settings));
      assert.deepEqual(playLinks(setupOf(rows, settings)).faults, []);
    }
  });
}

test('the referee counts air jumps, and knows the limits of acceleration, grace and braking', () => {
  const faultOf = (rows, settings, move, changes, otherRows = rows) => {
    const link = playLinks(setupOf(rows, settings)).links.find(({ used }) => used.has(move));
    return flightFault(
      new Body(new Tiles(otherRows), { ...defaultProfile, ...settings, ...changes }),
      defaultPhysics,
      link,
    );
  };
  assert.match(faultOf(gap(13), { airJumps: 2 }, 'airJump', { airJumps: 1 }), /no move left/);
  assert.match(faultOf(runway, COASTING, 'runUp', { acceleration: 11 }), /changes its speed/);
  assert.match(faultOf(gap(6), { coyoteTime: 0.2 }, 'coyote', { coyoteTime: 0.1 }), /no move left/);
  assert.match(
    faultOf(runway, COASTING, 'runUp', {}, [...runway.slice(0, -1), '####....#.....']),
    /no room|in the air/,
  );
  const farWall = wall().map((row, i) => (i > 6 && i < 11 ? row.replace('###', '.##') : row));
  assert.match(faultOf(wall(), { wallJump: true }, 'wallJump', {}, farWall), /no move left/);
});
