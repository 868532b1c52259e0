import { quantile } from './lib/tools.mjs';
import { generated, open } from './lib/workloads.mjs';

const BUDGET_MS = 2;
const BAKES = 3;

function timeSlices(level) {
  const { world, graph } = open(level);
  const job = graph.startBake();
  const times = [];
  for (let isDone = false; !isDone;) {
    const start = performance.now();
    isDone = job.advance(BUDGET_MS);
    times.push(performance.now() - start);
  }
  world.dispose();
  return times;
}

export default function ({ report, quick }) {
  const { name, level } = quick ? generated('ledges', 512, 128) : generated('ledges', 2048, 512);
  // There is no warm-up: a game's first bake runs on cold code and a heap that has to grow.
  const times = Array.from({ length: BAKES }, () => timeSlices(level)).flat();
  const add = (what, ms, atMost) =>
    report({ name: `${BUDGET_MS} ms slices, ${name}: ${what}`, value: ms / BUDGET_MS, unit: '× budget', atMost });
  add('95th percentile', quantile(times, 0.95), 1.25);
  add('longest', quantile(times, 1), 4);
}
