// Sends mouse, pen and touch to the panels or to the level, by where each press begins.
import { ImGui, ImGuiMouseCursor, ImGuiMouseSource } from '@mori2003/jsimgui';
import type { Point } from 'ledgenav';
import type { Camera } from '../camera.js';
import type { Gui } from './gui.js';

/** What a press on the level does, in world positions. A drag that no tool takes pans. */
export interface StageListener {
  hover(position: Point | undefined): void;
  click(position: Point): void;
  startDrag(position: Point): Drag | undefined;
  movedCamera(isPan: boolean): void;
  /** Something may look different now. */
  touched(isOnPanel: boolean): void;
}

export interface Drag {
  move(position: Point): void;
  end(position: Point): void;
}

interface Press {
  readonly start: Point;
  last: Point;
  /** `stage` and `tap` are presses that have not moved yet. */
  mode: 'stage' | 'tool' | 'pan' | 'tap' | 'panel' | 'scroll';
  drag?: Drag;
}

/** Pixels that a press may wander and still be a click. */
const SLOP = 6;
/** Pixels that Dear ImGui scrolls for one unit of the wheel. */
const WHEEL_UNIT = 70;
const NOWHERE = -1e9;
const CURSORS: Record<number, string> = {
  [ImGuiMouseCursor.TextInput]: 'text',
  [ImGuiMouseCursor.ResizeNS]: 'ns-resize',
  [ImGuiMouseCursor.ResizeEW]: 'ew-resize',
  [ImGuiMouseCursor.ResizeNWSE]: 'nwse-resize',
};

const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export class PointerRouter {
  readonly #presses = new Map<number, Press>();

  constructor(
    private readonly surface: HTMLElement,
    private readonly gui: Gui,
    private readonly camera: Camera,
    private readonly listener: StageListener,
  ) {
    surface.addEventListener('pointerdown', (event) => this.#down(event));
    surface.addEventListener('pointermove', (event) => this.#move(event));
    surface.addEventListener('pointerup', (event) => this.#up(event, true));
    surface.addEventListener('pointercancel', (event) => this.#up(event, false));
    surface.addEventListener('pointerleave', () => listener.hover(undefined));
    surface.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    // Keeps the keyboard's focus on Dear ImGui's canvas.
    surface.addEventListener('mousedown', (event) => event.preventDefault());
  }

  #down(event: PointerEvent): void {
    const at = pointOf(event);
    const io = ImGui.GetIO();
    const isTouch = event.pointerType === 'touch';
    this.surface.setPointerCapture(event.pointerId);
    this.gui.canvas.focus();
    this.gui.gesture++;
    const press: Press = { start: at, last: at, mode: isTouch ? 'tap' : 'panel' };
    if (this.gui.isOnStage(at)) press.mode = event.button === 0 ? 'stage' : 'pan';
    // A second finger on the level turns the first into half of a pinch.
    for (const other of this.#presses.values()) {
      if (press.mode === 'stage' && ['stage', 'pan'].includes(other.mode)) other.mode = press.mode = 'pan';
    }
    this.#presses.set(event.pointerId, press);
    io.AddMouseSourceEvent(isTouch ? ImGuiMouseSource._TouchScreen : ImGuiMouseSource._Mouse);
    io.AddMousePosEvent(at.x, at.y);
    // A click on the level reaches Dear ImGui too, which ends any typing.
    if (press.mode === 'panel' || this.gui.isTyping) io.AddMouseButtonEvent(0, true);
    this.listener.touched(true);
  }

  #move(event: PointerEvent): void {
    const at = pointOf(event);
    const press = this.#presses.get(event.pointerId);
    if (press && distance(press.start, at) > SLOP) this.#decide(press, at);
    const isOnStage = press ? ['stage', 'tool', 'pan'].includes(press.mode) : this.gui.isOnStage(at);
    const wasOnPanel = ImGui.GetIO().MousePos.x > NOWHERE;
    if (press?.mode === 'pan') this.#pan(press, at);
    else if (press?.mode === 'tool') press.drag?.move(this.camera.toWorld(at));
    else if (press?.mode === 'scroll') ImGui.GetIO().AddMouseWheelEvent(0, (at.y - press.last.y) / WHEEL_UNIT);
    if (!isOnStage && press?.mode !== 'scroll' && press?.mode !== 'tap') ImGui.GetIO().AddMousePosEvent(at.x, at.y);
    else if (isOnStage && wasOnPanel) ImGui.GetIO().AddMousePosEvent(NOWHERE, NOWHERE);
    if (press) press.last = at;
    this.surface.style.cursor = isOnStage
      ? press?.mode === 'pan'
        ? 'grabbing'
        : 'crosshair'
      : (CURSORS[ImGui.GetMouseCursor()] ?? '');
    this.listener.hover(isOnStage ? this.camera.toWorld(at) : undefined);
    this.listener.touched(!isOnStage || wasOnPanel);
  }

  /** A finger that moves up or down scrolls its panel, and one that moves sideways drags a widget. */
  #decide(press: Press, at: Point): void {
    if (press.mode === 'stage') {
      press.drag = this.listener.startDrag(this.camera.toWorld(press.start));
      press.mode = press.drag ? 'tool' : 'pan';
      press.last = press.start;
    } else if (press.mode === 'tap') {
      press.mode = Math.abs(at.y - press.start.y) > Math.abs(at.x - press.start.x) ? 'scroll' : 'panel';
      if (press.mode === 'panel') ImGui.GetIO().AddMouseButtonEvent(0, true);
    }
  }

  #pan(press: Press, at: Point): void {
    const other = [...this.#presses.values()].find((candidate) => candidate !== press && candidate.mode === 'pan');
    const share = other ? 0.5 : 1;
    this.camera.pan({ x: (at.x - press.last.x) * share, y: (at.y - press.last.y) * share });
    this.listener.movedCamera(true);
    if (!other) return;
    const middle = { x: (at.x + other.last.x) / 2, y: (at.y + other.last.y) / 2 };
    this.camera.zoomAt(middle, Math.max(1, distance(at, other.last)) / Math.max(1, distance(press.last, other.last)));
  }

  #up(event: PointerEvent, isComplete: boolean): void {
    const press = this.#presses.get(event.pointerId);
    const position = this.camera.toWorld(pointOf(event));
    this.#presses.delete(event.pointerId);
    if (press?.mode === 'tap' && isComplete) ImGui.GetIO().AddMouseButtonEvent(0, true);
    ImGui.GetIO().AddMouseButtonEvent(0, false);
    if (event.pointerType === 'touch') ImGui.GetIO().AddMousePosEvent(NOWHERE, NOWHERE);
    if (press?.mode === 'stage' && isComplete) this.listener.click(position);
    press?.drag?.end(position);
    this.listener.touched(true);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const isOnStage = this.gui.isOnStage(pointOf(event));
    // A pinch on a trackpad arrives as the wheel with Ctrl, in small amounts.
    if (isOnStage)
      this.camera.zoomAt(pointOf(event), Math.exp(-event.deltaY * scale * (event.ctrlKey ? 0.01 : 0.0018)));
    else ImGui.GetIO().AddMouseWheelEvent((-event.deltaX * scale) / WHEEL_UNIT, (-event.deltaY * scale) / WHEEL_UNIT);
    if (isOnStage) this.listener.movedCamera(false);
    this.listener.touched(!isOnStage);
  }
}
