// Browsers are held to the same recorded hashes as Node and the native build.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { firefoxPath, resultInFirefox } from './firefox.mjs';
import { launch } from './harness.mjs';

const PAGE = 'tests/browser/determinism.html';
const read = (name) => readFileSync(new URL(`../support/${name}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
const recorded = { graphs: read('determinism.txt'), hunt: read('enemy-scene.txt') };

test('Chromium gives the recorded hashes', async (t) => {
  const session = await launch();
  t.after(() => session.close());
  const page = await session.open(PAGE);
  assert.deepEqual(await page.evaluate(() => window.result), recorded);
});

const skip = !firefoxPath && 'no Firefox: install firefox-esr, or set FIREFOX to its path';
test('Firefox gives the recorded hashes', { skip, timeout: 180_000 }, async (t) => {
  assert.deepEqual(await resultInFirefox(PAGE, t.signal), recorded);
});
