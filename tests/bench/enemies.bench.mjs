import { createRandom } from '../support/random.mjs';
import { arcadeCrowd } from './lib/arcade-crowd.mjs';
import { quantile } from './lib/tools.mjs';
import { generated, open } from './lib/workloads.mjs';

const TIRELESS = { detectionRange: Infinity, requireLineOfSight: false, giveUpWhenUnreachable: Infinity };

/** Enemies all over the level hunt a player who keeps running and jumping to far places. */
function hunt(level, types, count) {
  const { world, graph, profile } = open(level);
  graph.prepareSearch(profile);
  const random = createRandom(7);
  const floor = graph.positionOf(level.width / 2, level.height - 2);
  const places = graph.nodes
    .map((node) => node.position)
    .filter((place) => graph.canReach(profile, floor, place) && graph.canReach(profile, place, floor));
  const player = world.addAgent({ profile, position: random.pick(places) });
  world.addTarget({ agent: player });
  const starts = Array.from({ length: count }, () => random.pick(places));
  starts.forEach((position, i) =>
    world.addEnemy({ type: types[i % types.length], profile, position, settings: TIRELESS }),
  );
  const step = () => {
    if (player.status !== 'moving') player.setDestination(random.pick(places));
    world.step();
  };
  return { world, starts, step };
}

function timeSteps(step, count) {
  return Array.from({ length: count }, () => {
    const start = performance.now();
    step();
    return performance.now() - start;
  });
}

const mean = (times) => times.reduce((sum, time) => sum + time, 0) / times.length;

export default async function ({ report, quick }) {
  const { name, level } = generated('ledges', 512, 128);
  const chase = hunt(level, ['chaser'], 2000);
  const arcade = await arcadeCrowd(level, chase.starts);
  for (const { step } of [chase, arcade]) timeSteps(step, 120);
  const [ours, peer] = [[], []];
  for (let round = 0; round < (quick ? 5 : 15); round++) {
    ours.push(...timeSteps(chase.step, 60));
    peer.push(...timeSteps(arcade.step, 60));
  }
  const chasing = chase.world.enemies.filter(({ agent }) => agent.status === 'moving').length;
  if (chasing < 1600) throw new Error(`only ${chasing} chasers are on the move`);
  const peerName = 'Phaser Arcade, moving only';
  report({ name: `Step of 2,000 chasers, ${name}`, ours: mean(ours), peer: mean(peer), peerName, atLeast: 1 });
  const spread = quantile(ours, 0.99) / quantile(ours, 0.5);
  report({ name: 'Step of 2,000 chasers, 99th percentile over median', value: spread, unit: '×', atMost: 3 });
  arcade.close();
  chase.world.dispose();

  const mixed = hunt(level, ['chaser', 'ambusher', 'flyer', 'shooter'], 2000);
  timeSteps(mixed.step, 120);
  report({ name: `Step of 500 enemies of each type, ${name}`, value: mean(timeSteps(mixed.step, 600)), unit: 'ms' });
  mixed.world.dispose();
}
