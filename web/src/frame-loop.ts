// Runs frames while anything changes, and none while nothing does.
import { clamp } from './camera.js';
import { Painter } from './draw/painter.js';
import type { Keyboard } from './keyboard.js';
import { createPanels, type Panels } from './panels/index.js';
import type { Toolbox } from './tools.js';
import { takeCallbacks } from './ui/widgets.js';
import { FRAME_TIMES_KEPT, type Viewer } from './viewer.js';
import type { Shelf } from './shelf.js';

/** Milliseconds of each frame for baking and stepping. */
const WORK_BUDGET = 8;
/** Dear ImGui takes one input event a frame, and a new window needs a frame to find its size. */
const FRAMES_AFTER_INPUT = 3;
const MOST_FRAMES_OWED = 12;
/** Milliseconds between refreshes of the panels while only the scene changes. */
const PANEL_INTERVAL = 150;
/** Up to this many nodes, answers follow a slider while it is dragged. */
const QUICK_NODES = 2000;

export class FrameLoop {
  readonly painter: Painter;
  /** How many frames have run. */
  frames = 0;
  readonly #panels: Panels;
  #isRequested = false;
  #lastTime: number | undefined;
  #panelFrames = FRAMES_AFTER_INPUT;
  #panelTime = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly tools: Toolbox,
    private readonly keyboard: Keyboard,
    shelf: Shelf,
  ) {
    this.painter = new Painter(viewer, tools);
    this.#panels = createPanels(viewer, tools, shelf);
  }

  get isIdle(): boolean {
    return !this.#isRequested;
  }

  /** Whether the panels have input that they have not shown yet. */
  get owesPanels(): boolean {
    return this.#panelFrames > 0 || this.viewer.gui.isSettling;
  }

  wake(refreshesPanels = true): void {
    if (refreshesPanels) this.#panelFrames = clamp(this.#panelFrames + 1, FRAMES_AFTER_INPUT, MOST_FRAMES_OWED);
    if (!this.#isRequested) requestAnimationFrame((time) => this.#frame(time));
    this.#isRequested = true;
  }

  #frame(time: number): void {
    const start = performance.now();
    const { viewer } = this;
    this.#isRequested = false;
    const wasBusy = this.#isBusy;
    this.#simulate((time - (this.#lastTime ?? time)) / 1000);
    if (wasBusy && !this.#isBusy) this.#panelFrames = Math.max(this.#panelFrames, 1);
    if (this.owesPanels || viewer.gui.isActive || (wasBusy && time - this.#panelTime > PANEL_INTERVAL))
      this.#drawPanels(time);
    this.#aimCamera();
    this.painter.paint();
    this.frames++;
    if (viewer.frameTimes.push(performance.now() - start) > FRAME_TIMES_KEPT) viewer.frameTimes.shift();
    if (this.#isBusy || this.owesPanels || viewer.gui.isActive) this.wake(false);
    this.#lastTime = this.#isRequested ? time : undefined;
  }

  get #isBusy(): boolean {
    const { session, clock, isOpening } = this.viewer;
    return isOpening || !session.isSettled || clock.isRunning(session);
  }

  #simulate(seconds: number): void {
    const { viewer } = this;
    const { session, clock } = viewer;
    if (session.isSettled && !viewer.isOpening) {
      const due = clock.advance(session, seconds);
      if (due > 0) this.keyboard.steer();
      session.seek(session.step + due);
    }
    viewer.run(WORK_BUDGET);
    // An explanation bakes trials, which would make a slider stutter.
    if (!viewer.session.isSettled || (viewer.gui.isActive && viewer.graphAt().nodeCount > QUICK_NODES)) return;
    try {
      if (viewer.inquiries.refresh()) this.#panelFrames = Math.max(this.#panelFrames, 1);
    } catch (error) {
      viewer.notice.error(error);
    }
  }

  #drawPanels(time: number): void {
    const { viewer } = this;
    this.#panelFrames = Math.max(0, this.#panelFrames - 1);
    this.#panelTime = time;
    viewer.gui.render(this.#panels.toolbar, this.#panels.windows);
    for (const callback of takeCallbacks()) viewer.attempt(callback);
    viewer.camera.stage = viewer.gui.stage;
    viewer.notice.placeOn(viewer.gui.stage);
  }

  #aimCamera(): void {
    const { viewer } = this;
    if (viewer.isFitted) viewer.fit();
    else if (viewer.follows && viewer.selected && !this.tools.dragged) viewer.camera.follow(viewer.selected.position);
  }
}
