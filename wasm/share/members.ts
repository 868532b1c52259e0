// What each command means, in calls of the API.
import { quote, readFields, readPoint, readText, refuse, type Point } from '../src/check.js';
import { Agent, Enemy, FlyingAgent, Graph, GroundAgent, LedgenavError, Target } from '../src/index.js';
import type {
  CustomLink,
  EnemyType,
  FlyingProfile,
  Platform,
  Profile,
  SettingsName,
  World,
  Zone,
  ZoneOptions,
} from '../src/index.js';
import { tableOf } from '../src/enemy-options.js';
import { resolveSettings } from '../src/settings.js';
import type { Cast } from './cast.js';
import type { Command, MemberKind, ScenePlace, SceneSettings } from './commands.js';
import { findStart } from './starter.js';

interface MemberTypes {
  profile: Profile;
  zone: Zone;
  flyingProfile: FlyingProfile;
  platform: Platform;
  link: CustomLink;
  agent: Agent;
  target: Target;
  enemy: Enemy;
}

/** The class of the members of a kind. */
export type SceneMember<Kind extends MemberKind> = MemberTypes[Kind];
export type AnyMember = MemberTypes[MemberKind];

interface Kind<Member> {
  list(world: World): readonly Member[];
  remove(world: World, member: Member): void;
  /** Replaces all settings. */
  set(member: Member, settings: SceneSettings): void;
}

/** The settings with a default for each of the table's that is left out, in world units. */
function completed(table: SettingsName, settings: SceneSettings, graph: Graph): object {
  return { ...settings, units: undefined, ...resolveSettings(table, settings, graph.cellSize) };
}

export const kinds: { [Name in MemberKind]: Kind<MemberTypes[Name]> } = {
  profile: {
    list: (world) => world.profiles,
    remove: (world, profile) => world.removeProfile(profile),
    set: (profile, settings) => profile.replace(settings),
  },
  zone: {
    list: (world) => world.graphs.flatMap((graph) => graph.zones),
    remove: (_, zone) => zone.graph.removeZone(zone),
    set: (zone, settings) => zone.set({ cost: Infinity, ...settings }),
  },
  flyingProfile: {
    list: (world) => world.flyingProfiles,
    remove: (world, profile) => world.removeProfile(profile),
    set: (profile, settings) => profile.replace(settings),
  },
  platform: {
    list: (world) => world.platforms,
    remove: (world, platform) => world.removePlatform(platform),
    set: (platform, settings) => platform.set(completed('platform', settings, platform.graph)),
  },
  link: {
    list: (world) => world.customLinks,
    remove: (world, link) => world.removeCustomLink(link),
    set: (link, settings) => link.set({ ...resolveSettings('customLink', settings, link.graph.cellSize), ...settings }),
  },
  agent: {
    list(world) {
      const hostile = new Set(world.enemies.map((enemy) => enemy.agent));
      return world.agents.filter((agent) => !hostile.has(agent));
    },
    remove: (world, agent) => world.removeAgent(agent),
    set: (agent, settings) => groundAgent(agent).set(completed('agent', settings, agent.graph)),
  },
  target: {
    list: (world) => world.targets,
    remove: (world, target) => world.removeTarget(target),
    set: (target, settings) => target.set(settings),
  },
  enemy: {
    list: (world) => world.enemies,
    remove: (world, enemy) => world.removeEnemy(enemy),
    set: (enemy, settings) => enemy.set(completed(tableOf(enemy.type), settings, enemy.agent.graph)),
  },
};

function unfit(what: string): never {
  throw new LedgenavError('invalidArgument', what);
}

const graphFor = (member: unknown) => (member instanceof Graph ? member : unfit('this command needs a level'));
const groundAgent = (member: unknown) =>
  member instanceof GroundAgent ? member : unfit('this command is for a ground agent');
const agentOf = (member: unknown) =>
  member instanceof Enemy
    ? member.agent
    : member instanceof Agent
      ? member
      : unfit('this command is for an agent or an enemy');

/** Turns a command's ids and markers' names into objects and positions. The API checks that each is of the right kind. */
function resolver(cast: Cast, graphId?: string) {
  const member = <Member>(id: string) =>
    (cast.find(readText(id, "the id of a command's profile, graph, agent or target")) ??
      unfit(`the scene has nothing with the id ${quote(id)}`)) as Member;
  const graph = graphId === undefined ? undefined : member<Graph>(graphId);
  const point = (place: ScenePlace | undefined): Point => {
    if (typeof place !== 'string') return readPoint(place, 'a position');
    const markers = cast.world.graphs.flatMap((each) => each.marker(place) ?? []);
    return markers.at(0)?.position ?? unfit(`the scene has no marker ${quote(place)}`);
  };
  const points = (places: readonly ScenePlace[]) =>
    Array.isArray(places) ? places.map(point) : refuse('a route', 'a list', places);
  return { member, graph, point, points };
}

export function addMember(cast: Cast, command: Command & { do: 'add' }): AnyMember {
  const { world } = cast;
  const { settings } = command;
  const { member, graph, point, points } = resolver(cast, 'graph' in command ? command.graph : undefined);
  switch (command.kind) {
    case 'profile':
      return world.addProfile(settings);
    case 'zone':
      return graphFor(graph ?? world.graphs.at(0)).addZone(settings as unknown as ZoneOptions);
    case 'flyingProfile':
      return world.addFlyingProfile(settings);
    case 'platform':
      return world.addPlatform({ ...settings, stops: points(command.stops), graph });
    case 'link':
      return world.addCustomLink({ ...settings, from: point(command.from), to: point(command.to), graph });
    case 'agent': {
      const profile = member<Profile>(command.profile);
      const position =
        command.position === undefined
          ? findStart(graphFor(graph ?? world.graphs.at(0)), profile)
          : point(command.position);
      return world.addAgent({ ...settings, profile, position, graph });
    }
    case 'target':
      return world.addTarget({
        ...settings,
        ...(command.agent === undefined
          ? { position: point(command.position) }
          : { agent: member<Agent>(command.agent) }),
      });
    case 'enemy':
      return world.addEnemy({
        type: command.type as EnemyType,
        profile: member<Profile>(command.profile),
        position: point(command.position),
        graph,
        target: command.target === undefined ? undefined : (cast.find(command.target) as Target | undefined),
        patrolPoints: points(command.patrol ?? []),
        settings,
        // A scene holds no code, so a custom enemy only notices its target and gives up on it.
        ...(command.type === 'custom' && { behaviour: () => {} }),
      });
  }
}

function useProfile(agent: Agent, profile: Profile & FlyingProfile): void {
  (agent instanceof FlyingAgent ? agent : groundAgent(agent)).profile = profile;
}

function actOnGraph(graph: Graph, command: Command): void {
  if (command.do === 'fill') {
    const { col, row, width, height, cell } = command;
    graph.fill({ col, row, width, height }, cell);
  } else if (command.do === 'set') {
    graph.maxSearchNodes = (readFields(command.settings, 'settings', ['maxSearchNodes']).maxSearchNodes ?? 0) as number;
  } else {
    unfit(`${command.do} is not a command for a level`);
  }
}

/** Any command but `add`. A graph has no kind. */
export function act(cast: Cast, subject: AnyMember | Graph, kind: MemberKind | undefined, command: Command): void {
  if (subject instanceof Graph) return actOnGraph(subject, command);
  const { member, point, points } = resolver(cast);
  const ofKind = kinds[kind!] as Kind<AnyMember>;
  switch (command.do) {
    case 'remove':
      return ofKind.remove(cast.world, subject);
    case 'set':
      return ofKind.set(subject, command.settings);
    case 'use':
      return useProfile(agentOf(subject), member(command.profile));
    case 'patrol':
      return void ((subject instanceof Enemy ? subject : unfit('this command is for an enemy')).patrolPoints = points(
        command.points,
      ));
    case 'place':
      return void ((subject instanceof Target ? subject : agentOf(subject)).position = point(command.position));
    case 'goTo':
      return void agentOf(subject).setDestination(point(command.to));
    case 'stop':
      return agentOf(subject).stop();
    case 'press':
      return groundAgent(subject).setInput(command.buttons);
    default:
      unfit(`${command.do} is not a command for ${quote(command.id)}`);
  }
}
