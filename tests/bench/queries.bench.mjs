// Queries whose cost must not depend on the size of the level.
import { Level } from 'ledgenav';
import { Sketch, ledges, legend } from '../support/levels.mjs';
import { findAll, open, pickPairs, reachablePairs } from './lib/workloads.mjs';

const QUERIES = 200;

/** Ledges with a sealed room, and the pairs of nodes for each kind of query. */
function prepare(width, height) {
  const sketch = Sketch.of(ledges(width, height));
  sketch.fill(width / 2, height / 2, 5, 5, '#');
  sketch.fill(width / 2 + 1, height / 2 + 1, 3, 3, '.');
  const opened = open(Level.fromAscii(sketch.rows(), { legend }));
  const { graph, profile } = opened;
  graph.prepareSearch(profile);
  const room = graph.nodeAt(width / 2 + 2, height / 2 + 3);
  const threeOn = ({ x, y }, by = 3) => graph.nodeAt(Math.floor(x) + by, y - 1);
  const isOnLongLedge = (from) =>
    [1, 2, 3].every((by) => threeOn(from, by)) && graph.canReach(profile, from, threeOn(from).position);
  const isOutside = (from) => !graph.canReach(profile, from, room.position);
  return {
    ...opened,
    name: `${width}×${height}`,
    short: pickPairs(opened, QUERIES, isOnLongLedge).map(([start]) => [start, threeOn(start.position)]),
    unreachable: pickPairs(opened, QUERIES, isOutside).map(([start]) => [start, room]),
    reachable: reachablePairs(opened, QUERIES),
  };
}

const KINDS = {
  'findPath over three cells': (level) => findAll(level, level.short),
  'findPath to an unreachable goal': (level) => findAll(level, level.unreachable),
  canReach: ({ graph, profile, reachable }) =>
    reachable.map(([a, b]) => graph.canReach(profile, a.position, b.position)),
};

export default function ({ report, race, quick }) {
  const [small, large] = [prepare(200, 40), quick ? prepare(512, 128) : prepare(2048, 512)];
  for (const [kind, run] of Object.entries(KINDS)) {
    const times = race({ small: () => run(small), large: () => run(large) });
    const [ours, peer] = [times.small / run(small).length, times.large / run(large).length];
    report({ name: `${kind}, ledges ${small.name}`, ours, peer, peerName: `the same at ${large.name}`, atMost: 2 });
  }
  small.world.dispose();
  large.world.dispose();
}
