import { createRandom } from '../support/random.mjs';
import { arcadeCrowd } from './lib/arcade-crowd.mjs';
import { generated, open, reachablePairs } from './lib/workloads.mjs';

const COUNT = 2000;

/** Agents that are always on their way: `sendOn` gives a new destination to each that has none left. */
function crowdOn(level, settings) {
  const opened = open(level);
  const { world, graph, profile } = opened;
  const random = createRandom(5);
  const pairs = reachablePairs(opened, COUNT);
  graph.prepareSearch(profile);
  const idle = pairs.map(([{ position }]) => world.addAgent({ profile, position, ...settings }));
  for (const agent of idle) agent.on('statusChanged', (status) => status !== 'moving' && idle.push(agent));
  function sendOn() {
    for (const agent of idle.splice(0)) agent.setDestination(random.pick(pairs)[1].position);
  }
  for (let i = 0; i < 120; i++) {
    sendOn();
    world.step();
  }
  return {
    world,
    contender: { setup: sendOn, run: () => world.step() },
    starts: pairs.map(([start]) => start.position),
  };
}

export default async function ({ report, race, time }) {
  const { name, level } = generated('ledges', 512, 128);
  const crowd = crowdOn(level);
  const arcade = await arcadeCrowd(level, crowd.starts);
  const times = race({ ours: crowd.contender, peer: arcade.step });
  report({
    name: `A step of ${COUNT} agents, ${name}`,
    ...times,
    peerName: 'Phaser Arcade only moving as many bodies',
    atLeast: 2,
  });
  arcade.close();

  let states;
  const reading = time(() => (states = crowd.world.readAgents(states)));
  report({ name: `Reading the state of ${COUNT} agents`, value: reading, unit: 'ms' });
  crowd.world.dispose();

  for (const [label, kind, settings] of [
    ['with avoidance', 'ledges', { avoidance: true }],
    ['on slopes', 'slopes'],
  ]) {
    const { world, contender } = crowdOn(generated(kind, 512, 128).level, settings);
    report({ name: `A step of ${COUNT} agents ${label}`, value: time(contender), unit: 'ms' });
    world.dispose();
  }
}
