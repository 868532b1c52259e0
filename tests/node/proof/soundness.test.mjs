import assert from 'node:assert/strict';
import { test } from 'node:test';
import { randomLevel } from '../../support/levels.mjs';
import { playLinks } from '../../support/link-faults.mjs';
import { defaultPhysics } from '../../support/profiles.mjs';
import { seeds } from '../../support/scale.mjs';
import { describeShrunk, randomSetup } from '../../support/setup.mjs';

function checkAll(context, setups) {
  const counts = { walk: 0, jump: 0, fall: 0, dropThrough: 0, climb: 0, severalMoves: 0 };
  for (const setup of setups) {
    const { links, faults } = playLinks(setup);
    if (faults.length > 0) assert.fail(describeShrunk(setup, (smaller) => playLinks(smaller).faults[0]));
    for (const link of links) {
      counts[link.type]++;
      if (link.moves.length > 2) counts.severalMoves++;
    }
  }
  context.diagnostic(`links played: ${JSON.stringify(counts)}`);
  for (const [kind, count] of Object.entries(counts)) assert.ok(count > 10, `only ${count} links of the kind ${kind}`);
}

test('every link of the default profile works in the simulator', (context) => {
  checkAll(
    context,
    seeds(20).map((seed) => ({ rows: randomLevel(seed), physics: { ...defaultPhysics, movesYFirst: seed % 2 === 0 } })),
  );
});

test('every link works in the simulator, for random profiles, physics and cell sizes', (context) => {
  checkAll(
    context,
    seeds(60).map((seed) => randomSetup(seed)),
  );
});
