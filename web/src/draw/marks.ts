// Small signs that keep their size in pixels. The layer must be in world units.
import type { Cell, Graph, Point } from 'ledgenav';
import type { Layer } from './layer.js';
import { rectOfCells } from './terrain.js';

function beginStroke({ context, pixel }: Layer, color: string): CanvasRenderingContext2D {
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = 1.5 * pixel;
  context.beginPath();
  return context;
}

export function drawRing(layer: Layer, { x, y }: Point, color: string): void {
  beginStroke(layer, color).arc(x, y, 6 * layer.pixel, 0, 2 * Math.PI);
  layer.context.stroke();
}

/** A named spot. The name is below it, clear of whoever stands there. */
export function drawPin(layer: Layer, at: Point, name: string, color: string): void {
  const context = beginStroke(layer, color);
  const [side, down] = [4 * layer.pixel, 7 * layer.pixel * layer.camera.down];
  context.moveTo(at.x, at.y);
  context.lineTo(at.x - side, at.y + down);
  context.lineTo(at.x + side, at.y + down);
  context.fill();
  layer.label(name, at, color, -19);
}

export function drawMarker(layer: Layer, at: Point, name: string): void {
  const color = '#a9b6d6';
  const side = 3 * layer.pixel;
  beginStroke(layer, color).strokeRect(at.x - side, at.y - side, 2 * side, 2 * side);
  layer.label(name, at, color, 7);
}

/** A dashed line through the points. */
export function tracePoints(layer: Layer, points: readonly Point[], color: string): void {
  const context = beginStroke(layer, color);
  for (const { x, y } of points) context.lineTo(x, y);
  context.setLineDash([5 * layer.pixel, 3 * layer.pixel]);
  context.stroke();
  context.setLineDash([]);
}

/** Picks out the block of cells that has these two as corners. */
export function drawCells(layer: Layer, graph: Graph, a: Cell, b: Cell, color: string): void {
  const { x, y, width, height } = rectOfCells(graph, a, b);
  const context = beginStroke(layer, color);
  context.rect(x, y, width, height);
  context.stroke();
  context.fillStyle = `${color}40`;
  context.fill();
}
