// Random trips across random levels in a real engine, counting the flights that land and the trips that arrive.
import { furnished, generators, sprung } from '../../support/levels.mjs';
import { MOVES } from '../../support/profiles.mjs';
import { createRandom } from '../../support/random.mjs';

const FLAT_KINDS = ['ledges', 'islands', 'caves', 'towers', 'longRuns', 'shafts', 'mazes'];
const FLIGHTS = ['jump', 'fall', 'dropThrough'];
const AGENTS = 8;
const TRIPS_EACH = 4;
/** In cells, by the engine's own account of where the body is. */
const ARRIVAL_REACH = 0.2;

export function randomSetUp(seed, hasSlopes) {
  const random = createRandom(seed + 7000);
  const kind = random.pick(hasSlopes ? [...FLAT_KINDS, 'slopes'] : FLAT_KINDS);
  const plain = generators[kind](32, 20, seed);
  const between = (low, high) => Math.round(random.range(low, high) * 100) / 100;
  return {
    kind,
    rows: (random.chance(0.5) ? furnished(plain, seed) : plain).map((row) => row.replaceAll('m', '.')),
    gravity: between(20, 70),
    // Games often make a body just as large as a tile or two.
    size: random.chance(0.2)
      ? { width: random.pick([0.5, 1]), height: random.pick([1, 2]) }
      : { width: between(0.4, 1.4), height: between(0.6, 1.95) },
    profile: {
      units: 'cells',
      runSpeed: between(3, 11),
      jumpHeight: between(1.5, 5.5),
      variableJump: random.chance(0.8),
    },
  };
}

/** A body that goes from one random place to the next. */
function traveller(game, nav, start, { size, profile }, places, random, tally, log) {
  const item = game.spawn(game.toCells(start), size);
  const agent = nav.addAgent(item, profile);
  let [left, goal, framesLeft] = [TRIPS_EACH, undefined, 0];
  agent.on('linkCompleted', (link, asPlanned) => {
    if (FLIGHTS.includes(link.type)) tally.flights++;
    if (FLIGHTS.includes(link.type) && asPlanned) tally.landed++;
    if (!asPlanned) log({ link, at: game.feet(item) });
  });
  function finish() {
    const [feet, end] = [game.feet(item), game.toCells(goal)];
    const isThere = Math.abs(feet.x - end.x) <= ARRIVAL_REACH && Math.abs(feet.y - end.y) <= ARRIVAL_REACH;
    if (agent.status === 'arrived' && isThere) tally.arrived++;
    else log({ status: agent.status, reason: agent.failureReason, at: feet, end });
  }
  /** False once it has made all its trips. */
  function update(fps) {
    if (goal && agent.status === 'moving' && framesLeft-- > 0) return true;
    if (goal) finish();
    const reachable = left-- > 0 ? places.filter((place) => agent.canReach(place)) : [];
    goal = reachable.length > 1 ? random.pick(reachable) : undefined;
    if (!goal || !agent.setDestination(goal)) return false;
    framesLeft = (3 * nav.graph.findPath(agent.profile, agent.position, goal).cost + 10) * fps;
    tally.trips++;
    return true;
  }
  return { item, update };
}

function addSprings(game, graph, rows, seed) {
  sprung(rows, seed).forEach((text, row) => {
    for (const { index } of text.matchAll(/\*/g)) {
      const cell = graph.cellAt(game.toWorld({ x: index + 0.5, y: row + 0.5 }));
      if (cell && cell.row >= 0) graph.setCell(cell.col, cell.row, { spring: 6 });
    }
  });
  graph.catchUp();
}

/** Adds the trips on one level to `tally`. `log` hears of each miss. `move` is one of the names of MOVES. */
export async function runTrips(rig, seed, fps, tally, log = () => {}, move = undefined) {
  const setUp = randomSetUp(seed, rig.hasSlopes);
  Object.assign(setUp.profile, MOVES[move]);
  const random = createRandom(seed);
  const game = await rig.start({ ...setUp, fps });
  // A body is in the level first, as the player would be.
  const open = setUp.rows.join('').indexOf('.');
  const first = game.spawn({ x: (open % 32) + 0.5, y: Math.floor(open / 32) + 0.55 }, { width: 0.1, height: 0.1 });
  const nav = game.attach();
  game.destroy(first);
  if (move === 'springs') addSprings(game, nav.graph, setUp.rows, seed);
  const level = nav.graph.toLevel();
  const hasSpring = ({ col, row }) => row >= 0 && level.springAt(col, row) > 0;
  const probe = game.spawn({ x: 0, y: -30 }, setUp.size);
  const { profile } = nav.addAgent(probe, setUp.profile);
  game.destroy(probe);
  const stands = nav.graph
    .links(profile)
    .usableNodes()
    .map((index) => nav.graph.node(index))
    .filter((node) => !node.isLadder && !hasSpring(node.cell));
  // Where a body stands in a cell depends on its size.
  const places = stands.map(({ position }) => nav.graph.findPath(profile, position, position).points[0]);
  const begin = () => traveller(game, nav, random.pick(places), setUp, places, random, tally, log);
  let travellers = places.length > 0 ? Array.from({ length: AGENTS }, begin) : [];
  for (let i = 0; i < fps / 10; i++) game.frame();
  while (travellers.length > 0) {
    travellers = travellers.filter(({ item, update }) => update(fps) || (game.destroy(item), false));
    game.frame();
  }
  nav.dispose();
  await game.close();
}

/** Runs one level after another until there have been that many flights. */
export async function tallyTrips(rig, fps, flights, log, move) {
  const tally = { levels: 0, flights: 0, landed: 0, trips: 0, arrived: 0 };
  while (tally.flights < flights) {
    const seed = fps * 1000 + ++tally.levels;
    await runTrips(rig, seed, fps, tally, (miss) => log?.({ seed, ...miss }), move);
  }
  return tally;
}
