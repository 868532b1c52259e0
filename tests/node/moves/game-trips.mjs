// Does as the page on buttons says: fits a profile to a game's player, and has an agent press its buttons.
import { Level, World } from 'ledgenav';
import { fitProfile } from 'ledgenav/buttons';
import { GamePlayer, TILE } from '../../support/game-player.mjs';
import { caves, islands, ledges, shafts } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';

export function fitPlayer(tuning, physics) {
  const places = {
    floor: [['#'.repeat(200)], { x: 2 * TILE, y: 0 }],
    ledge: [['###'], { x: 2 * TILE, y: 0 }],
    wall: [[...Array(30).fill('...#'), '####'], { x: 3 * TILE - 11, y: 30 * TILE }],
  };
  const start = (place) => {
    const player = new GamePlayer(...places[place], tuning);
    return (buttons) => player.update(buttons);
  };
  return { ...fitProfile({ start, ...physics }), width: 22, height: 28 };
}

/** Counts the trips and flights on one level, and lists those that went wrong. */
export function playTrips(tuning, seed, tally = { trips: 0, flights: 0, misses: [], faults: [] }) {
  const generate = [shafts, ledges, caves, (w, h) => islands(w, h, seed, 22)][seed % 4];
  const rows = generate(30, 18, seed).map((row) => row.replace(/[^#]/g, '.'));
  using world = new World();
  const graph = world.addGraph(Level.fromAscii(rows, { cellSize: TILE }));
  const profile = world.addProfile(fitPlayer(tuning));
  const random = createRandom(seed);
  const spots = graph.nodes.map(({ position }) => position);
  for (let i = 0; i < 12; i++) {
    const [position, goal] = [random.pick(spots), random.pick(spots)];
    const player = new GamePlayer(rows, position, tuning);
    const body = {
      read: (state) =>
        Object.assign(state, { x: player.x, y: player.y, vx: player.vx, vy: player.vy, isGrounded: player.onGround }),
      apply: ({ buttons }) => player.update(buttons),
    };
    const agent = world.addAgent({ profile, position, usesButtons: true, body });
    agent.on('linkCompleted', (link, asPlanned) => {
      if (link.airSteps > 0) tally.flights++;
      if (!asPlanned) tally.misses.push({ seed, link });
    });
    if (agent.setDestination(goal)) {
      tally.trips++;
      for (let steps = 0; agent.status === 'moving' && steps < 6000; steps++) world.step();
      if (agent.status !== 'arrived')
        tally.faults.push(`seed ${seed}, trip ${i}: ${agent.status}, ${agent.failureReason}`);
    }
    world.removeAgent(agent);
  }
  return tally;
}
