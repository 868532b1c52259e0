import type { Point } from './check.js';

/** From its corner with the smallest x and y. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function boundsOf(points: Iterable<Point>): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
