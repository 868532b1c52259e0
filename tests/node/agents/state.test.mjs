import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { furnished, ledges, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { CHASM, FERRY, GAP, assertArrives, record, scene, stepTimes, stepUntil } from './scene.mjs';

/** What the game does at a step depends on the step alone, so two worlds can be played alike. */
function play({ world, graph }, seed, from, to) {
  for (let step = from; step < to; step++) {
    const random = createRandom(seed * 10000 + step);
    const agent = random.pick(world.agents);
    const roll = random.int(0, 39);
    if (roll < 4) agent.setDestination(random.pick(graph.nodes).position, { allowPartial: roll === 0 });
    if (roll === 4) agent.applyKnockback({ x: random.range(-5, 5), y: -8 }, 0.2);
    if (roll === 5) agent.setInput({ run: random.range(-1, 1), jump: true });
    if (roll === 6) agent.jumpTo({ x: agent.position.x + 3, y: agent.position.y });
    world.step();
  }
}

test('a state that is loaded into a new world goes on identically, at any moment', (t) => {
  for (const seed of seeds(6)) {
    const open = () => scene(t, furnished(ledges(40, 20, seed), seed), { level: { legend }, agent: null });
    const first = open();
    const random = createRandom(seed);
    const spot = () => random.pick(first.graph.nodes).position;
    first.world.removeAgent(first.world.addAgent({ profile: first.profile, position: spot() }));
    for (let i = 0; i < 8; i++) first.world.addAgent({ profile: first.profile, position: spot(), avoidance: i < 4 });
    first.world.addPlatform({
      stops: [
        { x: 3, y: 0 },
        { x: 36, y: 0 },
      ],
      speed: 12,
    });
    first.world.addCustomLink({ from: spot(), to: spot(), cost: 0.1, isBidirectional: true });
    first.world.addTarget({ agent: first.world.agents[0] });
    for (let step = 0; step < 1200; step += 100) {
      const second = open();
      second.world.loadState(first.world.saveState());
      assert.equal(second.world.stateHash(), first.world.stateHash());
      for (const each of [first, second]) play(each, seed, step, step + 100);
      assert.deepEqual(second.world.readAgents(), first.world.readAgents());
      assert.equal(second.world.stateHash(), first.world.stateHash());
    }
  }
});

test('rewinding keeps objects and their listeners, and brings back removed ones', (t) => {
  const { world, agent, add, at } = scene(t, GAP);
  const removed = add();
  const arrivals = record(agent, 'arrived');
  agent.setDestination(at('G'));
  stepUntil(world, () => agent.position.x > 5);
  const [state, hash] = [world.saveState(), world.stateHash()];
  world.removeAgent(removed);
  const later = add();
  assertArrives(agent, at('G'));
  assert.notEqual(world.stateHash(), hash);
  world.loadState(state);
  assert.deepEqual([world.agents.length, world.agents[0], later.isRemoved, agent.isAirborne], [2, agent, true, true]);
  assertArrives(agent, at('G'));
  assert.equal(arrivals.length, 2);
});

test('damaged bytes, or a world without the profile, are refused and change nothing', (t) => {
  const { world, agent, at } = scene(t, GAP);
  world.addAgent({ profile: world.addProfile(), position: at('G') });
  const state = world.saveState();
  const other = scene(t, GAP);
  other.agent.setDestination(at('G'));
  const hash = other.world.stateHash();
  for (const bytes of [state, state.subarray(1), state.subarray(0, 3), state.map((byte, i) => byte + (i === 9))]) {
    assert.throws(() => other.world.loadState(bytes), { code: 'damagedData' });
    assert.equal(other.world.stateHash(), hash);
  }
  assertArrives(other.agent, at('G'));
  assert.equal(agent.status, 'idle');
});

test('five agents on long paths deflate to under 700 bytes', (t) => {
  const { world, graph, profile } = scene(t, ledges(200, 40, 1), { level: { legend }, agent: null });
  const random = createRandom(1);
  while (world.agents.length < 5) {
    const agent = world.addAgent({ profile, position: random.pick(graph.nodes).position });
    if (!agent.setDestination(random.pick(graph.nodes).position)) world.removeAgent(agent);
  }
  stepTimes(world, 45);
  const { length } = deflateRawSync(world.saveState());
  assert.ok(length < 700, `${length} bytes`);
});

test('reads a state of format 1, with an agent aboard a platform', (t) => {
  const { world, at } = scene(t, CHASM, { agent: null });
  world.loadState(readFileSync(new URL('state-1.bin', import.meta.url)));
  assert.deepEqual([world.agents[0].isRiding, world.platforms[0].stops], [true, FERRY.stops]);
  assertArrives(world.agents[0], at('G'));
});
