// A slice of the landing table, which `npm run landings` prints in full.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rigs } from './rigs/index.mjs';
import { tallyTrips } from './trips.mjs';

for (const [name, rig] of Object.entries(rigs)) {
  test(`${name}: every flight lands and every trip arrives, at 30, 60 and 144 frames a second`, async () => {
    for (const fps of [30, 60, 144]) {
      const misses = [];
      const tally = await tallyTrips(rig, fps, 15, (miss) => misses.push(miss));
      assert.deepEqual(misses, []);
      assert.deepEqual([tally.landed, tally.arrived], [tally.flights, tally.trips]);
    }
  });
}
