import { createRandom } from '../support/random.mjs';
import { ledges } from '../support/levels.mjs';
import { rigs } from '../node/engines/rigs/index.mjs';
import { quantile } from './lib/tools.mjs';

export const nodeOnly = true;

const AGENTS = 500;

/** Times each frame's physics and, within it, the adapter's hook, while every agent is on a trip. */
async function overhead(rig, frames) {
  const game = await rig.start({ rows: ledges(200, 40) });
  const { world } = game.scene.physics;
  let [hookStart, inHook] = [0, 0];
  world.on('worldstep', () => (hookStart = performance.now()));
  const nav = game.attach();
  world.on('worldstep', () => (inHook += performance.now() - hookStart));

  const random = createRandom(1);
  const places = nav.graph.nodes.map((node) => node.position);
  const spawn = () => game.spawn(game.toCells(random.pick(places)), { width: 0.75, height: 1.5 });
  const agents = Array.from({ length: AGENTS }, () => nav.addAgent(spawn()));
  const samples = Array.from({ length: frames }, () => {
    for (const agent of agents) if (agent.status !== 'moving') agent.setDestination(random.pick(places));
    inHook = 0;
    const start = performance.now();
    world.update(0, 1000 / 60 + 1e-6);
    world.postUpdate();
    return { adapter: inHook, phaser: performance.now() - start - inHook };
  }).slice(frames / 2);
  game.close();
  const median = (part) =>
    quantile(
      samples.map((sample) => sample[part]),
      0.5,
    );
  return { adapter: median('adapter'), phaser: median('phaser') };
}

export default async function ({ report, quick }) {
  for (const name of ['Phaser 3 Arcade', 'Phaser 4 Arcade']) {
    const { adapter, phaser } = await overhead(rigs[name], quick ? 400 : 1600);
    report({ name: `${name}: its own step with ${AGENTS} bodies`, value: phaser, unit: 'ms' });
    report({ name: `${name}: what steering them adds`, value: (100 * adapter) / phaser, unit: '%', atMost: 50 });
  }
}
