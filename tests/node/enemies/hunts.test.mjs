import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeds } from '../../support/scale.mjs';
import { hunt } from './hunt.mjs';

const KINDS = ['ledges', 'islands', 'caves', 'towers', 'longRuns', 'slopes'];
const MINUTE = 3600;

for (const [type, settings] of [
  ['chaser'],
  ['ambusher'],
  ['flyer', { coverMode: 'follow' }],
  ['shooter'],
  ['shooter', { trajectory: 'arc' }],
]) {
  test(`a long hunt by a ${type} ${JSON.stringify(settings ?? {})} has hits, no stall and little jitter`, () => {
    const hunts = seeds(1).flatMap((seed) => KINDS.map((kind) => hunt({ kind, seed, type, settings, steps: MINUTE })));
    const perMinute = (name) => hunts.reduce((sum, tally) => sum + tally[name], 0) / hunts.length;
    assert.ok(perMinute('hits') >= 10, `${perMinute('hits')} hits`);
    assert.ok(perMinute('hits') >= 0.6 * perMinute('attacks'), `${perMinute('attacks')} attacks`);
    // A jump out and back round an overhang turns twice, and is counted.
    assert.ok(perMinute('twitches') <= 6, `${perMinute('twitches')} twitches`);
    assert.equal(perMinute('failures'), 0);
    assert.ok(hunts.every(({ longestStall }) => longestStall < 1));
  });
}
