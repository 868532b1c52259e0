import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

/** Runs a script of this folder with 20 MB of WebAssembly heap and 128 MB of JavaScript heap. */
function runCapped(name) {
  const args = ['--wasm-max-mem-pages=300', '--max-old-space-size=128', fileURLToPath(new URL(name, import.meta.url))];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

test('input past a limit is refused before memory is spent on it', () => {
  const { codes, megabytes } = runCapped('oversized.mjs');
  assert.deepEqual(
    Object.entries(codes).filter(([, code]) => code !== 'limitExceeded'),
    [],
  );
  assert.ok(megabytes < 250, `the process grew to ${megabytes} MB`);
});

test('with the heap full, any call works or throws outOfMemory, and its world lives on', () => {
  const { answered, starved, faults } = runCapped('starved.mjs');
  assert.deepEqual(faults, []);
  assert.ok(answered > 50 && starved > 20, `${answered} calls worked and ${starved} ran out`);
});
