import { boundsOf, type Rectangle } from '../src/bounds.js';
import { quote, readFields, readFlag, refuse, type Point } from '../src/check.js';
import { Graph, type GraphNode, type Link, type Profile } from '../src/index.js';
import { describeMarkers, findGoals, findSpawn, type Place, type Spot } from './check-markers.js';
import type { OneOrMore } from './rules.js';

/** Options of `checkLevel`. */
export interface CheckOptions {
  /** Default: the marker named like a player or a spawn, or `S`. */
  spawn?: Place;
  /** Default: the markers named like a goal or an exit, or `G`. An empty list checks for traps alone. */
  goals?: OneOrMore<Place>;
  /** Reports traps without failing for them. */
  allowTraps?: boolean;
}

/** What a check found out about one goal. */
export interface GoalResult extends Spot {
  /** Whether the body can touch it, standing or in flight. */
  readonly reachable: boolean;
  /** Seconds from the spawn; null if it cannot be reached. */
  readonly cost: number | null;
  /** The way there, with the arcs of its jumps. */
  readonly points: readonly Point[];
}

/** Places that are linked to each other, can be reached, and lead to no goal. */
export interface Trap {
  /** Node indices. */
  readonly nodes: readonly number[];
  /** Around the feet of those nodes. */
  readonly bounds: Readonly<Rectangle>;
}

/** What `checkLevel` found. */
export interface CheckReport {
  /** Whether there are no problems. */
  readonly ok: boolean;
  /** One sentence for each reason to fail. */
  readonly problems: readonly string[];
  /** Where the check started. */
  readonly spawn: Spot;
  /** Every goal, reached or not. */
  readonly goals: readonly GoalResult[];
  /** Listed even with `allowTraps`. */
  readonly traps: readonly Trap[];
  /** The indices of the nodes that can be reached from the spawn. */
  readonly reachable: readonly number[];
}

export const formatPoint = ({ x, y }: Point) => `(${Number(x.toFixed(2))}, ${Number(y.toFixed(2))})`;

/**
 * Answers for one body from one spawn. A path's ends snap to a node however far off it is, which would pass a goal
 * that hangs out of reach, so here a spot counts only if the body can touch it.
 */
class Reach {
  readonly #graph: Graph;
  readonly #profile: Profile;
  readonly #body: { width: number; height: number; jump: number };
  /** Multiplies a difference in y into a height. */
  readonly #up: number;

  constructor(graph: Graph, profile: Profile) {
    const { width, height, jumpHeight, jumpSpeed } = graph.settingsOf(profile);
    this.#graph = graph;
    this.#profile = profile;
    this.#body = { width, height, jump: jumpSpeed ? graph.motion(profile).apexHeight(jumpSpeed) : jumpHeight };
    this.#up = graph.world.yAxis === 'up' ? 1 : -1;
  }

  /** The node from which the spot is touched by standing, or by rising `rise`. */
  nodeUnder(spot: Point, rise = this.#body.jump): GraphNode | undefined {
    const { cellSize } = this.#graph;
    const highest = this.#body.height + rise;
    const node = this.#graph.groundNode(spot, { profile: this.#profile, maxDrop: highest });
    if (!node || Math.abs(node.position.x - spot.x) > cellSize.x + this.#body.width / 2) return undefined;
    const height = (spot.y - node.position.y) * this.#up;
    return height <= highest && height >= -cellSize.y ? node : undefined;
  }

  /** A jump or fall from one of these nodes that passes through the spot. */
  #linkThrough(spot: Point, nodes: readonly number[]): Link | undefined {
    const { width, height } = this.#body;
    const links = this.#graph.links(this.#profile);
    const motion = this.#graph.motion(this.#profile);
    const { runSpeed } = this.#graph.settingsOf(this.#profile);
    const halfWidth = (width + this.#graph.cellSize.x) / 2;
    const touches = (feet: Point) => {
      const above = (spot.y - feet.y) * this.#up;
      return Math.abs(feet.x - spot.x) <= halfWidth && above <= height && above >= -this.#graph.cellSize.y / 2;
    };
    const isNear = (link: Link) =>
      Math.abs(link.takeoff.x - spot.x) <= halfWidth + runSpeed * link.airSteps * this.#graph.world.timeStep;
    for (const node of nodes) {
      const link = links
        .of(node)
        .find((each) => each.airSteps > 0 && isNear(each) && motion.sampleLink(each).some(touches));
      if (link) return link;
    }
    return undefined;
  }

  /** A jump that is aimed at the spot from one of these nodes. Links are only the lowest arcs that lead to a floor. */
  #leapTo(spot: Point, nodes: readonly number[]): Link | undefined {
    const { width, height } = this.#body;
    const links = this.#graph.links(this.#profile);
    const motion = this.#graph.motion(this.#profile);
    for (const node of nodes) {
      for (const takeoff of [this.#graph.node(node).position, ...links.of(node).map((link) => link.takeoff)]) {
        const x = Math.min(Math.max(takeoff.x, spot.x - width / 2), spot.x + width / 2);
        for (const y of [spot.y - height * this.#up, spot.y]) {
          const jump = motion.solveJump(takeoff, { x, y });
          if (jump && motion.isPathClear(jump)) return { ...jump, from: node };
        }
      }
    }
    return undefined;
  }

  /** The result for a goal, and the feet from which it is touched. */
  visit(goal: Spot, start: Point, reachable: readonly number[]): [GoalResult, Point | null] {
    const graph = this.#graph;
    const under = this.nodeUnder(goal.position);
    const isUnderReached = under && graph.canReach(this.#profile, start, under.position);
    const passing = isUnderReached ? undefined : this.#linkThrough(goal.position, reachable);
    const leap = isUnderReached || passing ? undefined : this.#leapTo(goal.position, reachable);
    const link = passing ?? leap;
    const from = link ? graph.node(link.from).position : isUnderReached && under.position;
    if (!from) return [{ ...goal, reachable: false, cost: null, points: [] }, null];
    const path = graph.findPath(this.#profile, start, from, { maxSearchNodes: graph.nodeCount });
    const motion = graph.motion(this.#profile);
    const links = passing ? [...path.links, passing] : path.links;
    const points = [start, ...links.flatMap((each) => [...motion.sampleLink(each), graph.node(each.to).position])];
    if (leap) points.push(...motion.sampleLink(leap));
    return [{ ...goal, reachable: true, cost: path.cost + (link?.cost ?? 0), points }, from];
  }

  /** Groups trapped nodes that are linked to each other, either way. */
  groupTraps(trapped: readonly number[]): Trap[] {
    const links = this.#graph.links(this.#profile);
    const neighbours = new Map(trapped.map((node): [number, number[]] => [node, []]));
    for (const node of trapped) {
      for (const { to } of links.of(node)) {
        neighbours.get(node)?.push(to);
        neighbours.get(to)?.push(node);
      }
    }
    const ungrouped = new Set(trapped);
    return trapped.flatMap((first) => {
      if (!ungrouped.delete(first)) return [];
      const nodes = [first];
      for (const node of nodes) nodes.push(...(neighbours.get(node) ?? []).filter((next) => ungrouped.delete(next)));
      return {
        nodes: nodes.sort((a, b) => a - b),
        bounds: boundsOf(nodes.map((node) => this.#graph.node(node).position)),
      };
    });
  }
}

function describeTrap({ nodes, bounds }: Trap): string {
  const end = { x: bounds.x + bounds.width, y: bounds.y + bounds.height };
  const where = nodes.length === 1 ? `at ${formatPoint(bounds)}` : `from ${formatPoint(bounds)} to ${formatPoint(end)}`;
  return `There is a trap ${where}: a player can get in and not out.`;
}

/** Whether a body can get from the spawn to every goal, and where it can get in and never out. */
export function checkLevel(graph: Graph, profile: Profile, options: CheckOptions = {}): CheckReport {
  if (!(graph instanceof Graph)) refuse('graph', 'a Graph, from world.addGraph(level)', graph);
  readFields(options, 'options', ['spawn', 'goals', 'allowTraps']);
  const allowTraps = readFlag(options.allowTraps, 'allowTraps');
  const [spawn, spots] = [findSpawn(graph, options.spawn), findGoals(graph, options.goals)];
  const reach = new Reach(graph, profile);
  // A player who spawns in the air falls to whatever is below.
  const start = reach.nodeUnder(spawn.position, Infinity)?.position;
  if (!start) {
    const goals = spots.map((goal) => ({ ...goal, reachable: false, cost: null, points: [] }));
    const problem = `The body has no place to stand at or below the spawn ${quote(spawn.name)} ${formatPoint(spawn.position)}.`;
    return { ok: false, problems: [problem], spawn, goals, traps: [], reachable: [] };
  }

  const { reachable } = graph.analyseReach(profile, start);
  const visits = spots.map((goal) => reach.visit(goal, start, reachable));
  const goals = visits.map(([goal]) => goal);
  const lacksGoal = spots.length === 0 && options.goals === undefined;
  const exits = visits.flatMap(([, from]) => from ?? []);
  // With the goal unknown, every one-way drop on the way to it would pass for a trap.
  const traps = lacksGoal ? [] : reach.groupTraps(graph.analyseReach(profile, start, exits).traps);
  const problems = [
    ...(lacksGoal ? [`No marker is named like a goal; ${describeMarkers(graph)}.`] : []),
    ...goals
      .filter((goal) => !goal.reachable)
      .map((goal) => `The goal ${quote(goal.name)} ${formatPoint(goal.position)} cannot be reached.`),
    ...(allowTraps ? [] : traps.map(describeTrap)),
  ];
  return { ok: problems.length === 0, problems, spawn, goals, traps, reachable };
}
