// Random sequences of the package's public calls, from listeners too, with sound arguments and damaged ones.
import assert from 'node:assert/strict';
import { assertAlive, attempt } from '../node/api/busy-world.mjs';
import { doubtfulValues, replaced, valuesIn } from './arguments.mjs';
import { outcomeOf } from './probe.mjs';
import { isMute, needsEngine, openScene, soundArguments } from './sound-calls.mjs';
import { api, publicCalls } from './surface.mjs';

const CALLS = 60;
const TABLES = {
  Profile: 'profile',
  FlyingProfile: 'flyingProfile',
  Agent: 'agent',
  Enemy: 'enemy',
  Platform: 'platform',
  Projectile: 'projectile',
  CustomLink: 'customLink',
};
const LISTS = [
  'graphs',
  'profiles',
  'flyingProfiles',
  'agents',
  'enemies',
  'targets',
  'platforms',
  'customLinks',
  'projectiles',
];

const calls = publicCalls.filter(
  (call) => !needsEngine(call) && !isMute(call) && !/\.dispose$|^fitProfile$/.test(call.name),
);
const methods = calls.filter(({ name, on }) => on && on !== 'Session' && !name.endsWith('Async'));

/** Any live object of the same class, or rarely of another. */
function peerOf(object, { world }, random) {
  const isAny = random.chance(0.03);
  const members = LISTS.flatMap((list) => world[list]);
  return random.pick(members.filter((member) => isAny || member.constructor === object.constructor)) ?? object;
}

function anotherValue(value, scene, random) {
  const { chance, pick, int } = random;
  if (chance(0.1)) return pick(doubtfulValues(value));
  if (typeof value === 'number') return pick([int(0, 15), int(0, 4), int(0, 64) / 4, value * 2, value / 2]);
  if (typeof value === 'boolean') return !value;
  if (value?.world) return peerOf(value, scene, random);
  return value?.x === undefined ? undefined : { ...value, x: int(0, 32) / 2, y: int(0, 5) };
}

/** Adds any setting of the table that the call's options are from. */
function withSetting(args, { name }, random) {
  const table = TABLES[/^World\.add(\w+)|^(?:Ground)?(\w+)\.set$/.exec(name)?.slice(1).join('')];
  if (!table || args[0]?.constructor !== Object) return args;
  const setting = random.pick(api.describeSettings(table));
  const value = random.pick([setting.min, setting.max, 0.5, 1, 2, 9, true, false]);
  return [{ ...args[0], [setting.name]: value }];
}

function makeCall(call, scene, random) {
  let args = soundArguments(call, scene);
  for (let changes = args.length && random.pick([0, 1, 1, 2, 4]); changes > 0; changes--) {
    const [path, value] = random.pick(valuesIn(args));
    args = replaced(args, path, anotherValue(value, scene, random));
  }
  if (random.chance(0.4)) args = withSetting(args, call, random);
  const object = call.on && scene[call.on];
  const peer = object?.world && random.chance(0.5) && peerOf(object, scene, random);
  return call.invoke(peer instanceof api[call.on ?? 'World'] ? peer : object, args);
}

/** The library reports a listener's error to the host, and goes on. So faults are kept. Returns how to stop the calls. */
function callFromListeners(scene, random, faults) {
  let left = 10;
  const listener = () => {
    try {
      if (random.chance(0.3) && left-- > 0) attempt(() => makeCall(random.pick(methods), scene, random), 'a listener');
    } catch (error) {
      faults.push(error);
    }
  };
  for (const event of ['statusChanged', 'linkCompleted', 'turned']) scene.agent.on(event, listener);
  for (const enemy of scene.world.enemies) enemy.on('stateChanged', listener);
  scene.world.on('baked', listener);
  scene.projectile.on('impact', listener);
  scene.Enemy.behaviour = listener;
  return () => (left = 0);
}

export async function fuzz(random, accept) {
  const [scene, faults] = [openScene(), []];
  const { world } = scene;
  try {
    const stopListeners = random.chance(0.5) ? callFromListeners(scene, random, faults) : undefined;
    for (let i = 0; i < CALLS; i++) {
      const { result, refusal } = await outcomeOf(() =>
        makeCall(random.pick(random.chance(0.8) ? methods : calls), scene, random),
      );
      if (!refusal) accept();
      if (result instanceof api.World || result instanceof api.Session) scene.own(result);
      assert.doesNotThrow(() => {
        for (let steps = random.pick([0, 0, 1, 3, 20]); steps > 0; steps--) world.step();
      });
    }
    stopListeners?.();
    assertAlive(world, 'at the end');
    assert.doesNotThrow(() => world.loadState(world.saveState()));
    assert.ok(world.readAgents().every(Number.isFinite));
    if (faults.length > 0) throw faults[0];
  } finally {
    scene.dispose();
  }
}
