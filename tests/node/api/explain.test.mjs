import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import file from '../../support/scenarios.json' with { type: 'json' };

const { profile: base, scenarios } = file;

function ask(rows, options = {}, { legend, cellSize, yAxis } = {}) {
  const world = new World({ yAxis });
  const graph = world.addGraph(Level.fromAscii(rows, { legend, cellSize }));
  const profile = world.addProfile({ ...base, units: 'cells', ...options });
  const trip = [graph.marker('S').position, graph.marker('G').position];
  return { answer: graph.explain(profile, ...trip), opens: (changes) => graph.canReach(profile.set(changes), ...trip) };
}

const REASONS = {
  'the same ledges with a low jump': 'tooHigh',
  'sealed room': 'sealed',
  'fall beyond the safe height': 'fallTooLong',
  'the same shaft without dropping': 'needsDrop',
  'spikes stop a body that cannot jump': 'hazard',
  'a wall too high': 'tooHigh',
  'height and distance each possible, but not together': 'tooFar',
  'a low ceiling closes a gap': 'blocked',
  'a tall body under a low lintel': 'bodyTooTall',
};

for (const { name, map, profile, reachable } of scenarios) {
  test(`explain: ${name}`, () => {
    const { answer, opens } = ask(map, profile);
    assert.equal(answer.isReachable, reachable);
    assert.equal(answer.reason, REASONS[name] ?? 'none');
    assert.equal(answer.fix === null, reachable || answer.reason === 'sealed');
    if (answer.fix) assert.ok(opens(answer.fix.changes), answer.message);
  });
}

const wall = ['.....', '..#..', '..#..', '..#..', '..#..', 'S.#.G', '#####'];

test('a fix is the smallest that works, to a hundredth of a cell', () => {
  const { answer, opens } = ask(wall);
  assert.equal(answer.fix.field, 'jumpHeight');
  assert.ok(Math.abs(answer.shortfall - 1.45) < 0.02, answer.message);
  assert.deepEqual(answer.cell, { col: 2, row: 1 });
  assert.ok(answer.arc.length > 20);
  assert.ok(!opens({ jumpHeight: answer.fix.value - 0.01 }));
  assert.ok(opens(answer.fix.changes));
});

test('figures are in world units, and changes in those of the profile', () => {
  const plain = ask(wall).answer;
  const { answer, opens } = ask(wall, {}, { cellSize: 32, yAxis: 'up' });
  assert.ok(Math.abs(answer.shortfall - 32 * plain.shortfall) < 1e-6);
  assert.equal(answer.fix.value, 32 * plain.fix.value);
  assert.deepEqual(answer.fix.changes, plain.fix.changes);
  assert.ok(Math.max(...answer.arc.map(({ y }) => y)) > answer.takeoff.y + 100);
  assert.ok(opens(answer.fix.changes));
});

test('the distance that a jump falls short is measured from lip to lip', () => {
  const { answer } = ask(['............', '.S........G.', '##........##']);
  assert.equal(answer.reason, 'tooFar');
  assert.ok(answer.shortfall > 2 && answer.shortfall < 2.5, answer.message);
});

test('each restriction of a profile is named', () => {
  const legend = { '.': 'empty', '#': 'solid', m: { area: 'mud' }, S: { marker: 'S' }, G: { marker: 'G' } };
  const cases = [
    ['needsLadder', ask(['..G', '#H#', '.H.', 'SH.', '###'], { jumpHeight: 0, canClimb: false })],
    ['tooSteep', ask(['...G', 'S./#', '####'], { jumpHeight: 0, maxSlope: 30 })],
    ['bodyTooWide', ask(['.S...', '##.##', '.....', '...G.', '#####'], { width: 1.1 })],
    ['areaForbidden', ask(['SmmmG', '#####'], { jumpHeight: 0, areaCosts: { mud: Infinity } }, { legend })],
  ];
  for (const [reason, { answer, opens }] of cases) {
    assert.equal(answer.reason, reason);
    assert.ok(opens(answer.fix.changes), answer.message);
  }
});

const gap = (width) => ['.'.repeat(width + 8), `S${'.'.repeat(width + 6)}G`, `####${'.'.repeat(width)}####`];
const shaft = ['#...G', ...Array(29).fill('#..##'), '#S.##', '#####'];

test('the moves that would do are named, and each opens the trip', () => {
  const heavy = { acceleration: 10, airAcceleration: 0, coyoteTime: 0.2 };
  for (const [rows, options, expected] of [
    [wall, {}, ['airJumps', 'wallJump']],
    [gap(6), {}, ['airJumps', 'wallJump', 'dash', 'coyoteTime']],
    [gap(12), { airJumps: 1 }, ['airJumps', 'dash']],
    [shaft, {}, ['wallJump']],
    [['#####', 'S.#.G', '#####'], { height: 0.8 }, []],
    [['S....G', '#....#'], heavy, ['airJumps', 'airAcceleration']],
  ]) {
    const { moveFixes, message } = ask(rows, options, { cellSize: 16 }).answer;
    const fields = moveFixes.map(({ field }) => field);
    assert.deepEqual(fields, expected, message);
    for (const { field, changes } of moveFixes) {
      assert.ok(message.includes(field) && ask(rows, options).opens(changes), field);
    }
  }
});

test('a spring counts: a weak one leaves the wall too high', () => {
  const legendWith = (spring) => ({
    '.': 'empty',
    '#': 'solid',
    '*': { spring },
    S: { marker: 'S' },
    G: { marker: 'G' },
  });
  const rows = ['....G', ...Array(6).fill('....#'), 'S..*#', '#####'];
  const reasons = [5, 8].map((spring) => ask(rows, {}, { legend: legendWith(spring) }).answer);
  assert.deepEqual(
    reasons.map(({ reason }) => reason),
    ['tooHigh', 'none'],
  );
});

test('on a large level the fix is found near the gap, and says whether it is enough', () => {
  const level = (gaps) => {
    const floor = [...'#'.repeat(600)];
    for (const [col, width] of gaps) floor.fill('.', col, col + width);
    return [...Array(38).fill('.'.repeat(600)), `S${'.'.repeat(598)}G`, floor.join('')];
  };
  const one = ask(level([[200, 7]]));
  assert.equal(one.answer.reason, 'tooFar');
  assert.ok(Math.abs(one.answer.takeoff.x - 200) < 1);
  assert.ok(one.answer.fix.opensTrip && one.opens(one.answer.fix.changes));
  const two = ask(
    level([
      [200, 7],
      [400, 10],
    ]),
  );
  assert.ok(Math.abs(two.answer.takeoff.x - 200) < 1);
  assert.equal(two.answer.fix.opensTrip, false);
  const dashOf = ({ answer }) => answer.moveFixes.find(({ field }) => field === 'dash');
  assert.deepEqual([dashOf(one).opensTrip, dashOf(two).opensTrip], [true, false]);
});

test('a custom link that the body cannot use is named', () => {
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(['S..........M..........G', '#..........#..........#']));
  const profile = world.addProfile();
  const [start, middle, goal] = ['S', 'M', 'G'].map((name) => graph.marker(name).position);
  world.addCustomLink({ from: start, to: middle });
  world.addCustomLink({ from: middle, to: goal, animation: 'zip' });
  const { reason, takeoff, landing } = graph.explain(profile, start, goal);
  assert.deepEqual([reason, takeoff, landing], ['linkClosed', middle, goal]);
  assert.equal(graph.explain(profile.set({ animations: ['zip'] }), start, goal).reason, 'none');
});
