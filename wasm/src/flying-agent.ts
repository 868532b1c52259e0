import { Agent } from './agent.js';
import { readBody, type Body } from './bodies.js';
import { readFields, readPoint, readPositive, type Point } from './check.js';
import { asPoint, Reader } from './exchange.js';
import type { FlyingProfile } from './flying-profile.js';
import type { Graph } from './graph.js';
import { native } from './native.js';
import type { World } from './world.js';

/** Options of `world.addAgent` for a flyer. */
export interface FlyingAgentOptions {
  /** From `world.addFlyingProfile`. */
  profile: FlyingProfile;
  /** The feet: the bottom centre of the body. */
  position: Point;
  /** Default: the graph at the position. */
  graph?: Graph;
  /** A body of the game's own physics, in place of the built-in one. */
  body?: Body;
}

/** An agent that flies through free space. */
export class FlyingAgent extends Agent {
  /** @internal */
  static add(world: World, options: FlyingAgentOptions): FlyingAgent {
    readFields(options, 'a flying agent', ['profile', 'position', 'graph', 'body']);
    const profile = world.combat.flyingProfiles.idOf(options.profile, 'profile');
    const graph = options.graph === undefined ? 0 : world.graphMembers.idOf(options.graph, 'graph');
    const { x, y } = readPoint(options.position, 'position');
    const body = options.body === undefined ? undefined : readBody(options.body, 'body');
    const agent = new FlyingAgent(world, native.addFlyer(world.address, profile, graph, x, y));
    world.actors.agents.add(agent);
    if (body) agent.body = body;
    return agent;
  }

  /** What its body can do. It can be assigned in flight. */
  get profile(): FlyingProfile {
    return this.world.combat.flyingProfiles.get(this.#read().profile) as FlyingProfile;
  }

  set profile(profile: FlyingProfile) {
    native.setFlyerProfile(this.world.address, this.id, this.world.combat.flyingProfiles.idOf(profile, 'profile'));
  }

  /** The middle of the body. */
  get center(): Point {
    return Object.freeze(this.#read().center);
  }

  /** Where it was last sent, until it is stopped. */
  get destination(): Point | undefined {
    const { hasDestination, destination } = this.#read();
    return hasDestination ? Object.freeze(destination) : undefined;
  }

  /** The feet along the path being flown, from where it was planned. Empty when it has none. */
  get waypoints(): Point[] {
    return this.#read().rest.list(asPoint);
  }

  /** The waypoint that it is heading for. */
  get waypointIndex(): number {
    return this.#read().waypointIndex;
  }

  /** Whether a `dash` is under way. */
  get isDashing(): boolean {
    return this.#read().isDashing;
  }

  /** Flies straight at a point, until it gets there or hits something. False while suspended. */
  dash(target: Point, speed: number): boolean {
    const { x, y } = readPoint(target, 'target');
    return this.world.afterEvents(native.dash(this.world.address, this.id, x, y, readPositive(speed, 'speed')));
  }

  /** Whether its body can fly straight from one place to the other. */
  hasClearLine(from: Point, to: Point): boolean {
    return this.graph.freeSpace(this.profile).hasClearLine(from, to);
  }

  #read() {
    const rest = new Reader(native.describeFlyer(this.world.address, this.id));
    return {
      profile: rest.number(),
      center: rest.point(),
      isDashing: rest.flag(),
      waypointIndex: rest.integer(),
      hasDestination: rest.flag(),
      destination: rest.point(),
      rest,
    };
  }
}
