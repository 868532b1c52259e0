import { memoryUsage } from 'ledgenav';
import { OTHER_KINDS, generated, onFresh, open } from './lib/workloads.mjs';

/** Growth counts as linear while a node costs at most this much more than on the level of 512×128. */
const LINEAR = 1.5;

export default function ({ report, time, quick }) {
  /** Reports what the heap holds for the baked graph beyond its terrain, and returns the number of nodes. */
  function reportMemory({ name, level }) {
    const { world, graph, profile } = open(level);
    const before = memoryUsage().usedBytes;
    graph.prepareSearch(profile);
    graph.findPath(profile, graph.node(0).position, graph.node(graph.nodeCount - 1).position);
    const { nodeCount } = graph;
    report({
      name: `Memory, ${name}`,
      value: (memoryUsage().usedBytes - before) / nodeCount,
      unit: 'bytes a node',
      atMost: 400,
    });
    world.dispose();
    return nodeCount;
  }
  const timePerNode = (workload) => time(onFresh(workload.level, ({ graph }) => graph.bake())) / reportMemory(workload);

  for (const kind of OTHER_KINDS) reportMemory(generated(kind, 512, 128));
  const ours = timePerNode(generated('ledges', 512, 128));
  for (const [width, height] of quick
    ? [[1024, 256]]
    : [
        [2048, 512],
        [8192, 1024],
      ]) {
    const peer = timePerNode(generated('ledges', width, height));
    const peerName = `the same at ${width}×${height}`;
    report({ name: 'Bake per node, ledges 512×128', ours, peer, peerName, atMost: LINEAR });
  }
}
