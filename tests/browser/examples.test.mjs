// Each example, served as `npm run example` serves it, and played.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serveExample } from '../../scripts/lib/examples.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { launch, screenshot } from './harness.mjs';

const PATIENCE = { timeout: 90_000 };

let session;
before(async () => (session = await launch('examples')));
after(() => session.close());

async function open(t, name, url) {
  const server = url ? undefined : await serveExample(name);
  const page = await session.open('shared/page.css', { viewport: { width: 1340, height: 860 } });
  t.after(async () => {
    await Promise.all([page.close(), server?.close()]);
    assert.deepEqual(page.errors, []);
  });
  await page.goto(url ?? server.url);
  return page;
}

function statusIs(page, pattern) {
  return page.locator('output', { hasText: pattern }).waitFor({ state: 'attached', ...PATIENCE });
}

const clickCell = (page, col, row) => page.click('canvas', { position: { x: col * 32 + 16, y: row * 32 + 16 } });

test('phaser: the player runs, all four enemies attack, and the overlay draws', async (t) => {
  const page = await open(t, 'phaser');
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.enemies, null, PATIENCE);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.game.scene.scenes[0].player.x > 150, null, PATIENCE);
  await page.keyboard.up('ArrowRight');
  await screenshot(page, 'example-phaser');
  await page.keyboard.press('g');
  await page.waitForFunction(() => window.game.scene.scenes[0].children.list.some(({ text }) => text === 'chase'));
  await screenshot(page, 'example-phaser-debug');

  const attackers = await page.evaluate(() => {
    const { game } = window;
    const { player, enemies, nav } = game.scene.scenes[0];
    const types = new Set();
    nav.showDebug(false);
    game.loop.stop();
    player.hurt = () => {};
    let time = performance.now();
    for (const [enemy, place] of [...enemies.values()].map((one, i) => [
      one,
      [
        [100, 576],
        [1080, 192],
        [900, 480],
        [480, 192],
      ][i],
    ])) {
      enemy.on('attackHit', () => types.add(enemy.type));
      player.body.reset(...place);
      for (let i = 0; i < 1500 && !types.has(enemy.type); i++) game.headlessStep((time += 1000 / 60), 1000 / 60);
    }
    return [...types].sort();
  });
  assert.deepEqual(attackers, ['ambusher', 'chaser', 'flyer', 'shooter']);
});

test('canvas: it runs from a file, with script tags', async (t) => {
  const page = await open(t, 'canvas', pathToFileURL(join(root, 'examples/canvas/index.html')).href);
  await statusIs(page, /moving/);
  await screenshot(page, 'example-canvas');
  await statusIs(page, /arrived/);
  await clickCell(page, 25, 7);
  await statusIs(page, /moving/);
});

test('slopes: three bodies cross the hills in Planck', async (t) => {
  const page = await open(t, 'slopes');
  await statusIs(page, /^arrived/);
  await screenshot(page, 'example-slopes');
  await statusIs(page, /arrived · arrived · arrived/);
});

test('tactics: a move costs points, and a new turn brings them back', async (t) => {
  const page = await open(t, 'tactics');
  await statusIs(page, /^8\.0 action/);
  await clickCell(page, 4, 11);
  await statusIs(page, /^5\.0 action/);
  await page.click('button');
  await statusIs(page, /^8\.0 action/);
  await page.hover('canvas', { position: { x: 300, y: 210 } });
  await screenshot(page, 'example-tactics');
});

test('controller: the robot leaps its way to the goal', async (t) => {
  const page = await open(t, 'controller');
  await statusIs(page, /animation jump/);
  await screenshot(page, 'example-controller');
  await statusIs(page, /arrived/);
});

test('headless: its tests pass under Node', () => {
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const args = ['--test', '--test-reporter=tap', 'examples/headless/level.test.mjs'];
  assert.match(execFileSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' }), /# pass 2\n# fail 0/);
});
