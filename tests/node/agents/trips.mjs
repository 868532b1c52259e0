// Sends an agent on random trips and watches every step with the test suite's own geometry.
import { createRandom } from '../../support/random.mjs';
import { withSetup } from '../../support/setup.mjs';
import { Body, Tiles } from '../../support/tiles.mjs';

export const linkTypes = ['walk', 'jump', 'fall', 'dropThrough', 'climb', 'ride', 'custom'];

/** Platforms and ziplines between random spots. Those whose way is blocked simply offer no link. */
function addExtras({ world, graph, toWorld, toCells }, random) {
  for (let i = 0; i < 6 && graph.nodes.length > 0; i++) {
    const width = random.pick([1, 2, 3]);
    const stop = () => {
      const { x, y } = toCells(random.pick(graph.nodes).position);
      return {
        x: x + random.pick([-1, 1]) * (width / 2 + random.pick([0.5, 0.5, 1, 2])),
        y: y + random.pick([0, 0, 0, -1, 1]),
      };
    };
    world.addPlatform({
      stops: Array.from({ length: random.pick([2, 2, 3]) }, stop).map(toWorld),
      units: 'cells',
      width,
      speed: random.pick([3, 6, 12]),
      waitTime: random.pick([1.5, 1.5, 0.4, 0]),
      mode: random.pick(['pingPong', 'loop']),
    });
    const [from, to] = [random.pick(graph.nodes), random.pick(graph.nodes)];
    if (i < 2) world.addCustomLink({ from: from.position, to: to.position, isBidirectional: i === 1 });
  }
}

/** Steps until the agent is no longer moving. Returns what was wrong with a step, if anything. */
function watch(opened, agent, body, { seconds, knock }) {
  const { world, toCells } = opened;
  const { runSpeed, climbSpeed, maxFallSpeed, stepHeight, jumpHeight, gravity } = body.profile;
  const across = (Math.max(runSpeed, climbSpeed) + 12) * world.timeStep + 1e-6;
  const vertical = Math.max(maxFallSpeed, climbSpeed, 2 * Math.sqrt(2 * gravity * jumpHeight), 24);
  const upright = 1.5 * vertical * world.timeStep + stepHeight + 0.1 + across * body.maxGradient;
  let before = toCells(agent.position);
  let wasOnZipline = false;
  for (let time = 0; agent.status === 'moving'; time += world.timeStep) {
    if (time > seconds) return 'it never ends';
    knock?.(time);
    world.step();
    const feet = toCells(agent.position);
    const isOnZipline = agent.animation === 'custom';
    const place = () => `(${feet.x}, ${feet.y})`;
    if (!isOnZipline && body.isInSolid(feet.x, feet.y)) return `inside a solid at ${place()}`;
    const isLeap = Math.abs(feet.x - before.x) > across || Math.abs(feet.y - before.y) > upright;
    if (isLeap && !knock && !isOnZipline && !wasOnZipline) return `teleported to ${place()}`;
    [before, wasOnZipline] = [feet, isOnZipline];
  }
  return agent.status === 'arrived' && agent.isAirborne ? 'arrived in mid-air' : undefined;
}

/** Returns the count of accepted trips, of finished links by type, of missed links, and a text for each fault. */
export function runTrips(setup, seed, { count = 30, hasExtras = true, hasKnockbacks = false } = {}) {
  return withSetup(setup, (opened) => {
    const { world, graph, profile, toCells, scale } = opened;
    const random = createRandom(seed);
    const result = { trips: 0, links: {}, misses: [], faults: [] };
    if (hasExtras) addExtras(opened, random);
    const nodes = graph.nodes.filter((node) => graph.links(profile).isUsable(node.index));
    const body = new Body(new Tiles(setup.rows), setup.profile, Math.abs(scale.y / scale.x));
    for (let tries = 0; nodes.length > 1 && tries < 4 * count && result.trips < count; tries++) {
      const [from, to] = [random.pick(nodes).position, random.pick(nodes).position];
      const path = graph.findPath(profile, from, to);
      if (!path.found) continue;
      const [start, goal] = [path.points[0], path.points.at(-1)];
      const agent = world.addAgent({ profile, position: start });
      const trip = `seed ${seed}, ${JSON.stringify([toCells(start), toCells(goal)])}`;
      agent.on('linkCompleted', (link, asPlanned) => {
        result.links[link.type] = (result.links[link.type] ?? 0) + 1;
        if (asPlanned || hasKnockbacks) return;
        const points = [link.takeoff, link.landing, agent.position].map(toCells);
        result.misses.push(`${trip}: ${link.type} ${JSON.stringify(points)}`);
      });
      const knock = (time) => {
        if (time > 5 || !random.chance(world.timeStep)) return;
        agent.applyKnockback(
          { x: random.range(-12, 12) * scale.x, y: random.range(-14, 4) * scale.y },
          random.range(0, 0.6),
        );
      };
      if (agent.setDestination(to)) {
        result.trips++;
        const fault = watch(opened, agent, body, {
          seconds: 120 + 6 * path.cost,
          knock: hasKnockbacks ? knock : undefined,
        });
        const [feet, end] = [toCells(agent.position), toCells(goal)];
        const isAway = Math.hypot(feet.x - end.x, feet.y - end.y) > 0.6;
        if (fault) result.faults.push(`${trip}: ${fault}`);
        else if (agent.status === 'arrived' && isAway) result.faults.push(`${trip}: arrived at (${feet.x}, ${feet.y})`);
        else if (agent.status !== 'arrived' && !hasKnockbacks)
          result.faults.push(`${trip}: ${agent.status}, ${agent.failureReason}`);
      }
      world.removeAgent(agent);
    }
    return result;
  });
}
