import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MOVES } from '../../support/profiles.mjs';
import { seeds } from '../../support/scale.mjs';
import { withSetup } from '../../support/setup.mjs';
import { emptyTally, runTrips, setupFor } from './trips.mjs';

for (const kind of ['builtIn', 'velocities']) {
  for (const move of Object.keys(MOVES)) {
    test(`${move}: a ${kind} body lands every flight and arrives`, (context) => {
      const tally = emptyTally();
      for (const seed of seeds(5)) runTrips(setupFor(move, seed), seed, kind, tally, 5);
      context.diagnostic(`${tally.trips} trips, ${tally.flights} flights`);
      assert.deepEqual([tally.faults, tally.misses], [[], []]);
      assert.ok(tally.flights > 10);
    });
  }
}

test('a world that is saved in the middle of any move goes on alike', () => {
  for (const move of ['momentum and moves', 'every move']) {
    withSetup(setupFor(move, 5), ({ world, graph, profile }) => {
      const usable = graph.links(profile).usableNodes();
      const spots = usable.map((index) => graph.node(index).position);
      const agents = spots.slice(0, 12).map((position) => world.addAgent({ profile, position }));
      assert.ok(agents.filter((agent, i) => agent.setDestination(spots.at(-1 - 3 * i))).length > 3);
      world.addAgent({ profile, position: spots[0] }).setInput({ run: 1, jump: true, dash: true });
      const hashAfterSteps = () => {
        for (let i = 0; i < 7; i++) world.step();
        return world.stateHash();
      };
      for (let round = 0; round < 40; round++) {
        const saved = world.saveState();
        const hash = hashAfterSteps();
        world.loadState(saved);
        assert.equal(hashAfterSteps(), hash);
      }
    });
  }
});
