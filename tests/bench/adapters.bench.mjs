import { createRandom } from '../support/random.mjs';
import { ledges } from '../support/levels.mjs';
import { rigs } from '../node/engines/rigs/index.mjs';
import { quantile } from './lib/tools.mjs';
import { generated, open } from './lib/workloads.mjs';

const AGENTS = 500;
/** For the engines whose physics cannot be timed apart from the adapter. */
const FEW_AGENTS = 100;
const SIZE = { width: 0.75, height: 1.5 };
/** In a page, their frames would be mostly drawing. */
const DRAWING = ['Excalibur', 'KAPLAY'];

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
  const spawn = () => game.spawn(game.toCells(random.pick(places)), SIZE);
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

/** Agents on trips in one game; in another, as many bodies that the game throws about once a second. */
async function frameTimes(rig, frames) {
  const rows = ledges(80, 24);
  const { world, graph } = open(generated('ledges', 80, 24).level);
  const places = graph.nodes.map((node) => node.position);
  world.dispose();
  const random = createRandom(1);
  const starts = Array.from({ length: FEW_AGENTS }, () => random.pick(places));
  const play = async (prepare) => {
    const game = await rig.start({ rows });
    const order = prepare(
      game,
      starts.map((start) => game.spawn(start, SIZE)),
    );
    const samples = Array.from({ length: frames }, (_, frame) => {
      order(frame);
      const start = performance.now();
      game.frame();
      return performance.now() - start;
    });
    game.close();
    return quantile(samples.slice(frames / 2), 0.5);
  };
  const steer = (game, bodies) => {
    const nav = game.attach();
    const agents = bodies.map((body) => nav.addAgent(body));
    return () =>
      agents.forEach((agent) => agent.status === 'moving' || agent.setDestination(game.toWorld(random.pick(places))));
  };
  const toss = (game, bodies) => (frame) =>
    bodies.forEach((body, i) => (frame + i) % 60 === 0 && game.setVelocity(body, { x: random.pick([-6, 6]), y: -14 }));
  return { ours: await play(steer), peer: await play(toss) };
}

export default async function ({ report, host }) {
  for (const name of ['Phaser 3 Arcade', 'Phaser 4 Arcade']) {
    const { adapter, phaser } = await overhead(rigs[name], 600);
    report({ name: `${name}: its own step with ${AGENTS} bodies`, value: phaser, unit: 'ms' });
    report({ name: `${name}: what steering them adds`, value: (100 * adapter) / phaser, unit: '%', atMost: 50 });
  }
  for (const name of ['Matter', 'Planck', 'Rapier', ...(host === 'Node' ? DRAWING : [])]) {
    const peerName = 'the engine alone, with as many moving bodies';
    report({ name: `${name}: a frame with ${FEW_AGENTS} agents`, ...(await frameTimes(rigs[name], 120)), peerName });
  }
}
