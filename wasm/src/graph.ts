import type { ProfileFields } from '../generated/settings.js';
import { ASYNC_KEYS, BakeJob, readBakeStats, runBake, type BakeAsyncOptions, type BakeStats } from './bake.js';
import { sendBakedData, type BakedData } from './baked-data.js';
import { readFields, readFlag, readInteger, readLimit, readPoint, refuse, type Point } from './check.js';
import { LedgenavError } from './error.js';
import { asInteger, readAll, Reader, send } from './exchange.js';
import { readExplanation, type Explanation } from './explanation.js';
import { FlyingProfile } from './flying-profile.js';
import { FreeSpace } from './free-space.js';
import type { CellDescription, Level, LevelPlacement, Marker } from './level.js';
import { LinkSet } from './link-set.js';
import { readLink, type Link } from './link.js';
import { Member, Members } from './member.js';
import { Motion } from './motion.js';
import { native } from './native.js';
import { readNode, readNodeCost, readNodeIndex, type Cell, type GraphNode, type NodeCost } from './node.js';
import { Path, readNodeLimit, readPathOptions, type PathOptions } from './path.js';
import type { Profile } from './profile.js';
import { Search } from './search.js';
import { resolveSettings } from './settings.js';
import { addTerrain, placeLevel, sendCell, withCurrentCells } from './terrain.js';
import type { World } from './world.js';
import { Zone, type ZoneOptions } from './zone.js';

/** `cellSize` and `origin` replace the level's own. */
export interface GraphOptions extends LevelPlacement {
  /** The most nodes that one search may expand. Default 0, no limit. */
  maxSearchNodes?: number;
  /** Whether each bake logs its statistics to the console. */
  logBakeStats?: boolean;
}

export interface GraphEvents {
  /** New links were swapped in: by a bake, by a profile's first use, or on catching up with edits. */
  baked: [stats: BakeStats];
}

/** Node indices, in order. */
export interface ReachReport {
  readonly reachable: number[];
  /** The reachable nodes from which none of the exits can be reached. */
  readonly traps: number[];
}

const DEFAULT_PATH_OPTIONS = { allowPartial: false, maxSearchNodes: 0 };
const NODE_BATCH = 4096;

/** One level in a world, with its nodes and each profile's links. Positions are feet, in world units. */
export class Graph extends Member<GraphEvents> {
  /** The level as it was added. `toLevel()` has the edits too. */
  readonly level: Level;
  /** Whether each bake logs its statistics to the console. */
  logBakeStats: boolean;
  readonly #address: number;
  readonly #zones = new Members(this.world, Zone, 'a zone from graph.addZone');
  #markers?: readonly Marker[];
  #nodes?: { revision: number; list: readonly GraphNode[] };
  #edited: { revision: number; level: Level };

  /** @internal */
  constructor(world: World, level: Level, options: GraphOptions) {
    const given = readFields(options, 'options', ['cellSize', 'origin', 'maxSearchNodes', 'logBakeStats']);
    const logBakeStats = readFlag(given.logBakeStats, 'logBakeStats');
    const maxSearchNodes = readNodeLimit(given.maxSearchNodes ?? 0, 'maxSearchNodes');
    const placed = placeLevel(level, options);
    super(world, 'graph', addTerrain(world.address, placed, maxSearchNodes), ['baked']);
    this.level = placed;
    this.logBakeStats = logBakeStats;
    this.#address = native.graphAddress(world.address, this.id);
    this.#edited = { revision: native.terrainRevision(this.#address), level: placed };
  }

  /** In cells. */
  get width(): number {
    return this.level.width;
  }

  /** In cells. */
  get height(): number {
    return this.level.height;
  }

  get cellSize(): Point {
    return this.level.cellSize;
  }

  /** The corner with the smallest x and y. */
  get origin(): Point {
    return this.level.origin;
  }

  /** The level's rectangle in world units. */
  get bounds(): { x: number; y: number; width: number; height: number } {
    return { ...this.origin, width: this.width * this.cellSize.x, height: this.height * this.cellSize.y };
  }

  /** The level's markers, with positions for this world's y axis. */
  get markers(): readonly Marker[] {
    const place = (marker: Marker) => ({ ...marker, position: this.level.toWorld(marker.position, this.world.yAxis) });
    return (this.#markers ??= Object.freeze(this.level.markers.map(place)));
  }

  /** The first marker of that name, else the first of that class, else undefined. */
  marker(name: string): Marker | undefined {
    const marker = this.level.marker(name);
    return marker && this.markers[this.level.markers.indexOf(marker)];
  }

  contains(position: Point): boolean {
    const { x, y } = readPoint(position, 'position');
    return native.contains(this.address, x, y);
  }

  /** The cell that feet at this position stand in. It may lie outside the level. */
  cellAt(position: Point): Cell {
    const { x, y } = readPoint(position, 'position');
    const reader = new Reader(native.cellAt(this.address, x, y));
    return { col: reader.number(), row: reader.number() };
  }

  /** The feet of a body standing in a cell: its bottom centre. */
  positionOf(col: number, row: number): Point {
    const address = native.gridToWorld(this.address, readInteger(col, 'col') + 0.5, readInteger(row, 'row') + 1);
    return new Reader(address).point();
  }

  /** Changes a cell. The links follow in `world.step()` or `catchUp()`, and `isBaking` is true until then. */
  setCell(col: number, row: number, cell: CellDescription): void {
    readInteger(col, 'col', 0, this.width - 1);
    readInteger(row, 'row', 0, this.height - 1);
    sendCell(cell);
    native.setCell(this.address, col, row);
  }

  /** Changes a block of cells, as `setCell` does one. */
  fill(region: Cell & { width: number; height: number }, cell: CellDescription): void {
    const given = readFields(region, 'region', ['col', 'row', 'width', 'height']);
    const col = readInteger(given.col, 'region.col', 0, this.width - 1);
    const row = readInteger(given.row, 'region.row', 0, this.height - 1);
    const width = readInteger(given.width, 'region.width', 1, this.width - col);
    const height = readInteger(given.height, 'region.height', 1, this.height - row);
    sendCell(cell);
    native.fill(this.address, col, row, col + width - 1, row + height - 1);
  }

  /** Adds a door or a danger zone. */
  addZone(options: ZoneOptions): Zone {
    return this.#zones.add(new Zone(this, options));
  }

  removeZone(zone: Zone): void {
    const id = this.#zones.idOf(zone, 'zone');
    if (zone.graph !== this) throw new LedgenavError('staleHandle', 'zone belongs to another graph');
    native.removeZone(this.address, id);
    this.#zones.delete(id);
  }

  get zones(): readonly Zone[] {
    return this.#zones.list;
  }

  /** The level with all edits so far. */
  toLevel(): Level {
    const revision = native.terrainRevision(this.address);
    if (revision !== this.#edited.revision)
      this.#edited = { revision, level: withCurrentCells(this.level, this.address) };
    return this.#edited.level;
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

  get isBaked(): boolean {
    return native.isBaked(this.address);
  }

  get isBaking(): boolean {
    return native.isBaking(this.address);
  }

  hasLinks(profile: Profile): boolean {
    return native.hasLinks(this.address, this.#idOf(profile));
  }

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

  get isUsingBakedData(): boolean {
    return native.isUsingBakedData(this.address);
  }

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

  node(index: number): GraphNode {
    const first = readNodeIndex(index, 'index');
    return this.#found(native.nodeRange(this.address, first, first + 1))!;
  }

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

  /** @internal The C++ Graph. */
  get address(): number {
    this.requireAlive();
    return this.#address;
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
