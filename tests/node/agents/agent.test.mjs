import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentStateFields, agentStateFlags, agentStatusNames, Level } from 'ledgenav';
import { mirrored } from '../../support/levels.mjs';
import scenarios from '../../support/scenarios.mjs';
import { FLAT, GAP, LADDER, assertArrives, assertNear, finish, record, scene, stepTimes, stepUntil } from './scene.mjs';

const WALLED = ['.....#....', '.....#....', '.....#....', '.....#....', 'S....#.G..', '##########'];

test('runs each scenario, mirrored too, at cell size 32 with y up', (t) => {
  for (const { name, map, profile, reachable } of scenarios) {
    for (const rows of [map, mirrored(map)]) {
      const level = { cellSize: 32, origin: { x: -100, y: 40 } };
      const { agent, at } = scene(t, rows, { profile, level, world: { yAxis: 'up' } });
      assert.equal(agent.canReach(at('G')), reachable, name);
      assert.equal(agent.setDestination(at('G')), reachable, name);
      if (reachable) assertArrives(agent, at('G'), 0.4);
      else assert.deepEqual([agent.status, agent.failureReason], ['unreachable', 'noPath'], name);
    }
  }
});

test('takes as long as its path costs, with no stop at nodes', (t) => {
  for (const rows of [FLAT, GAP, LADDER]) {
    const { agent, at } = scene(t, rows);
    agent.setDestination(at('G'));
    const { cost } = agent.path;
    assert.ok(finish(agent) <= cost * 60 + 4, rows.join('\n'));
  }
});

test('stops on the very point, or stopDistance short of it', (t) => {
  const { agent, add } = scene(t, FLAT);
  const wary = add({ stopDistance: 2 });
  for (const each of [agent, wary]) each.setDestination({ x: 7.23, y: 0.5 });
  assertArrives(agent, { x: 7.23, y: 2 });
  assertArrives(wary, { x: 5.23, y: 2 }, 0.11);
});

test('the same destination on every step changes nothing, before or after arrival', (t) => {
  const { world, agent, add, at } = scene(t, GAP);
  const twin = add();
  const statuses = record(agent, 'statusChanged');
  twin.setDestination(at('G'));
  for (let i = 0; i < 200; i++) {
    assert.equal(agent.setDestination(at('G')), true);
    world.step();
    assert.deepEqual(agent.position, twin.position);
  }
  assert.deepEqual(statuses, [
    ['moving', 'idle'],
    ['arrived', 'moving'],
  ]);
  assert.equal(agent.movementState.pathVersion, 1);
});

test('does not dither when its target hops', (t) => {
  const { world, agent, at } = scene(t, GAP);
  const turns = record(agent, 'turned');
  for (let i = 0; i < 200; i++) {
    agent.setDestination({ x: at('G').x + 0.6 * Math.sin(i / 3), y: at('G').y - 3 * Math.abs(Math.sin(i / 9)) });
    world.step();
    if (agent.position.x > 9.5) break;
  }
  assert.ok(agent.position.x > 9.5);
  assert.deepEqual(turns, []);
});

test('in mid-air a new destination, a stop and a suspension all wait for the landing', (t) => {
  for (const interrupt of [(a) => a.setDestination({ x: 0.5, y: 4 }), (a) => a.stop(), (a) => a.suspend()]) {
    const { world, agent, at } = scene(t, GAP);
    const links = record(agent, 'linkCompleted');
    agent.setDestination(at('G'));
    stepUntil(world, () => agent.isAirborne && agent.position.x > 5);
    interrupt(agent);
    stepUntil(world, () => agent.isGrounded);
    world.step();
    const [link, asPlanned] = links.find(([{ type }]) => type === 'jump');
    assert.ok(asPlanned);
    assertNear(agent.position, link.landing, 0.11);
    if (agent.status === 'idle') assert.equal(agent.destination, undefined);
    else if (!agent.isSuspended) assertArrives(agent, at('S'));
  }
});

test('suspension keeps the destination, and ends by time or by resume', (t) => {
  const { world, agent, at } = scene(t, FLAT);
  agent.setDestination(at('G'));
  stepTimes(world, 10);
  agent.suspend(0.5);
  const { position } = agent;
  assert.equal(
    stepUntil(world, () => !agent.isSuspended),
    30,
  );
  assert.deepEqual([agent.position, agent.status, agent.destination], [position, 'moving', at('G')]);
  agent.suspend();
  stepTimes(world, 300);
  assert.deepEqual(agent.position, position);
  agent.resume();
  assertArrives(agent, at('G'));
});

test('a knockback sets the velocity, and the agent then comes back', (t) => {
  const { world, agent, at } = scene(t, FLAT);
  agent.setDestination(at('M'));
  finish(agent);
  agent.applyKnockback({ x: 5, y: -10 }, 0.2);
  world.step();
  assertNear(agent.velocity, { x: 5, y: -10 + 40 / 60 });
  assert.deepEqual([agent.isSuspended, agent.isAirborne, agent.status], [true, true, 'moving']);
  assertArrives(agent, at('M'));
});

test('an agent whose floor is taken away has no longer arrived', (t) => {
  const { world, graph, agent, at } = scene(t, [...FLAT, '............', '############']);
  agent.setDestination(at('M'));
  finish(agent);
  graph.setCell(5, 2, 'empty');
  stepTimes(world, 3);
  assert.equal(agent.status, 'moving');
  assertArrives(agent, { x: 5.5, y: 4 });
});

test('falling out of the level fails', (t) => {
  const { agent, at } = scene(t, GAP);
  const failures = record(agent, 'failed');
  agent.setDestination(at('G'));
  agent.position = { x: 6, y: 3 };
  finish(agent);
  assert.deepEqual(failures, [['fellOut']]);
});

test('goes as near as it can, or to within a range, when asked', (t) => {
  const { agent, add, at } = scene(t, WALLED);
  assert.equal(agent.setDestination(at('G'), { allowPartial: true }), false);
  finish(agent);
  assert.equal(agent.status, 'unreachable');
  assertNear(agent.position, { x: 4.6, y: 5 }, 0.11);
  assert.match(JSON.stringify(agent.explain()), /high/i);
  assert.equal(add().setDestination(at('G'), { range: 2 }), false);
  const archer = add();
  assert.equal(archer.setDestination(at('G'), { range: 4 }), true);
  assertArrives(archer, agent.position);
});

test('jumpTo leaps once, and findJumpSpot gives the cheapest spot to leap from', (t) => {
  const { world, agent, at } = scene(t, GAP);
  const target = { x: 8.5, y: 4 };
  assert.equal(agent.jumpTo(target), false);
  assert.equal(agent.status, 'idle');
  assert.equal(agent.findJumpSpot(target, 7, 9), undefined);
  const spot = agent.findJumpSpot(target, 2, 6);
  assert.deepEqual(spot, { x: 3.5, y: 4 });
  agent.setDestination(spot);
  finish(agent);
  const links = record(agent, 'linkCompleted');
  assert.equal(agent.jumpTo(target), true);
  assert.equal(agent.currentLink.type, 'jump');
  world.step();
  assert.equal(agent.jumpTo(at('S')), false);
  assertArrives(agent, target, 0.41);
  assert.deepEqual(
    links.map(([link, asPlanned]) => [link.type, asPlanned]),
    [['jump', true]],
  );
});

test('findStandingSpot offers spots in the band, cheapest first', (t) => {
  const { agent, at } = scene(t, FLAT);
  const offered = [];
  assert.equal(
    agent.findStandingSpot(at('M'), 2, 3, ({ x }) => void offered.push(x)),
    undefined,
  );
  assert.deepEqual(offered, [2.5, 3.5, 7.5, 8.5]);
  assert.equal(agent.findStandingSpot(at('M'), 2, 3).x, 2.5);
  assert.equal(agent.findStandingSpot(at('M'), 2, 3, (spot) => spot.x > 5 && agent.canReach(spot)).x, 7.5);
});

test('tells of its path, links, animations and turns', (t) => {
  const { world, graph, profile, agent, at } = scene(t, [
    '....G',
    '....#',
    '.H...',
    '.H...',
    '.H...',
    'SH...',
    '#####',
  ]);
  const [links, animations, turns] = ['linkCompleted', 'animationChanged', 'turned'].map((name) => record(agent, name));
  assert.deepEqual([agent.path, agent.currentLinkIndex, agent.currentLink], [undefined, -1, undefined]);
  profile.set({ jumpHeight: 1.5 });
  agent.facing = -1;
  agent.setDestination(at('G'));
  const path = graph.findPath(profile, at('S'), at('G'));
  assert.deepEqual(agent.path.links, path.links);
  stepUntil(world, () => agent.isClimbing);
  assert.deepEqual([agent.isAirborne, agent.currentLink], [false, path.links[agent.currentLinkIndex]]);
  finish(agent);
  assert.deepEqual(
    links,
    path.links.map((link) => [link, true]),
  );
  assert.equal(agent.currentLinkIndex, path.links.length);
  assert.deepEqual(new Set(animations.map(([name]) => name)), new Set(['run', 'climb', 'jump', 'fall', 'idle']));
  assert.deepEqual(turns, [[-1], [1]]);
});

test('replans when an edit touches its path, and only then', (t) => {
  const { world, graph, agent, at } = scene(t, ['............', '............', '............', ...FLAT]);
  agent.setDestination(at('G'));
  graph.setCell(1, 0, 'solid');
  stepTimes(world, 20);
  assert.equal(agent.movementState.pathVersion, 1);
  graph.setCell(7, 5, 'empty');
  assertArrives(agent, at('G'));
  assert.equal(agent.movementState.pathVersion, 2);
  agent.setDestination(at('S'));
  graph.fill({ col: 3, row: 0, width: 1, height: 5 }, 'solid');
  finish(agent);
  assert.equal(agent.status, 'unreachable');
});

test('never starts a jump that an edit has broken, however slow the repair', (t) => {
  const { world, graph, agent, at } = scene(t, GAP, { world: { bakeWorkPerStep: 1 } });
  agent.setDestination(at('G'));
  stepUntil(world, () => agent.position.x > agent.movementState.nextCorner.x - 0.15);
  graph.fill({ col: 6, row: 0, width: 1, height: 5 }, 'solid');
  stepUntil(world, () => assert.ok(agent.isGrounded) ?? agent.status === 'unreachable');
});

test('a full bake, a changed profile and a new graph all leave it running', (t) => {
  const { world, graph, profile, agent, at } = scene(t, GAP);
  agent.setDestination(at('G'));
  stepTimes(world, 5);
  graph.bake();
  profile.set({ runSpeed: 9 });
  stepUntil(world, () => agent.isAirborne);
  agent.profile = world.addProfile({ runSpeed: 2, height: 0.5 });
  assertArrives(agent, at('G'));
  assert.equal(agent.setDestination(at('S')), false);
  agent.graph = world.addGraph(Level.fromAscii([...GAP.slice(0, 4), '############']));
  assert.equal(agent.setDestination(at('S')), true);
  assertArrives(agent, at('S'));
  assert.deepEqual([agent.size, agent.movementState.graphIndex], [{ x: 0.8, y: 0.5 }, 1]);
});

test('readAgents gives every agent in one array, with positions to draw between steps', (t) => {
  const { world, agent, add, at } = scene(t, FLAT);
  add({ position: at('M') }).setDestination(at('G'));
  world.update(2.5 / 60);
  const states = world.readAgents();
  const field = (name) => states[agentStateFields.stride + agentStateFields[name]];
  assert.equal(states[agentStateFields.x], agent.position.x);
  assertNear({ x: field('x'), y: field('drawX') }, { x: 5.7, y: 5.65 }, 1e-9);
  assert.deepEqual([agentStatusNames[field('status')], field('flags')], ['moving', agentStateFlags.grounded]);
  assert.equal(world.agents[1].drawPosition.x, field('drawX'));
  assert.equal(world.readAgents(states), states);
});

test('a target has a velocity, and can follow an agent', (t) => {
  const { world, agent, at } = scene(t, FLAT);
  const free = world.addTarget({ position: at('M'), width: 1, height: 2, tag: 'decoy' });
  const bound = world.addTarget({ agent });
  free.position = { x: 6, y: 2 };
  agent.setDestination(at('G'));
  world.step();
  assertNear(free.velocity, { x: 30, y: 0 });
  assert.deepEqual([free.set({ width: 3 }).width, free.height, free.tag], [3, 2, 'decoy']);
  assert.deepEqual([bound.position, bound.height, bound.tag], [agent.position, 0.8, 'player']);
  world.removeAgent(agent);
  assert.deepEqual([world.targets, bound.isRemoved], [[free], true]);
});

test('refuses bad input and stale handles, and changes nothing', (t) => {
  const { world, graph, profile, agent, add, at } = scene(t, FLAT);
  agent.setDestination(at('G'));
  const hash = world.stateHash();
  const refusals = [
    [() => add({ position: { x: NaN, y: 0 } }), /position\.x/],
    [() => add({ maxRetrys: 1 }), /maxRetries/],
    [() => add({ speedScale: 3 }), /speedScale/],
    [() => add({ body: {} }), /body\.read/],
    [() => agent.setDestination({ x: 1e30, y: 0 }), /destination/],
    [() => agent.setDestination(at('M'), { facing: 2 }), /facing/],
    [() => agent.applyKnockback({ x: 1, y: 1 }, -1), /seconds/],
    [() => agent.findStandingSpot(at('M'), 3, 2), /distances/],
    [() => agent.setInput({ run: 2 }), /run/],
    [() => world.addPlatform({ stops: [] }), /stops/],
    [() => world.addCustomLink({ from: at('S'), to: at('G'), cost: -1 }), /cost/],
    [() => world.removeProfile(profile), /an agent has this profile/],
    [() => profile.set({ width: 1e6 }), /width/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { name: 'LedgenavError', message });
  assert.equal(world.stateHash(), hash);
  world.removeGraph(graph);
  assert.deepEqual(world.agents, []);
  assert.throws(() => agent.position, { code: 'staleHandle' });
});

test('a listener may remove its own agent', (t) => {
  const { world, agent, at } = scene(t, FLAT);
  agent.on('linkCompleted', () => world.removeAgent(agent));
  agent.setDestination(at('G'));
  stepUntil(world, () => world.agents.length === 0, 20);
});
