// Debug geometry for engines whose simplest way to draw is a line.
import type { DebugShape } from '../generated/enums.js';
import type { DebugDrawing } from '../debug/index.js';
import { circlePoints, cornersOf, type Rectangle } from './port.js';
import type { Point } from '../src/check.js';

/** Draws in world units. */
export interface Pen {
  /** What the camera shows. */
  readonly view: Rectangle;
  /** For the lines that follow. The colour is 0xRRGGBB. */
  style(color: number, alpha: number, width: number): void;
  line(x1: number, y1: number, x2: number, y2: number): void;
  /** Centred, just above the point. */
  label(text: string, x: number, y: number): void;
}

const LINE_WIDTH = 1;
const BOLD_WIDTH = 3;

function loop(pen: Pen, points: Point[]): void {
  points.forEach((a, i) => pen.line(a.x, a.y, points.at(i - 1)!.x, points.at(i - 1)!.y));
}

function box(pen: Pen, [x, y, width, height]: Float64Array): void {
  loop(pen, cornersOf({ x, y, width, height }));
}

/** The count of numbers in one item, and how to draw it. */
const shapes: Record<DebugShape, [number, (pen: Pen, at: Float64Array) => void]> = {
  dots: [2, (pen, [x, y]) => pen.line(x - BOLD_WIDTH / 2, y, x + BOLD_WIDTH / 2, y)],
  lines: [4, (pen, [x1, y1, x2, y2]) => pen.line(x1, y1, x2, y2)],
  boxes: [4, box],
  fills: [4, box],
  circles: [3, (pen, [x, y, radius]) => loop(pen, circlePoints({ x, y }, radius))],
};

export function paint(pen: Pen, { batches, labels }: DebugDrawing): void {
  for (const { role, shape, color, alpha, coords } of batches) {
    const [stride, draw] = shapes[shape];
    pen.style(color, alpha, shape === 'dots' || role === 'path' ? BOLD_WIDTH : LINE_WIDTH);
    for (let i = 0; i < coords.length; i += stride) draw(pen, coords.subarray(i, i + stride));
  }
  for (const { text, x, y } of labels) pen.label(text, x, y);
}
