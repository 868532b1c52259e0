// Other searches on ledgenav's own graph. Each is a function from two node indices to the path's nodes, goal first.
import createGraph from 'ngraph.graph';
import { aStar, nba } from 'ngraph.path';

/** The graph in flat arrays, with the tightest straight-line bound that no link beats. */
export function flatten({ graph, profile }) {
  const links = graph.links(profile);
  const x = Float64Array.from(graph.nodes, (node) => node.position.x);
  const y = Float64Array.from(graph.nodes, (node) => node.position.y);
  const first = new Int32Array(x.length + 1);
  const [targets, costs] = [new Int32Array(links.size), new Float64Array(links.size)];
  let [count, perAcross, perUp, perDown] = [0, 1e9, 1e9, 1e9];
  for (const { from, to, cost } of links) {
    first[from + 1]++;
    targets[count] = to;
    costs[count++] = cost;
    perAcross = Math.min(perAcross, cost / Math.abs(x[to] - x[from]));
    if (y[to] < y[from]) perUp = Math.min(perUp, cost / (y[from] - y[to]));
    if (y[to] > y[from]) perDown = Math.min(perDown, cost / (y[to] - y[from]));
  }
  for (let node = 0; node < x.length; node++) first[node + 1] += first[node];
  function bound(from, to) {
    const down = y[to] - y[from];
    return Math.max(Math.abs(x[to] - x[from]) * perAcross, down > 0 ? down * perDown : -down * perUp);
  }
  return { nodeCount: x.length, first, targets, costs, bound };
}

export function costOf({ first, targets, costs }, nodes) {
  return nodes.slice(1).reduce((sum, from, i) => sum + costs[targets.indexOf(nodes[i], first[from])], 0);
}

export function ngraphSearches({ nodeCount, first, targets, costs, bound }) {
  const graph = createGraph();
  for (let node = 0; node < nodeCount; node++) graph.addNode(node);
  for (let node = 0; node < nodeCount; node++) {
    for (let link = first[node]; link < first[node + 1]; link++) graph.addLink(node, targets[link], costs[link]);
  }
  const options = { oriented: true, distance: (_from, _to, link) => link.data, heuristic: (a, b) => bound(a.id, b.id) };
  const searchWith = (finder) => (start, goal) => finder.find(start, goal).map((node) => node.id);
  return { aStar: searchWith(aStar(graph, options)), nba: searchWith(nba(graph, options)) };
}

/** A binary heap in typed arrays. A node whose key falls is pushed again. */
class Heap {
  size = 0;

  constructor(capacity) {
    this.keys = new Float64Array(capacity);
    this.nodes = new Int32Array(capacity);
  }

  push(node, key) {
    const { keys, nodes } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      nodes[at] = nodes[parent];
    }
    keys[at] = key;
    nodes[at] = node;
  }

  pop() {
    const { keys, nodes } = this;
    const top = nodes[0];
    const last = --this.size;
    const key = keys[last];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      nodes[at] = nodes[child];
    }
    keys[at] = key;
    nodes[at] = nodes[last];
    return top;
  }
}

/** A* with stamped scratch arrays, which allocates only its result. */
export function typedArraySearch({ nodeCount, first, targets, costs, bound }) {
  const best = new Float64Array(nodeCount);
  const [parents, opened, closed] = [0, 0, 0].map(() => new Int32Array(nodeCount));
  const heap = new Heap(targets.length + 1);
  let queries = 0;
  return (start, goal) => {
    const stamp = ++queries;
    heap.size = best[start] = 0;
    opened[start] = stamp;
    parents[start] = -1;
    heap.push(start, 0);
    while (heap.size > 0) {
      const node = heap.pop();
      if (node === goal) break;
      if (closed[node] === stamp) continue;
      closed[node] = stamp;
      for (let link = first[node], end = first[node + 1]; link < end; link++) {
        const to = targets[link];
        const cost = best[node] + costs[link];
        if (opened[to] === stamp && (cost >= best[to] || closed[to] === stamp)) continue;
        opened[to] = stamp;
        best[to] = cost;
        parents[to] = node;
        heap.push(to, cost + bound(to, goal));
      }
    }
    const path = [];
    for (let node = opened[goal] === stamp ? goal : -1; node >= 0; node = parents[node]) path.push(node);
    return path;
  };
}
