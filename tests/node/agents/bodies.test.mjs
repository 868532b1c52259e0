import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import {
  EngineBody,
  FLAT,
  GAP,
  LADDER,
  assertArrives,
  assertNear,
  finish,
  record,
  scene,
  stepTimes,
  stepUntil,
} from './scene.mjs';

function highestJump(world, agent, heldSteps) {
  let top = Infinity;
  for (let i = 0; i < 90; i++) {
    agent.setInput({ jump: i < heldSteps });
    world.step();
    top = Math.min(top, agent.position.y);
  }
  return agent.position.y - top;
}

test('a player jumps as high as the profile says, and less with a tap', (t) => {
  const { world, agent } = scene(t, FLAT);
  assert.ok(Math.abs(highestJump(world, agent, 90) - 3.6) < 1e-9);
  agent.setInput({});
  assert.ok(highestJump(world, agent, 3) < 1.5);
});

test('a player climbs a ladder to its top and down again, and drops through one-way floors only', (t) => {
  const { world, agent } = scene(t, LADDER);
  agent.position = { x: 3.2, y: 7 };
  agent.setInput({ climb: 1 });
  stepTimes(world, 30);
  assert.ok(agent.isClimbing);
  stepTimes(world, 100);
  assertNear(agent.position, { x: 3.5, y: 1 });
  assert.deepEqual([agent.isGrounded, agent.isClimbing], [true, false]);
  agent.setInput({ climb: -1 });
  stepTimes(world, 130);
  assertNear(agent.position, { x: 3.5, y: 7 });
  const shaft = scene(t, ['S', '=', '.', '#', '.']);
  shaft.agent.setInput({ drop: true });
  stepTimes(shaft.world, 100);
  assert.equal(shaft.agent.position.y, 3);
});

test('a player keeps to slopes, takes steps, and stops at walls', (t) => {
  const { world, agent } = scene(t, ['.........#', '.........#', 'S./#\\..#.#', '##########'], {
    profile: { stepHeight: 1 },
  });
  agent.setInput({ run: 1 });
  stepUntil(world, () => assert.ok(agent.isGrounded) ?? agent.position.x > 8.59);
  stepTimes(world, 5);
  assertNear(agent.position, { x: 8.6, y: 3 }, 1e-6);
});

test('no speed tunnels through a wall, a ceiling or a one-way floor', (t) => {
  const rows = ['#########', '#.......#', '#...S...#', '#=======#', '#.......#', '#########'];
  const { world, agent, at } = scene(t, rows, { profile: { maxFallSpeed: 1000 } });
  for (const velocity of [
    { x: 900, y: 0 },
    { x: -900, y: -900 },
    { x: 0, y: -900 },
    { x: 300, y: 900 },
  ]) {
    agent.position = { x: at('S').x, y: 2.5 };
    agent.applyKnockback(velocity, 1);
    stepTimes(world, 60);
    assert.ok(agent.position.y === 3 && Math.abs(agent.position.x - 4.5) < 3.1001, JSON.stringify(agent.position));
  }
});

test('a body that is put into a solid takes the shortest way out', (t) => {
  const { add } = scene(t, ['.....', 'S.H..', '..H##', '..H..', '..H..'], { profile: { width: 1.4, height: 2.4 } });
  const agent = add({ position: { x: 2.5, y: 3 } });
  assertNear(agent.position, { x: 2.3, y: 3 });
  assert.ok(agent.isClimbing);
});

test("an engine's body arrives although it rests off the floor, drags, and reports late", (t) => {
  let [flights, misses] = [0, 0];
  for (const seed of seeds(12)) {
    const rows = generators[['ledges', 'towers', 'islands', 'shafts'][seed % 4]](36, 22, seed);
    const { world, graph, profile } = scene(t, rows, { level: { legend }, agent: null });
    const random = createRandom(seed);
    const nodes = graph.nodes.filter((node) => !node.isLadder && graph.links(profile).isUsable(node));
    for (let trip = 0; trip < 12; trip++) {
      const [{ position }, { position: goal }] = [random.pick(nodes), random.pick(nodes)];
      const body = new EngineBody(graph, position, { sunk: random.pick([0.01, -0.015]) });
      const agent = world.addAgent({ profile, position, body });
      const links = record(agent, 'linkCompleted');
      if (agent.setDestination(goal)) assertArrives(agent, goal, 0.06);
      flights += links.filter(([link]) => link.airSteps > 0).length;
      misses += links.filter(([, asPlanned]) => !asPlanned).length;
      world.removeAgent(agent);
    }
  }
  assert.ok(flights > 200, `only ${flights} flights`);
  assert.equal(misses, 0);
});

test("an engine's body is left alone while it is knocked back", (t) => {
  const { world, graph, add, at } = scene(t, FLAT, { agent: null });
  const body = new EngineBody(graph, at('M'));
  const agent = add({ position: at('M'), body });
  agent.setDestination(at('G'));
  stepTimes(world, 3);
  agent.applyKnockback({ x: -8, y: -8 }, 0.3);
  stepTimes(world, 17);
  assert.equal(body.vx, -8);
  assertArrives(agent, at('G'), 0.05);
});

test('a body that cannot move is stuck, and fails after maxRetries new paths', (t) => {
  const { add, at } = scene(t, FLAT, { agent: null });
  const body = { read: (state) => Object.assign(state, at('S'), { isGrounded: true }), apply() {} };
  const agent = add({ body, maxRetries: 2, stuckTime: 0.5 });
  const links = record(agent, 'linkCompleted');
  agent.setDestination(at('G'));
  assert.ok(finish(agent) < 3 * 35);
  assert.deepEqual([agent.status, agent.failureReason], ['failed', 'stuck']);
  assert.deepEqual(
    links.map(([, asPlanned]) => asPlanned),
    [false, false, false],
  );
});

test('a body that never touches the ground is stuck too', (t) => {
  const { add, at } = scene(t, FLAT, { agent: null });
  const agent = add({ body: { read: (state) => Object.assign(state, at('S')), apply() {} }, maxRetries: 100 });
  agent.setDestination(at('G'));
  finish(agent, 320);
  assert.equal(agent.failureReason, 'stuck');
});

test('a jump that keeps failing is avoided, and with no other way the trip fails', (t) => {
  const rows = [
    '.............',
    '.............',
    '.............',
    '.G...........',
    '###########H.',
    '###########H.',
    '###########H.',
  ];
  for (const hasLadder of [true, false]) {
    const level = [...rows.map((row, i) => (i < 4 ? row : `##.........${hasLadder ? 'H' : '.'}.`)), '#############'];
    level[4] = hasLadder ? '##.========H.' : level[4];
    level[6] = `##S${level[6].slice(3)}`;
    const { graph, add, at } = scene(t, level, { agent: null, profile: { linkPenalties: { climb: 0 } } });
    // Its real gravity is half as strong again as the profile's, so it cannot rise three cells.
    const agent = add({ body: new EngineBody(graph, at('S'), { gravity: 60 }), maxRetries: hasLadder ? 60 : 3 });
    const links = record(agent, 'linkCompleted');
    assert.ok(agent.setDestination(at('G')));
    finish(agent, 20000);
    const missed = links.filter(([, asPlanned]) => !asPlanned).map(([link]) => `${link.from}-${link.to}`);
    assert.deepEqual([agent.status, agent.failureReason], hasLadder ? ['arrived', 'none'] : ['failed', 'linkFailed']);
    if (hasLadder) assert.ok(missed.every((link) => missed.filter((other) => other === link).length <= 2));
    else assert.equal(missed.length, 4);
  }
});

test('a body that the game moves elsewhere gets a new path', (t) => {
  const { world, graph, add, at } = scene(t, GAP, { agent: null });
  const body = new EngineBody(graph, { x: 11.5, y: 4 });
  const agent = add({ position: body, body });
  agent.setDestination({ x: 8.5, y: 4 });
  stepTimes(world, 3);
  body.x = at('S').x;
  assertArrives(agent, { x: 8.5, y: 4 }, 0.05);
});

test('a body that reports no position is an error that names it', (t) => {
  const { world, agent } = scene(t, FLAT);
  agent.body = { read() {}, apply() {} };
  assert.throws(() => world.step(), /body's position/);
  agent.body = undefined;
  world.step();
});
