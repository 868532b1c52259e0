// A long hunt of a player who runs about, rests and hops, with measures of how foolish the hunter looks.
import { Level, World } from 'ledgenav';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';

const TIRELESS = { detectionRange: Infinity, requireLineOfSight: false, giveUpWhenUnreachable: Infinity };
/** Two turns this few steps apart read as a twitch. */
const TWITCH_STEPS = 10;

/** Moves the player between places from which it can always come back. Returns a function to call before each step. */
function wander(graph, profile, body, home, random) {
  const isSafe = (place) => graph.canReach(profile, home, place) && graph.canReach(profile, place, home);
  const places = graph.nodes.map((node) => node.position).filter(isSafe);
  let rest = 0;
  let hops = false;
  return () => {
    if (body.status === 'moving') return;
    if (rest-- > 0) return hops ? body.setInput({ jump: rest % 70 > 20 && rest > 70 }) : undefined;
    const near = places.filter(({ x, y }) => Math.hypot(x - body.position.x, y - body.position.y) < 14);
    body.setDestination(random.pick(near.length > 0 ? near : places));
    rest = random.int(60, 360);
    hops = random.chance(0.3);
  };
}

function bestConnected(graph, profile, random) {
  const places = Array.from({ length: 24 }, () => graph.node(random.pick(graph.links(profile).usableNodes())).position);
  const score = (a) => places.filter((b) => graph.canReach(profile, a, b) && graph.canReach(profile, b, a)).length;
  return places.reduce((best, place) => (score(place) > score(best) ? place : best));
}

/** `longestStall` is in seconds spent standing still in a chase while the player stands still where it can be reached. */
export function hunt({ kind, seed, type, settings, steps, each }) {
  const random = createRandom(seed);
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(generators[kind](64, 28, seed), { legend }));
  const profile = world.addProfile();
  const home = bestConnected(graph, profile, random);
  const body = world.addAgent({ profile, position: home });
  const player = world.addTarget({ agent: body });
  const move = wander(graph, profile, body, home, random);
  const enemy = world.addEnemy({ type, profile, position: home, settings: { ...TIRELESS, ...settings } });
  const tally = { windups: 0, attacks: 0, hits: 0, turns: 0, twitches: 0, wallShots: 0, failures: 0, longestStall: 0 };
  let [lastTurn, stalled] = [-Infinity, 0];
  enemy.on('attackHit', () => tally.hits++);
  enemy.on('stateChanged', (state) => {
    tally.windups += state === 'windup';
    tally.attacks += state === 'attack';
  });
  enemy.on('fired', (shot) => shot.on('impact', ({ kind: end }) => (tally.wallShots += end === 'terrain')));
  enemy.agent.on('failed', () => tally.failures++);
  enemy.agent.on('turned', () => {
    tally.turns++;
    tally.twitches += world.stepCount - lastTurn <= TWITCH_STEPS;
    lastTurn = world.stepCount;
  });
  const isStill = ({ velocity }) => Math.hypot(velocity.x, velocity.y) < 0.01;
  for (let step = 0; step < steps; step++) {
    move();
    world.step();
    const isIdle = enemy.state === 'chase' && !enemy.isWaiting && isStill(enemy.agent) && isStill(body);
    stalled = isIdle && enemy.agent.canReach(player.position) ? stalled + world.timeStep : 0;
    tally.longestStall = Math.max(tally.longestStall, stalled);
    each?.({ enemy, body, graph, step, stalled, tally });
  }
  world.dispose();
  return tally;
}
