// The objects of all that moves in one world, kept in step with the core's.
import { agentStatusNames, animationNames, failureReasonNames } from '../generated/enums.js';
import { Agent, agentStateFields, describeAgent } from './agent.js';
import { Bodies } from './bodies.js';
import { refuse } from './check.js';
import { AdoptedAgent } from './custom-agent.js';
import { CustomLink } from './custom-link.js';
import type { eventHandlers } from './events.js';
import { readAll, Reader, readHandles } from './exchange.js';
import { FlyingAgent } from './flying-agent.js';
import type { Graph } from './graph.js';
import { GroundAgent } from './ground-agent.js';
import { readLink, tagOf, type Link } from './link.js';
import { Members } from './member.js';
import { native } from './native.js';
import { Platform, type Ride } from './platform.js';
import { Target } from './target.js';
import type { World } from './world.js';

/** By kind (ground, flying, scripted): the class of an agent that a loaded state has brought. */
const classOf = (kind: number) => [GroundAgent, FlyingAgent, AdoptedAgent][kind];

export class Actors {
  readonly agents: Members<Agent>;
  readonly targets: Members<Target>;
  readonly platforms: Members<Platform>;
  readonly customLinks: Members<CustomLink>;
  readonly bodies = new Bodies();

  constructor(private readonly world: World) {
    this.agents = new Members(world, Agent, 'an agent from world.addAgent()');
    this.targets = new Members(world, Target, 'a target from world.addTarget()');
    this.platforms = new Members(world, Platform, 'a platform from world.addPlatform()');
    this.customLinks = new Members(world, CustomLink, 'a link from world.addCustomLink()');
  }

  step(): void {
    for (const platform of this.platforms.list) if (platform.follow) platform.position = platform.follow();
    if (this.bodies.byAgent.size > 0) this.bodies.step(this.world);
    else native.step(this.world.address);
  }

  /** The platforms and links that a level's file describes. */
  furnish(graph: Graph): void {
    const { world } = this;
    const { level } = graph;
    for (const { stops, width, speed, wait } of level.platforms) {
      const points = stops.map((stop) => level.toWorld(stop, world.yAxis));
      Platform.add(world, { graph, stops: points, width, speed, waitTime: wait });
    }
    for (const { from, to, cost, bidirectional } of level.links) {
      const ends = { from: level.toWorld(from, world.yAxis), to: level.toWorld(to, world.yAxis) };
      CustomLink.add(world, { graph, ...ends, cost, duration: cost, isBidirectional: bidirectional });
    }
  }

  removeAgent(agent: Agent): void {
    const id = this.agents.idOf(agent, 'agent');
    if (this.world.combat.putsOff(agent, () => this.removeAgent(agent))) return;
    this.world.combat.forgetEnemyOf(agent);
    native.removeAgent(this.world.address, id);
    this.agents.delete(id);
    this.bodies.byAgent.delete(id);
    this.#syncTargets();
    this.world.deliverEvents();
  }

  removeTarget(target: Target): void {
    const id = this.targets.idOf(target, 'target');
    if (this.world.combat.putsOff(target, () => this.removeTarget(target))) return;
    native.removeTarget(this.world.address, id);
    this.targets.delete(id);
  }

  removePlatform(platform: Platform): void {
    const id = this.platforms.idOf(platform, 'platform');
    native.removePlatform(this.world.address, id);
    this.platforms.delete(id);
  }

  removeCustomLink(link: CustomLink): void {
    const id = this.customLinks.idOf(link, 'link');
    native.removeCustomLink(this.world.address, id);
    this.customLinks.delete(id);
  }

  rideOf(link: Link): Ride | undefined {
    const tag = tagOf(link, 'ride');
    if (tag === undefined) return undefined;
    const reader = new Reader(native.describeRide(this.world.address, tag));
    const platform = this.platforms.get(reader.number());
    return platform && { platform, fromStop: reader.integer(), toStop: reader.integer() };
  }

  /** Call it after the core has removed or replaced objects by itself. */
  sync(): void {
    const { world } = this;
    const { address } = world;
    const agentIds = readHandles(native.listAgents(address));
    const kindOf = (id: number) => describeAgent(world, id).kind;
    for (const id of agentIds) {
      // A state from another history may give a handle to an agent of another kind.
      if (!(this.agents.get(id) instanceof classOf(kindOf(id)))) this.agents.delete(id);
    }
    for (const id of this.bodies.byAgent.keys()) if (!this.agents.get(id)) this.bodies.byAgent.delete(id);
    for (const id of this.agents.sync(agentIds, (id) => new (classOf(kindOf(id)))(world, id)))
      this.bodies.byAgent.delete(id);
    this.#syncTargets();
    this.platforms.sync(readHandles(native.listPlatforms(address)), (id) => new Platform(world, id));
    this.customLinks.sync(readHandles(native.listCustomLinks(address)), (id) => new CustomLink(world, id));
  }

  readAgents(reused: unknown): Float64Array {
    if (reused !== undefined && !(reused instanceof Float64Array)) refuse('reused', 'a Float64Array', reused);
    const first = native.allAgentStates(this.world.address) / 8 + 1;
    const length = this.agents.list.length * agentStateFields.stride;
    const states = reused?.length === length ? reused : new Float64Array(length);
    states.set(native.HEAPF64.subarray(first, first + length));
    return states;
  }

  clear(): void {
    for (const members of [this.agents, this.targets, this.platforms, this.customLinks]) members.clear();
    this.bodies.byAgent.clear();
  }

  #syncTargets(): void {
    this.targets.sync(readHandles(native.listTargets(this.world.address)), (id) => new Target(this.world, id));
  }
}

export const agentEventHandlers: typeof eventHandlers = {
  statusChanged(world, { subject, details, point }) {
    const agent = world.actors.agents.get(subject);
    const status = agentStatusNames[details[0]];
    agent?.emit('statusChanged', status, agentStatusNames[details[1]]);
    if (!agent || agent.isRemoved) return;
    if (status === 'arrived') agent.emit(status);
    if (status === 'unreachable' || status === 'failed') agent.emit(status, failureReasonNames[point.x]);
  },
  animationChanged(world, { subject, details }) {
    world.actors.agents.get(subject)?.emit('animationChanged', animationNames[details[0]], animationNames[details[1]]);
  },
  turned(world, { subject, details }) {
    world.actors.agents.get(subject)?.emit('turned', details[0] ? 1 : -1);
  },
  linkCompleted(world, { subject, details }) {
    for (const link of readAll(native.completedLink(world.address, details[0]), readLink)) {
      world.actors.agents.get(subject)?.emit('linkCompleted', link, details[1] !== 0);
    }
  },
  customLinkStarted(world, { subject, details, point }) {
    const link = world.actors.customLinks.get(details[0]);
    if (link) world.actors.agents.get(subject)?.emit('customLinkStarted', link, point);
  },
  movementRequested(world, { subject }) {
    const agent = world.actors.agents.get(subject);
    if (agent instanceof GroundAgent) agent.deliverRequest();
  },
};
