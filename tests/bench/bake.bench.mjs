import { bakePlainly } from './lib/plain-baker.mjs';
import { OTHER_KINDS, generated, onFresh, open, real } from './lib/workloads.mjs';

export default function ({ report, race, quick, realLevels }) {
  function compare({ name, level }, atLeast) {
    if (bakePlainly(level).length === 0) throw new Error(`The plain baker finds no link in ${name}.`);
    const times = race({ ours: onFresh(level, ({ graph }) => graph.bake()), peer: () => bakePlainly(level) });
    report({ name: `Bake, ${name}`, ...times, peerName: 'plain JS baker', atLeast });
  }

  compare(generated('ledges', 200, 40), 15);
  compare(generated('ledges', 512, 128), 50);
  if (!quick) compare(generated('ledges', 2048, 512), 15);
  for (const kind of OTHER_KINDS) {
    if (!quick) compare(generated(kind, 200, 40), 15);
    compare(generated(kind, 512, 128), 15);
  }
  for (const level of realLevels) compare(real(level), 15);

  const { name, level } = generated('ledges', 512, 128);
  const { world, graph } = open(level);
  const bytes = graph.saveBaked();
  const load = (fresh) => {
    if (!fresh.graph.loadBaked(bytes)) throw new Error('The baked data was refused.');
  };
  const times = race({ ours: onFresh(level, load), peer: onFresh(level, (fresh) => fresh.graph.bake()) });
  report({ name: `loadBaked, ${name}`, ...times, peerName: 'our bake' });
  report({ name: `Baked data, ${name}`, value: bytes.length / graph.nodeCount, unit: 'bytes a node' });
  world.dispose();
}
