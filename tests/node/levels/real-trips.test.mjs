// Agents on other people's levels: a trip that is accepted must be completed.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { World } from 'ledgenav';
import { loadLevel } from 'ledgenav/levels';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { manifest, needsRealLevels, realFolder } from './support.mjs';

/** For each level and body. */
const TRIPS = 40;

const bodies = {
  usual: {},
  small: { width: 0.6, height: 0.9, runSpeed: 8, jumpHeight: 4.6, gravity: 60 },
  large: { width: 1.4, height: 2.4, runSpeed: 5, jumpHeight: 5.2, gravity: 30, stepHeight: 0.5 },
};

/** What the conventions cannot know about a level. */
function rulesOf({ file }) {
  if (file.includes('tiny-platformer')) return { solid: { layer: 'background' } };
  return { platforms: { class: 'MovingPlatform' }, links: { class: ['Teleport', 'Door'] } };
}

/** Sends agents between random places that are joined, all at once, and describes each that does not arrive. */
function runTrips(level, body) {
  const world = new World();
  const graph = world.addGraph(level);
  const profile = world.addProfile({ units: 'cells', ...body });
  const usable = graph.nodes.filter((node) => graph.links(profile).isUsable(node));
  const trips = seeds(TRIPS).flatMap((seed) => {
    const random = createRandom(seed);
    const from = random.pick(usable).position;
    const to = graph.node(random.pick(graph.analyseReach(profile, from).reachable)).position;
    const agent = world.addAgent({ profile, position: from });
    return agent.setDestination(to) ? { from, to, agent, seconds: graph.findPath(profile, from, to).cost } : [];
  });
  const allowed = 10 + 2 * Math.max(...trips.map(({ seconds }) => seconds));
  const isOver = () => trips.every(({ agent }) => agent.status !== 'moving');
  for (let step = 0; step * world.timeStep < allowed && (step % 30 > 0 || !isOver()); step++) world.step();

  // A box stands beside a wall's foot, and on a slope by its corner, up to half its width from the node.
  const slack = (level.cellSize.x + graph.settingsOf(profile).width) / 2;
  const isAt = (a, b) => Math.abs(a.x - b.x) <= slack && Math.abs(a.y - b.y) <= slack;
  const failures = trips
    .filter(({ agent, to }) => agent.status !== 'arrived' || !isAt(agent.position, to))
    .map(({ from, to, agent: { status, position } }) => JSON.stringify({ from, to, status, position }));
  world.dispose();
  return { count: trips.length, failures };
}

test('on every real level, agents complete all the trips that they accept', needsRealLevels, async (t) => {
  const failures = [];
  let [offered, count] = [0, 0];
  for (const entry of manifest.filter(({ kind }) => kind === 'level')) {
    const level = await loadLevel(join(realFolder, entry.file), { rules: rulesOf(entry) });
    for (const [name, body] of Object.entries(bodies)) {
      const result = runTrips(level, body);
      offered += seeds(TRIPS).length;
      count += result.count;
      failures.push(...result.failures.map((failure) => `${entry.file}, ${name} body: ${failure}`));
    }
  }
  t.diagnostic(`Of ${offered} trips, ${count} were accepted and ${count - failures.length} completed`);
  assert.ok(count >= 0.99 * offered);
  assert.equal(failures.length, 0, failures.join('\n'));
});
