import type { Point } from '../src/check.js';
import { boxOutline, mapOutline, type MapObject, type Outline } from './document.js';
import type { Fields } from './fields.js';

const pointsPerQuarter = 6;

/** A box whose corners are quarters of an ellipse with these radii. */
function roundedOutline(width: number, height: number, radius: Point): Outline {
  const points: Point[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const centreX = quarter === 0 || quarter === 3 ? width - radius.x : radius.x;
    const centreY = quarter < 2 ? height - radius.y : radius.y;
    for (let i = 0; i <= pointsPerQuarter; i++) {
      const angle = ((quarter + i / pointsPerQuarter) * Math.PI) / 2;
      points.push({ x: centreX + radius.x * Math.cos(angle), y: centreY + radius.y * Math.sin(angle) });
    }
  }
  return { points, closed: true };
}

/** An object's shape, relative to its position and before its rotation. */
export function localShape(object: Fields): Pick<MapObject, 'form' | 'outline'> {
  for (const form of ['polygon', 'polyline'] as const) {
    const points = object.children(form, 'point').map((at) => ({ x: at.number('x'), y: at.number('y') }));
    if (points.length < 2) continue;
    return { form, outline: { points, closed: form === 'polygon' && points.length > 2 } };
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  if (object.flag('point') || (width === 0 && height === 0)) {
    return { form: 'point', outline: { points: [{ x: 0, y: 0 }], closed: false } };
  }
  if (object.flag('ellipse')) {
    return { form: 'box', outline: roundedOutline(width, height, { x: width / 2, y: height / 2 }) };
  }
  if (object.flag('capsule')) {
    const radius = Math.min(width, height) / 2;
    return { form: 'box', outline: roundedOutline(width, height, { x: radius, y: radius }) };
  }
  return { form: object.has('text') ? 'text' : 'box', outline: boxOutline({ x: 0, y: 0, width, height }) };
}

/** Turns an outline clockwise about the object's position, and moves it there. */
export function placeOutline(outline: Outline, object: Fields, offset: Point): Outline {
  const [left, top] = [object.number('x', 0) + offset.x, object.number('y', 0) + offset.y];
  const angle = (object.number('rotation', 0) * Math.PI) / 180;
  // Rounding makes quarter turns exact, and hides the last digit in which engines' sines differ.
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((n) => Math.round(n * 1e9) / 1e9) as [number, number];
  return mapOutline(outline, ({ x, y }) => ({ x: left + x * cos - y * sin, y: top + x * sin + y * cos }));
}
