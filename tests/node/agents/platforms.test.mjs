import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level } from 'ledgenav';
import { CHASM, FERRY, assertArrives, assertNear, finish, record, scene, stepTimes, stepUntil } from './scene.mjs';

const TOWER = ['.......G', '......##', ...Array(6).fill('........'), 'S.......', '########'];
const DOOR = ['....#....', '....#....', '....#....', '....#....', 'S..A#B..G', '#########'];

function dockings(world, platform, count) {
  const stops = [];
  while (stops.length < count) {
    stepUntil(world, () => platform.dockedStop === undefined);
    stepUntil(world, () => platform.dockedStop !== undefined);
    stops.push(platform.dockedStop);
  }
  return stops;
}

test('a platform waits 1.5 s, travels at 3 cells a second, and ping-pongs or loops', (t) => {
  const { world } = scene(t, CHASM);
  const platform = world.addPlatform({ stops: [...FERRY.stops, { x: 9, y: 0 }] });
  assert.equal(
    stepUntil(world, () => platform.dockedStop === undefined),
    91,
  );
  assertNear(platform.velocity, { x: 3, y: 0 });
  assert.deepEqual([platform.loops, platform.width, platform.settings.waitTime], [false, 3, 1.5]);
  assert.deepEqual(dockings(world, platform, 5), [1, 2, 1, 0, 1]);
  platform.set({ mode: 'loop', speed: 20 });
  assert.deepEqual([platform.loops, ...dockings(world, platform, 4)], [true, 2, 0, 1, 2]);
  platform.set({ stops: FERRY.stops });
  assert.deepEqual([platform.loops, platform.position, platform.stops], [false, FERRY.stops[0], FERRY.stops]);
});

test('a ride link carries its platform and stops, and costs what the ride takes on average', (t) => {
  const { world, graph, profile, agent, add, at } = scene(t, CHASM);
  assert.equal(agent.canReach(at('G')), false);
  const platform = world.addPlatform(FERRY);
  const path = graph.findPath(profile, at('S'), at('G'));
  assert.deepEqual(world.rideOf(path.links.find(({ type }) => type === 'ride')), { platform, fromStop: 0, toStop: 1 });
  let steps = 0;
  for (let phase = 0; phase < 620; phase++) {
    const rider = add();
    const start = world.stepCount;
    rider.setDestination(at('G'));
    rider.on('arrived', () => (steps += world.stepCount - start));
    world.step();
  }
  stepTimes(world, 1200);
  assert.ok(Math.abs(steps / 620 / 60 - path.cost) < 0.1 * path.cost, `${steps / 620 / 60} s against ${path.cost}`);
  profile.set({ canRide: false });
  assert.equal(agent.canReach(at('G')), false);
});

test('agents board, ride and leave at the first try from every starting phase', (t) => {
  const cases = [
    [CHASM, FERRY, { jumpHeight: 0 }],
    [CHASM, { ...FERRY, waitTime: 0 }],
    [
      CHASM,
      {
        stops: [
          { x: 6.5, y: 2 },
          { x: 13, y: 4 },
        ],
        width: 2,
        waitTime: 0.3,
      },
    ],
    [CHASM, { stops: [{ x: 10, y: 0 }, ...FERRY.stops], mode: 'loop', speed: 6 }],
    [CHASM, { stops: [{ x: 4.5, y: -5 }, ...FERRY.stops], speed: 8 }],
    [
      TOWER,
      {
        stops: [
          { x: 4.5, y: 9 },
          { x: 4.5, y: 1 },
        ],
      },
      { jumpHeight: 0 },
    ],
    [
      TOWER,
      {
        stops: [
          { x: 4, y: 8 },
          { x: 4, y: 2.5 },
        ],
      },
      { jumpHeight: 2, maxFallDistance: 3 },
    ],
  ];
  for (const [rows, options, profile] of cases) {
    const { world, add, at } = scene(t, rows, { profile, agent: null });
    world.addPlatform(options);
    const trips = [];
    for (let phase = 0; phase < 700; phase++) {
      const [from, to] = phase % 2 ? 'SG' : 'GS';
      const agent = add({ position: at(from), maxRetries: 0 });
      assert.ok(agent.setDestination(at(to)), JSON.stringify(options));
      trips.push([agent, at(to)]);
      world.step();
    }
    for (const [agent, goal] of trips) assertArrives(agent, goal);
  }
});

test('a rider says so, can turn round, and finds its way off when it is dropped aboard', (t) => {
  const { world, agent, add, at } = scene(t, CHASM);
  const platform = world.addPlatform(FERRY);
  agent.setDestination(at('G'));
  stepUntil(world, () => platform.position.x > 9);
  assert.deepEqual([agent.isRiding, agent.standingOn, agent.animation], [true, platform, 'ride']);
  const stowaway = add({ position: { x: 10, y: 2 } });
  stowaway.setDestination(at('G'));
  agent.setDestination(at('S'));
  assertArrives(stowaway, at('G'));
  assertArrives(agent, at('S'));
});

test('a platform carries a player', (t) => {
  const { world, add } = scene(t, CHASM);
  const platform = world.addPlatform({
    stops: [
      { x: 6, y: 3 },
      { x: 14, y: -3 },
    ],
    speed: 9,
    waitTime: 0,
  });
  const player = add({ position: { x: 6.5, y: 3 } });
  player.setInput({});
  for (let i = 0; i < 200; i++) {
    world.step();
    assertNear(player.position, { x: platform.position.x + 0.5, y: platform.position.y }, 1e-6);
  }
});

test('a jammed platform ends in failed, whether the agent waits for it or rides it', (t) => {
  for (const isAboard of [false, true]) {
    const { world, agent, at } = scene(t, CHASM);
    const platform = world.addPlatform(FERRY);
    if (isAboard) agent.setDestination(at('G'));
    stepUntil(world, () => platform.position.x > 9);
    platform.set({ isPaused: true });
    agent.setDestination(at('G'));
    finish(agent, 1000);
    assert.deepEqual([agent.status, agent.failureReason], ['failed', 'platformJammed']);
  }
});

test("the game's own platform is ridden, with timing that is not quite as declared", (t) => {
  const { world, agent, at } = scene(t, CHASM);
  const phase = () => (world.stepCount + 200) % 680;
  const along = () => Math.min(Math.max((phase() < 340 ? phase() - 100 : 680 - phase()) / 240, 0), 1);
  world.addPlatform({ ...FERRY, follow: () => ({ x: 4.5 + 11 * along(), y: 3 }) });
  agent.setDestination(at('G'));
  assertArrives(agent, at('G'));
});

test('a custom link has a cost and a direction, and can be switched off', (t) => {
  const { world, graph, profile, agent, at } = scene(t, DOOR);
  const door = world.addCustomLink({ from: at('A'), to: at('B'), cost: 4, duration: 0.5 });
  const link = graph.findPath(profile, at('S'), at('G')).links.find(({ type }) => type === 'custom');
  assert.deepEqual([link.cost, world.customLinkOf(link), graph.canReach(profile, at('G'), at('S'))], [4, door, false]);
  agent.setDestination(at('G'));
  world.step();
  door.isEnabled = false;
  world.step();
  assert.equal(agent.status, 'unreachable');
  door.set({ isEnabled: true, isBidirectional: true });
  const starts = record(agent, 'customLinkStarted');
  agent.setDestination(at('G'));
  stepUntil(world, () => agent.animation === 'custom');
  assert.equal(
    stepUntil(world, () => agent.animation !== 'custom'),
    30,
  );
  assertArrives(agent, at('G'));
  assert.deepEqual(starts, [[door, at('B')]]);
  graph.setCell(0, 0, 'solid');
  graph.bake();
  assert.ok(agent.canReach(at('S')));
  world.removeCustomLink(door);
  assert.ok(!agent.canReach(at('S')));
});

test('a custom link with an animation is planned only for profiles that list it', (t) => {
  const { world, profile, agent, at } = scene(t, DOOR);
  world.addCustomLink({ from: at('A'), to: at('B'), animation: 'warp', traversal: 'teleport' });
  assert.equal(agent.setDestination(at('G')), false);
  profile.set({ animations: ['warp'] });
  assert.equal(agent.setDestination(at('G')), true);
  assert.ok(finish(agent) <= 62);
  assertNear(agent.position, at('G'));
});

test('a manual link waits for the game, but not for ever', (t) => {
  const { world, agent, add, at } = scene(t, DOOR);
  world.addCustomLink({ from: at('A'), to: at('B'), traversal: 'manual' });
  const forgotten = add({ controllerTimeout: 1 });
  agent.on('customLinkStarted', () => agent.animationEnded());
  for (const each of [agent, forgotten]) each.setDestination(at('G'));
  assertArrives(agent, at('G'));
  finish(forgotten, 100);
  assert.equal(forgotten.failureReason, 'controllerTimeout');
});

test("a level's own platforms and links come with its graph, and go with it", (t) => {
  const { world } = scene(t, CHASM);
  const platforms = [{ name: 'ferry', ...FERRY, width: 3, height: 1, speed: 2, wait: 1 }];
  const links = [{ name: 'rope', from: { x: 1, y: 3 }, to: { x: 18, y: 3 }, cost: 9, bidirectional: true }];
  const graph = world.addGraph(Level.fromAscii(CHASM).with({ platforms, links }));
  assert.deepEqual([world.platforms[0].settings.speed, world.customLinks[0].settings.cost], [2, 9]);
  world.removeGraph(graph);
  assert.deepEqual([world.platforms, world.customLinks], [[], []]);
});
