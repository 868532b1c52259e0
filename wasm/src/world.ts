/// <reference lib="esnext.disposable" preserve="true" />
import type { EnemyType } from '../generated/enums.js';
import type { CrowdFields, WorldFields } from '../generated/settings.js';
import { Actors } from './actors.js';
import type { Agent } from './agent.js';
import { ASYNC_KEYS, BakeJob, readBudget, runBake } from './bake.js';
import type { BakeAsyncOptions, BakeBudget, BakeStats } from './bake.js';
import { Ballistics } from './ballistics.js';
import { readFields, readFinite, readLimit, readPoint, refuse, type Point } from './check.js';
import { Combat, type Crowd } from './combat.js';
import { CustomLink, type CustomLinkOptions } from './custom-link.js';
import { Emitter } from './emitter.js';
import type { EnemyOptions } from './enemy-options.js';
import { Enemy } from './enemy.js';
import { LedgenavError } from './error.js';
import { EventQueue } from './events.js';
import { readAll, Reader, send, sendBytes } from './exchange.js';
import { FlyingAgent, type FlyingAgentOptions } from './flying-agent.js';
import { FlyingProfile, type FlyingProfileOptions } from './flying-profile.js';
import { Graph, type GraphOptions } from './graph.js';
import { GroundAgent, type AgentOptions } from './ground-agent.js';
import { integratorNumber } from './integrator.js';
import type { Level } from './level.js';
import { tagOf, type Link } from './link.js';
import { Members } from './member.js';
import { native } from './native.js';
import { Platform, type PlatformOptions, type Ride } from './platform.js';
import { Profile, type ProfileOptions } from './profile.js';
import { Projectile, type ProjectileOptions } from './projectile.js';
import { resolveSettings, writeSettings, type UnitsOption } from './settings.js';
import { Target, type TargetOptions } from './target.js';
import { createCore, destroyCore, type WorldCore } from './world-core.js';

/** Options of `new World`. */
export interface WorldOptions extends Partial<Omit<WorldFields, 'integrator'>>, UnitsOption {
  /** How the game's physics steps: 'semiImplicit' (the default), 'exact', or k in y = v·n·dt + g·dt²·(n² + k·n)/2. */
  integrator?: 'semiImplicit' | 'exact' | number;
}

/** What a bake of the world covers. */
export interface BakeSelection {
  /** Default: all. */
  graphs?: Graph | readonly Graph[];
  /** Default: all. */
  profiles?: Profile | readonly Profile[];
}

/** The events of a `World`, with their listeners' arguments. */
export interface WorldEvents {
  /** A graph has new links. */
  baked: [graph: Graph, stats: BakeStats];
  /** A fixed step has run, and its other events have been delivered. */
  step: [];
}

/** The same symbol that compilers use for `using` where the runtime has none. */
const disposeSymbol: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** The options with a named integrator replaced by its k. */
function withIntegratorNumber(options: WorldOptions): WorldOptions {
  if (typeof options?.integrator !== 'string') return options;
  return { ...options, integrator: integratorNumber(options.integrator, 'world.integrator') };
}

/** The root object. It owns graphs and profiles, and shares nothing with other worlds. */
export class World extends Emitter<WorldEvents> implements Disposable {
  /** The options as they were given. */
  readonly options: Readonly<WorldOptions>;
  /** The options with their defaults. Measures are those for a cell size of 1. */
  readonly settings: Readonly<WorldFields>;
  /** @internal */
  readonly core: WorldCore;
  /** @internal */
  readonly graphMembers: Members<Graph> = new Members(this, Graph, 'a graph from world.addGraph()');
  /** @internal */
  readonly profileMembers: Members<Profile> = new Members(this, Profile, 'a profile from world.addProfile()');
  /** @internal */
  readonly actors: Actors = new Actors(this);
  /** @internal */
  readonly combat: Combat = new Combat(this);
  /** Launch velocities for this world's physics. */
  readonly ballistics: Ballistics = new Ballistics(this);
  /** @internal The jobs that are running. */
  readonly bakeJobs = new Set<BakeJob>();
  readonly #events = new EventQueue(this);

  /** Starts the WebAssembly module, unless `init` or another world has. */
  constructor(options: WorldOptions = {}) {
    super(['baked', 'step']);
    const numeric = withIntegratorNumber(options);
    send(writeSettings('world', numeric));
    this.core = createCore(this);
    this.options = Object.freeze({ ...options });
    this.settings = resolveSettings('world', numeric, { x: 1, y: 1 });
  }

  /** Seconds in one fixed step. */
  get timeStep(): number {
    return this.settings.timeStep;
  }

  /** The way that y points. */
  get yAxis(): WorldFields['yAxis'] {
    return this.settings.yAxis;
  }

  /** Oldest first. */
  get graphs(): readonly Graph[] {
    return this.graphMembers.list;
  }

  /** Oldest first. */
  get profiles(): readonly Profile[] {
    return this.profileMembers.list;
  }

  /** Copies a level, with its platforms and links, into the world. Nothing is baked until it is asked for. */
  addGraph(level: Level, options: GraphOptions = {}): Graph {
    const graph = this.graphMembers.add(new Graph(this, level, options));
    try {
      this.actors.furnish(graph);
    } catch (error) {
      this.removeGraph(graph);
      throw error;
    }
    return graph;
  }

  /** Its agents, platforms and custom links go with it. */
  removeGraph(graph: Graph): void {
    const id = this.graphMembers.idOf(graph, 'graph');
    if (this.combat.putsOff(graph, () => this.removeGraph(graph))) return;
    native.removeGraph(this.address, id);
    this.graphMembers.delete(id);
    this.actors.sync();
    this.combat.syncEnemies();
    this.deliverEvents();
  }

  /** The first graph that contains the position, else the first graph. */
  graphAt(position: Point): Graph | undefined {
    const { x, y } = readPoint(position, 'position');
    return this.graphMembers.get(native.graphAt(this.address, x, y));
  }

  /** Describes a body that walks and jumps. Its links are baked when they are first needed. */
  addProfile(options: ProfileOptions = {}): Profile {
    return this.profileMembers.add(new Profile(this, options));
  }

  /** Frees the profile's links in every graph. No agent may have it. */
  removeProfile(profile: Profile | FlyingProfile): void {
    if (profile instanceof FlyingProfile) return this.combat.removeProfile(profile);
    const id = this.profileMembers.idOf(profile, 'profile');
    native.removeProfile(this.address, id);
    this.profileMembers.delete(id);
    this.deliverEvents();
  }

  /** Ground agents and flyers. Oldest first. */
  get agents(): readonly Agent[] {
    return this.actors.agents.list;
  }

  /** Oldest first. */
  get targets(): readonly Target[] {
    return this.actors.targets.list;
  }

  /** Oldest first. */
  get platforms(): readonly Platform[] {
    return this.actors.platforms.list;
  }

  /** Oldest first. */
  get customLinks(): readonly CustomLink[] {
    return this.actors.customLinks.list;
  }

  /** Oldest first. */
  get flyingProfiles(): readonly FlyingProfile[] {
    return this.combat.flyingProfiles.list;
  }

  /** Oldest first. */
  get enemies(): readonly Enemy[] {
    return this.combat.enemies.list;
  }

  /** Those in flight, oldest first. */
  get projectiles(): readonly Projectile[] {
    return this.combat.projectiles.list;
  }

  /** Describes a body that flies. */
  addFlyingProfile(options: FlyingProfileOptions = {}): FlyingProfile {
    return FlyingProfile.add(this, options);
  }

  /** Adds an agent that walks, jumps and climbs. */
  addAgent(options: AgentOptions): GroundAgent;
  /** A flying profile gives an agent that flies. */
  addAgent(options: FlyingAgentOptions): FlyingAgent;
  addAgent(options: AgentOptions | FlyingAgentOptions): Agent {
    if (options?.profile instanceof FlyingProfile) return FlyingAgent.add(this, options as FlyingAgentOptions);
    return GroundAgent.add(this, options as AgentOptions);
  }

  /** An enemy that it serves goes with it. */
  removeAgent(agent: Agent): void {
    this.actors.removeAgent(agent);
  }

  /** Adds an enemy, with an agent of its own unless it is given one. */
  addEnemy<Type extends EnemyType = 'custom'>(options: EnemyOptions<Type>): Enemy<Type> {
    return Enemy.add(this, options) as Enemy<Type>;
  }

  /** Its agent goes with it, unless that came from `addAgent`. */
  removeEnemy(enemy: Enemy): void {
    this.combat.removeEnemy(enemy);
  }

  /** How much replanning a step may do for all enemies together, and how much they have done. */
  get crowd(): Crowd {
    return this.combat.crowd;
  }

  /** Changes how much replanning a step may do. */
  setCrowdBudget(changes: Partial<CrowdFields>): void {
    send(writeSettings('crowd', changes));
    native.setCrowd(this.address);
  }

  /** Launches a projectile. */
  addProjectile(options: ProjectileOptions): Projectile {
    return Projectile.add(this, options);
  }

  /** Its `impact` has the kind 'removed'. */
  removeProjectile(projectile: Projectile): void {
    native.removeProjectile(this.address, this.combat.projectiles.idOf(projectile, 'projectile'));
    this.deliverEvents();
  }

  /** The state of all `agents` in one array, laid out by `agentStateFields`. An array of the right length is reused. */
  readAgents(reused?: Float64Array): Float64Array {
    return this.actors.readAgents(reused);
  }

  /** Adds something for enemies to pursue and projectiles to hit. */
  addTarget(options: TargetOptions): Target {
    return Target.add(this, options);
  }

  /** Enemies that were after it look for another. */
  removeTarget(target: Target): void {
    this.actors.removeTarget(target);
  }

  /** Its ride links are there at once, with no bake. */
  addPlatform(options: PlatformOptions): Platform {
    return Platform.add(this, options);
  }

  /** Its ride links go with it. */
  removePlatform(platform: Platform): void {
    this.actors.removePlatform(platform);
  }

  /** The platform and the stops of a ride link; undefined for other links. */
  rideOf(link: Link): Ride | undefined {
    return this.actors.rideOf(link);
  }

  /** It is planned at once, with no bake. */
  addCustomLink(options: CustomLinkOptions): CustomLink {
    return CustomLink.add(this, options).warnOfLooseEnds();
  }

  /** Agents that were going to take it find another way. */
  removeCustomLink(link: CustomLink): void {
    this.actors.removeCustomLink(link);
  }

  /** What a link of the type 'custom' stands for; undefined for other links. */
  customLinkOf(link: Link): CustomLink | undefined {
    return this.actors.customLinks.get(tagOf(link, 'custom') ?? 0);
  }

  /** All that moves, and the custom links; not the terrain or the profiles. */
  saveState(): Uint8Array<ArrayBuffer> {
    return new Reader(native.saveState(this.address)).bytes();
  }

  /**
   * Restores what `saveState` gave. The world needs the same graphs and profiles in the same order, and then goes on exactly as the
   * saved one does. Objects that are in both states stay the same objects, with their listeners.
   */
  loadState(bytes: Uint8Array): void {
    if (!(bytes instanceof Uint8Array)) refuse('bytes', 'a Uint8Array from world.saveState()', bytes);
    this.combat.requireOutsideCore('loadState');
    sendBytes(bytes);
    native.loadState(this.address);
    this.actors.sync();
    this.combat.afterLoad();
    for (const agent of this.agents) if (!agent.isRemoved) agent.afterLoad();
    this.deliverEvents();
  }

  /** Sixteen hexadecimal digits, equal for worlds whose `saveState` is equal. */
  stateHash(): string {
    const halves = readAll(native.stateHash(this.address), (reader) => reader.number());
    return halves.map((half) => half.toString(16).padStart(8, '0')).join('');
  }

  /** Starts one sliced bake for several graphs and profiles. */
  startBake(selection: BakeSelection = {}): BakeJob {
    const { graphs, profiles } = readFields(selection, 'options', ['graphs', 'profiles']);
    return new BakeJob(this, graphs, profiles);
  }

  /** Bakes in slices that share one budget, giving way to rendering and other tasks between them. */
  async bakeAsync(options: BakeSelection & BakeAsyncOptions = {}): Promise<void> {
    const { graphs, profiles } = readFields(options, 'options', ['graphs', 'profiles', ...ASYNC_KEYS]);
    await runBake(() => new BakeJob(this, graphs, profiles), options);
  }

  /** Spends one budget on all bakes and repairs, the oldest first. True when none is left. */
  advanceBakes(budget: BakeBudget): boolean {
    const [amount, isWork] = readBudget(budget);
    return this.afterEvents(native.advanceBakes(this.address, amount, isWork));
  }

  /** Runs one fixed step. */
  step(): void {
    this.combat.requireOutsideCore('step');
    this.actors.step();
    this.deliverEvents();
    if (!this.isDisposed) this.emit('step');
  }

  /** Adds real time, runs the steps that are due, and returns how many. After a long pause the excess is dropped. */
  update(seconds: number): number {
    const due = native.takeDueSteps(this.address, readLimit(readFinite(seconds, 'seconds'), 'seconds'));
    let steps = 0;
    for (; steps < due && !this.isDisposed; steps++) this.step();
    return steps;
  }

  /** How many fixed steps have run. */
  get stepCount(): number {
    return native.stepCount(this.address);
  }

  /** How far real time is between the last step and the next, from 0 to 1. */
  get stepFraction(): number {
    return native.stepFraction(this.address);
  }

  /** True after `dispose`. */
  get isDisposed(): boolean {
    return this.core.address === 0;
  }

  /** Frees everything in the world. Paths, nodes and links that it returned stay valid. Safe to call twice. */
  dispose(): void {
    if (this.combat.putsOff({ isRemoved: false }, () => this.dispose())) return;
    destroyCore(this.core);
    this.graphMembers.clear();
    this.profileMembers.clear();
    this.actors.clear();
    this.combat.clear();
  }

  /** The same as `dispose`, for `using`. */
  [disposeSymbol](): void {
    this.dispose();
  }

  /** @internal The C++ World. */
  get address(): number {
    if (this.isDisposed) throw new LedgenavError('staleHandle', 'this world was disposed');
    return this.core.address;
  }

  /** @internal Call it after any binding that may cause events, once its result has been read. */
  deliverEvents(): void {
    if (this.combat.catchUp() && !this.isDisposed) this.#events.deliver();
  }

  /** @internal Delivers events, and returns the result of the call that caused them. */
  afterEvents<T>(result: T): T {
    this.deliverEvents();
    return result;
  }
}
