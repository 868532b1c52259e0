import { costOf, flatten, ngraphSearches, typedArraySearch } from './lib/search-peers.mjs';
import { OTHER_KINDS, findAll, generated, onFresh, open, reachablePairs, real } from './lib/workloads.mjs';

/** A race counts only if all get the same answer. */
function requireSameCosts(paths, pairs, flat, searches) {
  for (const [name, search] of Object.entries(searches)) {
    pairs.slice(0, 10).forEach(([start, goal], i) => {
      const cost = costOf(flat, search(start.index, goal.index));
      if (Math.abs(cost - paths[i].cost) > 1e-4 * cost) throw new Error(`${name}: ${cost}, ledgenav: ${paths[i].cost}`);
    });
  }
}

export default function ({ report, race, time, quick, realLevels }) {
  function compare({ name, level }, { queries = 100, overNgraph, overTyped }) {
    const opened = open(level);
    opened.graph.prepareSearch(opened.profile);
    const pairs = reachablePairs(opened, queries);
    const flat = flatten(opened);
    const searches = { ...ngraphSearches(flat), typed: typedArraySearch(flat) };
    requireSameCosts(findAll(opened, pairs), pairs, flat, searches);

    const runAll = (search) => () => pairs.map(([start, goal]) => search(start.index, goal.index));
    const peers = Object.fromEntries(Object.entries(searches).map(([peer, search]) => [peer, runAll(search)]));
    // The peers return their nodes, so ours are read too.
    const times = race({ ours: () => findAll(opened, pairs).map((path) => path.nodes), ...peers });
    const add = (peerName, peer, atLeast) =>
      report({
        name: `findPath, ${name}`,
        ours: times.ours / pairs.length,
        peer: peer / pairs.length,
        peerName,
        atLeast,
      });
    add('ngraph.path', Math.min(times.aStar, times.nba), overNgraph);
    add('typed-array A*', times.typed, overTyped);
    opened.world.dispose();
  }

  const middle = generated('ledges', 512, 128);
  compare(generated('ledges', 200, 40), {});
  compare(middle, { overNgraph: 40, overTyped: 8 });
  if (!quick) compare(generated('ledges', 2048, 512), { queries: 30, overNgraph: 100, overTyped: 8 });
  for (const kind of OTHER_KINDS) compare(generated(kind, 512, 128), {});
  for (const level of realLevels) compare(real(level), {});

  const bakeAndPrepare = onFresh(middle.level, ({ graph, profile }) => graph.prepareSearch(profile));
  report({ name: `Bake and prepareSearch, ${middle.name}`, value: time(bakeAndPrepare), unit: 'ms' });
}
