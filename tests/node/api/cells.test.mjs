import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { jumble, legend } from '../../support/levels.mjs';

const GAP = ['......', 'S....G', '##..##'];

test('setCells gives the cells and the links of the other level', () => {
  const more = { ...legend, '*': { spring: 5 }, m: { area: 'mud' } };
  const [first, second] = [1, 2].map((seed) => {
    const rows = jumble(30, 14, seed).map((row, y) => (y === seed ? `*m${row.slice(2)}` : row));
    return Level.fromAscii(rows, { legend: more });
  });
  using world = new World();
  const profile = world.addProfile({ areaCosts: { mud: 3 } });
  const [edited, fresh] = [world.addGraph(first), world.addGraph(second)];
  edited.bake();
  edited.setCells(second);
  edited.catchUp();
  assert.deepEqual([...edited.links(profile)], [...fresh.links(profile)]);
  assert.deepEqual([edited.toLevel().springAt(0, 2), edited.toLevel().areaAt(1, 2)], [5, 'mud']);
  assert.deepEqual([edited.toLevel().springAt(0, 1), edited.toLevel().areaAt(1, 1)], [0, null]);

  edited.setCells(second);
  assert.equal(edited.isBaking, false);
  assert.throws(() => edited.setCells(Level.fromAscii(GAP)), { code: 'invalidArgument', message: /30 by 14/ });
  assert.throws(() => edited.setCells(GAP), { code: 'invalidArgument' });
});

test('matchesBaked looks at the cells alone, and loads nothing', () => {
  using world = new World();
  const graph = world.addGraph(Level.fromAscii(GAP));
  world.addProfile();
  const bytes = graph.saveBaked();
  assert.ok(graph.stats.milliseconds > 0);

  using other = new World({ timeStep: 1 / 50 });
  const same = other.addGraph(Level.fromAscii(GAP));
  other.addProfile({ jumpHeight: 1 });
  assert.deepEqual([same.matchesBaked(bytes), same.isBaked, same.loadBaked(bytes)], [true, false, false]);
  same.setCell(2, 2, 'solid');
  assert.equal(same.matchesBaked(bytes), false);
  assert.throws(() => same.matchesBaked(bytes.subarray(1)), { code: 'damagedData' });
});

test('surfaceHeightAt follows each kind of slope, and is null where nothing is', () => {
  const heightsOf = (cell) => {
    const level = Level.fromAscii('x', { legend: { x: cell } });
    return [0, 0.25, 1].map((x) => level.surfaceHeightAt(0, 0, x));
  };
  for (const [cell, heights] of [
    ['slope45Up', [0, 0.25, 1]],
    ['slope45Down', [1, 0.75, 0]],
    ['slopeGentleUpLow', [0, 0.125, 0.5]],
    ['slopeGentleUpHigh', [0.5, 0.625, 1]],
    ['slopeGentleDownHigh', [1, 0.875, 0.5]],
    ['slopeGentleDownLow', [0.5, 0.375, 0]],
    ['oneWay', [1, 1, 1]],
    ['ladder', [null, null, null]],
    [{ shape: { left: 0.25, heightLeft: 0.5 } }, [null, 0.5, 1]],
  ]) {
    assert.deepEqual(heightsOf(cell), heights, JSON.stringify(cell));
  }
  assert.throws(() => Level.fromAscii('#').surfaceHeightAt(0, 0, 1.5), { code: 'invalidArgument' });
});

test('a jump that rises before it steers says so in steerDelay', () => {
  using world = new World();
  const graph = world.addGraph(Level.fromAscii(['...', '.##', '.##', '.##', '###']));
  const link = graph.links(world.addProfile()).between(graph.nodeAt(0, 3), graph.nodeAt(1, 0));
  const firstSideways = link.moves.find(({ vx }) => vx !== 0);
  assert.ok(link.steerDelay > 5);
  assert.deepEqual([link.steerDelay, link.velocity.x], [firstSideways.step, firstSideways.vx]);
});

test('with oneWaySnap, no flight comes down from just under a one-way floor', () => {
  const flightsUnder = (oneWaySnap) => {
    using world = new World({ oneWaySnap });
    const graph = world.addGraph(Level.fromAscii(['=======', '.......', '.......', '.......', '##...##']));
    const profile = world.addProfile({ height: 0.8, variableJump: false });
    return graph.links(profile).between(graph.nodeAt(1, 3), graph.nodeAt(5, 3)) !== undefined;
  };
  assert.deepEqual([0, 0.5].map(flightsUnder), [true, false]);
});
