// Plays a scene, records what is done to it, and goes back and forth in that recording.
import { readChoice, readFlag, readInteger, readLimit, readText, refuse } from '../src/check.js';
import { Emitter } from '../src/emitter.js';
import type { World } from '../src/world.js';
import { Cast, type CastList } from './cast.js';
import type { SceneMember } from './members.js';
import { memberKinds, readCommand, type Command, type MemberKind, type SceneSettings } from './commands.js';
import { shareLimits } from './limits.js';
import { Recording, type Entry } from './recording.js';
import { readScene, type Scene } from './scene.js';
import { snapshot } from './snapshot.js';

/** The events of a `Session`, with their listeners' arguments. */
export interface SessionEvents {
  /** There are new members. It comes once for all that were added together, before any of them has acted. */
  added: [];
  /** The world has gone back to this step. It may be a new World, with new members. */
  rewound: [step: number];
}

/** The world just after a step, before the commands of the next. */
interface Keyframe {
  readonly step: number;
  /** How many entries of the recording had been applied. */
  readonly cursor: number;
  readonly state: Uint8Array;
  readonly cast: CastList;
}

const FIRST_KEYFRAME_STEPS = 120;
const MOST_KEYFRAMES = 128;

/**
 * Nothing happens but in `run`, which works in slices. Commands and steps wait for bakes and repairs, so the same
 * recording gives the same world however the slices fall.
 */
export class Session extends Emitter<SessionEvents> {
  #start: Scene;
  #recording: Recording;
  #cast: Cast;
  /** What is left of the scene's setup, or of a rebuild: the last first. */
  #chores: (() => void)[] = [];
  #keyframes: Keyframe[] = [];
  #keyframeSteps = FIRST_KEYFRAME_STEPS;
  /** The entries that the world's cells and profiles have had from the recording. */
  #reshapings: Entry[] = [];
  #cursor = 0;
  #step = 0;
  #goal: number;
  #length: number;
  #warnings: string[] = [];
  #hasNewMembers = true;

  /** `baked` is from `graph.saveBaked()`, and is used for each graph that it fits. */
  constructor(
    scene: Scene,
    private readonly baked?: Uint8Array,
  ) {
    super(['added', 'rewound']);
    if (baked !== undefined && !(baked instanceof Uint8Array)) refuse('baked', 'a Uint8Array', baked);
    this.#start = readScene(scene);
    this.#recording = new Recording(this.#start.commands);
    this.#goal = this.#start.step ?? 0;
    this.#length = Math.max(this.#goal, this.#start.length ?? 0, this.#recording.lastStep);
    this.#cast = new Cast(this.#start, baked);
    this.#chores = [...this.#setupChores(), () => this.#addKeyframe()].reverse();
  }

  /** Read it, but change it only through `perform`. A rewind may replace it. */
  get world(): World {
    return this.#cast.world;
  }

  /** Steps since the start of the recording. */
  get step(): number {
    return this.#step;
  }

  /** The step that `run` is heading for. */
  get goal(): number {
    return this.#goal;
  }

  /** The last step of the recording. */
  get length(): number {
    return this.#length;
  }

  /** Whether `run` has nothing to do. */
  get isSettled(): boolean {
    return this.#step === this.#goal && this.#chores.length === 0 && !this.#dueEntry && !this.#cast.isBaking;
  }

  /** From 0 to 1 during a bake. */
  get bakeProgress(): number | undefined {
    return this.#cast.bakeProgress;
  }

  /** Why the scene may not be exactly as it was saved. */
  get warnings(): readonly string[] {
    return this.#warnings;
  }

  /** Whether there is an edit to undo. */
  get canUndo(): boolean {
    return this.#recording.canUndo;
  }

  /** Whether there is an undone edit to make again. */
  get canRedo(): boolean {
    return this.#recording.canRedo;
  }

  /** The ids and objects of one kind, oldest first. An enemy's own agent is not among the agents. */
  members<Kind extends MemberKind>(kind: Kind): [id: string, member: SceneMember<Kind>][] {
    readChoice(kind, 'kind', memberKinds);
    return this.#cast.members(kind);
  }

  /** The buttons that the recording has an agent hold now. */
  buttonsOf(id: string): SceneSettings {
    const input = this.#recording.lastInput(readText(id, 'id'), this.#cursor);
    return input?.do === 'press' ? input.buttons : {};
  }

  /** The first of "stem 1", "stem 2" and so on that nothing in the scene has had as its id. */
  newId(stem: string): string {
    readText(stem, 'stem');
    const taken = new Set([...(this.#start.setup ?? []), ...this.#recording.allCommands].map(({ id }) => id));
    for (let number = 1; ; number++) if (!taken.has(`${stem} ${number}`)) return `${stem} ${number}`;
  }

  /** Heads for a step, past the end of the recording too. */
  seek(step: number): void {
    this.#goal = readInteger(step, 'step', 0);
    if (step < this.#step) this.#rewind(step);
  }

  /**
   * Records a command at the step that the session is heading for; `run` applies it. The recording after that step loses
   * its inputs, and its edits move to this step. With `joinsLast`, one undo takes it back together with the edit before.
   */
  perform(command: Command, joinsLast = false): void {
    const checked = readCommand(command, 'command');
    readFlag(joinsLast, 'joinsLast');
    this.branch();
    this.#recording.append(this.#goal, checked, { joinsLast, unappliedFrom: this.#cursor });
  }

  /** Ends the recording at the step that the session is heading for, as `perform` does. */
  branch(): void {
    this.#recording.branchAt(this.#goal);
    this.#keyframes = this.#keyframes.filter(({ step }) => step <= this.#goal);
    this.#length = this.#goal;
  }

  /** Takes the last edit out of the recording, which is played again as if it had never been made. */
  undo(): void {
    const removed = this.#recording.undo();
    if (!removed) return;
    this.#keyframes = this.#keyframes.filter(({ cursor }) => cursor <= removed.index);
    if (removed.index < this.#cursor) this.#rewind(this.#goal);
  }

  /** Makes the last edit that was undone again, at the present step. */
  redo(): void {
    if (!this.canRedo) return;
    this.branch();
    this.#recording.redo(this.#goal);
  }

  /** Works for about this long, and returns `isSettled`. A command that throws is taken out of the recording. */
  run(budgetMs: number): boolean {
    const end = performance.now() + readLimit(budgetMs, 'budgetMs');
    for (let left = budgetMs; !this.isSettled && left >= 0; left = end - performance.now()) {
      if (this.#cast.isBaking) this.#cast.bake(left);
      else if (this.#chores.length > 0) this.#chores.pop()!();
      else if (this.#dueEntry) this.#apply(this.#dueEntry);
      else this.#takeStep();
    }
    if (this.isSettled && this.#start.hash !== undefined) this.#checkHash();
    return this.isSettled;
  }

  /** The start and the whole recording, with the present step as its moment. */
  toScene(): Scene {
    const length = this.#length > this.#goal ? this.#length : undefined;
    const hash = this.isSettled ? this.world.stateHash() : undefined;
    return readScene({ ...this.#start, commands: this.#recording.toCommands(), step: this.#goal, length, hash });
  }

  /** The present moment with no recording. The session must be settled. */
  toSnapshot(): Scene {
    return { title: this.#start.title, about: this.#start.about, ...snapshot(this.world, this.#cast.ids) };
  }

  /** Frees its world. */
  dispose(): void {
    this.world.dispose();
  }

  get #dueEntry(): Entry | undefined {
    const entry = this.#recording.at(this.#cursor);
    return entry && entry.step <= this.#step ? entry : undefined;
  }

  #setupChores(): (() => void)[] {
    const { setup = [], state } = this.#start;
    const apply = (command: Command) => () => this.#cast.apply(command);
    const actors = setup.filter((command) => !Cast.reshapes(command));
    // All profiles come first, so that they are baked together.
    const reshape = () =>
      setup.filter((command) => Cast.reshapes(command)).forEach((command) => this.#cast.apply(command));
    if (!state) return [reshape, ...actors.map(apply)];
    const load = () => {
      const problem = this.#cast.loadSetup(state, setup);
      if (problem === undefined) return;
      this.#warnings.push(`The actors start afresh from their places, as their saved state cannot be used: ${problem}`);
      this.#chores.push(...actors.map(apply).reverse());
    };
    return [reshape, load];
  }

  #apply(entry: Entry): void {
    try {
      if (entry.command.do === 'add') this.#hasNewMembers = true;
      else this.#announce();
      if (this.#cast.apply(entry.command)) this.#reshapings.push(entry);
      this.#cursor++;
    } catch (error) {
      this.#recording.discard(entry);
      this.#keyframes = this.#keyframes.filter(({ cursor }) => cursor <= this.#cursor);
      throw error;
    }
  }

  #announce(): void {
    if (this.#hasNewMembers) this.emit('added');
    this.#hasNewMembers = false;
  }

  #takeStep(): void {
    if (this.#step >= shareLimits.steps) this.#startAfresh();
    this.#announce();
    this.#length = Math.max(this.#length, ++this.#step);
    this.world.step();
    if (this.#step >= this.#keyframes.at(-1)!.step + this.#keyframeSteps) this.#addKeyframe();
  }

  /** A recording that has reached its limit begins again from the present. */
  #startAfresh(): void {
    this.#start = this.toSnapshot();
    this.#recording = new Recording();
    this.#goal -= this.#step;
    this.#step = this.#length = this.#cursor = 0;
    [this.#keyframes, this.#reshapings, this.#keyframeSteps] = [[], [], FIRST_KEYFRAME_STEPS];
    this.#addKeyframe();
    this.emit('rewound', 0);
  }

  #addKeyframe(): void {
    this.#keyframes.push({
      step: this.#step,
      cursor: this.#cursor,
      state: this.world.saveState(),
      cast: this.#cast.list,
    });
    if (this.#keyframes.length < MOST_KEYFRAMES) return;
    this.#keyframes = this.#keyframes.filter((_, i) => i % 2 === 0);
    this.#keyframeSteps *= 2;
  }

  /** Goes back to the last keyframe at or before the step. A state holds no cells or profiles, so those may need a new world. */
  #rewind(step: number): void {
    const keyframe = this.#keyframes.findLast((frame) => frame.step <= step);
    if (!keyframe) return;
    const earlier = this.#recording.before(keyframe.cursor);
    const kept = this.#reshapings.filter((entry) => earlier.has(entry));
    const restore = () => {
      this.#cast.load(keyframe.state, keyframe.cast);
      this.emit('rewound', keyframe.step);
    };
    [this.#step, this.#cursor] = [keyframe.step, keyframe.cursor];
    if (kept.length === this.#reshapings.length && this.#chores.length === 0) return restore();
    const { setup = [] } = this.#start;
    this.world.dispose();
    this.#reshapings = kept;
    this.#cast = new Cast(this.#start, this.baked);
    for (const command of [...setup.filter((first) => Cast.reshapes(first)), ...kept.map((entry) => entry.command)])
      this.#cast.apply(command);
    this.#chores = [restore];
  }

  #checkHash(): void {
    const { hash, step = 0 } = this.#start;
    this.#start = { ...this.#start, hash: undefined };
    if (
      this.#step !== step ||
      this.#recording.isChanged ||
      this.#warnings.length > 0 ||
      hash === this.world.stateHash()
    )
      return;
    this.#warnings.push(
      'This moment is not exactly the one that was shared, which another version of ledgenav may have made.',
    );
  }
}
