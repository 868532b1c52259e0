// What every build must compute alike, under Node and in a browser. Each function gives the text of a recorded file.
import { Level, World } from 'ledgenav';
import { jumble, ledges, legend } from './levels.mjs';
import { defaultPhysics, defaultProfile, plainPlacement } from './profiles.mjs';
import { inWorldUnits } from './profiles.mjs';
import { withSetup } from './setup.mjs';

const LINK_TYPES = ['walk', 'jump', 'fall', 'dropThrough', 'climb'];
const STATUSES = ['found', 'partial', 'unreachable', 'limitReached', 'noStart', 'noGoal'];
const QUERIES = 200;

const plain = { profile: defaultProfile, physics: defaultPhysics, placement: plainPlacement };
const SETUPS = [
  { ...plain, rows: ledges(100, 24, 1) },
  { ...plain, rows: jumble(70, 20, 2) },
  {
    rows: jumble(70, 20, 5),
    profile: { ...defaultProfile, width: 1.3, height: 0.9, runSpeed: 7.3, stepHeight: 0.5, maxSlope: 40 },
    physics: { timeStep: 1 / 50, integrator: 0.25, airDrag: 0.01 },
    placement: { cellSize: { x: 35, y: 21 }, origin: { x: -100.1, y: 7.7 }, yAxis: 'up' },
  },
];

/** FNV-1a. */
function hashOf(bytes) {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

const hashOfNumbers = (numbers) => hashOf(new Uint8Array(Float64Array.from(numbers).buffer));

function linkNumbers({ from, to, type, cost, takeoff, landing, airSteps, moves }) {
  const recipe = moves.flatMap(({ step, vx, vy = 0 }) => [step, vx, vy]);
  return [from, to, LINK_TYPES.indexOf(type), cost, takeoff.x, takeoff.y, landing.x, landing.y, airSteps, ...recipe];
}

function pathNumbers(graph, profile, i) {
  const spot = (stride) => graph.node((i * stride) % graph.nodeCount).position;
  const path = graph.findPath(profile, spot(37), spot(101), { allowPartial: true });
  return [STATUSES.indexOf(path.status), path.cost, ...path.nodes];
}

function hashesOf({ graph, profile }) {
  const links = hashOfNumbers([...graph.links(profile)].flatMap(linkNumbers));
  const paths = hashOfNumbers(Array.from({ length: QUERIES }, (_, i) => pathNumbers(graph, profile, i)).flat());
  return [links, paths, hashOf(graph.saveBaked())];
}

function record(setup) {
  const { cellSize, origin, yAxis } = setup.placement;
  const line = (settings) =>
    Object.entries(settings)
      .map(([name, value]) => `${name} ${Number(value)}`)
      .join(' ');
  return [
    withSetup(setup, hashesOf).join(' '),
    line({ ...setup.physics, yAxis: yAxis === 'up' }),
    line(inWorldUnits(setup.profile, cellSize)),
    [cellSize.x, cellSize.y, origin.x, origin.y].join(' '),
    ...setup.rows,
    '',
  ].join('\n');
}

/** determinism.txt: levels and settings, with the hashes of their links, paths and baked bytes. */
export const recordGraphs = () => SETUPS.map(record).join('\n');

/** enemy-scene.txt: the state's hash once four enemies have hunted for 10,000 steps in the level of `recorded`. */
export function recordHunt(recorded, onHit = () => {}) {
  const rows = recorded.trim().split(/\r?\n/).slice(1);
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(rows, { legend }));
  const body = world.addAgent({ profile: world.addProfile(), position: graph.positionOf(20, 10) });
  world.addTarget({ agent: body });
  ['chaser', 'ambusher', 'flyer', 'shooter'].forEach((type, i) => {
    const position = graph.positionOf(12 + 4 * i, 10);
    world.addEnemy({ type, position, settings: { detectionRange: 30 } }).on('attackHit', () => onHit(type));
  });
  for (let step = 0; step < 10000; step++) {
    if (step % 400 === 0) body.setDestination(graph.node(((step / 400) * 17) % graph.nodeCount).position);
    world.step();
  }
  const hash = world.stateHash();
  world.dispose();
  return [hash, ...rows, ''].join('\n');
}
