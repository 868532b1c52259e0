// Debug geometry for all that moves.
import { readFields, readFlag, refuse } from '../src/check.js';
import { send } from '../src/exchange.js';
import { World, type FlyingProfile, type Graph } from '../src/index.js';
import { native } from '../src/native.js';
import { readDrawing, viewNumbers, type DebugDrawing, type DebugLabel, type DebugView } from './drawing.js';
import { LINK_KEYS, linkNumbers, requireGraph, type DebugLinkOptions } from './geometry.js';

/** Each is true unless given. Platforms, custom links and projectiles are always there. */
export interface DebugActorOptions extends DebugLinkOptions {
  /** The boxes of agents, enemies and targets. */
  bodies?: boolean;
  /** What is left of each agent's path, and its destination. */
  paths?: boolean;
  /** Each enemy's sight line, chosen spot and patrol points. */
  senses?: boolean;
  /** Each agent's status, or its enemy's state. */
  labels?: boolean;
}

const PARTS = ['bodies', 'paths', 'senses', 'labels'];

function labelsOf(world: World, view: unknown): DebugLabel[] {
  const [left, least, right, most] = viewNumbers(view);
  const states = new Map(world.enemies.map((enemy) => [enemy.agent, enemy]));
  return world.agents.flatMap((agent) => {
    const { x, y } = agent.position;
    if (x < left || x > right || y < least || y > most) return [];
    return { text: states.get(agent)?.state ?? agent.status, x, y: y + agent.size.y * (world.yAxis === 'up' ? 1 : -1) };
  });
}

/** Agents, enemies, targets, platforms, custom links and projectiles, as they are after the last step. */
export function debugActors(world: World, options: DebugActorOptions = {}): DebugDrawing {
  if (!(world instanceof World)) refuse('world', 'a World', world);
  const given = readFields(options, 'options', [...LINK_KEYS, ...PARTS]);
  const [bodies, paths, senses, labels] = PARTS.map((part) => readFlag(given[part] ?? true, part));
  send([...linkNumbers(given), ...[bodies, paths, senses].map(Number)]);
  const { batches } = readDrawing(native.debugActors(world.address));
  return { batches, labels: labels ? labelsOf(world, given.view) : [] };
}

/** Where a flyer's feet can be, within the level. */
export function debugFreeSpace(graph: Graph, profile: FlyingProfile, options: { view?: DebugView } = {}): DebugDrawing {
  requireGraph(graph);
  const profileId = graph.world.combat.flyingProfiles.idOf(profile, 'profile');
  send(viewNumbers(readFields(options, 'options', ['view']).view));
  return readDrawing(native.debugFreeSpace(graph.world.address, graph.id, profileId));
}
