// tests/support/determinism.txt holds levels, settings and the hashes of their graphs and paths. This test checks the
// WebAssembly build against it, and tests/core/api/determinism_test.cpp the native one. After a change that is meant to
// alter links or paths, run this test once with LEDGENAV_UPDATE_HASHES=1.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { jumble, ledges } from '../../support/levels.mjs';
import { defaultPhysics, defaultProfile, plainPlacement } from '../../support/profiles.mjs';
import { inWorldUnits } from '../../support/profiles.mjs';
import { withSetup } from '../../support/setup.mjs';

const FILE = new URL('../../support/determinism.txt', import.meta.url);
const LINK_TYPES = ['walk', 'jump', 'fall', 'dropThrough', 'climb'];
const STATUSES = ['found', 'partial', 'unreachable', 'limitReached', 'noStart', 'noGoal'];
const QUERIES = 200;

const plain = { profile: defaultProfile, physics: defaultPhysics, placement: plainPlacement };
const SETUPS = [
  { ...plain, rows: ledges(100, 24, 1) },
  { ...plain, rows: jumble(70, 20, 2) },
  {
    rows: jumble(70, 20, 5),
    profile: { ...defaultProfile, width: 1.3, height: 0.9, runSpeed: 7.3, stepHeight: 0.5, maxSlope: 40 },
    physics: { timeStep: 1 / 50, integrator: 0.25, airDrag: 0.01 },
    placement: { cellSize: { x: 35, y: 21 }, origin: { x: -100.1, y: 7.7 }, yAxis: 'up' },
  },
];

/** FNV-1a. */
function hashOf(bytes) {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

const hashOfNumbers = (numbers) => hashOf(new Uint8Array(Float64Array.from(numbers).buffer));

function linkNumbers({ from, to, type, cost, takeoff, landing, airSteps, moves }) {
  const recipe = moves.flatMap(({ step, vx, vy = 0 }) => [step, vx, vy]);
  return [from, to, LINK_TYPES.indexOf(type), cost, takeoff.x, takeoff.y, landing.x, landing.y, airSteps, ...recipe];
}

function pathNumbers(graph, profile, i) {
  const spot = (stride) => graph.node((i * stride) % graph.nodeCount).position;
  const path = graph.findPath(profile, spot(37), spot(101), { allowPartial: true });
  return [STATUSES.indexOf(path.status), path.cost, ...path.nodes];
}

function hashesOf({ graph, profile }) {
  const links = hashOfNumbers([...graph.links(profile)].flatMap(linkNumbers));
  const paths = hashOfNumbers(Array.from({ length: QUERIES }, (_, i) => pathNumbers(graph, profile, i)).flat());
  return [links, paths, hashOf(graph.saveBaked())];
}

function record(setup) {
  const { cellSize, origin, yAxis } = setup.placement;
  const line = (settings) =>
    Object.entries(settings)
      .map(([name, value]) => `${name} ${Number(value)}`)
      .join(' ');
  return [
    withSetup(setup, hashesOf).join(' '),
    line({ ...setup.physics, yAxis: yAxis === 'up' }),
    line(inWorldUnits(setup.profile, cellSize)),
    [cellSize.x, cellSize.y, origin.x, origin.y].join(' '),
    ...setup.rows,
    '',
  ].join('\n');
}

test('links, paths and baked bytes have the hashes that the native build is held to', () => {
  const text = SETUPS.map(record).join('\n');
  if (process.env.LEDGENAV_UPDATE_HASHES) writeFileSync(FILE, text);
  const expected = readFileSync(FILE, 'utf8').replaceAll('\r\n', '\n');
  assert.ok(text === expected, 'The hashes differ. If that is meant, run this test with LEDGENAV_UPDATE_HASHES=1.');
});
