import { Level, World } from 'ledgenav';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';

export const OTHER_KINDS = ['caves', 'towers', 'longRuns', 'slopes', 'mazes'];

export function generated(kind, width, height) {
  return { name: `${kind} ${width}×${height}`, level: Level.fromAscii(generators[kind](width, height, 1), { legend }) };
}

export function real({ name, data }) {
  return { name: `${name} ${data.width}×${data.height}`, level: new Level(data) };
}

/** A new world with the level and the default profile, not baked. */
export function open(level) {
  const world = new World();
  return { world, graph: world.addGraph(level), profile: world.addProfile() };
}

/** A contender that times `run` on a newly opened level. */
export function onFresh(level, run) {
  return { setup: () => open(level), run, teardown: ({ world }) => world.dispose() };
}

/** Seeded pairs of usable nodes, [start, goal], that `accept` takes. Fewer than `count` if such pairs are rare. */
export function pickPairs({ graph, profile }, count, accept) {
  const random = createRandom(7);
  const usable = graph.links(profile).usableNodes();
  const pairs = [];
  for (let tries = 0; pairs.length < count && tries < count * 1000; tries++) {
    const [start, goal] = [graph.node(random.pick(usable)), graph.node(random.pick(usable))];
    if (start.index !== goal.index && accept(start.position, goal.position)) pairs.push([start, goal]);
  }
  return pairs;
}

export function reachablePairs(opened, count) {
  return pickPairs(opened, count, (from, to) => opened.graph.canReach(opened.profile, from, to));
}

/** Finds the path of each pair. */
export function findAll({ graph, profile }, pairs) {
  return pairs.map(([start, goal]) => graph.findPath(profile, start.position, goal.position));
}
