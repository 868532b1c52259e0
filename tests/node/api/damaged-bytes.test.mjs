import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeBaked } from 'ledgenav';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { assertAlive, attempt, busyWorld, GOAL, START } from './busy-world.mjs';

const REALS = [NaN, Infinity, -Infinity, 1e300, -1e300, 1e9, -1, 1e-300];

/** Appends the checksum of `hashBytes` in the core, so that the damage reaches the reader. */
function sealed(body) {
  const words = new BigUint64Array(Math.ceil(body.length / 8));
  new Uint8Array(words.buffer).set(body);
  let hash = BigInt(body.length);
  for (const word of words) {
    const product = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n);
    hash = product ^ (product >> 29n);
  }
  return Uint8Array.from([...body, ...new Uint8Array(BigUint64Array.of(hash).buffer)]);
}

function mutated(bytes, { int, pick }) {
  const body = [...bytes.subarray(0, -8)];
  const at = int(0, body.length - 1);
  const real = () => [1 << 1, ...new Uint8Array(Float64Array.of(pick(REALS)).buffer)];
  const edit = pick([
    () => [1, body[at] ^ (1 << int(0, 7))],
    () => [1, int(0, 12)],
    () => [1, int(0, 255)],
    () => [1, 0xff, 0xff, 0xff, 0xff, 0x07],
    () => [body[at] === 2 ? 9 : 1, ...real()],
    () => [int(1, 4)],
  ]);
  body.splice(at, ...edit());
  return sealed(body);
}

/** Loads many damaged copies of what `save` gives, and uses whatever is accepted. */
function survives(save, load) {
  let accepted = 0;
  for (const seed of seeds(400)) {
    const scene = busyWorld();
    const random = createRandom(seed);
    for (let steps = random.int(0, 60); steps > 0; steps--) scene.world.step();
    const bytes = save(scene);
    assert.deepEqual(sealed(bytes.subarray(0, -8)), bytes);
    const what = `seed ${seed}`;
    accepted += attempt(() => load(scene, mutated(bytes, random)), what);
    assert.doesNotThrow(() => {
      scene.graph.findPath(scene.profile, START, GOAL).points.at(-1);
      for (let i = 0; i < 60; i++) scene.world.step();
      scene.world.saveState();
    }, what);
    assertAlive(scene.world, what);
    scene.world.dispose();
  }
  assert.ok(accepted > 20, `only ${accepted} got past the checks`);
}

test('baked data that is damaged under a right checksum is refused or harmless', () => {
  survives(
    ({ graph }) => graph.saveBaked(),
    ({ graph }, bytes) => {
      attempt(() => describeBaked(bytes), 'describeBaked');
      graph.loadBaked(bytes);
    },
  );
});

test('a saved state that is damaged under a right checksum is refused or harmless', () => {
  survives(
    ({ world }) => world.saveState(),
    ({ world }, bytes) => world.loadState(bytes),
  );
});
