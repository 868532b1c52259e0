// One world that is edited, rebaked and repopulated for a long time. LEDGENAV_TEST_SCALE=25 makes it a million steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Level, memoryUsage, World } from 'ledgenav';
import { furnished, ledges, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';

const ROUND_STEPS = 4000;
const PROFILES = [{}, { acceleration: 40, variableJump: false }, { stepHeight: 1, height: 0.9 }];
const CELLS = ['solid', 'empty', 'empty', 'oneWay', 'ladder', 'slope45Up', 'hazard'];
/** Seconds in `moving`: on one spot, and on one trip. The level takes about ten to cross. */
const [LONGEST_STANDSTILL, LONGEST_TRIP] = [30, 120];

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The chores of a game, as [chance in a step, chore]. Each kind of object has a most, past which one is removed. */
function choresOf(world, graph, random, sendOff) {
  const { pick, int } = random;
  const spot = () => graph.node(int(0, graph.nodeCount - 1)).position;
  const walkers = () => world.agents.filter((agent) => !world.enemies.some((enemy) => enemy.agent === agent));
  const zones = [];
  const renew = (list, most, add, remove) => () => (list().length < most ? add() : remove(pick(list())));
  const addWalker = () => {
    const profile = pick([...world.profiles, ...world.flyingProfiles]);
    world.addAgent({ profile, position: spot() }).on('statusChanged', () => {});
  };
  const addEnemy = () => {
    const type = pick(['chaser', 'ambusher', 'flyer', 'shooter']);
    world.addEnemy({ type, profile: pick(type === 'flyer' ? world.flyingProfiles : world.profiles), position: spot() });
  };
  const addZone = () => zones.push(graph.addZone({ ...spot(), width: 3, height: 3, cost: pick([3, Infinity]) }));
  return [
    [0.01, () => graph.setCell(int(0, graph.width - 1), int(0, graph.height - 2), pick(CELLS))],
    [0.0002, () => graph.setCells(graph.level)],
    [0.0005, () => pick(world.profiles).set({ jumpHeight: pick([2.5, 3.6, 4.5]) })],
    [0.0005, () => graph.isBaking || graph.startBake()],
    [0.0002, () => graph.bake()],
    [0.0005, () => world.loadState(world.saveState())],
    [0.01, () => (world.targets[0].position = spot())],
    [0.003, () => pick(world.agents)?.applyKnockback({ x: int(-9, 9), y: int(-12, 0) })],
    [
      0.2,
      () =>
        walkers()
          .filter((agent) => agent.status !== 'moving' && random.chance(0.2))
          .forEach((agent) => sendOff(agent, spot())),
    ],
    [0.01, renew(walkers, 16, addWalker, (agent) => world.removeAgent(agent))],
    [
      0.005,
      renew(
        () => world.enemies,
        8,
        addEnemy,
        (enemy) => world.removeEnemy(enemy),
      ),
    ],
    [
      0.001,
      renew(
        () => world.platforms,
        1,
        () => world.addPlatform({ stops: [spot(), spot()] }),
        (old) => world.removePlatform(old),
      ),
    ],
    [
      0.002,
      renew(
        () => world.customLinks,
        2,
        () => world.addCustomLink({ from: spot(), to: spot() }),
        (old) => world.removeCustomLink(old),
      ),
    ],
    [
      0.002,
      renew(
        () => zones,
        2,
        addZone,
        () => graph.removeZone(zones.shift()),
      ),
    ],
  ];
}

/** Throws for an agent that has been `moving` for too long. Call it once a second. */
function watchAgents(world, records) {
  for (const agent of world.agents) {
    const { position, status } = agent;
    const record = records.get(agent) ?? { position, still: 0 };
    const hasMoved = Math.hypot(position.x - record.position.x, position.y - record.position.y) > 0.5;
    const isMoving = status === 'moving';
    const still = isMoving && !hasMoved ? record.still + 1 : 0;
    const trip = isMoving ? record.trip + 1 : NaN;
    records.set(agent, { position: still > 0 ? record.position : position, still, trip });
    const where = `at (${position.x}, ${position.y}) in step ${world.stepCount}`;
    assert.ok(still < LONGEST_STANDSTILL, `an agent stands still ${where}`);
    assert.ok(!(trip > LONGEST_TRIP), `an agent's trip never ends ${where}`);
  }
}

test('memory stays flat and no agent is stuck in moving', (t) => {
  console.warn = () => {};
  using world = new World();
  const graph = world.addGraph(Level.fromAscii(furnished(ledges(48, 14)), { legend }));
  for (const profile of PROFILES) world.addProfile(profile);
  world.addFlyingProfile();
  world.addTarget({ position: graph.node(0).position });
  const [random, records, samples] = [createRandom(1), new WeakMap(), []];
  let [trips, arrivals] = [0, 0];
  const chores = choresOf(world, graph, random, (agent, goal) => {
    [trips, arrivals] = [trips + 1, arrivals + (agent.status === 'arrived')];
    records.set(agent, { position: agent.position, still: 0, trip: 0 });
    agent.setDestination(goal);
  });
  for (const round of seeds(10)) {
    for (let step = 0; step < ROUND_STEPS; step++) {
      for (const [chance, chore] of chores) if (random.chance(chance)) chore();
      world.step();
      if (step % 60 === 0) watchAgents(world, records);
    }
    // A bake that is under way holds a second set of links, so each sample is taken just after the same bake.
    graph.setCells(graph.level);
    for (const profile of world.profiles) profile.set({ jumpHeight: 3.6 });
    graph.bake();
    world.advanceBakes({ work: 1e9 });
    collectGarbage();
    samples[round - 1] = { core: memoryUsage().usedBytes, script: process.memoryUsage().heapUsed };
  }
  t.diagnostic(`${world.stepCount} steps, ${trips} trips, ${arrivals} arrivals`);
  assert.ok(arrivals > world.stepCount / 100, `only ${arrivals} arrivals`);
  const fifth = Math.ceil(samples.length / 5);
  for (const heap of ['core', 'script']) {
    const [early, late] = [samples.slice(fifth, 2 * fifth), samples.slice(-fifth)].map((part) =>
      Math.max(...part.map((sample) => sample[heap])),
    );
    t.diagnostic(`${heap} heap: at most ${early} bytes in the second fifth, and ${late} in the last`);
    assert.ok(late < 1.15 * early, `the ${heap} heap has grown from ${early} to ${late} bytes`);
  }
});
