import assert from 'node:assert/strict';
import { after, mock, test } from 'node:test';
import { outcomeOf, probe } from '../../fuzz/probe.mjs';
import { isMute, needsEngine, openScene, soundArguments } from '../../fuzz/sound-calls.mjs';
import { api, publicCalls } from '../../fuzz/surface.mjs';
import { assertAlive, busyWorld } from '../api/busy-world.mjs';

mock.method(console, 'warn', () => {});
mock.method(console, 'log', () => {});
mock.method(globalThis, 'fetch', async () => new Response(null, { status: 404 }));

/** Questions that have an answer for any value. */
const LENIENT = ['SimpleController.isAnimationSupported'];
/** These take the objects of any world. */
const WORLDLESS = /^(debug|check|SimpleController)/;

/** These use nothing of the core, and go on working. */
const OUTLIVING = /^(Emitter|SimpleController)|\.(on|dispose|marker|customLinkOf)$/;

const calls = publicCalls.filter((call) => !needsEngine(call) && !isMute(call));
const foreign = busyWorld();
after(() => foreign.world.dispose());

function open(call) {
  const scene = openScene();
  const object = call.on && scene[call.on];
  const args = soundArguments(call, scene);
  let hash;
  return {
    args,
    invoke(given) {
      hash = scene.world.stateHash();
      return call.invoke(object, given);
    },
    check({ result, refusal }) {
      if (result instanceof api.World || result instanceof api.Session) scene.own(result);
      // An enemy that is refused has used up its agent's handle, which is part of the state.
      if (refusal && call.name !== 'World.addEnemy')
        assert.equal(scene.world.stateHash(), hash, 'the refused call has changed the world');
      scene.world.step();
    },
    close() {
      if (!scene.world.isDisposed) assertAlive(scene.world, call.name);
      scene.dispose();
    },
  };
}

/** One of each kind of object, removed from its world. */
function removeAll({ world, graph, ...members }) {
  graph.removeZone(members.zone);
  world.removeTarget(members.target);
  world.removeGraph(graph);
  for (const profile of [members.profile, members.flyingProfile]) world.removeProfile(profile);
  return [graph, ...Object.values(members)];
}

test('every public function has arguments that work in tests/fuzz/sound-calls.mjs', () => {
  const scene = openScene();
  const lacking = calls.filter((call) => !soundArguments(call, scene) || (call.on && !scene[call.on]));
  scene.dispose();
  assert.deepEqual(
    lacking.map(({ name }) => name),
    [],
  );
  assert.ok(calls.length > 250, `only ${calls.length} calls were found`);
});

test('a bad value anywhere in any call gets a LedgenavError, and the world lives on', async () => {
  const emptied = busyWorld();
  const removed = removeAll(emptied);
  const faults = [];
  for (const call of calls) {
    const strangers = WORLDLESS.test(call.name) ? [] : [...removed, ...Object.values(foreign)];
    faults.push(...(await probe(call.name, () => open(call), { strangers, isLenient: LENIENT.includes(call.name) })));
  }
  emptied.world.dispose();
  assert.ok(faults.length === 0, faults.map((fault) => `\n    + ${fault}`).join(''));
});

test('once objects are removed or their world is disposed, calls on them and with them are stale', async () => {
  const ends = {
    removed: (scene) => removeAll({ ...scene, own: undefined, dispose: undefined }),
    disposed: (scene) => scene.world.dispose(),
  };
  const faults = [];
  for (const [end, bringAbout] of Object.entries(ends)) {
    for (const call of calls) {
      const scene = openScene();
      const [object, args] = [call.on && scene[call.on], soundArguments(call, scene)];
      bringAbout(scene);
      const isGone = (value) => value?.isRemoved || value?.isDisposed;
      const mustRefuse = [object, ...args].some(isGone) && !OUTLIVING.test(call.name);
      const { result, refusal } = await outcomeOf(() => call.invoke(object, args));
      if (result?.dispose) scene.own(result);
      if (mustRefuse && refusal?.code !== 'staleHandle')
        faults.push(`${call.name} on ${call.on}, ${end}: ${refusal ?? 'accepted'}`);
      if (!scene.world.isDisposed) assertAlive(scene.world, call.name);
      scene.dispose();
    }
  }
  assert.ok(faults.length === 0, faults.map((fault) => `\n    + ${fault}`).join(''));
});
