// A slice of the table that `npm run landings -- --moves` prints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MOVES } from '../../support/profiles.mjs';
import { rigs } from './rigs/index.mjs';
import { tallyTrips } from './trips.mjs';

for (const name of ['Phaser 3 Arcade', 'Planck']) {
  for (const move of Object.keys(MOVES)) {
    test(`${name}, ${move}: every flight lands and every trip arrives`, async () => {
      const misses = [];
      const tally = await tallyTrips(rigs[name], 60, 30, (miss) => misses.push(miss), move);
      assert.deepEqual(misses, []);
      assert.deepEqual([tally.landed, tally.arrived], [tally.flights, tally.trips]);
    });
  }
}
