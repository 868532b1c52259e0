// The built package in a page and in a worker, with no bundler, and the documentation's browser snippets.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { COURSE, ledges } from '../node/api/fixture.mjs';
import { assertPrinted, documentedPrograms } from '../snippets.mjs';
import { launch } from './harness.mjs';

let session;
before(async () => (session = await launch()));
after(() => session.close());

/** Opens this HTML at the root of the served checkout. */
async function openHtml(t, body, headers = {}) {
  const page = await session.open('package.json');
  t.after(() => page.close());
  await page.route('**/page.html', (route) => route.fulfill({ body, headers, contentType: 'text/html' }));
  await page.goto(`${session.url}page.html`);
  return page;
}

const CLASSIC = '<script src="dist/ledgenav.global.js"></script>';

function findStatus(rows) {
  const { World, Level } = globalThis.ledgenav;
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(rows));
  return graph.findPath(world.addProfile(), graph.marker('S').position, graph.marker('G').position).status;
}

test('the classic script finds a path without unsafe-eval and fetches nothing more', async (t) => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
  const page = await openHtml(t, CLASSIC, { 'content-security-policy': policy });
  assert.equal(await page.evaluate(findStatus, COURSE), 'found');
  assert.deepEqual(page.errors, []);
});

test('a policy that forbids WebAssembly gets an error that names the cure', async (t) => {
  const start = 'try { new ledgenav.World(); } catch (error) { document.title = `${error.code} ${error.message}`; }';
  const policy = "script-src 'self' 'unsafe-inline'";
  const page = await openHtml(t, `${CLASSIC}<script>${start}</script>`, { 'content-security-policy': policy });
  assert.match(await page.title(), /^unsupported .*wasm-unsafe-eval/);
});

test('frames are drawn while bakeAsync runs', async (t) => {
  const page = await openHtml(t, CLASSIC);
  const frames = await page.evaluate(
    async (rows) => {
      const world = new globalThis.ledgenav.World();
      const graph = world.addGraph(globalThis.ledgenav.Level.fromAscii(rows));
      world.addProfile();
      let count = 0;
      const draw = () => requestAnimationFrame(() => draw(count++));
      draw();
      // Each slice is stretched to 2 ms, so that the bake spans frames on any machine.
      const onProgress = () => {
        for (const end = performance.now() + 2; performance.now() < end;);
      };
      await graph.bakeAsync({ budgetWork: 10, onProgress });
      return count;
    },
    ledges(320, 48),
  );
  assert.ok(frames >= 2, `${frames} frames`);
});

test('bakeAsync needs neither timers nor frames, which a hidden tab withholds', async (t) => {
  const stall = 'setTimeout = setInterval = requestAnimationFrame = requestIdleCallback = () => 0;';
  const page = await openHtml(t, `<script>${stall}</script>${CLASSIC}`);
  const isBaked = await page.evaluate(async (rows) => {
    const world = new globalThis.ledgenav.World();
    const graph = world.addGraph(globalThis.ledgenav.Level.fromAscii(rows));
    await graph.bakeAsync({ budgetWork: 50, profiles: world.addProfile() });
    return graph.isBaked;
  }, ledges());
  assert.equal(isBaked, true);
});

test('the ES module bakes in a worker', async (t) => {
  const code = `
    import { World, Level } from '${session.url}dist/esm/index.js';
    const world = new World();
    const graph = world.addGraph(Level.fromAscii(${JSON.stringify(ledges())}));
    await graph.bakeAsync({ budgetWork: 50, profiles: world.addProfile() });
    postMessage(graph.stats.linkCount);`;
  const page = await openHtml(t, '');
  const links = await page.evaluate((text) => {
    const worker = new Worker(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })), { type: 'module' });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  }, code);
  assert.ok(links > 1000);
});

const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports);
const imports = Object.fromEntries(entries.map(([name, to]) => [`ledgenav${name.slice(1)}`, to.import ?? to]));

for (const { name, code } of documentedPrograms().filter(({ kind }) => kind === 'browser')) {
  test(`${name} runs`, async (t) => {
    const page = await openHtml(t, `<script type="importmap">${JSON.stringify({ imports })}</script><canvas></canvas>`);
    const lines = [];
    page.on('console', (message) => lines.push(message.text()));
    await page.evaluate(async (text) => {
      await import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
      await new Promise(requestAnimationFrame);
    }, code);
    assert.deepEqual(page.errors, []);
    assertPrinted(code, lines);
  });
}
