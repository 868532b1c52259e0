// The scene that a level opens as.
import { checkConfig } from '../levels/config.js';
import { findSpawn } from '../levels/check-markers.js';
import { refuse, type Point } from '../src/check.js';
import { Level, type Graph, type GraphNode, type Profile, type WorldOptions } from '../src/index.js';
import type { Command } from './commands.js';
import { readScene, type Scene } from './scene.js';

/** The parts of ledgenav.config.json that a scene takes. */
export interface SceneConfig {
  /** Options of `new World`. */
  readonly world?: object;
  /** Options of `world.addProfile`, by name. */
  readonly profiles?: Readonly<Record<string, object>>;
  /** Its `spawn` names the marker at which the agent starts. */
  readonly check?: { readonly spawn?: string };
}

const CANDIDATES = 12;
/** Seconds of travel within which the candidates' surroundings are compared. */
const NEARBY = 10;

/** The level's spawn marker; without one, a place to stand from which much can be reached. */
export function findStart(graph: Graph, profile: Profile): Point {
  try {
    return findSpawn(graph, undefined).position;
  } catch {
    const [links, count] = [graph.links(profile), graph.nodeCount];
    const picks: GraphNode[] = [];
    for (let index = 0; index < count; index++) {
      if (!links.isUsable(index)) continue;
      picks.push(graph.node(index));
      index += Math.floor(count / CANDIDATES);
    }
    const scored = picks.map(({ position }) => ({
      position,
      score: graph.nodesWithinCost(profile, position, NEARBY).length,
    }));
    return scored.sort((a, b) => b.score - a.score).at(0)?.position ?? graph.positionOf(0, 0);
  }
}

/** The level with the config's profiles, its own platforms and links, and one agent at its spawn. */
export function sceneFromLevel(level: Level, config: SceneConfig = {}): Scene {
  if (!(level instanceof Level)) refuse('level', 'a Level', level);
  checkConfig(config);
  const world: WorldOptions = config.world ?? {};
  const place = (point: Point) => level.toWorld(point, world.yAxis);
  const named = Object.entries(config.profiles ?? {});
  const profiles = named.length > 0 ? named : [['profile 1', {}] as const];
  const [profile] = profiles.find(([name]) => name === 'player') ?? profiles[0];
  const spawn = level.marker(config.check?.spawn ?? '');
  const setup: Command[] = [
    ...profiles.map(([id, settings]): Command => ({ do: 'add', kind: 'profile', id, settings: { ...settings } })),
    ...level.platforms.map(({ stops, width, speed, wait }, i): Command => {
      return {
        do: 'add',
        kind: 'platform',
        id: `platform ${i + 1}`,
        stops: stops.map(place),
        settings: { width, speed, waitTime: wait },
      };
    }),
    ...level.links.map(({ from, to, cost, bidirectional }, i): Command => {
      return {
        do: 'add',
        kind: 'link',
        id: `link ${i + 1}`,
        from: place(from),
        to: place(to),
        settings: { cost, duration: cost, isBidirectional: bidirectional },
      };
    }),
    { do: 'add', kind: 'agent', id: 'agent 1', profile, position: spawn && place(spawn.position) },
  ];
  return readScene({ world, levels: [level], setup });
}
