import type { Point } from 'ledgenav';
import { clamp, contains, type Camera } from '../camera.js';

const MOST_LABELS = 60;
const MOST_LETTERS = 40;
/** In CSS pixels. */
const LINE_HEIGHT = 12;
const EDGE_GAP = 3;
const LABEL_FONT = '600 11px system-ui, sans-serif';

/** The middle of a label's baseline and half of its width, in CSS pixels from the stage's corner. */
interface LabelSpot extends Point {
  readonly half: number;
}

/** A canvas that covers the stage, with one pixel for each of the screen's. */
export class Layer {
  readonly canvas = document.createElement('canvas');
  readonly context: CanvasRenderingContext2D;

  constructor(
    readonly camera: Camera,
    isOpaque: boolean,
  ) {
    this.context = this.canvas.getContext('2d', { alpha: !isOpaque })!;
  }

  /** World units in one CSS pixel. */
  get pixel(): number {
    return 1 / this.camera.zoom;
  }

  /** Clears the canvas, and sets it up for drawing in world units. */
  begin(background?: string): CanvasRenderingContext2D {
    const { canvas, context } = this;
    const { x, y, width, height } = this.camera.stage;
    const [across, down] = [width, height].map((side) => Math.max(1, Math.ceil(side * devicePixelRatio)));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const size = { width: `${across / devicePixelRatio}px`, height: `${down / devicePixelRatio}px` };
    Object.assign(canvas.style, { left: `${x}px`, top: `${y}px`, ...size });
    context.resetTransform();
    if (background) {
      context.fillStyle = background;
      context.fillRect(0, 0, across, down);
    } else {
      context.clearRect(0, 0, across, down);
    }
    this.useUnits({ x: 0, y: 0 }, { x: 1, y: 1 });
    return context;
  }

  /** From now on (0, 0) is the world position `origin`, and a unit is `unit` in the world. */
  useUnits(origin: Point, unit: Point): void {
    const { stage, zoom, down } = this.camera;
    const at = this.camera.toScreen(origin);
    const ratio = devicePixelRatio;
    const scale = zoom * ratio;
    this.context.setTransform(
      unit.x * scale,
      0,
      0,
      unit.y * scale * down,
      (at.x - stage.x) * ratio,
      (at.y - stage.y) * ratio,
    );
  }

  /** Labels above points, each moved up until it is clear of those before it. */
  labelsApart(labels: readonly { text: string; color: string; at: Point }[]): void {
    const taken: LabelSpot[] = [];
    const isFree = ({ x, y, half }: LabelSpot) =>
      taken.every((other) => Math.abs(other.x - x) >= other.half + half || Math.abs(other.y - y) >= LINE_HEIGHT);
    for (const { text, color, at } of labels.slice(0, MOST_LABELS)) {
      const spots = [0, 1, 2, 3, 4].map((line) => this.#spotFor(text, at, (line + 0.5) * LINE_HEIGHT));
      const spot = spots.find(isFree);
      if (!spot) continue;
      taken.push(spot);
      this.#write(text, spot, color);
    }
  }

  /** Outlined text, with the middle of its baseline `lift` pixels above a world position. */
  label(text: string, position: Point, color: string, lift = 5): void {
    this.#write(text, this.#spotFor(text, position, lift), color);
  }

  /** The label of a position that is on the stage stays whole. */
  #spotFor(text: string, position: Point, lift: number): LabelSpot {
    const { stage } = this.camera;
    const at = this.camera.toScreen(position);
    this.context.font = LABEL_FONT;
    const half = this.context.measureText(text.slice(0, MOST_LETTERS)).width / 2 + EDGE_GAP;
    const [x, y] = [at.x - stage.x, at.y - stage.y - lift];
    if (!contains(stage, at)) return { x, y, half };
    return { x: clamp(x, half, stage.width - half), y: clamp(y, LINE_HEIGHT, stage.height - EDGE_GAP), half };
  }

  #write(text: string, { x, y }: LabelSpot, color: string): void {
    const { context } = this;
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, { font: LABEL_FONT, textAlign: 'center', lineJoin: 'round' });
    Object.assign(context, { fillStyle: color, strokeStyle: '#0d1220', lineWidth: 3 });
    context.strokeText(text.slice(0, MOST_LETTERS), x, y);
    context.fillText(text.slice(0, MOST_LETTERS), x, y);
    context.restore();
  }
}
