// A world whose graphs, profiles and actors have the ids of a scene.
import type { BakeJob } from '../src/bake.js';
import { quote } from '../src/check.js';
import { LedgenavError, World, type Graph, type Profile } from '../src/index.js';
import { isLevelId, memberKinds, type Command, type MemberKind } from './commands.js';
import { act, addMember, kinds, type AnyMember, type SceneMember } from './members.js';
import type { Scene } from './scene.js';

/** For each kind, the ids of the world's members in their order. */
export type CastList = Readonly<Record<MemberKind, readonly string[]>>;

/** The kinds that `world.saveState()` leaves out. */
const UNSAVED: MemberKind[] = ['profile', 'zone'];

const byKind = <T>(valueOf: (kind: MemberKind) => T) =>
  Object.fromEntries(memberKinds.map((kind) => [kind, valueOf(kind)])) as Record<MemberKind, T>;

export class Cast {
  readonly world: World;
  #members = new Map<string, { kind: MemberKind; member: AnyMember }>();
  readonly #graphs = new Map<string, Graph>();
  /** Profiles that are new or changed, and whose bake has not begun. */
  readonly #stale = new Set<Profile>();
  #jobs: BakeJob[] = [];

  constructor(
    scene: Scene,
    private readonly baked?: Uint8Array,
  ) {
    this.world = new World(scene.world);
    // A level's platforms and links are among the scene's commands, where they have ids.
    const bare = scene.levels.map((level) =>
      level.platforms.length + level.links.length > 0 ? level.with({ platforms: [], links: [] }) : level,
    );
    bare.forEach((level, i) => this.#graphs.set(`level ${i + 1}`, this.world.addGraph(level)));
  }

  /** Whether a command of a scene's setup changes what a saved state does not hold: cells, graphs, zones or ground profiles. */
  static reshapes(command: Command): boolean {
    return command.do === 'add' ? UNSAVED.includes(command.kind) : isLevelId(command.id);
  }

  get ids(): Map<object, string> {
    return new Map(Array.from(this.#members, ([id, { member }]) => [member, id]));
  }

  get list(): CastList {
    return byKind((kind) => this.members(kind).map(([id]) => id));
  }

  get isBaking(): boolean {
    return this.#stale.size > 0 || this.#jobs.length > 0 || this.world.graphs.some((graph) => graph.isBaking);
  }

  /** Undefined unless a whole bake is under way. */
  get bakeProgress(): number | undefined {
    if (this.#stale.size > 0) return 0;
    return this.#jobs.length > 0
      ? this.#jobs.reduce((sum, job) => sum + job.progress, 0) / this.#jobs.length
      : undefined;
  }

  members<Kind extends MemberKind>(kind: Kind): [string, SceneMember<Kind>][] {
    const found = [...this.#members].filter(([, entry]) => entry.kind === kind && !entry.member.isRemoved);
    return found.map(([id, { member }]) => [id, member as SceneMember<Kind>]);
  }

  find(id: string): AnyMember | Graph | undefined {
    const member = this.#graphs.get(id) ?? this.#members.get(id)?.member;
    return member?.isRemoved ? undefined : member;
  }

  /** Spends a budget on what `isBaking` is about. */
  bake(budgetMs: number): void {
    for (const graph of this.#stale.size > 0 ? this.world.graphs : []) {
      if (this.baked && graph.loadBaked(this.baked) && [...this.#stale].every((profile) => graph.hasLinks(profile)))
        continue;
      for (const profile of this.#stale) this.#startBake(graph, profile);
    }
    this.#stale.clear();
    if (this.#jobs.length === 0) this.world.advanceBakes(budgetMs);
    else if (this.#jobs[0].advance(budgetMs)) this.#jobs.shift();
  }

  /**
   * Returns whether it changed what a saved state does not hold. A command for a member that is gone does nothing, as the
   * edit that added it may have been undone.
   */
  apply(command: Command): boolean {
    const subject = this.find(command.id);
    if (command.do === 'add') {
      if (subject)
        throw new LedgenavError('invalidArgument', `the scene has two members with the id ${quote(command.id)}`);
      this.#members.delete(command.id);
      this.#members.set(command.id, { kind: command.kind, member: addMember(this, command) });
    } else if (subject) {
      act(this, subject, this.#members.get(command.id)?.kind, command);
    } else {
      return false;
    }
    const entry = this.#members.get(command.id);
    if (entry?.kind === 'profile') this.#stale[entry.member.isRemoved ? 'delete' : 'add'](entry.member as Profile);
    return !entry || UNSAVED.includes(entry.kind);
  }

  /** Loads a state, and gives its members the ids that they had when it was saved. */
  load(state: Uint8Array, list: CastList): void {
    this.world.loadState(state);
    const entries = memberKinds.flatMap((kind) => {
      if (UNSAVED.includes(kind)) return [...this.#members].filter(([, entry]) => entry.kind === kind);
      const members = kinds[kind].list(this.world);
      if (members.length !== list[kind].length)
        throw new LedgenavError('damagedData', `the saved state does not have one ${kind} for each of the setup's`);
      return members.map((member, i) => [list[kind][i], { kind, member }] as const);
    });
    this.#members = new Map(entries);
  }

  /** Loads the state of a scene's setup. Returns what is wrong with it, and has then changed nothing. */
  loadSetup(state: Uint8Array, setup: readonly Command[]): string | undefined {
    const before = this.world.saveState();
    const list = byKind((kind) =>
      setup.filter((command) => command.do === 'add' && command.kind === kind).map(({ id }) => id),
    );
    try {
      this.load(state, list);
    } catch (error) {
      if (!(error instanceof LedgenavError)) throw error;
      this.world.loadState(before);
      return error.message;
    }
    // The game that moved them is not here.
    for (const platform of this.world.platforms) if (platform.settings.isExternal) platform.set({ isExternal: false });
    return undefined;
  }

  /** In a world of several graphs, a profile in world units need not suit the cell size of each. */
  #startBake(graph: Graph, profile: Profile): void {
    try {
      this.#jobs.push(graph.startBake(profile));
    } catch (error) {
      if (this.world.graphs.length > 1) return;
      this.#stale.clear();
      throw error;
    }
  }
}
