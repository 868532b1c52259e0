/** The links that leave each node. */
export function linksByNode(nodeCount, links) {
  const lists = Array.from({ length: nodeCount }, () => []);
  for (const link of links) lists[link.from].push(link);
  return lists;
}

/** The least cost from `start` to each node, by the plainest method there is. */
export function leastCosts(lists, start) {
  const costs = lists.map((_, node) => (node === start ? 0 : Infinity));
  const open = new Set([start]);
  while (open.size > 0) {
    let node = -1;
    for (const other of open) if (node < 0 || costs[other] < costs[node]) node = other;
    open.delete(node);
    for (const { to, cost } of lists[node]) {
      if (costs[node] + cost >= costs[to]) continue;
      costs[to] = costs[node] + cost;
      open.add(to);
    }
  }
  return costs;
}
