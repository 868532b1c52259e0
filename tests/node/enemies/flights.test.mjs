import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';

const SHAFT = ['.........', '####.####', '####.####', '####.####', '.........', '.........', '#########'];

/** Flies each trip that is accepted, and returns how many were, and those that did not arrive. */
function fly(rows, options, tripsOf) {
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(rows, { legend }));
  const profile = world.addFlyingProfile(options);
  const space = graph.freeSpace(profile);
  const cells = rows.flatMap((line, row) => Array.from(line, (_, col) => graph.positionOf(col, row)));
  const trips = tripsOf(cells.filter((cell) => space.isBodyFree(cell)))
    .map(([from, to]) => ({ from, to, agent: world.addAgent({ profile, position: from }) }))
    .filter(({ agent, to }) => agent.setDestination(to));
  for (let step = 0; step < 30000 && trips.some(({ agent }) => agent.status === 'moving'); step++) world.step();
  const missed = trips
    .filter(({ agent }) => agent.status !== 'arrived')
    .map(({ from, to, agent }) => ({ from, to, status: agent.status, at: agent.position }));
  world.dispose();
  return { accepted: trips.length, missed };
}

test('a flyer turns into a shaft that it only just fits', () => {
  const allPairs = (spots) => spots.flatMap((from) => spots.map((to) => [from, to]));
  for (const options of [{}, { width: 1, height: 1 }, { margin: 0, flySpeed: 20 }]) {
    const { accepted, missed } = fly(SHAFT, options, allPairs);
    assert.equal(accepted, 900);
    assert.deepEqual(missed.slice(0, 3), [], JSON.stringify(options));
  }
});

test('every accepted flight arrives, whatever the profile', () => {
  let total = 0;
  for (const seed of seeds(40)) {
    const random = createRandom(seed);
    const pick = (list) => random.pick(list);
    for (const kind of ['caves', 'mazes', 'shafts']) {
      const options = {
        width: pick([0.3, 0.8, 0.8, 0.95, 1, 1.6]),
        height: pick([0.3, 0.8, 0.8, 0.95, 1, 1.6]),
        flySpeed: pick([2, 5, 9, 30]),
        acceleration: pick([3, 12, 30, 100, 2000]),
        margin: pick([0, 0.04, 0.1, 0.4]),
      };
      const someTrips = (spots) => spots.slice(0, 12).map(() => [pick(spots), pick(spots)]);
      const { accepted, missed } = fly(generators[kind](36, 22, seed), options, someTrips);
      assert.deepEqual(missed, [], `${kind} ${seed} ${JSON.stringify(options)}`);
      total += accepted;
    }
  }
  assert.ok(total > 500, `only ${total} trips were accepted`);
});

test('a flyer that gets nowhere fails, however often it plans again', (t) => {
  const world = new World();
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii([...SHAFT, '#.#.#####', '#########']));
  const profile = world.addFlyingProfile();
  const position = { x: 0.5, y: 5 };
  const held = () =>
    world.addAgent({ profile, position, body: { read: (state) => Object.assign(state, position), apply() {} } });

  // Its path is partial, so each edit makes it plan again.
  const waiting = held();
  waiting.setDestination({ x: 3.5, y: 8 }, { allowPartial: true });
  for (let step = 0; step < 3000 && waiting.status === 'moving'; step++) {
    graph.setCell(1, 7, step % 2 ? 'solid' : 'empty');
    world.step();
  }
  assert.equal(waiting.status, 'failed');

  // It is put back and forth behind corners, so it keeps losing sight of its waypoint.
  const tossed = held();
  tossed.setDestination({ x: 8.5, y: 1 });
  for (let step = 0; step < 3000 && tossed.status === 'moving'; step++) {
    position.y = step % 16 < 8 ? 5 : 1;
    world.step();
  }
  assert.equal(tossed.status, 'failed');
});
