// The packed tarball in a game's own project: under each bundler with no settings, and under the package linters.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { findChromium, installChromium } from '../../scripts/lib/chromium.mjs';
import { root, write } from '../../scripts/lib/run.mjs';
import { launch } from '../browser/harness.mjs';
import { project } from './scratch.mjs';

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'";
const ENGINES = [
  'phaser',
  'matter-js',
  '@types/matter-js',
  'planck',
  '@dimforge/rapier2d-compat',
  'excalibur',
  'kaplay',
];

const TRIP = `
  import { Level } from 'ledgenav';
  import { loadLevel } from 'ledgenav/levels';
  import { attachPlanck, collisionOutline } from 'ledgenav/planck';
  import { Box, Chain, World } from 'planck';

  export async function trip() {
    const level = await loadLevel(Level.fromAscii('......\\n......\\n##..##').toJSON());
    const world = new World({ x: 0, y: 40 });
    for (const loop of collisionOutline(level).loops) world.createBody().createFixture(new Chain(loop, true));
    const body = world.createDynamicBody({ x: 0.5, y: 1.5 });
    body.createFixture(new Box(0.4, 0.48), 1);
    const agent = attachPlanck(world).addAgent(body);
    agent.setDestination({ x: 5.5, y: 2 });
    for (let i = 0; i < 180; i++) world.step(1 / 60);
    return agent.status + ' ' + body.getPosition().x.toFixed(1);
  }`;

/** Vite and webpack find a worker by this form of its URL; esbuild is given it as a second entry. */
const MAIN = `
  import { trip } from './trip.js';
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = async ({ data }) => (document.title = 'page ' + (await trip()) + ', worker ' + data);`;

const TYPED = `
  import type RAPIER from '@dimforge/rapier2d-compat';
  import type { KAPLAYCtx } from 'kaplay';
  import type Matter from 'matter-js';
  import type Phaser from 'phaser';
  import type * as planck from 'planck';
  import { attachKaplay } from 'ledgenav/kaplay';
  import { attachMatter } from 'ledgenav/matter';
  import { attachPhaser } from 'ledgenav/phaser';
  import { attachPlanck } from 'ledgenav/planck';
  import { attachRapier } from 'ledgenav/rapier';

  export function phaser(scene: Phaser.Scene, solid: Phaser.Tilemaps.TilemapLayer, sprite: Phaser.GameObjects.Sprite) {
    const nav = attachPhaser(scene, { solid });
    nav.addEnemy(sprite, { type: 'shooter', target: sprite, runSpeed: 1, settings: { maxRange: 2 } }).on('fired', (shot) => shot.position.x);
    // @ts-expect-error: a flyer does not run.
    nav.addEnemy(sprite, { type: 'flyer', runSpeed: 1 });
  }
  export const matter = (engine: Matter.Engine) => attachMatter(engine, { oneWay: (body) => body.label === 'plank' });
  export const box = (world: planck.World, body: planck.Body) => attachPlanck(world).addAgent(body).isClimbing;
  export const rapier = (world: RAPIER.World, oneWay: RAPIER.Collider[]) => attachRapier(world, { oneWay });
  export const kaplay = (k: KAPLAYCtx) => attachKaplay(k, { ladder: 'ladder' }).addTarget(k.add([]));`;

/** Excalibur's own types resolve only for a bundler. */
const TYPED_EXCALIBUR = `
  import type { Actor, Scene } from 'excalibur';
  import { attachExcalibur } from 'ledgenav/excalibur';
  export const fly = (scene: Scene, actor: Actor) => attachExcalibur(scene).addFlyer(actor).waypoints;`;

const html = (script) => `<!doctype html><script type="module" src="${script}"></script>`;
const app = project('game', {
  'package.json': '{ "private": true, "type": "module" }',
  'index.html': html('/src/index.js'),
  'src/index.js': MAIN,
  'src/trip.js': TRIP,
  'src/worker.js': "import { trip } from './trip.js';\ntrip().then((result) => postMessage(result));",
  'typed.ts': TYPED,
  'bundled.ts': TYPED_EXCALIBUR,
});
const tool = (name, ...args) => app.run(join(root, 'node_modules/.bin', name), ...args);

let tarball;
let session;
before(async () => {
  app.run('npm', 'pack', root, '--silent');
  tarball = readdirSync(app.folder).find((file) => file.endsWith('.tgz'));
  app.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', `./${tarball}`);
  for (const name of ENGINES) {
    mkdirSync(dirname(join(app.folder, 'node_modules', name)), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), join(app.folder, 'node_modules', name), 'junction');
  }
  if (!findChromium()) installChromium();
  session = await launch(app.folder);
});
after(() => session?.close());

const BUNDLERS = {
  vite: () => tool('vite', 'build', '--base', './', '--outDir', 'vite'),
  esbuild() {
    tool('esbuild', 'src/index.js', 'src/worker.js', '--bundle', '--format=esm', '--outdir=esbuild');
    write(join(app.folder, 'esbuild/index.html'), html('index.js'));
  },
  async webpack() {
    const { default: webpack } = await import('webpack');
    const options = { context: app.folder, mode: 'production', output: { path: join(app.folder, 'webpack') } };
    const stats = await new Promise((done, fail) =>
      webpack(options, (error, own) => (error ? fail(error) : done(own))),
    );
    assert.deepEqual(stats.toJson().errors, []);
    write(join(app.folder, 'webpack/index.html'), '<!doctype html><script src="main.js"></script>');
  },
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`${name}: an adapter runs in a page and in a worker, with no unsafe-eval`, async () => {
    await bundle();
    const page = await session.open('package.json');
    await page.context().route('**/*', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': POLICY } });
    });
    await page.goto(`${session.url}${name}/index.html`);
    await page.locator('title').waitFor({ state: 'attached' });
    assert.equal(await page.title(), 'page arrived 5.5, worker arrived 5.5');
    assert.deepEqual(page.errors, []);
    await page.close();
  });
}

test("the adapters' types take the engines' own, under node16 and bundler resolution", () => {
  const check = ['--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', 'typed.ts'];
  assert.equal(tool('tsc', ...check, '--module', 'node16'), '');
  assert.equal(tool('tsc', ...check, 'bundled.ts', '--module', 'esnext', '--moduleResolution', 'bundler'), '');
});

test('publint has no complaint', () => {
  assert.match(tool('publint', 'run', '--strict', '--level', 'warning', tarball), /All good/);
});

test('attw has no complaint', () => {
  assert.match(tool('attw', tarball, '--no-definitely-typed'), /No problems found/);
});
