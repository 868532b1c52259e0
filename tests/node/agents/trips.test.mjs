import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linkTypes, runTrips } from './trips.mjs';
import { seeds } from '../../support/scale.mjs';
import { randomSetup } from '../../support/setup.mjs';

function runAll(count, options) {
  const results = seeds(count).map((seed) => runTrips(randomSetup(seed), seed, options));
  const sum = (read) => results.reduce((total, result) => total + read(result), 0);
  return {
    trips: sum((result) => result.trips),
    linksOf: (type) => sum((result) => result.links[type] ?? 0),
    misses: results.flatMap((result) => result.misses),
    faults: results.flatMap((result) => result.faults),
  };
}

test('every accepted trip arrives, with no teleport and no step inside a solid', (t) => {
  const { trips, linksOf, misses, faults } = runAll(370);
  t.diagnostic(
    `${trips} trips, ${misses.length} links retried; ${linkTypes.map((type) => `${linksOf(type)} ${type}`).join(', ')}`,
  );
  assert.deepEqual(faults, []);
  assert.ok(trips >= 10000, `only ${trips} trips`);
  for (const type of linkTypes) assert.ok(linksOf(type) >= 100, `only ${linksOf(type)} links of type ${type}`);
  assert.ok(misses.length <= trips / 1000, misses.join('\n'));
});

test('under random knockbacks every trip ends in arrived, unreachable or failed', () => {
  const { trips, faults } = runAll(90, { hasKnockbacks: true });
  assert.deepEqual(faults, []);
  assert.ok(trips >= 1500, `only ${trips} trips`);
});

test('a body that only just fits under a ceiling stays where it has arrived', () => {
  assert.deepEqual(runTrips(randomSetup(136), 136, { hasKnockbacks: true }).faults, []);
});

test('a body that takes steps comes down the last one before it arrives', () => {
  assert.deepEqual(runTrips(randomSetup(448), 448).faults, []);
});
