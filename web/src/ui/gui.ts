// Hosts Dear ImGui on a transparent canvas above the level.
import * as im from '@mori2003/jsimgui';
import type { Point } from 'ledgenav';
import { contains, type Rect } from '../camera.js';
import { readStored, store } from '../storage.js';
import { DOCKSPACE_ID, firstLayout, isNarrow } from './layout.js';
import { applyStyle, pushColors } from './theme.js';
import { lastItemRect, widgetRects } from './widgets.js';

const { ImGui, ImGuiImplWeb, ImGuiDockNodeFlags, ImGuiWindowFlags, ImGuiPopupFlags } = im;
/** The splitter between two docks, in pixels. */
const SPLITTER = 2;
const TOOLBAR_MARGIN = 5;

const layoutKey = () => (isNarrow() ? 'layout.narrow' : 'layout.wide');

function windowRect(): Rect {
  const [{ x, y }, size] = [ImGui.GetWindowPos(), ImGui.GetWindowSize()];
  return { x, y, width: size.x, height: size.y };
}

/** The largest part of `free` that lies to one side of a docked panel. */
function beside(free: Rect, panel: Rect): Rect {
  const [right, bottom] = [free.x + free.width, free.y + free.height];
  const [afterX, afterY] = [panel.x + panel.width + SPLITTER, panel.y + panel.height + SPLITTER];
  if (panel.x >= right || afterX <= free.x || panel.y >= bottom || afterY <= free.y) return free;
  const sides = [
    { ...free, width: panel.x - SPLITTER - free.x },
    { ...free, x: afterX, width: right - afterX },
    { ...free, height: panel.y - SPLITTER - free.y },
    { ...free, y: afterY, height: bottom - afterY },
  ];
  return sides.reduce((best, side) => (side.width * side.height > best.width * best.height ? side : best));
}

export class Gui {
  readonly canvas = document.createElement('canvas');
  /** What the docked panels leave free. */
  stage: Rect = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  /** Counts presses, so that the changes made during one can be told from those of the next. */
  gesture = 0;
  #floating: Rect[] = [];
  #hasPopup = false;
  /** The key of the layout in use; a window that becomes narrow or wide changes to the other. */
  #layout = '';
  #toRaise: string[] = [];
  #frames = 0;
  #lastTime = 0;

  async start(): Promise<void> {
    this.canvas.getContext('webgl2', { antialias: false, depth: false });
    ImGuiImplWeb.SetSaveIniSettingsFn((settings) => store(this.#layout, settings));
    await ImGuiImplWeb.Init({ canvas: this.canvas });
    const io = ImGui.GetIO();
    io.ConfigFlags |= im.ImGuiConfigFlags.DockingEnable;
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.ConfigDragClickToInputText = true;
    io.ConfigErrorRecoveryEnableAssert = false;
    io.IniSavingRate = 0.2;
    applyStyle();
  }

  /** Whether a pointer here belongs to the level, and not to a panel. */
  isOnStage(screen: Point): boolean {
    const { x, y, width, height } = this.stage;
    const clearOfSplitters = { x: x + 4, y: y + 4, width: width - 8, height: height - 8 };
    return (
      !this.#hasPopup && contains(clearOfSplitters, screen) && !this.#floating.some((rect) => contains(rect, screen))
    );
  }

  get isTyping(): boolean {
    return ImGui.GetIO().WantTextInput;
  }

  /** True while it needs more frames even without input. */
  get isSettling(): boolean {
    return this.#frames < 4 || this.#toRaise.length > 0;
  }

  /** A widget is being dragged or typed into. */
  get isActive(): boolean {
    return ImGui.IsAnyItemActive();
  }

  /** Brings a panel's tab to the front. */
  raise(name: string): void {
    if (!this.#toRaise.includes(name)) this.#toRaise.push(name);
  }

  resetLayout(): void {
    store(this.#layout, undefined);
    this.#layout = '';
  }

  /** `toolbar` fills the bar at the top, and each of `panels` the window of its name. */
  render(toolbar: () => void, panels: Record<string, () => void>): void {
    this.#beginFrame();
    const colors = pushColors();
    let free: Rect = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    ImGui.PushStyleVarY(im.ImGuiStyleVar.FramePadding, ImGui.GetStyle().FramePadding.y + TOOLBAR_MARGIN);
    const hasToolbar = ImGui.BeginMainMenuBar();
    ImGui.PopStyleVar();
    if (hasToolbar) {
      ImGui.SetCursorPosY(TOOLBAR_MARGIN);
      free = beside(free, windowRect());
      toolbar();
      ImGui.EndMainMenuBar();
    }
    const flags = ImGuiDockNodeFlags.PassthruCentralNode | ImGuiDockNodeFlags.NoDockingOverCentralNode;
    ImGui.DockSpaceOverViewport(DOCKSPACE_ID, ImGui.GetMainViewport(), flags);
    const docked: Rect[] = [];
    this.#floating = [];
    for (const [name, draw] of Object.entries(panels)) this.#panel(name, draw, docked);
    this.stage = docked.reduce(beside, free);
    this.#hasPopup = ImGui.IsPopupOpen('', ImGuiPopupFlags.AnyPopup);
    // A dock follows the focus, which one window a frame can have.
    if (this.#frames++ > 1 && this.#toRaise.length > 0) ImGui.SetWindowFocusStr(this.#toRaise.shift()!);
    ImGui.PopStyleColor(colors);
    ImGuiImplWeb.EndRender();
  }

  #beginFrame(): void {
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    if (this.#layout !== layoutKey()) this.#loadLayout();
    const now = performance.now();
    ImGui.GetIO().DeltaTime = Math.max(0.001, (now - this.#lastTime) / 1000);
    this.#lastTime = now;
    widgetRects.clear();
    ImGuiImplWeb.BeginRender();
  }

  #loadLayout(): void {
    this.#layout = layoutKey();
    const first = firstLayout(innerWidth, innerHeight);
    const stored = readStored(this.#layout);
    ImGui.LoadIniSettingsFromMemory(stored ?? first.settings);
    if (!stored) this.#toRaise.unshift(...first.front);
    this.#frames = 0;
  }

  #panel(name: string, draw: () => void, docked: Rect[]): void {
    const isVisible = ImGui.Begin(name, null, ImGuiWindowFlags.NoFocusOnAppearing | ImGuiWindowFlags.NoCollapse);
    widgetRects.set(`${name} tab`, lastItemRect());
    if (isVisible) {
      (ImGui.IsWindowDocked() ? docked : this.#floating).push(windowRect());
      try {
        draw();
      } catch (error) {
        // The frame has to be finished, or no other can begin.
        console.error(error);
      }
    }
    ImGui.End();
  }
}
