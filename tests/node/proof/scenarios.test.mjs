import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { feetAt, mirrored } from '../../support/levels.mjs';
import { playLinks } from '../../support/link-faults.mjs';
import { plainPlacement } from '../../support/profiles.mjs';
import scenarios from '../../support/scenarios.mjs';
import { withSetup } from '../../support/setup.mjs';

const inPixels = { ...plainPlacement, cellSize: { x: 32, y: 32 }, origin: { x: -1000.5, y: 333 } };
const placements = {
  plain: plainPlacement,
  'at cell size 32 with an offset origin': inPixels,
  'with y up': { ...plainPlacement, yAxis: 'up' },
  'at cell size 32 with an offset origin and y up': { ...inPixels, yAxis: 'up' },
};

function checkScenario({ reachable, uses, avoids }, setup) {
  withSetup(setup, ({ graph, profile, toWorld, toCells }) => {
    const [start, goal] = [feetAt(setup.rows, 'S'), feetAt(setup.rows, 'G')];
    const path = graph.findPath(profile, toWorld(start), toWorld(goal));
    assert.equal(path.status, reachable ? 'found' : 'unreachable');
    assert.equal(graph.canReach(profile, toWorld(start), toWorld(goal)), reachable);
    if (!reachable) return;
    assert.deepEqual([toCells(path.points[0]), toCells(path.points.at(-1))], [start, goal]);
    const types = path.links.map((link) => link.type);
    for (const type of uses) assert.ok(types.includes(type), `no ${type} in ${types}`);
    for (const type of avoids) assert.ok(!types.includes(type), `a ${type} in ${types}`);
  });
  assert.deepEqual(playLinks(setup).faults, []);
}

for (const scenario of scenarios) {
  describe(scenario.name, () => {
    const { profile } = scenario;
    for (const [name, placement] of Object.entries(placements)) {
      test(name, () => checkScenario(scenario, { rows: scenario.map, profile, placement }));
      test(`${name}, mirrored`, () => checkScenario(scenario, { rows: mirrored(scenario.map), profile, placement }));
    }
  });
}
