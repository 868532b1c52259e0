import type { Point } from 'ledgenav';
import type { Camera } from '../camera.js';

const MOST_LABELS = 60;
const MOST_LETTERS = 40;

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
    const taken: { x: number; y: number; half: number }[] = [];
    for (const { text, color, at } of labels.slice(0, MOST_LABELS)) {
      const { x, y } = this.camera.toScreen(at);
      const half = Math.min(text.length, MOST_LETTERS) * 3.2;
      const overlaps = (lift: number) =>
        taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y + lift) < 12);
      const lift = [6, 18, 30, 42, 54].find((candidate) => !overlaps(candidate));
      if (lift === undefined) continue;
      taken.push({ x, y: y - lift, half });
      this.label(text, at, color, lift);
    }
  }

  /** Outlined text, with the middle of its baseline `lift` pixels above a world position. */
  label(text: string, position: Point, color: string, lift = 5): void {
    const { context, camera } = this;
    const { x, y } = camera.toScreen(position);
    const at = [x - camera.stage.x, y - camera.stage.y - lift] as const;
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, { font: '600 11px system-ui, sans-serif', textAlign: 'center', lineJoin: 'round' });
    Object.assign(context, { fillStyle: color, strokeStyle: '#0d1220', lineWidth: 3 });
    context.strokeText(text.slice(0, MOST_LETTERS), ...at);
    context.fillText(text.slice(0, MOST_LETTERS), ...at);
    context.restore();
  }
}
