import { linkTypeNames, type BodyKind } from '../generated/enums.js';
import type { AgentFields } from '../generated/settings.js';
import { Agent, agentStateFlags } from './agent.js';
import { bodyOfController, readBody, type Body } from './bodies.js';
import { readFields, readFinite, readFlag, readPoint, refuse, type Point } from './check.js';
import { callSafely } from './emitter.js';
import { readAll, Reader, send, textNumbers } from './exchange.js';
import type { Explanation } from './explanation.js';
import type { Graph } from './graph.js';
import { readLink, type Link } from './link.js';
import { readController, readMovementRequest, readMovementState } from './movement.js';
import type { MovementController, MovementRequest, MovementState } from './movement.js';
import { native } from './native.js';
import { Path } from './path.js';
import type { Platform } from './platform.js';
import type { Profile } from './profile.js';
import { readSettings, writeSettings, type UnitsOption } from './settings.js';
import type { World } from './world.js';

/** The settings that can be given to a ground agent. */
export type AgentSettings = Partial<AgentFields> & UnitsOption;

/** Options of `world.addAgent` for a ground agent. */
export interface AgentOptions extends AgentSettings {
  /** From `world.addProfile`. */
  profile: Profile;
  /** The feet. */
  position: Point;
  /** Default: the graph at the position. */
  graph?: Graph;
  /** A body of the game's own physics, in place of the built-in one. */
  body?: Body;
  /** The game's own character controller, in place of any body. */
  controller?: MovementController;
}

/** A player's buttons. Hold them as a person would: a jump starts when `jump` goes down, and is cut when it goes up. */
export interface PlayerInput {
  /** From -1, left at full speed, to 1. */
  run?: number;
  /** From -1, down a ladder, to 1. */
  climb?: number;
  /** Jumps when it goes down: from the ground, else off a wall, else in the air. */
  jump?: boolean;
  /** Drops through a one-way floor. */
  drop?: boolean;
  /** Starts a dash, in the air, when it goes down. */
  dash?: boolean;
}

/** An agent that walks, jumps, falls, climbs and rides. */
export class GroundAgent extends Agent {
  #controller: MovementController | undefined;
  #lookTarget: Point | undefined;
  /** The request that the controller has, as text. */
  #sent: string | undefined;

  /** @internal */
  static add(world: World, options: AgentOptions): GroundAgent {
    const settings = writeSettings('agent', options, ['profile', 'position', 'graph', 'body', 'controller']);
    const profile = world.profileMembers.idOf(options.profile, 'profile');
    const graph = options.graph === undefined ? 0 : world.graphMembers.idOf(options.graph, 'graph');
    const { x, y } = readPoint(options.position, 'position');
    const { body, controller } = options;
    if (body !== undefined) readBody(body, 'body');
    if (controller !== undefined) readController(controller, 'controller');
    if (body && controller) refuse('controller', 'left out when there is a body', controller);
    send(settings);
    const agent = new GroundAgent(world, native.addAgent(world.address, profile, graph, x, y));
    world.actors.agents.add(agent);
    if (body) agent.body = body;
    if (controller) agent.controller = controller;
    return agent;
  }

  /** What its body can do. It can be assigned on the way. */
  get profile(): Profile {
    return this.world.profileMembers.get(native.agentProfile(this.world.address, this.id)) as Profile;
  }

  set profile(profile: Profile) {
    native.setAgentProfile(this.world.address, this.id, this.world.profileMembers.idOf(profile, 'profile'));
    this.body?.fit?.(this);
    this.beforePlanning();
    this.world.deliverEvents();
  }

  /** With their defaults, in world units. */
  get settings(): Readonly<AgentFields> {
    return Object.freeze(readSettings('agent', new Reader(native.agentSettings(this.world.address, this.id))));
  }

  /** Changes some settings. */
  set(changes: AgentSettings): this {
    send(writeSettings('agent', changes));
    native.setAgentSettings(this.world.address, this.id);
    return this;
  }

  /** Neither on the ground nor on a ladder. */
  get isAirborne(): boolean {
    return this.hasFlag(agentStateFlags.airborne);
  }

  /** Whether it holds a ladder. */
  get isClimbing(): boolean {
    return this.hasFlag(agentStateFlags.climbing);
  }

  /** On a moving platform between its stops. */
  get isRiding(): boolean {
    return this.hasFlag(agentStateFlags.riding);
  }

  /** The moving platform under its feet. */
  get standingOn(): Platform | undefined {
    return this.world.actors.platforms.get(native.standingOn(this.world.address, this.id));
  }

  /** Where it was last sent, until it is stopped. */
  get destination(): Point | undefined {
    const address = native.agentDestination(this.world.address, this.id);
    return address === 0 ? undefined : Object.freeze(new Reader(address).point());
  }

  /** A copy of the path that it follows. */
  get path(): Path | undefined {
    return this.currentLinkIndex < 0 ? undefined : new Path(native.lastAgentPath());
  }

  /** In `path.links`: their count at the end of the path, and -1 with no path. */
  get currentLinkIndex(): number {
    return native.readAgentPath(this.world.address, this.id);
  }

  /** The link of its path that it is on or heading for. */
  get currentLink(): Link | undefined {
    return readAll(native.currentLink(this.world.address, this.id), readLink).at(0);
  }

  /** Worked out when it is read, so it costs the steps nothing. */
  get movementState(): MovementState {
    return this.world.afterEvents(readMovementState(new Reader(native.movementState(this.world.address, this.id))));
  }

  /** What stops the trip from here to the destination, as `graph.explain` says it. Too slow for every frame. */
  explain(): Explanation | undefined {
    const { destination } = this;
    return destination && this.graph.explain(this.profile, this.position, destination);
  }

  /** Drops the destination and moves by these buttons, until `stop` or the next destination. */
  setInput(input: PlayerInput): void {
    const { run = 0, climb = 0, ...rest } = readFields(input, 'input', ['run', 'climb', 'jump', 'drop', 'dash']);
    const axes = [readFinite(run, 'run'), readFinite(climb, 'climb')] as const;
    const [jump, drop, dash] = (['jump', 'drop', 'dash'] as const).map((name) => readFlag(rest[name], name));
    native.setInput(this.world.address, this.id, ...axes, jump, drop, dash);
    this.world.deliverEvents();
  }

  /** The game's own character controller that it sends requests to, if any. */
  get controller(): MovementController | undefined {
    return this.#controller;
  }

  set controller(controller: MovementController | undefined) {
    if (controller === undefined) this.useBody('builtIn', undefined);
    else this.useBody('controller', bodyOfController(readController(controller, 'controller')));
    this.#controller = controller;
    this.beforePlanning();
  }

  /** What the controller is being asked to do. */
  get movementRequest(): MovementRequest | undefined {
    return readMovementRequest(new Reader(native.movementRequest(this.world.address, this.id)));
  }

  /** What movement requests look at; undefined to look ahead. */
  get lookTarget(): Point | undefined {
    return this.#lookTarget;
  }

  set lookTarget(target: Point | undefined) {
    const { x, y } = target === undefined ? { x: 0, y: 0 } : readPoint(target, 'lookTarget');
    native.setLookTarget(this.world.address, this.id, target !== undefined, x, y);
    this.#lookTarget = target && { x, y };
    this.world.deliverEvents();
  }

  /** The controller's answer to an exact go-to. Ignored unless one is open. */
  exactGoToEnded(): void {
    native.exactGoToEnded(this.world.address, this.id);
  }

  /** The controller's answer to an animation request. It also ends a custom link that the game plays itself. */
  animationEnded(): void {
    native.animationEnded(this.world.address, this.id);
  }

  /** @internal The core cannot call the controller while it plans, so it is told the answers beforehand. */
  override beforePlanning(): void {
    const controller = this.#controller;
    if (!controller) return;
    for (const name of [...linkTypeNames.slice(1), ...(this.profile.options.animations ?? [])]) {
      const isSupported = !!controller.isAnimationSupported(name);
      send(textNumbers(name));
      native.setAnimationSupported(this.world.address, this.id, isSupported);
    }
  }

  /** @internal */
  override useBody(kind: BodyKind, body: Body | undefined): void {
    const [controller, hadRequest] = [this.#controller, this.#sent !== undefined];
    this.#controller = this.#sent = undefined;
    super.useBody(kind, body);
    if (controller && hadRequest) callSafely(() => controller.clearMovementRequest(this));
  }

  /** @internal */
  override afterLoad(): void {
    super.afterLoad();
    this.deliverRequest();
  }

  /** @internal A step can change the request several times; the controller hears of the last, once. */
  deliverRequest(): void {
    const controller = this.#controller;
    const request = controller && this.movementRequest;
    const text = request && JSON.stringify(request);
    if (!controller || text === this.#sent) return;
    this.#sent = text;
    callSafely(() => (request ? controller.setMovementRequest(request, this) : controller.clearMovementRequest(this)));
  }
}
