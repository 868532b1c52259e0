// Asks the core for debug geometry. `debug.cpp` is the other end.
import { debugRoleNames, linkTypeNames, type DebugRole, type LinkType } from '../generated/enums.js';
import { readChoice, readFields, readFlag, readInteger, refuse } from '../src/check.js';
import { send, sendBytes } from '../src/exchange.js';
import { Graph } from '../src/graph.js';
import { native } from '../src/native.js';
import { readNodeIndex, type GraphNode } from '../src/node.js';
import { Path } from '../src/path.js';
import type { Profile } from '../src/profile.js';
import { readDrawing, viewNumbers, type DebugDrawing, type DebugView } from './drawing.js';

/** How links are drawn. */
export interface DebugLinkOptions {
  /** Leaves out what is not on screen, so that the cost follows the view and not the level. Default: everything. */
  view?: DebugView;
  /** True flights in place of straight lines. Default true. */
  trajectories?: boolean;
  /** The body's box along each flight. Default false. */
  sweptBodies?: boolean;
}

/** Options of `debugGraph`. */
export interface DebugGraphOptions extends DebugLinkOptions {
  /** Whose links to draw, and for whom nodes are unusable. Default: the world's first profile. */
  profile?: Profile;
  /** Default true. */
  nodes?: boolean;
  /** All links (the default), none, or those that leave one node. */
  links?: boolean | GraphNode | number;
  /** Default: all. */
  linkTypes?: readonly LinkType[];
}

export const LINK_KEYS = ['view', 'trajectories', 'sweptBodies'];

/** The numbers that `readView` and then `readLinkOptions` read. */
export function linkNumbers(options: Record<string, unknown>): number[] {
  const { view, linkTypes = linkTypeNames, trajectories = true, sweptBodies } = options;
  if (!Array.isArray(linkTypes)) refuse('linkTypes', 'a list of link types', linkTypes);
  const bits = Array.from(linkTypes, (type, i) => 1 << readChoice(type, `linkTypes[${i}]`, linkTypeNames));
  const flags = [readFlag(trajectories, 'trajectories'), readFlag(sweptBodies, 'sweptBodies')];
  return [...viewNumbers(view), bits.reduce((all, bit) => all | bit, 0), ...flags.map(Number)];
}

export function requireGraph(graph: unknown): void {
  if (!(graph instanceof Graph)) refuse('graph', 'a graph from world.addGraph()', graph);
}

/** Nodes and links. It never bakes: a profile without links shows none. */
export function debugGraph(graph: Graph, options: DebugGraphOptions = {}): DebugDrawing {
  requireGraph(graph);
  const given = readFields(options, 'options', [...LINK_KEYS, 'profile', 'nodes', 'links', 'linkTypes']);
  const { profile = graph.world.profiles.at(0), nodes = true, links = true } = given;
  const profileId = profile === undefined ? 0 : graph.world.profileMembers.idOf(profile, 'profile');
  const node = typeof links === 'boolean' ? NaN : readNodeIndex(links, 'links');
  send([...linkNumbers(given), Number(readFlag(nodes, 'nodes')), Number(links === true), node]);
  return readDrawing(native.debugGraph(graph.address, profileId));
}

/** Fills the cells of some nodes, such as those that `graph.analyseReach` or `search.inspect` lists. */
export function debugNodeCells(
  graph: Graph,
  nodes: readonly number[],
  options: { view?: DebugView; role?: Extract<DebugRole, 'reachable' | 'trap' | 'searchClosed' | 'searchOpen'> } = {},
): DebugDrawing {
  requireGraph(graph);
  const { view, role = 'reachable' } = readFields(options, 'options', ['view', 'role']);
  if (!Array.isArray(nodes)) refuse('nodes', 'a list of node indices', nodes);
  const roleIndex = readChoice(role, 'role', debugRoleNames);
  send(viewNumbers(view).concat(Array.from(nodes, (node) => readInteger(node, 'each of nodes', 0))));
  return readDrawing(native.debugNodeCells(graph.address, roleIndex, nodes.length));
}

/** A path that `graph` found for `profile`, with each link in the colour of its type. */
export function debugPath(graph: Graph, profile: Profile, path: Path, options: DebugLinkOptions = {}): DebugDrawing {
  requireGraph(graph);
  if (!(path instanceof Path)) refuse('path', 'a path from graph.findPath()', path);
  const profileId = graph.world.profileMembers.idOf(profile, 'profile');
  const header = new Float64Array(linkNumbers(readFields(options, 'options', LINK_KEYS)));
  sendBytes(header, path.packed);
  return readDrawing(native.debugPath(graph.address, profileId, header.byteLength));
}
