// tests/support/determinism.txt holds levels, settings and the hashes of their graphs and paths. This test checks the
// WebAssembly build against it, and tests/core/api/determinism_test.cpp the native one. After a change that is meant to
// alter links or paths, run this test once with LEDGENAV_UPDATE_HASHES=1.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { recordGraphs } from '../../support/hashes.mjs';

const FILE = new URL('../../support/determinism.txt', import.meta.url);

test('links, paths and baked bytes have the hashes that the native build is held to', () => {
  const text = recordGraphs();
  if (process.env.LEDGENAV_UPDATE_HASHES) writeFileSync(FILE, text);
  const expected = readFileSync(FILE, 'utf8').replaceAll('\r\n', '\n');
  assert.ok(text === expected, 'The hashes differ. If that is meant, run this test with LEDGENAV_UPDATE_HASHES=1.');
});
