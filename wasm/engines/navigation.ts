import type { Agent } from '../src/agent.js';
import { readFields, readFlag, readLimit, readPoint, type Point } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import type { Graph } from '../src/graph.js';
import type { AgentSettings, GroundAgent } from '../src/ground-agent.js';
import type { Level } from '../src/level.js';
import type { Platform, PlatformOptions } from '../src/platform.js';
import type { Profile, ProfileOptions } from '../src/profile.js';
import type { Target } from '../src/target.js';
import { World } from '../src/world.js';
import { groundProfileOf, pick, requireSpeeds, settingNames } from './body-profile.js';
import { Footing, type Deck } from './footing.js';
import { refuseSetting, type Confines, type EngineBody, type EnginePort } from './port.js';
import { applyChanges, ROLE_KEYS, Surveyor, type Placement } from './scenery.js';

export interface NavigationOptions extends Placement {
  /** Seeds the world's random generator. */
  seed?: number;
}

export interface SteeringOptions {
  /** Turns off the body's rotation, friction, damping and bounce. Default true. */
  configureBody?: boolean;
  /** Seconds without steering after the game changes the body's velocity. Default 0.3; 0 steers on regardless. */
  knockbackTime?: number;
}

/** The body's size, gravity and terminal speed come from the engine unless they are given. */
export type EngineAgentOptions = ProfileOptions & AgentSettings & SteeringOptions;

/** Checks an adapter's options, of which `own` are particular to it. */
export function checkOptions(options: unknown, own: readonly string[] = []): void {
  readFields(options, 'options', [...ROLE_KEYS, 'level', 'cellSize', 'bounds', 'seed', ...own]);
}

const STEERING_KEYS = ['configureBody', 'knockbackTime'];
const profileKeys = () => [...settingNames('profile'), 'linkPenalties', 'areaCosts', 'animations', 'units'];

/** A graph, and the last reading of the engine that it has been given. */
interface Stage {
  graph: Graph;
  level: Level;
  confines?: Confines;
}

interface Steered {
  body: EngineBody;
  agent: Agent;
  footing: Footing;
  knockbackTime: number;
  /** Takes the body's size and gravity again. */
  refit(): void;
  release(): void;
}

/** A world that follows a physics engine. The adapters make one; `Item` is the engine's sprite, actor or body. */
export class Navigation<Item> {
  /** Stepped by the engine: do not call its `step` or `update`. */
  readonly world: World;
  /** The level as the engine has it. */
  readonly graph: Graph;
  readonly #port: EnginePort<Item>;
  readonly #surveyor: Surveyor;
  /** The first is the plain level. Bodies that the engine confines get one with walls round it. */
  readonly #stages = new Map<string, Stage>();
  readonly #profiles = new Map<string, Profile>();
  readonly #steered = new Map<Item, Steered>();
  readonly #targets = new Map<Item, { body: EngineBody; target: Target }>();
  readonly #platforms = new Map<Item, { body: EngineBody; platform: Platform; deck: Deck }>();
  readonly #decks: Deck[] = [];
  /** Bodies that the game may still have resized, after adding them and before their first step. */
  readonly #unfitted = new Set<Steered>();
  #disconnect: (() => void) | undefined;
  #isStale = false;

  /** @internal */
  constructor(port: EnginePort<Item>, options: NavigationOptions) {
    const { timeStep, integrator, yAxis, cellSize } = port;
    this.#port = port;
    this.#surveyor = new Surveyor({ ...options }, yAxis, cellSize);
    const level = this.#surveyor.levelOf(port.survey(new Set()));
    this.world = new World({ timeStep, integrator, yAxis, seed: options.seed });
    this.graph = this.#addStage('', level).graph;
    this.#disconnect = port.connect(
      (seconds) => this.#step(seconds),
      () => this.dispose(),
    );
  }

  /** Steers a body. The agent goes when the body does. */
  addAgent(item: Item, options: EngineAgentOptions = {}): GroundAgent {
    readFields(options, 'options', [...profileKeys(), ...settingNames('agent'), ...STEERING_KEYS]);
    const body = this.#bodyToSteer(item, options);
    const graph = this.#graphFor(body);
    const given = pick(options, profileKeys());
    let profile = this.#profileFor(body, given, graph);
    const footing = new Footing(body, graph, this.#decks);
    const settings = pick(options, [...settingNames('agent'), 'units']);
    const agent = this.world.addAgent({ ...settings, profile, graph, position: body, body: footing });
    const fit = () => footing.fit(agent.graph, agent.graph.settingsOf(agent.profile));
    this.#steer(item, options, { body, agent, footing }, () => {
      // A profile that the game has assigned is the game's to keep right.
      if (agent.profile === profile) agent.profile = profile = this.#profileFor(body, given, agent.graph);
      fit();
    });
    fit();
    return agent;
  }

  /** Makes a body something to pursue and to hit. The target goes when the body does. */
  addTarget(item: Item, options: { tag?: string } = {}): Target {
    readFields(options, 'options', ['tag']);
    const known = this.#targets.get(item)?.target;
    if (known && !known.isRemoved) return known.set(options);
    const body = this.#measure(item, 'target');
    const target = this.world.addTarget({ ...options, position: body, width: body.width, height: body.height });
    this.#targets.set(item, { body, target });
    return target;
  }

  /** A platform that the game moves between `stops`, which are places of the middle of its top. */
  addPlatform(item: Item, options: Pick<PlatformOptions, 'stops' | 'speed' | 'waitTime' | 'mode' | 'graph'>): Platform {
    readFields(options, 'options', ['stops', 'speed', 'waitTime', 'mode', 'graph']);
    if (this.#platforms.has(item)) throw new LedgenavError('invalidArgument', 'this body is a platform already');
    const body = this.#measure(item, 'platform');
    const deck = { x: body.x, y: this.#topOf(body), dy: 0, width: body.width };
    const platform = this.world.addPlatform({ ...options, graph: this.graph, width: body.width, follow: () => deck });
    this.#platforms.set(item, { body, platform, deck });
    this.#decks.push(deck);
    this.#isStale = true;
    return platform;
  }

  /** The agent that steers a body. */
  agentOf(item: Item): Agent | undefined {
    return this.#steered.get(item)?.agent;
  }

  /** A body's feet, which is what destinations are given in. */
  positionOf(item: Item): Point {
    const { x, y } = this.#measure(item, 'body');
    return { x, y };
  }

  /** Hands a body back to the game, and removes its agent, enemy, target or platform. */
  remove(item: Item): void {
    const [steered, followed, ridden] = [this.#steered.get(item), this.#targets.get(item), this.#platforms.get(item)];
    for (const map of [this.#steered, this.#targets, this.#platforms]) map.delete(item);
    if (steered) {
      this.#unfitted.delete(steered);
      steered.release();
    }
    if (ridden) this.#decks.splice(this.#decks.indexOf(ridden.deck), 1);
    this.#isStale ||= !!ridden;
    if (followed && !followed.target.isRemoved) this.world.removeTarget(followed.target);
    if (ridden && !ridden.platform.isRemoved) this.world.removePlatform(ridden.platform);
    if (steered && !steered.agent.isRemoved) this.world.removeAgent(steered.agent);
  }

  /** Reads the engine again after tiles, static bodies, gravity or a body's size have changed. */
  refresh(): void {
    this.#resurvey();
    for (const steered of this.#steered.values()) {
      if (!steered.agent.isRemoved && steered.body.read() !== 'destroyed') steered.refit();
    }
    for (const { body, target } of this.#targets.values()) {
      if (!target.isRemoved && body.read() !== 'destroyed') target.set({ width: body.width, height: body.height });
    }
  }

  /** Hands every body back and frees the world. The end of a scene does it. Safe to call twice. */
  dispose(): void {
    this.world.dispose();
    for (const item of [...this.#steered.keys(), ...this.#targets.keys(), ...this.#platforms.keys()]) this.remove(item);
    this.#disconnect?.();
    this.#disconnect = undefined;
  }

  #step(seconds: number): void {
    if (this.world.isDisposed) return this.dispose();
    if (seconds === 0) return;
    const { timeStep, stepCure } = this.#port;
    if (!(Math.abs(seconds / timeStep - 1) < 0.005)) {
      refuseSetting(`the physics stepped by ${seconds} s where ${timeStep} s was planned for`, stepCure);
    }
    if (this.#isStale) this.#resurvey();
    this.#followBodies();
    this.#steered.forEach(this.#sense);
    for (const steered of this.#unfitted) {
      this.#unfitted.delete(steered);
      steered.refit();
    }
    if (!this.world.isDisposed) this.world.step();
  }

  readonly #sense = ({ body, agent, footing, knockbackTime }: Steered, item: Item): void => {
    const status = agent.isRemoved ? 'destroyed' : body.read();
    if (status === 'destroyed') return this.remove(item);
    footing.isActive = status === 'active';
    footing.sense();
    if (!footing.isActive) this.#pause(agent, 2 * this.#port.timeStep);
    else if (footing.isShoved && knockbackTime > 0) this.#pause(agent, knockbackTime);
  };

  #pause(agent: Agent, seconds: number): void {
    if (!agent.isSuspended) agent.suspend(seconds);
  }

  #followBodies(): void {
    for (const [item, { body, target }] of this.#targets) {
      if (target.isRemoved || body.read() === 'destroyed') this.remove(item);
      else target.position = body;
    }
    for (const [item, { body, platform, deck }] of this.#platforms) {
      if (platform.isRemoved || body.read() === 'destroyed') this.remove(item);
      else Object.assign(deck, { x: body.x, y: this.#topOf(body), dy: this.#topOf(body) - deck.y });
    }
  }

  #topOf(body: EngineBody): number {
    return this.#port.yAxis === 'down' ? body.y - body.height : body.y + body.height;
  }

  #resurvey(): void {
    this.graph.requireAlive();
    const scenery = this.#port.survey(new Set(this.#platforms.keys()));
    const stages = [...this.#stages.values()];
    const levels = stages.map(({ level, confines }) => this.#surveyor.levelOf(scenery, confines, level));
    this.#isStale = false;
    stages.forEach((stage, i) => {
      applyChanges(stage.graph, stage.level, levels[i]);
      stage.level = levels[i];
    });
  }

  #addStage(key: string, level: Level, confines?: Confines): Stage {
    // Platforms that a level's file describes are in the engine only if the game makes them.
    const stage = { graph: this.world.addGraph(level.with({ platforms: [] })), level, confines };
    this.#stages.set(key, stage);
    return stage;
  }

  #graphFor({ confines }: EngineBody): Graph {
    if (!confines || this.#surveyor.isGiven) return this.graph;
    const key = JSON.stringify(confines);
    const survey = () => this.#surveyor.levelOf(this.#port.survey(new Set(this.#platforms.keys())), confines);
    return (this.#stages.get(key) ?? this.#addStage(key, survey(), confines)).graph;
  }

  /** Bodies that are alike share a profile, and so one bake. */
  #profileFor(body: EngineBody, given: ProfileOptions, graph: Graph): Profile {
    const options = groundProfileOf(body, given, graph.cellSize);
    const key = JSON.stringify(Object.entries(options).sort());
    const known = this.#profiles.get(key);
    const profile = known && !known.isRemoved ? known : this.world.addProfile(options);
    this.#profiles.set(key, profile);
    requireSpeeds(body, graph.settingsOf(profile));
    return profile;
  }

  #measure(item: Item, field: string): EngineBody {
    this.graph.requireAlive();
    const body = this.#port.bodyOf(item, field);
    if (body.read() === 'destroyed') throw new LedgenavError('staleHandle', `the ${field} was destroyed`);
    readPoint(body, `the ${field}'s position`);
    return body;
  }

  #bodyToSteer(item: Item, { configureBody = true, knockbackTime = 0 }: SteeringOptions): EngineBody {
    readLimit(knockbackTime, 'knockbackTime');
    const body = this.#measure(item, 'body');
    if (this.agentOf(item)?.isRemoved) this.remove(item);
    if (this.#steered.has(item)) throw new LedgenavError('invalidArgument', 'this body has an agent already');
    if (!body.isDynamic) refuseSetting('the engine does not move this body', 'make it a dynamic body');
    if (!readFlag(configureBody, 'configureBody') && body.bounce > 0) {
      refuseSetting(`the body bounces (${body.bounce})`, 'set its bounce to 0, or leave configureBody on');
    }
    // Whether a chain bounds ground or a room shows only once there are bodies beside it.
    if (this.#isStale || this.#surveyor.isUnsure) this.#resurvey();
    return body;
  }

  #steer(item: Item, options: SteeringOptions, parts: Pick<Steered, 'body' | 'agent' | 'footing'>, refit: () => void) {
    if (options.configureBody ?? true) parts.body.configure();
    const steered = { ...parts, knockbackTime: options.knockbackTime ?? 0.3, refit, release: parts.body.steer() };
    this.#steered.set(item, steered);
    this.#unfitted.add(steered);
  }
}
