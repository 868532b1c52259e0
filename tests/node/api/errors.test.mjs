import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeSettings, LedgenavError, Level, memoryUsage, World } from 'ledgenav';
import { COURSE, refusal, scene } from './fixture.mjs';

test('an unknown option is refused, with the name that was probably meant', (t) => {
  const { world, graph, profile, S, G } = scene(t);
  assert.throws(() => new World({ timestep: 0.01 }), refusal('unknownOption', /"timestep"; did you mean "timeStep"/));
  assert.throws(() => world.addProfile({ jumpHieght: 2 }), refusal('unknownOption', /did you mean "jumpHeight"/));
  assert.throws(() => world.addProfile({ speed: 2 }), refusal('unknownOption', /did you mean "runSpeed"/));
  assert.throws(() => world.addProfile({ colour: 2 }), refusal('unknownOption', /it takes width, height/));
  assert.throws(() => world.addProfile({ linkPenalties: { jumps: 1 } }), refusal('unknownOption', /"jump"/));
  assert.throws(() => graph.findPath(profile, S, G, { partial: true }), refusal('unknownOption', /"allowPartial"/));
  assert.equal(world.profiles.length, 1);
});

test('an object that only looks like empty options is refused', (t) => {
  const { world, profile } = scene(t);
  assert.throws(() => world.addProfile(profile), refusal('invalidArgument', /profile\.options/));
  assert.throws(() => world.addProfile(new Map([['width', 2]])), refusal('invalidArgument', /not a Map/));
  assert.throws(() => world.addGraph(Promise.resolve()), refusal('invalidArgument', /await missing/));
});

test('every setting refuses NaN, the wrong type and a value out of range, by name', (t) => {
  const { world } = scene(t);
  const makers = { world: (options) => new World(options), profile: (options) => world.addProfile(options) };
  for (const [table, make] of Object.entries(makers)) {
    for (const { name, min, max } of describeSettings(table)) {
      for (const value of [NaN, '1', {}, min - 1, ...(max === Infinity ? [] : [max + 1, Infinity])]) {
        assert.throws(() => make({ units: 'cells', [name]: value }), refusal('invalidArgument', new RegExp(name)));
      }
    }
  }
});

test('pixels given to a level of cell size 1 are explained', (t) => {
  assert.throws(
    () => {
      const { graph, profile, S, G } = scene(t, { profile: { width: 24, height: 48 } });
      graph.findPath(profile, S, G);
    },
    refusal('limitExceeded', /width is 24.*cellSize/),
  );
});

test('removed and foreign objects are refused', (t) => {
  const { world, graph, profile, S, G } = scene(t);
  const other = scene(t);
  assert.throws(() => graph.findPath(other.profile, S, G), refusal('staleHandle', /profile belongs to another world/));
  assert.throws(() => world.removeGraph(other.graph), refusal('staleHandle', /another world/));
  assert.throws(() => graph.findPath({ width: 1 }, S, G), refusal('invalidArgument', /addProfile/));
  const [links, motion, search] = [graph.links(profile), graph.motion(profile), graph.startSearch(profile, S, G)];
  world.removeProfile(profile);
  const next = world.addProfile();
  for (const use of [() => graph.canReach(profile, S, G), () => links.size, () => motion.apexHeight(1)]) {
    assert.throws(use, refusal('staleHandle', /profile was removed/));
  }
  assert.throws(() => search.advance(1), refusal('staleHandle', /./));
  world.removeGraph(graph);
  assert.throws(() => graph.findPath(next, S, G), refusal('staleHandle', /graph was removed/));
});

/** For each object, methods with arguments that work. */
function validCalls({ world, graph, profile, S, G }) {
  const link = graph.findPath(profile, S, G).links.find(({ type }) => type === 'jump');
  const query = [profile, S, G];
  return new Map([
    [world, { addGraph: [Level.fromAscii(COURSE)], graphAt: [S], update: [0], advanceBakes: [1], on: ['step', Date] }],
    [
      graph,
      {
        ...{ contains: [S], cellAt: [S], positionOf: [0, 0], node: [0], nodeAt: [0, 0], nearestNode: [S] },
        ...{ groundNode: [S], setCell: [0, 0, 'empty'], fill: [{ col: 0, row: 0, width: 1, height: 1 }, 'empty'] },
        ...{ hasLinks: [profile], prepareSearch: [profile], loadBaked: [graph.saveBaked()], links: [profile] },
        ...{ settingsOf: [profile], motion: [profile], findPath: query, canReach: query, startSearch: query },
        ...{ validateJump: query, nodesWithinCost: [profile, S, 1], analyseReach: [profile, S] },
      },
    ],
    [graph.links(profile), { of: [0], between: [0, 1], isUsable: [0] }],
    [graph.findPath(...query), { truncateByCost: [1] }],
    [graph.startSearch(...query), { advance: [1] }],
    [graph.startBake(), { advance: [1] }],
    [
      graph.motion(profile),
      {
        ...{ positionAtStep: [S, G, 1], apexHeight: [1], launchSpeedForApex: [1], landingStep: [1, 1] },
        ...{ solveJump: [S, G], isPathClear: [link], sampleLink: [link] },
      },
    ],
  ]);
}

function forEachArgument(setup, visit) {
  for (const [object, methods] of validCalls(setup)) {
    for (const [name, args] of Object.entries(methods)) {
      object[name](...args);
      args.forEach((good, i) => visit((value) => object[name](...args.with(i, value)), good, `${name}, argument ${i}`));
    }
  }
}

test('every argument refuses a value of the wrong kind, and the world still works', (t) => {
  const setup = scene(t);
  const { graph, profile, S, G } = setup;
  const before = graph.findPath(profile, S, G);
  const bad = [undefined, null, NaN, -Infinity, '1', [], true, 1n, Symbol(), { x: NaN, y: 0 }, { x: 0, y: '1' }];
  forEachArgument(setup, (call, _good, label) => {
    for (const value of bad) assert.throws(() => call(value), LedgenavError, `${label}: ${String(value)}`);
  });
  assert.deepEqual(graph.findPath(profile, S, G).links, before.links);
});

test('a huge number or position gets an answer or a LedgenavError', (t) => {
  forEachArgument(scene(t), (call, good, label) => {
    const far = (size) => ({ x: size, y: size });
    const sizes = [2 ** 31 - 1, 2 ** 32, 1e18, 1e308].flatMap((size) => [size, -size]);
    const values = typeof good === 'number' ? sizes : 'x' in Object(good) ? sizes.map(far) : [];
    for (const value of values) {
      try {
        call(value);
      } catch (error) {
        assert.ok(error instanceof LedgenavError && error.code !== 'internal', `${label}: ${error.stack}`);
      }
    }
  });
});

test('a node index past the end is refused', (t) => {
  const { graph, profile } = scene(t);
  const [links, past] = [graph.links(profile), graph.nodeCount];
  for (const use of [
    () => graph.node(past),
    () => links.of(past),
    () => links.isUsable(past),
    () => links.between(past, 0),
  ]) {
    assert.throws(use, refusal('invalidArgument', /node/));
  }
});

test('errors from the core leak neither heap nor stack', (t) => {
  const { world, graph, profile, S, G } = scene(t);
  const refuse = () => assert.throws(() => world.addProfile({ gravity: -1 }), LedgenavError);
  refuse();
  const before = memoryUsage().usedBytes;
  // The stack is 1 MB, and the frames above this throw hold a profile and a message: several hundred bytes.
  for (let i = 0; i < 10_000; i++) refuse();
  assert.equal(memoryUsage().usedBytes, before);
  assert.equal(graph.findPath(profile, S, G).status, 'found');
});
