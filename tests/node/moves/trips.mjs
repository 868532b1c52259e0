// Sends a body with moves on random trips: the built-in one, one that takes velocities, or one that takes buttons.
import { springUnder } from '../../support/collisions.mjs';
import { Controller } from '../../support/controller.mjs';
import { caves, furnished, islands, ledges, shafts, sprung, towers } from '../../support/levels.mjs';
import { MOVES, defaultPhysics, defaultProfile } from '../../support/profiles.mjs';
import { createRandom } from '../../support/random.mjs';
import { withSetup } from '../../support/setup.mjs';
import { Body, Tiles } from '../../support/tiles.mjs';
import { Puppet } from './puppet.mjs';

const LEVELS = [(w, h, seed) => islands(w, h, seed, 22), ledges, caves, shafts, towers];

export function setupFor(move, seed, changes = {}) {
  const plain = LEVELS[seed % LEVELS.length](30, 18, seed);
  const rows = seed % 2 === 0 ? furnished(plain, seed) : plain;
  const profile = { ...defaultProfile, height: seed % 3 === 0 ? 0.8 : 1.8, ...changes, ...MOVES[move] };
  return { rows: move === 'springs' ? sprung(rows, seed) : rows, profile };
}

function externalBody(kind, body, start) {
  const controller = kind === 'buttons' ? new Controller(body, defaultPhysics, 0.25) : new Puppet(body, defaultPhysics);
  const state = controller.standingAt(start);
  return {
    read: (into) =>
      Object.assign(into, { x: state.x, y: state.y, vx: state.vx, vy: state.vy, isGrounded: state.isGrounded }),
    apply: (command) => controller.step(state, kind === 'buttons' ? { ...command.buttons } : command),
  };
}

/** Steps until the agent is no longer moving. Returns what was wrong, if anything. */
function watch(world, agent, body, seconds) {
  const { acceleration = Infinity, airAcceleration = acceleration } = body.profile;
  const most = Math.max(acceleration, airAcceleration) * world.timeStep + 1e-3;
  for (let time = 0; agent.status === 'moving'; time += world.timeStep) {
    if (time > seconds) return 'it never ends';
    const [before, wasGrounded] = [agent.velocity.x, agent.isGrounded && !agent.isClimbing];
    world.step();
    const change = Math.abs(agent.velocity.x - before);
    if (wasGrounded && agent.isGrounded && !agent.isClimbing && !agent.body && change > most)
      return `its speed jumps by ${change} at ${JSON.stringify(agent.position)}`;
  }
  return agent.status === 'arrived' ? undefined : `${agent.status}, ${agent.failureReason}`;
}

/**
 * `kind` is 'builtIn', 'velocities' or 'buttons'. The body moves by `setup.real` if that is given. Adds to the counts
 * and lists of `tally`.
 */
export function runTrips(setup, seed, kind, tally, count = 10) {
  withSetup(setup, ({ world, graph, profile }) => {
    const random = createRandom(seed);
    const body = new Body(new Tiles(setup.rows), setup.real ?? setup.profile);
    const spots = graph.nodes
      .filter((node) => !node.isLadder && graph.links(profile).isUsable(node.index))
      .map(({ position }) => graph.findPath(profile, position, position).points[0])
      .filter((spot) => spot && springUnder(body, spot.x, spot.y) === 0);
    for (let tries = 0, made = 0; spots.length > 1 && tries < 5 * count && made < count; tries++) {
      const [position, goal] = [random.pick(spots), random.pick(spots)];
      const path = graph.findPath(profile, position, goal);
      if (!path.found) continue;
      const external = kind === 'builtIn' ? {} : { body: externalBody(kind, body, position) };
      const agent = world.addAgent({ profile, position, usesButtons: kind === 'buttons', ...external });
      const trip = `seed ${seed}, ${JSON.stringify([position, goal])}`;
      agent.on('linkCompleted', (link, asPlanned) => {
        if (link.airSteps > 0) tally.flights++;
        if (!asPlanned) tally.misses.push({ trip, link, at: agent.position });
      });
      if (agent.setDestination(goal)) {
        [made, tally.trips] = [made + 1, tally.trips + 1];
        const fault = watch(world, agent, body, 30 + 8 * path.cost);
        const isAway = Math.hypot(agent.position.x - goal.x, agent.position.y - goal.y) > 0.2;
        if (fault || isAway) tally.faults.push(`${trip}: ${fault ?? 'arrived elsewhere'}`);
      }
      world.removeAgent(agent);
    }
  });
  return tally;
}

export const emptyTally = () => ({ trips: 0, flights: 0, misses: [], faults: [] });
