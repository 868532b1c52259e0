import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { describeSettings, LedgenavError } from 'ledgenav';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { assertAlive, attempt, busyWorld, GOAL, START } from './busy-world.mjs';

const NUMBERS = [NaN, Infinity, -Infinity, 1e300, -1e300, 2 ** 31, 1e6, -1, 0, 1e-300, 0.5, 3];
const ODDITIES = [undefined, null, true, '', 'solid', 7n, Symbol('odd'), [], [null], {}, () => {}, new Uint8Array(9)];
const TABLES = ['profile', 'flyingProfile', 'agent', 'chaser', 'platform', 'projectile', 'customLink', 'crowd'];
const OPTIONS = ['range', 'maxDrop', 'radius', 'cost', 'x', 'width', 'tag', 'run', 'climb', 'graph', 'agent', 'target'];

const dist = new URL('../../../dist/', import.meta.url);
const declarations = readdirSync(dist, { recursive: true })
  .filter((file) => file.endsWith('.d.ts'))
  .map((file) => readFileSync(new URL(file, dist), 'utf8'))
  .join('\n');

/** The methods and setters that the package's types declare for the object's class and those it extends. */
function publicCalls(object) {
  const calls = [];
  for (let type = Object.getPrototypeOf(object); type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [name, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
      const isDeclared = new RegExp(`^    (set |abstract )?${name}[(<]`, 'm').test(declarations);
      if (isDeclared && (set ?? value) && !['constructor', 'dispose'].includes(name)) calls.push([name, set ?? value]);
    }
  }
  return calls;
}

/** Each argument is often a sound one, so that calls get past their first check. */
function argumentMaker(random, own, strangers) {
  const { pick } = random;
  const point = () => pick([START, GOAL, { x: pick(NUMBERS), y: 4 }, { x: 2, y: pick(NUMBERS) }]);
  const handle = () => pick(random.chance(0.7) ? Object.values(own) : strangers);
  const any = () => pick([() => pick(NUMBERS), () => pick(ODDITIES), point, handle])();
  const base = () =>
    pick([
      {},
      {},
      { position: point() },
      { position: point(), profile: pick([own.profile, own.flyingProfile]) },
      { position: point(), type: pick(['chaser', 'ambusher', 'flyer', 'shooter']) },
      { position: point(), velocity: point() },
      { from: point(), to: point() },
      { stops: [point(), point()] },
    ]);
  const key = () => (random.chance(0.5) ? pick(OPTIONS) : pick(describeSettings(pick(TABLES))).name);
  const options = () =>
    random.chance(0.5) ? base() : { ...base(), [key()]: random.chance(0.7) ? pick(NUMBERS) : any() };
  const number = () => pick(NUMBERS);
  const shapes = [
    [any, any, any, any],
    [options],
    [options],
    [handle],
    [number, number, any],
    [point, pick([number, options, point]), number],
    [() => own.profile, point, pick([point, number]), pick([options, () => undefined])],
  ];
  return () => pick(shapes).map((make) => make());
}

test('every method and setter takes bad input with a LedgenavError at worst, and the world lives on', async (t) => {
  t.mock.method(console, 'warn', () => {});
  const foreign = busyWorld();
  const counts = { calls: 0, accepted: 0 };
  for (const seed of seeds(1)) {
    const random = createRandom(seed);
    for (const kind of Object.keys(foreign)) {
      for (const [name, method] of publicCalls(foreign[kind])) {
        const own = busyWorld();
        const removed = own.world.addAgent({ profile: own.profile, position: START });
        own.world.removeAgent(removed);
        for (let i = 0; i < 40; i++) {
          const values = argumentMaker(random, own, [removed, ...Object.values(foreign)])();
          const what = `${kind}.${name}(${inspect(values, { depth: 2, breakLength: Infinity }).slice(0, 300)})`;
          let result;
          counts.calls++;
          counts.accepted += attempt(() => (result = method.apply(own[kind], values)), what);
          if (result instanceof Promise) await result.catch((error) => assert.ok(error instanceof LedgenavError, what));
          assert.doesNotThrow(() => own.world.step(), what);
        }
        assertAlive(own.world, `${kind}.${name}`);
        own.world.dispose();
        if (!name.endsWith('Async')) attempt(() => method.call(own[kind], START, GOAL), `disposed ${kind}.${name}`);
      }
    }
  }
  foreign.world.dispose();
  assert.ok(counts.calls > 4000 && counts.accepted > counts.calls / 20, inspect(counts));
});
