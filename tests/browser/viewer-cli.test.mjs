// The viewer as the ledgenav command opens it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fromShareLink } from 'ledgenav/share';
import { root } from '../../scripts/lib/run.mjs';
import { launch } from './harness.mjs';
import { ViewerDriver } from './viewer-driver.mjs';

const cli = join(root, 'dist/esm/cli.js');
const folder = mkdtempSync(join(tmpdir(), 'ledgenav-viewer-'));
const writeLevel = (width) => writeFileSync(join(folder, 'level.txt'), ['.', '.', '.S', '#'.repeat(width)].join('\n'));
const run = (...args) =>
  execFileSync(process.execPath, [cli, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

let site, viewer;
before(async () => {
  writeLevel(8);
  writeFileSync(join(folder, 'ledgenav.config.json'), JSON.stringify({ profiles: { player: { runSpeed: 9 } } }));
  site = await launch('dist/viewer');
  viewer = await ViewerDriver.open(site, '?level=levels/01-keep.scene.json');
});
after(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

const shown = () =>
  viewer.read(({ viewer }) => [viewer.graphAt().width, viewer.profile.id, viewer.graphAt().toLevel().kindAt(5, 0)]);

test('the page fetches no address that it is given', async () => {
  assert.match(await viewer.error(), /fetches no level/);
  assert.deepEqual(await viewer.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name)), [
    `${site.url}main.js`,
  ]);
});

test('link prints a link with the level and the config, or writes a page', async () => {
  const link = run('link', 'level.txt', '--base', 'https://example.com/viewer/').trim();
  assert.ok(link.startsWith('https://example.com/viewer/#'));
  const [agent] = (await fromShareLink(link)).agents;
  assert.deepEqual([agent.position, agent.profile.options], [{ x: 1.5, y: 3 }, { runSpeed: 9 }]);
  assert.equal(
    (await fromShareLink(run('link', join(root, 'examples/levels/12-hunted.scene.json')))).enemies.length,
    4,
  );
  assert.throws(() => run('link', 'level.txt', '--set', 'width=-1'), /width/);

  run('link', 'level.txt', '--html', 'level.html');
  await viewer.page.goto(pathToFileURL(join(folder, 'level.html')).href);
  await viewer.ready();
  assert.deepEqual(await shown(), [8, 'player', 'empty']);
});

test('view opens the level; a reload keeps edits until the file changes', async (t) => {
  const server = spawn(process.execPath, [cli, 'view', 'level.txt', '--json'], { cwd: folder });
  t.after(() => server.kill());
  await viewer.page.goto(JSON.parse((await once(server.stdout, 'data'))[0]).url);
  await viewer.ready();
  assert.equal(await viewer.read(({ viewer }) => viewer.title), 'level.txt');
  await viewer.press('Paint');
  await viewer.clickCell(5, 0);
  const reload = async () => {
    await viewer.page.reload();
    await viewer.ready();
    return shown();
  };
  assert.deepEqual(await reload(), [8, 'player', 'solid']);
  writeLevel(9);
  assert.deepEqual(await reload(), [9, 'player', 'empty']);
  assert.deepEqual(viewer.page.errors, []);
});
