import type { ProfileFields } from '../generated/settings.js';
import { ASYNC_KEYS, BakeJob, readBakeStats, runBake, type BakeAsyncOptions, type BakeStats } from './bake.js';
import { sendBakedData, type BakedData } from './baked-data.js';
import { readFields, readFlag, readInteger, readLimit, readPoint, refuse, type Point } from './check.js';
import { LedgenavError } from './error.js';
import { asInteger, readAll, Reader, send } from './exchange.js';
import { readExplanation, type Explanation } from './explanation.js';
import { FlyingProfile } from './flying-profile.js';
import { FreeSpace } from './free-space.js';
import { GraphGrid } from './graph-grid.js';
import type { Level, LevelPlacement } from './level.js';
import { LinkSet } from './link-set.js';
import { readLink, type Link } from './link.js';
import { Members } from './member.js';
import { Motion } from './motion.js';
import { native } from './native.js';
import { readNode, readNodeCost, readNodeIndex, type GraphNode, type NodeCost } from './node.js';
import { Path, readNodeLimit, readPathOptions, type PathOptions } from './path.js';
import type { Profile } from './profile.js';
import { Search } from './search.js';
import { resolveSettings } from './settings.js';
import { placeLevel } from './terrain.js';
import type { World } from './world.js';
import { Zone, type ZoneOptions } from './zone.js';

/** `cellSize` and `origin` replace the level's own. */
export interface GraphOptions extends LevelPlacement {
  /** The most nodes that one search may expand. Default 0, no limit. */
  maxSearchNodes?: number;
  /** Whether each bake logs its statistics to the console. */
  logBakeStats?: boolean;
}

/** The events of a `Graph`, with their listeners' arguments. */
export interface GraphEvents {
  /** New links were swapped in: by a bake, by a profile's first use, or on catching up with edits. */
  baked: [stats: BakeStats];
}

/** Node indices, in order. */
export interface ReachReport {
  /** The nodes that can be reached from the start. */
  readonly reachable: number[];
  /** The reachable nodes from which none of the exits can be reached. */
  readonly traps: number[];
}

const DEFAULT_PATH_OPTIONS = { allowPartial: false, maxSearchNodes: 0 };
const NODE_BATCH = 4096;

/** One level in a world, with its nodes and each profile's links. Positions are feet, in world units. */
export class Graph extends GraphGrid<GraphEvents> {
  /** Whether each bake logs its statistics to the console. */
  logBakeStats: boolean;
  readonly #zones = new Members(this.world, Zone, 'a zone from graph.addZone');
  #nodes?: { revision: number; list: readonly GraphNode[] };

  /** @internal */
  constructor(world: World, level: Level, options: GraphOptions) {
    const given = readFields(options, 'options', ['cellSize', 'origin', 'maxSearchNodes', 'logBakeStats']);
    const logBakeStats = readFlag(given.logBakeStats, 'logBakeStats');
    const maxSearchNodes = readNodeLimit(given.maxSearchNodes ?? 0, 'maxSearchNodes');
    super(world, placeLevel(level, options), maxSearchNodes, ['baked']);
    this.logBakeStats = logBakeStats;
  }

  /** Adds a door or a danger zone. */
  addZone(options: ZoneOptions): Zone {
    return this.#zones.add(new Zone(this, options));
  }

  /** Its links cost what they did before, at once. */
  removeZone(zone: Zone): void {
    const id = this.#zones.idOf(zone, 'zone');
    if (zone.graph !== this) throw new LedgenavError('staleHandle', 'zone belongs to another graph');
    native.removeZone(this.address, id);
    this.#zones.delete(id);
  }

  /** Oldest first. */
  get zones(): readonly Zone[] {
    return this.#zones.list;
  }

  /** Bakes now: the given profiles, or else all of the world's. */
  bake(profiles?: Profile | readonly Profile[]): void {
    send(this.world.profileMembers.idsOf(profiles, 'profiles'));
    this.world.afterEvents(native.bake(this.address));
  }

  /** Starts a bake that runs in the slices that `job.advance` gives it. */
  startBake(profiles?: Profile | readonly Profile[]): BakeJob {
    return new BakeJob(this.world, this, profiles);
  }

  /** Bakes in slices, giving way to rendering and other tasks between them. */
  async bakeAsync(options: BakeAsyncOptions & { profiles?: Profile | readonly Profile[] } = {}): Promise<void> {
    readFields(options, 'options', ['profiles', ...ASYNC_KEYS]);
    await runBake(() => this.startBake(options.profiles), options);
    this.requireAlive();
  }

  /** Finishes this graph's bakes and repairs now. */
  catchUp(): void {
    this.world.afterEvents(native.catchUp(this.address));
  }

  /** Builds the bounds that speed up searches now. Otherwise steps and queries build them a little at a time. */
  prepareSearch(profile: Profile): void {
    this.world.afterEvents(native.prepareSearch(this.address, this.#idOf(profile)));
  }

  /** Whether a bake has finished or baked data was loaded. */
  get isBaked(): boolean {
    return native.isBaked(this.address);
  }

  /** Whether a bake or a repair is unfinished. */
  get isBaking(): boolean {
    return native.isBaking(this.address);
  }

  /** Whether this profile is baked already. It bakes nothing. */
  hasLinks(profile: Profile): boolean {
    return native.hasLinks(this.address, this.#idOf(profile));
  }

  /** Its size, and what its last bake took. */
  get stats(): BakeStats {
    return readBakeStats(native.bakeStats(this.address));
  }

  /** Changes whenever nodes or links do, so that what is drawn from them can be cached. */
  get revision(): number {
    return native.revision(this.address);
  }

  /** The links of all baked profiles, versioned and checksummed. Bakes first if nothing is baked. */
  saveBaked(): Uint8Array<ArrayBuffer> {
    return this.world.afterEvents(new Reader(native.saveBaked(this.address)).bytes());
  }

  /** False, with nothing changed, if the level, the profiles or the physics differ. Damaged bytes are an error. */
  loadBaked(data: BakedData): boolean {
    sendBakedData(data);
    return this.world.afterEvents(native.loadBaked(this.address));
  }

  /** Whether the data was baked from these very cells, whatever its profiles and physics. It loads nothing. */
  matchesBaked(data: BakedData): boolean {
    sendBakedData(data);
    return native.matchesBaked(this.address);
  }

  /** Whether its links are those that `loadBaked` took. */
  get isUsingBakedData(): boolean {
    return native.isUsingBakedData(this.address);
  }

  /** The length of `nodes`, without building that list. */
  get nodeCount(): number {
    return this.world.afterEvents(native.nodeCount(this.address));
  }

  /** All nodes by index, as they are now. */
  get nodes(): readonly GraphNode[] {
    const count = native.nodeCount(this.address);
    if (this.#nodes?.revision !== this.revision) {
      const batches = Array.from({ length: Math.ceil(count / NODE_BATCH) }, (_, i) =>
        readAll(native.nodeRange(this.address, i * NODE_BATCH, Math.min((i + 1) * NODE_BATCH, count)), readNode),
      );
      this.#nodes = { revision: this.revision, list: Object.freeze(batches.flat()) };
    }
    return this.world.afterEvents(this.#nodes.list);
  }

  /** The node with this index, which must be below `nodeCount`. */
  node(index: number): GraphNode {
    const first = readNodeIndex(index, 'index');
    return this.#found(native.nodeRange(this.address, first, first + 1))!;
  }

  /** The node in a cell, if there is one. */
  nodeAt(col: number, row: number): GraphNode | undefined {
    return this.#found(native.nodeAt(this.address, readInteger(col, 'col'), readInteger(row, 'row')));
  }

  /** The nearest node with no solid ground in between, within `radius` (default 64 cells), that `profile` can use. */
  nearestNode(position: Point, options: { profile?: Profile; radius?: number } = {}): GraphNode | undefined {
    const { x, y } = readPoint(position, 'position');
    const { profile, radius } = readFields(options, 'options', ['profile', 'radius']);
    const cells = radius === undefined ? 64 : readLimit(radius, 'radius') / this.cellSize.x;
    return this.#found(native.nearestNode(this.address, profile === undefined ? 0 : this.#idOf(profile), x, y, cells));
  }

  /** The node up to `maxDrop` (default 5 cells) straight below, else the nearest. Destinations snap like this. */
  groundNode(position: Point, options: { profile?: Profile; maxDrop?: number } = {}): GraphNode | undefined {
    const { x, y } = readPoint(position, 'position');
    const { profile, maxDrop } = readFields(options, 'options', ['profile', 'maxDrop']);
    const cells = maxDrop === undefined ? 5 : readLimit(maxDrop, 'maxDrop') / this.cellSize.y;
    return this.#found(native.groundNode(this.address, profile === undefined ? 0 : this.#idOf(profile), x, y, cells));
  }

  /** A profile's links, which are baked now if this is its first use. */
  links(profile: Profile): LinkSet {
    native.requireLinks(this.address, this.#idOf(profile));
    return this.world.afterEvents(new LinkSet(this, profile));
  }

  /** A profile's settings with their defaults, in world units for this graph's cell size. */
  settingsOf(profile: Profile): Readonly<ProfileFields> {
    this.#idOf(profile);
    return resolveSettings('profile', profile.options, this.cellSize);
  }

  /** Where a flying body can be here, and its paths. It needs no bake. */
  freeSpace(profile: FlyingProfile): FreeSpace {
    this.requireAlive();
    return new FreeSpace(this, profile);
  }

  /** The motion model for this profile, to solve, check and sample flights with. */
  motion(profile: Profile): Motion {
    this.#idOf(profile);
    return new Motion(this, profile);
  }

  /** One jump from the node at `from` to the node at `to`, planned now against the terrain, whether baked or not. */
  validateJump(profile: Profile, from: Point, to: Point): Link | undefined {
    const id = this.#idOf(profile);
    const start = readPoint(from, 'from');
    const end = readPoint(to, 'to');
    const address = native.validateJump(this.address, id, start.x, start.y, end.x, end.y);
    return this.world.afterEvents(readAll(address, readLink)[0]);
  }

  /** The cheapest path. `from` snaps as in `nearestNode`, `to` as in `groundNode`. */
  findPath(profile: Profile, from: Point, to: Point, options?: PathOptions): Path {
    const id = this.#idOf(profile);
    const start = readPoint(from, 'from');
    const end = readPoint(to, 'to');
    const { allowPartial, maxSearchNodes } = options === undefined ? DEFAULT_PATH_OPTIONS : readPathOptions(options);
    const address = native.findPath(this.address, id, start.x, start.y, end.x, end.y, allowPartial, maxSearchNodes);
    return this.world.afterEvents(new Path(address));
  }

  /** Whether `findPath` would find a path if it had no limit, answered without a search. */
  canReach(profile: Profile, from: Point, to: Point): boolean {
    const id = this.#idOf(profile);
    const start = readPoint(from, 'from');
    const end = readPoint(to, 'to');
    return this.world.afterEvents(native.canReach(this.address, id, start.x, start.y, end.x, end.y));
  }

  /** The same query as `findPath`, run a few nodes at a time. */
  startSearch(profile: Profile, from: Point, to: Point, options: PathOptions = {}): Search {
    return this.world.afterEvents(new Search(this, this.#idOf(profile), from, to, options));
  }

  /** Every node that costs at most `maxCost` to reach, cheapest first. */
  nodesWithinCost(profile: Profile, from: Point, maxCost: number): NodeCost[] {
    const { x, y } = readPoint(from, 'from');
    const address = native.nodesWithinCost(this.address, this.#idOf(profile), x, y, readLimit(maxCost, 'maxCost'));
    return this.world.afterEvents(new Reader(address).list(readNodeCost));
  }

  /** Where a body can get from `from`, and where it is then stuck. With no `exits`, the start is the only one. */
  analyseReach(profile: Profile, from: Point, exits: readonly Point[] = []): ReachReport {
    const { x, y } = readPoint(from, 'from');
    if (!Array.isArray(exits)) refuse('exits', 'a list of positions', exits);
    const points = Array.from(exits, (exit, i) => readPoint(exit, `exits[${i}]`));
    send([points.length, ...points.flatMap((point) => [point.x, point.y])]);
    const reader = new Reader(native.analyseReach(this.address, this.#idOf(profile), x, y));
    return this.world.afterEvents({ reachable: reader.list(asInteger), traps: reader.list(asInteger) });
  }

  /**
   * What stops a trip, and the smallest change to the profile that opens it. It bakes changed profiles to find out, so
   * it is for tools and failures, not for every frame.
   */
  explain(profile: Profile, from: Point, to: Point): Explanation {
    const id = this.#idOf(profile);
    const start = readPoint(from, 'from');
    const end = readPoint(to, 'to');
    const address = native.explain(this.address, id, start.x, start.y, end.x, end.y);
    return this.world.afterEvents(readExplanation(new Reader(address).detach(), profile.options, this.cellSize));
  }

  /** The most nodes that one search may expand; 0 for no limit. */
  get maxSearchNodes(): number {
    return native.maxSearchNodes(this.address);
  }

  set maxSearchNodes(count: number) {
    native.setMaxSearchNodes(this.address, readNodeLimit(count, 'maxSearchNodes'));
  }

  /** How many nodes the last query on this graph expanded. */
  get lastExpandedCount(): number {
    return native.lastExpandedCount(this.address);
  }

  /** @internal */
  announceBake(): void {
    const stats = this.stats;
    if (this.logBakeStats) {
      const { nodeCount, linkCount, milliseconds, slices } = stats;
      console.log(`ledgenav: ${nodeCount} nodes, ${linkCount} links, ${milliseconds.toFixed(1)} ms, ${slices} slices`);
    }
    this.emit('baked', stats);
    if (!this.isRemoved) this.world.emit('baked', this, stats);
  }

  #idOf(profile: unknown): number {
    if (profile instanceof FlyingProfile) {
      throw new LedgenavError('invalidArgument', 'profile is a flying profile; ask graph.freeSpace(profile) instead');
    }
    return this.world.profileMembers.idOf(profile, 'profile');
  }

  #found(address: number): GraphNode | undefined {
    return this.world.afterEvents(readAll(address, readNode)[0]);
  }
}
