// Paints debug geometry on a 2D canvas.
import type { DebugShape } from '../generated/enums.js';
import { readFields, readPositive, refuse } from '../src/check.js';
import type { DebugDrawing, DebugLabel } from './drawing.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Options of `drawDebug`. */
export interface DebugPaintOptions {
  /** World units in a pixel, which sets the size of dots, lines and text. Default: from the context's transform. */
  pixel?: number;
}

const LINE_PIXELS = 1.25;
const PATH_PIXELS = 6;
const DOT_PIXELS = 2.5;

function traceRects(context: Context, at: Float64Array): void {
  for (let i = 0; i < at.length; i += 4) context.rect(at[i], at[i + 1], at[i + 2], at[i + 3]);
}

function traceCircle(context: Context, x: number, y: number, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

const tracers: Record<DebugShape, (context: Context, at: Float64Array, pixel: number) => void> = {
  boxes: traceRects,
  fills: traceRects,
  dots(context, at, pixel) {
    for (let i = 0; i < at.length; i += 2) traceCircle(context, at[i], at[i + 1], DOT_PIXELS * pixel);
  },
  circles(context, at) {
    for (let i = 0; i < at.length; i += 3) traceCircle(context, at[i], at[i + 1], at[i + 2]);
  },
  lines(context, at) {
    for (let i = 0; i < at.length; i += 4) {
      if (at[i] !== at[i - 2] || at[i + 1] !== at[i - 1]) context.moveTo(at[i], at[i + 1]);
      context.lineTo(at[i + 2], at[i + 3]);
    }
  },
};

/** Upright, even where the world's y points up. */
function paintLabels(context: Context, labels: readonly DebugLabel[], pixel: number): void {
  const world = context.getTransform();
  const scale = pixel * Math.hypot(world.a, world.b);
  Object.assign(context, { globalAlpha: 1, fillStyle: '#fff', font: '11px sans-serif', textAlign: 'center' });
  for (const { text, x, y } of labels) {
    const at = world.transformPoint({ x, y });
    context.setTransform(scale, 0, 0, scale, at.x, at.y);
    context.fillText(text, 0, -5);
  }
}

/** Paints on a context whose transform takes world units, and leaves its state as it was. */
export function drawDebug(context: Context, drawing: DebugDrawing, options: DebugPaintOptions = {}): void {
  if (typeof context?.getTransform !== 'function') refuse('context', "a canvas's 2D context", context);
  if (![drawing?.batches, drawing?.labels].every(Array.isArray))
    refuse('drawing', 'the result of debugGraph or its like', drawing);
  const { a, b } = context.getTransform();
  const pixel = readPositive(readFields(options, 'options', ['pixel']).pixel ?? 1 / Math.hypot(a, b), 'pixel');
  context.save();
  context.lineJoin = 'bevel';
  for (const { role, shape, color, alpha, coords } of drawing.batches) {
    context.fillStyle = context.strokeStyle = `#${color.toString(16).padStart(6, '0')}`;
    context.globalAlpha = alpha;
    context.lineWidth = pixel * (role === 'path' ? PATH_PIXELS : LINE_PIXELS);
    context.beginPath();
    tracers[shape](context, coords, pixel);
    if (shape === 'dots' || shape === 'fills') context.fill();
    else context.stroke();
  }
  paintLabels(context, drawing.labels, pixel);
  context.restore();
}
