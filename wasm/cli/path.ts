import { describeMarkers, findGoals, findSpawn, type Spot } from '../levels/check-markers.js';
import { formatPoint } from '../levels/check.js';
import type { Graph, GraphNode, Link } from '../src/index.js';
import { usageError, type Arguments, type Command } from './command.js';
import { forEachFile, type Outcome } from './output.js';
import { loadAndReport, openProject, playerOf, readPlace, withGraph, type Project } from './project.js';

function findEnds(graph: Graph, { config }: Project, args: Arguments): [Spot, Spot] {
  const [from, to] = [args.all('from').map(readPlace).at(0), args.all('to').map(readPlace).at(0)];
  const goals = findGoals(graph, to ?? config.check?.goals, '--to');
  if (goals.length !== 1) {
    const problem = goals.length > 1 ? `${goals.length} markers fit` : describeMarkers(graph);
    usageError(`give --to as one marker's name or as x,y: ${problem}`);
  }
  return [findSpawn(graph, from ?? config.check?.spawn, '--from'), goals[0]];
}

/** One line for each link, but only one for a run of walks or climbs. */
function describeLinks(graph: Graph, links: readonly Link[]): string[] {
  const legs: { type: string; to: number; cost: number }[] = [];
  for (const { type, to, cost, airSteps } of links) {
    const last = legs.at(-1);
    if (last?.type === type && airSteps === 0) Object.assign(last, { to, cost: last.cost + cost });
    else legs.push({ type, to, cost });
  }
  return legs.map(({ type, to, cost }) => `  ${type} to ${formatPoint(graph.node(to).position)}, ${cost.toFixed(2)} s`);
}

/** In cells. An end that moves further than this on snapping to a node gets a note. */
const quietSnap = 2;

function describeSnap(graph: Graph, option: string, { position }: Spot, node: GraphNode | undefined): string[] {
  if (!node) return [];
  const { x, y } = graph.cellSize;
  const cells = Math.hypot((node.position.x - position.x) / x, (node.position.y - position.y) / y);
  if (cells <= quietSnap) return [];
  return [`${option} ${formatPoint(position)} was moved ${cells.toFixed(1)} cells, to ${formatPoint(node.position)}.`];
}

/** Tells of ends that are far from their nodes, and of coordinates that look like cells in a level of pixels. */
function notesOnEnds(graph: Graph, snaps: readonly string[], args: Arguments): string[] {
  const { cellSize, width, height } = graph;
  const given = [...args.all('from'), ...args.all('to')].map(readPlace).filter((place) => typeof place !== 'string');
  const mayBeCells = cellSize.x !== 1 && given.some(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
  const hint = `Positions are in the level's units, not cells: one cell is ${cellSize.x} by ${cellSize.y}.`;
  return snaps.length > 0 && mayBeCells ? [...snaps, hint] : [...snaps];
}

async function findPath(file: string, args: Arguments): Promise<Outcome> {
  const project = await openProject(file, args);
  const name = playerOf(project, args);
  return withGraph(project, await loadAndReport(project), [name], (graph, [profile]) => {
    const [from, to] = findEnds(graph, project, args);
    const { status, found, cost, nodes, links, points } = graph.findPath(profile, from.position, to.position, {
      allowPartial: args.has('partial'),
    });
    const why = found ? undefined : graph.explain(profile, from.position, to.position);
    const snaps = [
      ...describeSnap(graph, '--from', from, graph.nearestNode(from.position, { profile })),
      ...describeSnap(graph, '--to', to, graph.groundNode(to.position, { profile })),
    ];
    const notes = notesOnEnds(graph, snaps, args);
    const trip = `from ${from.name} ${formatPoint(from.position)} to ${to.name} ${formatPoint(to.position)}`;
    return {
      ok: found,
      data: { profile: name, from, to, status, cost, nodes, links, points, why, notes },
      lines: [
        `${file}: ${status}${nodes.length > 0 ? ` in ${cost.toFixed(2)} s` : ''}, ${trip}`,
        ...describeLinks(graph, links),
        ...(why ? [`  ${why.message}`] : []),
        ...notes.map((note) => `  Note: ${note}`),
      ],
    };
  });
}

export const path: Command = {
  summary: 'Find the quickest way between two places.',
  takesManyFiles: false,
  options: {
    from: { value: 'place', help: "A marker's name, or x,y. Default: the spawn." },
    to: { value: 'place', help: "A marker's name, or x,y. Default: the goal." },
    partial: { help: 'If there is no way, go as close as possible.' },
  },
  run: (args) => forEachFile(args, (file) => findPath(file, args)),
};
