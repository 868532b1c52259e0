// The calls that need a physics engine.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { outcomeOf, probe } from '../../fuzz/probe.mjs';
import { doubtfulValues, whole } from '../../fuzz/arguments.mjs';
import { context, needsEngine } from '../../fuzz/sound-calls.mjs';
import { publicCalls } from '../../fuzz/surface.mjs';
import { rigs } from '../engines/rigs/index.mjs';

mock.method(console, 'warn', () => {});

const ROWS = ['......', '......', '......', '######'];
const FEET = { x: 1.5, y: 3 };
const calls = publicCalls.filter(needsEngine);

const soundArguments = {
  attach: ({ game }) => [1, game.cell, { x: 0, y: 0, width: 6 * game.cell, height: 4 * game.cell }],
  addAgent: ({ item }) => [item, { units: 'cells', runSpeed: 5, speedScale: 0.5 }],
  addFlyer: ({ item }) => [item, { units: 'cells', width: 1 }],
  addEnemy: ({ item, other }) => [item, { type: 'chaser', target: other, settings: { detectionRange: 9 } }],
  addTarget: ({ item }) => [item, { tag: 'player' }],
  addPlatform: ({ game }) => [
    whole(game.platform({ x: 3, y: 1 }, 2)),
    { stops: [game.toWorld({ x: 3, y: 1 })], speed: 2, waitTime: 1 },
  ],
  attachProjectile: ({ nav, item }) => [nav.world.addProjectile({ position: FEET, velocity: FEET }), item],
  agentOf: ({ item }) => [item],
  positionOf: ({ item }) => [item],
  remove: ({ item }) => [item],
  showDebug: () => [{ links: true }],
  drawDebug: () => [context, { links: true }],
};
/** These only look their argument up. */
const LENIENT = ['agentOf', 'remove'];

async function open(rig, name) {
  const game = await rig.start({ rows: ROWS });
  const [item, other] = [0, 1].map(() => whole(game.spawn(FEET, { width: 0.8, height: 1.8 })));
  const nav = name === 'attach' ? undefined : game.attach({});
  return {
    args: soundArguments[name]({ game, nav, item, other }),
    invoke: (args) =>
      nav ? nav[name](...args) : game.attach({ seed: args[0], cellSize: args[1], bounds: args[2] }).dispose(),
    check() {
      game.frame();
      nav?.remove(item);
    },
    close() {
      nav?.dispose();
      return game.close();
    },
  };
}

test('each adapter refuses what is not its engine', async () => {
  const adapters = calls.filter(({ on }) => !on);
  assert.ok(adapters.length >= 6);
  for (const { name, invoke } of adapters) {
    for (const value of [NaN, Symbol('odd'), ...doubtfulValues({})]) {
      assert.ok((await outcomeOf(() => invoke(undefined, [value]))).refusal, name);
    }
  }
});

for (const [engine, rig] of Object.entries(rigs).filter(([name]) => !name.startsWith('Phaser 3'))) {
  test(`${engine}: a bad value anywhere in any call gets a LedgenavError, and the game goes on`, async () => {
    const names = calls.filter(({ on, hasParameters }) => on && hasParameters).map(({ name }) => name.split('.')[1]);
    const faults = [];
    for (const name of ['attach', ...names])
      faults.push(...(await probe(name, () => open(rig, name), { isLenient: LENIENT.includes(name) })));
    // Not every engine has sprites, or draws.
    const real = faults.filter((fault) => !/refuses its sound arguments: this engine/.test(fault));
    assert.ok(real.length === 0, real.map((fault) => `\n    + ${fault}`).join(''));
  });
}
