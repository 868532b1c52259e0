// Jump spots and firing spots, against what a game would write without them: try each node in the band, and search
// for a path to each that will do.
import { createRandom } from '../support/random.mjs';
import { OTHER_KINDS, generated, open, real } from './lib/workloads.mjs';

const QUERIES = 40;
/** In cells: how far from the agent its target stands at most. Enemies notice a target within 10. */
const NEARBY = 10;
const [LEAP, SHOT] = [
  [3, 5],
  [4, 9],
];

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const chest = ({ x, y }) => ({ x, y: y - 1 });

/** The positions of the floor nodes within a band round a place. */
function floorsAround(graph, centre, [min, max]) {
  const { col, row } = graph.cellAt(centre);
  const found = [];
  for (let y = Math.max(row - max, 0); y <= Math.min(row + max, graph.height - 1); y++) {
    for (let x = Math.max(col - max, 0); x <= Math.min(col + max, graph.width - 1); x++) {
      const node = graph.nodeAt(x, y);
      const away = node && !node.isLadder ? distance(node.position, centre) : -1;
      if (away >= min && away <= max) found.push(node.position);
    }
  }
  return found;
}

/** Agents, each with a target near by that it can get to. */
function prepare(level) {
  const { world, graph, profile } = open(level);
  graph.prepareSearch(profile);
  const random = createRandom(7);
  const usable = graph.links(profile).usableNodes();
  const hunts = [];
  while (hunts.length < QUERIES) {
    const { position } = graph.node(random.pick(usable));
    const near = floorsAround(graph, position, [1, NEARBY]).filter((spot) => graph.canReach(profile, position, spot));
    if (near.length > 0) hunts.push({ agent: world.addAgent({ profile, position }), target: random.pick(near) });
  }
  const bullet = graph.freeSpace(world.addFlyingProfile({ width: 0.3, height: 0.3, margin: 0, avoidHazards: false }));
  return { world, graph, profile, hunts, canHit: (from, target) => bullet.hasClearLine(chest(from), chest(target)) };
}

function cheapest({ graph, profile }, from, spots) {
  const paths = spots.map((spot) => graph.findPath(profile, from, spot)).filter(({ found }) => found);
  return paths.toSorted((a, b) => a.cost - b.cost)[0]?.points.at(-1);
}

const KINDS = {
  'Jump spot': {
    ours: (_, { agent, target }) => agent.findJumpSpot(target, ...LEAP),
    peer(scene, { agent, target }) {
      const lands = (spot) => scene.graph.validateJump(scene.profile, spot, target);
      return cheapest(scene, agent.position, floorsAround(scene.graph, target, LEAP).filter(lands));
    },
  },
  'Firing spot': {
    ours: ({ canHit }, { agent, target }) => agent.findStandingSpot(target, ...SHOT, (spot) => canHit(spot, target)),
    peer(scene, { agent, target }) {
      const hits = (spot) => scene.canHit(spot, target);
      return cheapest(scene, agent.position, floorsAround(scene.graph, target, SHOT).filter(hits));
    },
  },
};

const askAll = (scene, ask) => () => scene.hunts.map((hunt) => ask(scene, hunt));
const each = ({ ours, peer }) => ({ ours: ours / QUERIES, peer: peer / QUERIES });

export default function ({ report, race, quick, realLevels }) {
  const workloads = [
    ...['ledges', ...OTHER_KINDS].map((kind) => generated(kind, 512, 128)),
    ...realLevels.slice(0, 2).map(real),
  ];
  for (const { name, level } of workloads) {
    const scene = prepare(level);
    for (const [kind, { ours, peer }] of Object.entries(KINDS)) {
      if (!askAll(scene, ours)().some(Boolean)) throw new Error(`${kind}: there is none in ${name}`);
      const times = race({ ours: askAll(scene, ours), peer: askAll(scene, peer) });
      report({ name: `${kind}, ${name}`, ...each(times), peerName: 'a findPath for each node that will do' });
    }
    scene.world.dispose();
  }

  const sizes = [generated('ledges', 200, 40), quick ? generated('ledges', 512, 128) : generated('ledges', 2048, 512)];
  const [small, large] = sizes.map(({ level }) => prepare(level));
  for (const [kind, { ours }] of Object.entries(KINDS)) {
    const times = race({ ours: askAll(small, ours), peer: askAll(large, ours) });
    report({ name: `${kind}, ${sizes[0].name}`, ...each(times), peerName: `the same on ${sizes[1].name}`, atMost: 2 });
  }
  small.world.dispose();
  large.world.dispose();
}
