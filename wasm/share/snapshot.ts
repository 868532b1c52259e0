// Any world as a scene. Its saved state is exact; the commands beside it stand in if a later version cannot read that.
import { readPoint, readRecord } from '../src/check.js';
import {
  describeSettings,
  FlyingAgent,
  GroundAgent,
  type Agent,
  type Graph,
  type Point,
  type SettingsName,
  type World,
} from '../src/index.js';
import { tableOf } from '../src/enemy-options.js';
import { memberKinds, type Addition, type Command, type MemberKind, type SceneSettings } from './commands.js';
import { kinds, type AnyMember, type SceneMember } from './members.js';
import type { Scene } from './scene.js';

type Description = Addition & { settings?: SceneSettings };

/** Those of an actor's settings, which are in world units, that differ from their defaults. */
export function changedSettings(table: SettingsName, settings: object, cellSize: Point): SceneSettings {
  readPoint(cellSize, 'cellSize');
  const entries = describeSettings(table).flatMap(({ name, axis, default: usual }) => {
    const value = readRecord(settings, 'settings')[name];
    const scaled = axis && typeof usual === 'number' ? usual * cellSize[axis] : usual;
    const isClose =
      typeof value === 'number' && typeof scaled === 'number' && Math.abs(value - scaled) < 1e-9 * Math.abs(value);
    return value === scaled || isClose ? [] : [[name, value] as const];
  });
  return Object.fromEntries(entries);
}

/** To about a thousandth of a cell. Heights are kept whole, since a rounded one could lie inside the floor. */
function rounded({ x, y }: Point, { cellSize }: Graph): Point {
  return { x: Number(x.toFixed(cellSize.x >= 8 ? 1 : cellSize.x >= 1 ? 2 : 6)), y };
}

function describers(
  world: World,
  idOf: (member: object) => string,
): { [Kind in MemberKind]: (member: SceneMember<Kind>) => Description } {
  const on = (graph: Graph) => (world.graphs.length > 1 ? idOf(graph) : undefined);
  const placed = (agent: Agent) => {
    // An agent that the game wrote has no profile, so any stands in for it.
    const own = agent instanceof GroundAgent || agent instanceof FlyingAgent ? agent.profile : undefined;
    const profile = idOf(own ?? world.profiles[0] ?? world.flyingProfiles[0]);
    return { profile, position: rounded(agent.position, agent.graph), graph: on(agent.graph) };
  };
  return {
    profile: ({ options }) => ({ kind: 'profile', settings: { ...options } }),
    zone: ({ options, graph }) => ({ kind: 'zone', graph: on(graph), settings: { ...options } }),
    flyingProfile: ({ options }) => ({ kind: 'flyingProfile', settings: { ...options } }),
    platform: ({ stops, graph, settings }) => {
      return {
        kind: 'platform',
        stops,
        graph: on(graph),
        settings: changedSettings('platform', { ...settings, isExternal: false }, graph.cellSize),
      };
    },
    link: ({ from, to, graph, settings, animation }) => {
      return {
        kind: 'link',
        from,
        to,
        graph: on(graph),
        settings: { ...changedSettings('customLink', settings, graph.cellSize), ...(animation && { animation }) },
      };
    },
    agent: (agent) => {
      const settings =
        agent instanceof GroundAgent ? changedSettings('agent', agent.settings, agent.graph.cellSize) : {};
      return { kind: 'agent', ...placed(agent), settings };
    },
    target: ({ agent, position, width, height, tag }) => {
      return {
        kind: 'target',
        ...(agent && idOf(agent) ? { agent: idOf(agent) } : { position }),
        settings: { width, height, tag },
      };
    },
    enemy: ({ type, agent, target, patrolPoints, settings }) => ({
      kind: 'enemy',
      type,
      ...placed(agent),
      target: target && idOf(target),
      patrol: patrolPoints.length > 0 ? patrolPoints : undefined,
      settings: changedSettings(tableOf(type), settings, agent.graph.cellSize),
    }),
  };
}

/** Keeps the ids that are known, and numbers the other members. */
function nameMembers(world: World, known: ReadonlyMap<object, string>): Map<object, string> {
  const ids = new Map<object, string>(world.graphs.map((graph, i) => [graph, `level ${i + 1}`]));
  for (const kind of memberKinds) {
    kinds[kind].list(world).forEach((member, i) => ids.set(member, known.get(member) ?? `${kind} ${i + 1}`));
  }
  return ids;
}

function tripOf(agent: Agent, id: string): Command[] {
  const to =
    (agent instanceof GroundAgent || agent instanceof FlyingAgent) && agent.status === 'moving'
      ? agent.destination
      : undefined;
  return to ? [{ do: 'goTo', id, to }] : [];
}

/** The world is left as it is. */
export function snapshot(world: World, known: ReadonlyMap<object, string> = new Map()): Scene {
  const ids = nameMembers(world, known);
  const idOf = (member: object) => ids.get(member)!;
  const describe = describers(world, idOf);
  const additions = memberKinds.flatMap((kind) =>
    kinds[kind].list(world).map((member): Command => {
      const { settings = {}, ...rest } = (describe[kind] as (member: AnyMember) => Description)(member);
      return {
        do: 'add',
        ...{ kind },
        id: idOf(member),
        ...rest,
        ...(Object.keys(settings).length > 0 && { settings }),
      };
    }),
  );
  const limits = world.graphs.flatMap((graph): Command[] => {
    return graph.maxSearchNodes > 0
      ? [{ do: 'set', id: idOf(graph), settings: { maxSearchNodes: graph.maxSearchNodes } }]
      : [];
  });
  const trips = kinds.agent.list(world).flatMap((agent) => tripOf(agent, idOf(agent)));
  return {
    world: world.options,
    levels: world.graphs.map((graph) => graph.toLevel()),
    setup: [...limits, ...additions, ...trips],
    state: world.saveState(),
  };
}
