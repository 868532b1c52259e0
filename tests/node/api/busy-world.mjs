import assert from 'node:assert/strict';
import { LedgenavError, Level, World } from 'ledgenav';

const ROWS = ['................', '..==....H##.....', '........H.......', '.S..../#H.....G.', '######.#####^###'];
export const [START, GOAL] = [
  { x: 1.5, y: 4 },
  { x: 14.5, y: 4 },
];

/** A world with one of everything, all under way. */
export function busyWorld() {
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(ROWS));
  const profile = world.addProfile();
  const flyingProfile = world.addFlyingProfile();
  const agent = world.addAgent({ profile, position: START });
  const flyer = world.addAgent({ profile: flyingProfile, position: START });
  const target = world.addTarget({ position: { x: 4.5, y: 4 } });
  const [enemy] = ['chaser', 'ambusher', 'flyer', 'shooter'].map((type) => world.addEnemy({ type, position: START }));
  const stops = [2, 12].map((x) => ({ x, y: 0 }));
  const platform = world.addPlatform({ stops });
  const link = world.addCustomLink({ from: GOAL, to: START });
  const projectile = world.addProjectile({ position: { x: 1, y: 0.5 }, velocity: { x: 1, y: 0 } });
  const zone = graph.addZone({ x: 3, y: 0, width: 1, height: 1, cost: 2 });
  agent.setDestination(GOAL);
  flyer.setDestination(GOAL);
  for (let i = 0; i < 20; i++) world.step();
  return { world, graph, profile, flyingProfile, agent, flyer, target, enemy, platform, link, projectile, zone };
}

/** Whether the call succeeded. Any error but a LedgenavError is a fault. */
export function attempt(call, what) {
  try {
    call();
    return true;
  } catch (error) {
    if (error instanceof LedgenavError) return false;
    return assert.fail(`${what}: ${error?.stack ?? error}`);
  }
}

export function assertAlive(world, what) {
  assert.doesNotThrow(() => {
    for (let i = 0; i < 5; i++) world.step();
    const graph = world.addGraph(Level.fromAscii(['....', '####']));
    const profile = world.addProfile();
    assert.ok(graph.findPath(profile, { x: 0.5, y: 1 }, { x: 3.5, y: 1 }).found);
    world.removeGraph(graph);
    world.removeProfile(profile);
  }, what);
}
