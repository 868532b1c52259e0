// baked-1.nav was written by format version 1. It must never be rewritten: it stands for the files that users keep.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Level, World, describeBaked } from 'ledgenav';

const rows = [
  '..........................................',
  '.G................====....................',
  '####..===...................#####H##......',
  '.................................H........',
  '...........###.........==........H........',
  '.................................H......S.',
  '....../##\\.......................H...#####',
  '###########^^^###....#####...#############',
];
const profiles = [{}, { height: 0.9, airJumps: 1, linkPenalties: { jump: 0.25 }, areaCosts: { mud: 2 } }];

test('baked data of version 1 opens whole', () => {
  const bytes = readFileSync(new URL('baked-1.nav', import.meta.url));
  const info = describeBaked(bytes);
  assert.deepEqual([info.version, info.width, info.height, info.profiles.length], [1, 42, 8, 2]);

  const world = new World();
  const graph = world.addGraph(Level.fromAscii(rows));
  const bodies = profiles.map((options) => world.addProfile(options));
  assert.ok(graph.loadBaked(bytes) && graph.isUsingBakedData);
  assert.deepEqual([graph.stats.nodeCount, graph.stats.linkCount], [info.nodeCount, info.linkCount]);
  for (const profile of bodies) {
    const agent = world.addAgent({ profile, position: graph.marker('S').position });
    agent.setDestination(graph.marker('G').position);
    for (let i = 0; i < 3000 && agent.status === 'moving'; i++) world.step();
    assert.equal(agent.status, 'arrived');
  }
  assert.ok(graph.isUsingBakedData);
});
