import { debugActors, debugGraph, drawDebug, type DebugDrawing, type DebugView } from '../debug/index.js';
import type { EnemyType } from '../generated/enums.js';
import type { Agent } from '../src/agent.js';
import { isRecord, readFields, readFlag, readPoint, refuse, type Point } from '../src/check.js';
import type { EnemyOptions } from '../src/enemy-options.js';
import type { Enemy } from '../src/enemy.js';
import { LedgenavError } from '../src/error.js';
import type { FlyingAgent } from '../src/flying-agent.js';
import type { FlyingProfileOptions } from '../src/flying-profile.js';
import type { Graph } from '../src/graph.js';
import { GroundAgent, type AgentOptions, type AgentSettings } from '../src/ground-agent.js';
import type { Platform } from '../src/platform.js';
import type { ProfileOptions } from '../src/profile.js';
import { Projectile } from '../src/projectile.js';
import { Target } from '../src/target.js';
import { World } from '../src/world.js';
import { BodyProfiles, pick, profileKeys, settingNames } from './body-profile.js';
import { paint } from './debug-pen.js';
import { Followers, type EnginePlatformOptions } from './followers.js';
import { Footing } from './footing.js';
import { refuseSetting, type EngineBody, type EnginePort } from './port.js';
import { ROLE_KEYS, Surveyor, type Placement } from './scenery.js';
import { Stages } from './stages.js';
import { checkSteering, Steered, STEERING_KEYS, type SteeringOptions } from './steered.js';

/** The options that every adapter takes. */
export interface NavigationOptions extends Placement {
  /** Seeds the world's random generator. */
  seed?: number;
}

/** The body's size, gravity and terminal speed come from the engine unless they are given. */
export type EngineAgentOptions = ProfileOptions & AgentSettings & SteeringOptions;
/** The body's size comes from the engine unless it is given. */
export type EngineFlyerOptions = FlyingProfileOptions & SteeringOptions;

const ENEMY_KEYS = ['type', 'behaviour', 'settings', 'patrolPoints', 'sightBlockingAreas'] as const;

/** The options of an enemy, together with those of the agent that moves it. */
export type EngineEnemyOptions<Item, Type extends EnemyType> = Pick<EnemyOptions<Type>, (typeof ENEMY_KEYS)[number]> &
  (Type extends 'flyer' ? EngineFlyerOptions : EngineAgentOptions) & {
    /** A body, which is made a target, or a target. Default: the one tagged 'player'. */
    target?: Item | Target;
  };

/** What the overlay shows. */
export interface DebugOptions {
  /** Whether to draw all the links of the first ground agent, under the paths. Default true. */
  links?: boolean;
}

/** Checks an adapter's options, of which `own` are particular to it. */
export function checkOptions(options: unknown, own: readonly string[] = []): void {
  readFields(options, 'options', [...ROLE_KEYS, 'level', 'cellSize', 'bounds', 'seed', ...own]);
}

function agentKeys(canFly: boolean): string[] {
  return [...profileKeys(canFly), ...(canFly ? [] : settingNames('agent')), ...STEERING_KEYS];
}

/** A world that follows a physics engine. The adapters make one; `Item` is the engine's sprite, actor or body. */
export class Navigation<Item> {
  /** The engine steps it: do not call its `step` or `update`. */
  readonly world: World;
  /** The level as the engine has it. */
  readonly graph: Graph;
  readonly #port: EnginePort<Item>;
  readonly #stages: Stages;
  readonly #profiles: BodyProfiles;
  readonly #followers: Followers<Item>;
  readonly #steered = new Map<Item, Steered>();
  readonly #projectiles = new Map<Projectile, Item>();
  #disconnect: (() => void) | undefined;
  #hideDebug: (() => void) | undefined;

  /** @internal */
  constructor(port: EnginePort<Item>, options: NavigationOptions) {
    const { timeStep, integrator, yAxis, cellSize } = port;
    this.#port = port;
    this.world = new World({ timeStep, integrator, yAxis, seed: options.seed });
    this.#followers = new Followers(this.world, () => (this.#stages.isStale = true));
    this.#profiles = new BodyProfiles(this.world, () => this.#steered.forEach((steered) => steered.refit()));
    const surveyor = new Surveyor({ ...options }, yAxis, cellSize);
    try {
      this.#stages = new Stages(this.world, surveyor, () => port.survey(this.#followers.platformItems));
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    this.graph = this.#stages.plain;
    this.#disconnect = port.connect(this.#step, () => this.dispose());
  }

  /** Makes a body walk, jump and climb. The agent goes when the body does. */
  addAgent(item: Item, options: EngineAgentOptions = {}): GroundAgent {
    readFields(options, 'options', agentKeys(false));
    return this.#steer(item, options, false).agent as GroundAgent;
  }

  /** Makes a body fly, whatever gravity it has. */
  addFlyer(item: Item, options: EngineFlyerOptions = {}): FlyingAgent {
    readFields(options, 'options', agentKeys(true));
    return this.#steer(item, options, true).agent as FlyingAgent;
  }

  /** An agent or a flyer with an enemy's mind. The options are those of both. */
  addEnemy<Type extends EnemyType = 'custom'>(item: Item, options: EngineEnemyOptions<Item, Type>): Enemy<Type> {
    const canFly = options?.type === 'flyer';
    readFields(options, 'options', [...ENEMY_KEYS, 'target', ...agentKeys(canFly)]);
    const given = options.target;
    const target = given instanceof Target ? given : given === undefined ? undefined : this.addTarget(given);
    const addMind = (agent: Agent) => this.world.addEnemy({ ...pick(options, ENEMY_KEYS), agent, target });
    return this.#steer(item, options, canFly, addMind).enemy as Enemy<Type>;
  }

  /** Makes a body something to pursue and to hit. The target goes when the body does. */
  addTarget(item: Item, options: { tag?: string } = {}): Target {
    readFields(options, 'options', ['tag']);
    return this.#followers.addTarget(item, this.#measure(item, 'target'), options);
  }

  /** Lets agents ride a body that the game moves between `stops`, which are places of the middle of its top. */
  addPlatform(item: Item, options: EnginePlatformOptions): Platform {
    readFields(options, 'options', ['stops', 'speed', 'waitTime', 'mode']);
    return this.#followers.addPlatform(item, this.#measure(item, 'platform'), options, this.#stages.graphs);
  }

  /** Carries a sprite along with a projectile, and destroys it on impact. */
  attachProjectile(projectile: Projectile, sprite: Item): void {
    const { sprites } = this.#port;
    if (!(projectile instanceof Projectile)) refuse('projectile', "one from a 'fired' event", projectile);
    if (!sprites) throw new LedgenavError('unsupported', 'this engine has no sprites: draw world.projectiles yourself');
    if (!isRecord(sprite) || typeof sprite[sprites.hallmark] !== 'function')
      refuse('sprite', "one of the engine's", sprite);
    sprites.place(sprite, projectile.position, projectile.rotation);
    this.#projectiles.set(projectile, sprite);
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
    const steered = this.#steered.get(item);
    this.#steered.delete(item);
    this.#followers.remove(item);
    steered?.release();
    if (steered && !steered.agent.isRemoved) this.world.removeAgent(steered.agent);
  }

  /** Reads the engine again after tiles, static bodies, gravity or a body's size have changed. */
  refresh(): void {
    this.#stages.refresh();
    this.#steered.forEach((steered) => steered.refit());
    this.#followers.resizeTargets();
  }

  /** Draws the graph, the paths and the states over the game, until it is called with false. */
  showDebug(options: boolean | DebugOptions = true): void {
    const given = typeof options === 'boolean' ? {} : readFields(options, 'options', ['links']);
    const links = readFlag(given.links ?? true, 'links');
    if (!this.#port.overlay)
      throw new LedgenavError('unsupported', 'this engine draws nothing: call drawDebug(context)');
    this.graph.requireAlive();
    this.#hideDebug?.();
    this.#hideDebug = options ? this.#port.overlay((pen) => paint(pen, this.#drawing(links, pen.view))) : undefined;
  }

  /** Draws the same once, on a canvas whose transform takes world units. */
  drawDebug(context: CanvasRenderingContext2D, options: DebugOptions = {}): void {
    drawDebug(context, this.#drawing(readFlag(readFields(options, 'options', ['links']).links ?? true, 'links')));
  }

  /** Hands every body back and frees the world. The end of a scene does it. Safe to call twice. */
  dispose(): void {
    const stops = [this.#hideDebug, this.#disconnect];
    this.#hideDebug = this.#disconnect = undefined;
    this.world.dispose();
    for (const item of this.#steered.keys()) this.remove(item);
    this.#followers.clear();
    this.#carryProjectiles();
    for (const stop of stops) stop?.();
  }

  readonly #step = (seconds: number): void => {
    if (this.world.isDisposed) return this.dispose();
    if (seconds === 0) return;
    const { timeStep, stepCure } = this.#port;
    if (!(Math.abs(seconds / timeStep - 1) < 0.005)) {
      refuseSetting(`the physics stepped by ${seconds} s where ${timeStep} s was planned for`, stepCure);
    }
    this.#followers.step();
    if (this.#stages.isStale) this.#stages.refresh();
    this.#steered.forEach(this.#sense);
    if (!this.world.isDisposed) this.world.step();
    if (this.#projectiles.size > 0) this.#carryProjectiles();
  };

  readonly #sense = (steered: Steered, item: Item): void => {
    if (!steered.sense()) this.remove(item);
  };

  #carryProjectiles(): void {
    for (const [projectile, sprite] of this.#projectiles) {
      if (projectile.isRemoved && this.#projectiles.delete(projectile)) this.#port.sprites!.destroy(sprite);
      else this.#port.sprites!.place(sprite, projectile.position, projectile.rotation);
    }
  }

  #drawing(links: boolean, view?: DebugView): DebugDrawing {
    if (this.world.isDisposed) return { batches: [], labels: [] };
    const walker = this.world.agents.find((agent) => agent instanceof GroundAgent);
    // An agent that has had nowhere to go has not baked its links yet.
    if (links) walker?.graph.links(walker.profile);
    const graph = debugGraph(walker?.graph ?? this.graph, { profile: walker?.profile, view, links });
    const actors = debugActors(this.world, { view });
    return { batches: [...graph.batches, ...actors.batches], labels: actors.labels };
  }

  #measure(item: Item, field: string): EngineBody {
    this.graph.requireAlive();
    const body = this.#port.bodyOf(item, field);
    if (body.read() === 'destroyed') throw new LedgenavError('staleHandle', `the ${field} was destroyed`);
    readPoint(body, `the ${field}'s position`);
    return body;
  }

  /** The body is left as it was if anything is refused. */
  #steer(item: Item, options: SteeringOptions, canFly: boolean, addMind?: (agent: Agent) => Enemy): Steered {
    const body = this.#measure(item, 'body');
    if (this.agentOf(item)?.isRemoved) this.remove(item);
    if (this.#steered.has(item)) throw new LedgenavError('invalidArgument', 'this body has an agent already');
    checkSteering(body, options);
    const graph = this.#stages.graphFor(body.confines);
    this.#followers.furnish(graph);
    const given = pick(options, profileKeys(canFly));
    const profileNow = () => this.#profiles.of(body, given, graph, canFly);
    const footing = new Footing(body, this.#followers);
    const settings = canFly ? {} : pick(options, [...settingNames('agent'), 'units']);
    const placed = { ...settings, profile: profileNow(), graph, position: body, body: footing };
    const agent: Agent = this.world.addAgent(placed as AgentOptions);
    let enemy: Enemy | undefined;
    try {
      enemy = addMind?.(agent);
    } catch (error) {
      this.world.removeAgent(agent);
      throw error;
    }
    if (enemy) enemy.ownsAgent = true;
    const steered = Object.assign(new Steered(body, agent, footing, profileNow, options), { enemy });
    this.#steered.set(item, steered);
    return steered;
  }
}
