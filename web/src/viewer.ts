// The state of the page: the scene that is open, and how it is being looked at.
import type { Graph, Point, Profile } from 'ledgenav';
import { Session, type Command, type Scene, type SceneSettings } from 'ledgenav/share';
import { actorsOf, type Actor } from './actors.js';
import { Camera } from './camera.js';
import { Clock } from './clock.js';
import { EventLog } from './event-log.js';
import { Inquiries } from './inquiries.js';
import type { LevelSource } from './level-source.js';
import { Gui } from './ui/gui.js';
import { Notice } from './ui/notice.js';
import { readView, writeView, type View } from './view.js';

export const FRAME_TIMES_KEPT = 100;

export interface OpenOptions {
  baked?: Uint8Array;
  /** Called once the scene has reached its moment, and so is sure to stay. */
  onReady?: () => void;
}

/** A scene that is open. */
interface Document {
  readonly session: Session;
  readonly view: View;
  readonly events: EventLog;
  readonly title: string;
  readonly about: string | undefined;
}

export class Viewer {
  readonly camera = new Camera();
  readonly clock = new Clock();
  readonly gui = new Gui();
  readonly notice = new Notice();
  readonly inquiries = new Inquiries(this);
  /** The files that the Layers panel works on. */
  source: LevelSource | undefined;
  /** The pointer's place in the world. */
  hover: Point | undefined;
  /** Whether the camera keeps the selected actor on the stage. */
  follows = false;
  /** Whether the camera shows the whole level, and should go on doing so when the stage changes size. */
  isFitted = true;
  /** Milliseconds of work in each of the last frames. */
  readonly frameTimes: number[] = [];
  /** Asks for a frame. */
  wake: () => void = () => {};
  /** Hears that there is something new to keep: a scene is about to be replaced, was opened, or was changed. */
  onChange: (change: 'closing' | 'opened' | 'played' | 'edited') => void = () => {};
  #document!: Document;
  #lastGesture = '';
  /** Kept until the session next works or goes back. */
  #actors: Actor[] | undefined;
  /** Until a new scene has reached its moment, it can still fail, and the one before comes back. */
  #opening: { previous: Document | undefined; onReady?: () => void } | undefined;

  /** `fallback` is shown if the first scene fails to open. */
  constructor(readonly fallback: Scene) {}

  get session(): Session {
    return this.#document.session;
  }

  get view(): View {
    return this.#document.view;
  }

  get events(): EventLog {
    return this.#document.events;
  }

  get title(): string {
    return this.#document.title;
  }

  get about(): string | undefined {
    return this.#document.about;
  }

  get isOpening(): boolean {
    return this.#opening !== undefined || !this.#document;
  }

  get actors(): readonly Actor[] {
    return (this.#actors ??= actorsOf(this.session));
  }

  /** The selected actor; at first, the first agent. */
  get selected(): Actor | undefined {
    const { actors } = this;
    return actors.find(({ id }) => id === this.view.selected) ?? actors.find(({ kind }) => kind === 'agent');
  }

  /** The ground profile whose nodes and links are shown. */
  get profile(): { id: string; profile: Profile } | undefined {
    const profiles = this.session.members('profile');
    const entry =
      profiles.find(([id]) => id === this.view.profile) ??
      profiles.find(([, own]) => own === this.selected?.profile) ??
      profiles.at(0);
    return entry && { id: entry[0], profile: entry[1] };
  }

  /** The graph at a position, else the first. */
  graphAt(position: Point = this.camera.centre): Graph {
    return this.session.world.graphAt(position)!;
  }

  /** Shows a scene at once, and plays it to its moment over the next frames. */
  open(scene: Scene, { baked, onReady }: OpenOptions = {}): void {
    if (scene.levels.length === 0) throw new Error('This scene has no level to show.');
    const session = new Session(scene, baked);
    if (this.#opening) this.session.dispose();
    else if (this.#document) this.#close();
    this.#opening = { previous: this.#opening ? this.#opening.previous : this.#document, onReady };
    this.clock.mode = session.goal > 0 || scene.state ? 'held' : 'playing';
    this.notice.hide();
    this.#show({
      session,
      view: readView(scene.view),
      events: new EventLog(session),
      title: scene.title ?? 'Untitled',
      about: scene.about,
    });
  }

  /** Gives the session its slice of this frame. */
  run(budgetMs: number): void {
    this.#actors = undefined;
    try {
      if (!this.session.run(budgetMs) || !this.#opening) return;
    } catch (error) {
      if (this.#opening) this.#abandon(this.#opening.previous);
      return this.notice.error(error);
    }
    const { previous, onReady } = this.#opening;
    this.#opening = undefined;
    previous?.session.dispose();
    this.onChange('opened');
    if (this.session.warnings.length > 0) this.notice.error(this.session.warnings.join('\n'));
    else if (this.about) this.notice.info(this.about);
    onReady?.();
  }

  perform(command: Command, joinsLast = false): void {
    this.edit((session) => session.perform(command, joinsLast));
  }

  /** Replaces a member's settings. One drag of a slider is one step to undo. */
  adjust(id: string, settings: SceneSettings, name: string): void {
    const gesture = `${id} ${name} ${this.gui.gesture}`;
    this.perform({ do: 'set', id, settings }, gesture === this.#lastGesture);
    this.#lastGesture = gesture;
    this.notice.hideError();
  }

  follow(follows: boolean): void {
    this.follows = follows;
    if (follows) this.isFitted = false;
  }

  /** Makes any change to the recording. */
  edit(change: (session: Session) => void): void {
    if (this.isOpening) return this.notice.info('The scene is still being opened.');
    change(this.session);
    this.#actors = undefined;
    this.clock.stir();
    this.onChange(this.session.canUndo ? 'edited' : 'played');
    this.wake();
  }

  /** Pauses at a step. */
  seek(step: number): void {
    if (this.clock.mode === 'playing') this.clock.mode = 'held';
    if (!this.isOpening) this.session.seek(Math.max(0, step));
    this.#actors = undefined;
  }

  select(actor: Actor): void {
    this.view.selected = actor.id;
    const profiles = [...this.session.members('profile'), ...this.session.members('flyingProfile')];
    this.view.profile = profiles.find(([, profile]) => profile === actor.profile)?.[0] ?? this.view.profile;
  }

  fit(): void {
    const boxes = this.session.world.graphs.map(({ bounds }) => bounds);
    const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
    const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
    this.camera.fit({ x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y });
    this.isFitted = true;
  }

  /** The scene as it is now. A recording that is past the limits of a scene is left out. */
  toScene(withRecording = true): Scene {
    this.#keepCamera();
    const view = writeView(this.view);
    try {
      if (withRecording) return { ...this.session.toScene(), view };
    } catch (error) {
      if ((error as { code?: string }).code !== 'limitExceeded') throw error;
    }
    this.run(Infinity);
    return { ...this.session.toSnapshot(), view };
  }

  /** Runs something that the user asked for, and shows what goes wrong. */
  attempt(action: () => unknown): void {
    void (async () => {
      try {
        await action();
      } catch (error) {
        this.notice.error(error);
      }
      this.wake();
    })();
  }

  #abandon(previous: Document | undefined): void {
    if (!previous) return this.open(this.fallback);
    this.session.dispose();
    this.#opening = undefined;
    this.clock.mode = 'held';
    this.#show(previous);
  }

  #close(): void {
    this.#keepCamera();
    this.onChange('closing');
  }

  #keepCamera(): void {
    const [x, y, zoom] = [this.camera.centre.x, this.camera.centre.y, this.camera.zoom].map((value) =>
      Number(value.toPrecision(6)),
    );
    this.view.camera = this.isFitted ? undefined : { x, y, zoom };
  }

  #show(shown: Document): void {
    this.#document = shown;
    this.#actors = undefined;
    const { camera, session, view } = this;
    camera.down = session.world.yAxis === 'up' ? -1 : 1;
    camera.cellWidth = session.world.graphs[0].cellSize.x;
    this.isFitted = !view.camera;
    this.follows = false;
    if (view.camera) {
      camera.centre = { x: view.camera.x, y: view.camera.y };
      camera.setZoom(view.camera.zoom);
    }
    if (view.search) this.gui.raise('Search');
    if (view.why) this.gui.raise('Why');
    document.title = `${shown.title.slice(0, 80)} · ledgenav`;
    this.clock.stir();
    this.wake();
  }
}
