import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { Level, World } from 'ledgenav';
import * as share from 'ledgenav/share';
import { generators, ledges, legend, randomLevel } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { assertSameFuture, galleryScene, linkOf, sealedLink, stepBy } from './helpers.mjs';

const { fromScene, fromShareLink, readShareLink, toScene, toShareLink, writeShareLink } = share;
const base = 'https://example.com/viewer/';
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

/** A world whose agents are on their way to places that they can reach. */
function busyWorld(rows, { count = 5, seed = 1, world: options, placement } = {}) {
  const world = new World(options);
  const graph = world.addGraph(Level.fromAscii(rows, { legend }), placement);
  const profile = world.addProfile({ units: 'cells', runSpeed: 7 });
  const random = createRandom(seed);
  const usable = graph.links(profile).usableNodes();
  const spot = () => graph.node(random.pick(usable)).position;
  for (let i = 0; i < count && usable.length > 0; i++)
    world.addAgent({ profile, position: spot() }).setDestination(spot());
  return { world, graph, profile, random, spot };
}

const forge = (...blocks) => linkOf(blocks.map((block) => deflateRawSync(block)));

test('a copy has the same cells and continues identically, after edits, on any axis and cell size', async () => {
  for (const seed of seeds(16)) {
    const placement = seed % 2 ? { cellSize: { x: 32, y: 24 }, origin: { x: -100, y: 7 } } : undefined;
    const { world, graph, profile, random } = busyWorld(randomLevel(seed), {
      seed,
      placement,
      world: { yAxis: seed % 3 ? 'down' : 'up' },
    });
    stepBy(world, random.int(0, 60));
    graph.setCell(random.int(0, graph.width - 1), random.int(0, graph.height - 1), { kind: 'slope45Up', area: 'ice' });
    profile.set({ jumpHeight: 3.2 });
    graph.catchUp();
    stepBy(world, random.int(0, 60));
    const copy = await fromShareLink(await toShareLink(world, { base }));
    assert.deepEqual(copy.graphs[0].toLevel().toJSON(), graph.toLevel().toJSON());
    assertSameFuture(copy, world, 300);
  }
});

test('several graphs, removed members, enemies and shots in flight all come along', async () => {
  const world = new World({ seed: 9, timeStep: 1 / 50 });
  world.removeGraph(world.addGraph(Level.fromAscii('.\n#')));
  world.removeProfile(world.addProfile());
  const rows = ['.'.repeat(20), ...Array(6).fill('.'.repeat(20)), '#'.repeat(20)];
  world.addGraph(Level.fromAscii(rows), { origin: { x: -40, y: 0 }, maxSearchNodes: 50 });
  world.addGraph(Level.fromAscii(rows));
  const profile = world.addProfile({ maxFallDistance: Infinity, areaCosts: { lava: Infinity } });
  world.removeAgent(world.addAgent({ profile, position: { x: 1.5, y: 7 } }));
  world.addAgent({ profile, position: { x: -38.5, y: 7 }, avoidance: true }).setDestination({ x: -22.5, y: 7 });
  const target = world.addTarget({ position: { x: 10.5, y: 7 } });
  ['chaser', 'ambusher', 'flyer', 'shooter'].forEach((type, i) =>
    world.addEnemy({ type, target, position: { x: 2.5 + i, y: 7 } }),
  );
  while (world.projectiles.length === 0 && world.stepCount < 600) world.step();
  const before = world.stateHash();
  const copy = await fromShareLink(await toShareLink(world));
  assert.equal(world.stateHash(), before);
  assert.deepEqual(
    copy.enemies.map(({ type, state }) => [type, state]),
    world.enemies.map(({ type, state }) => [type, state]),
  );
  assert.deepEqual([copy.agents.length, copy.projectiles.length, copy.graphs[0].maxSearchNodes], [5, 1, 50]);
  assertSameFuture(copy, world);
});

test("a game's own bodies and platforms become built-in ones", async () => {
  const world = new World();
  world.addGraph(Level.fromAscii(['..........', '..........', '##########']));
  const body = { read: (state) => Object.assign(state, { x: 0.5, y: 2, vx: 0, vy: 0, isGrounded: true }), apply() {} };
  world.addAgent({ profile: world.addProfile(), position: { x: 0.5, y: 2 }, body }).setDestination({ x: 8.5, y: 2 });
  world.addPlatform({
    stops: [
      { x: 2, y: 0 },
      { x: 8, y: 0 },
    ],
    follow: () => ({ x: 2, y: 0 }),
  });
  stepBy(world, 3);
  const copy = await fromShareLink(await toShareLink(world));
  stepBy(copy, 150);
  assert.equal(copy.agents[0].status, 'arrived');
  assert.ok(copy.platforms[0].position.x > 2);
});

test('a 200×40 level with five agents on their way fits in 2,000 characters', async () => {
  for (const kind of ['ledges', 'longRuns', 'islands', 'caves', 'towers', 'slopes', 'mazes', 'shafts']) {
    for (const seed of [1, 2, 3]) {
      const { world } = busyWorld(generators[kind](200, 40, seed), { seed });
      stepBy(world, 45);
      const link = await toShareLink(world, { base });
      assert.ok(link.length <= 2000, `${kind} ${seed}: ${link.length}`);
      const { levels, state } = readShareLink(link);
      assert.deepEqual([levels[0].cells, state], [world.graphs[0].level.cells, world.saveState()]);
      world.dispose();
    }
  }
});

test('a copy plans new trips as the original does, whose search bounds are already built', async () => {
  const { world, graph, profile, spot } = busyWorld(ledges(200, 60), { count: 20 });
  graph.prepareSearch(profile);
  const copy = await fromShareLink(await toShareLink(world));
  world.agents.forEach((agent, i) => {
    const to = spot();
    for (const each of [agent, copy.agents[i]]) each.setDestination(to);
  });
  assertSameFuture(copy, world, 100);
});

test("an enemy with the game's own agent and behaviour is shared without them", async () => {
  const { world, spot } = busyWorld(ledges(40, 12), { count: 1 });
  const position = spot();
  const agent = {
    position,
    status: 'idle',
    isGrounded: true,
    setDestination: () => true,
    canReach: () => true,
    stop() {},
  };
  world.addTarget({ agent: world.agents[0] });
  world.addEnemy({ agent, behaviour: (enemy) => enemy.pursue() });
  stepBy(world, 30);
  const copy = await fromShareLink(await toShareLink(world));
  stepBy(copy, 30);
  assert.deepEqual([copy.enemies[0].type, copy.enemies[0].position], ['custom', position]);
});

test('all of the scene is in the fragment, after the base', async () => {
  const url = new URL(await toShareLink(new World(), { base: `${base}?theme=dark#old` }));
  assert.equal(url.origin + url.pathname + url.search, `${base}?theme=dark`);
  assert.match(url.hash, /^#v1\.[\w.-]+$/);
  assert.deepEqual((await fromShareLink(url)).graphs, []);
  for (const bad of ['viewer/', 'javascript:void 0', 7])
    await assert.rejects(toShareLink(new World(), { base: bad }), /base must be/);
  await assert.rejects(toShareLink({}), /world must be a World/);
});

test('every cut and every changed character is refused with a message', () => {
  const link = writeShareLink(galleryScene('keep'), { base });
  for (let at = link.indexOf('#') + 1; at < link.length; at++) {
    assert.throws(() => readShareLink(link.slice(0, at)), /cut short|not a ledgenav share link/, `cut at ${at}`);
    const altered = link.slice(0, at) + (link[at] === '2' ? '3' : '2') + link.slice(at + 1);
    assert.throws(() => readShareLink(altered), /altered|cut short|not a ledgenav share link/, `changed at ${at}`);
  }
  assert.throws(() => readShareLink(link.slice(0, -7)), /last 7 characters are missing/);
});

test('a link survives wrapped lines and the punctuation of a sentence', () => {
  const link = writeShareLink(galleryScene('keep'), { base });
  assert.deepEqual(readShareLink(`${link.replace(/.{72}/g, '$&\r\n')}).`), readShareLink(link));
});

test('size, cells and replay length are limited', () => {
  const tooMuch = { code: 'limitExceeded' };
  const outline = (fields) => [JSON.stringify({ levels: [], ...fields }), '', '', ''];
  assert.deepEqual(readShareLink(forge(...outline({ step: 5 }))).step, 5);
  assert.throws(() => readShareLink(forge(Buffer.alloc(share.shareLimits.bytes + 1, ' '))), tooMuch);
  assert.throws(() => readShareLink(forge(...outline({ step: 1e9 }))), tooMuch);
  assert.throws(() => readShareLink(forge(...outline({ levels: [{ width: 30000, height: 30000 }] }))), tooMuch);
  const setup = Array.from({ length: 300 }, (_, i) => ({
    do: 'add',
    kind: 'target',
    id: `t${i}`,
    position: { x: 0, y: 0 },
  }));
  assert.throws(() => readShareLink(forge(...outline({ setup, step: 200_000 }))), tooMuch);
  assert.throws(() => readShareLink(forge(...outline({ levels: [{ width: 3, height: 3 }] }))), { code: 'damagedData' });
  assert.throws(
    () => readShareLink(forge(...outline({ levels: ['https://example.com/level.tmx'] }))),
    /must be an object/,
  );
});

test('if the state cannot be read, the actors start from their places', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const { world } = busyWorld(ledges(40, 12));
  stepBy(world, 5);
  const copy = await fromScene({ ...toScene(world), state: new Uint8Array(20) });
  assert.match(warn.mock.calls[0].arguments[0], /start afresh/);
  assert.deepEqual(
    copy.agents.map((agent) => agent.destination),
    world.agents.map((agent) => agent.destination),
  );
});

test('scene files and pages hold the same scene as a link, and names stay text', () => {
  const { world } = busyWorld(randomLevel(3));
  const title = '"></script><script>alert(1)</script>';
  const scene = { ...toScene(world), title };
  const html = share.writeSceneHtml(scene, { viewerScript: 'console.log("</script>")' });
  assert.equal(html.match(/<script/g).length, 1);
  for (const copy of [share.readSceneFile(`\uFEFF${share.writeSceneFile(scene)}`), share.readSceneHtml(html)]) {
    assert.deepEqual(copy, readShareLink(writeShareLink(scene)));
  }
  assert.throws(() => share.readSceneFile({ ledgenavScene: 2 }), { code: 'unsupportedVersion' });
  assert.throws(
    () => share.readSceneFile({ ledgenavScene: 1, setup: [{ do: 'add', kind: 'agent', id: 'a', postion: 'S' }] }),
    /did you mean "position"/,
  );
});

for (const [name, read] of [
  ['v1.link.txt', readShareLink],
  ['v1.scene.json', share.readSceneFile],
]) {
  test(`version 1 still opens: ${name}`, async (t) => {
    t.mock.method(console, 'warn', () => {});
    const world = await fromScene(read(fixture(name)));
    const level = world.graphs[0].toLevel();
    assert.deepEqual(
      [level.width, level.kindAt(5, 2), level.isLadder(1, 3), level.areaAt(8, 4)],
      [12, 'solid', true, 'mud'],
    );
    assert.deepEqual(
      [world.profiles[0].options.runSpeed, world.platforms.length, world.enemies[0].type],
      [5, 1, 'chaser'],
    );
    stepBy(world, 600);
    assert.deepEqual(world.graphs[0].cellAt(world.agents[0].position), { col: 10, row: 4 });
  });
}

test('version 2 still opens', async (t) => {
  t.mock.method(console, 'warn', () => {});
  const link = fixture('v2.link.txt');
  assert.match(link, /#v2\./);
  const world = await fromShareLink(link);
  const { width, height, cells } = world.graphs[0].level;
  const sum = cells.reduce((total, cell, i) => total + cell * i, 0);
  assert.deepEqual([width, height, sum, world.agents.length], [200, 40, 9503407, 5]);
});

test('a link of version 2 cannot ask for a long unpacking', () => {
  assert.throws(() => readShareLink(sealedLink(Buffer.of(255, 255, 127, 0), 2)), /more than its version can/);
});
