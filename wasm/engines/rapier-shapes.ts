// Rapier's shapes as outlines.
import type { Point } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { circlePoints, cornersOf, type Outline } from './port.js';

/** The fields of all of Rapier's shape classes. Their `type` numbers differ between its versions; these do not. */
export interface RapierShape {
  halfExtents?: Point;
  radius?: number;
  halfHeight?: number;
  borderRadius?: number;
  a?: Point;
  b?: Point;
  c?: Point;
  vertices?: Float32Array;
  indices?: Uint32Array | null;
  heights?: Float32Array;
  scale?: Point;
  shapes?: RapierShape[];
  positions?: Point[];
  rotations?: number[];
  type: number;
}

const POLYLINE = 4;
const TRIANGLE_MESH = 6;

function chainsOf(points: Point[], indices: Uint32Array | null | undefined): Point[][] {
  if (!indices?.length) return [points];
  const chains: Point[][] = [];
  for (let i = 0; i < indices.length; i += 2) {
    if (indices[i] !== indices[i - 1]) chains.push([points[indices[i]]]);
    chains.at(-1)!.push(points[indices[i + 1]]);
  }
  return chains;
}

function meshOutlines({ vertices = new Float32Array(), indices, type }: RapierShape): Outline[] {
  const points = Array.from({ length: vertices.length / 2 }, (_, i) => ({
    x: vertices[2 * i],
    y: vertices[2 * i + 1],
  }));
  if (type === POLYLINE) return chainsOf(points, indices).map((chain) => ({ points: chain, isFilled: false }));
  if (type !== TRIANGLE_MESH) return [{ points, isFilled: true }];
  const triangle = (i: number) => Array.from(indices!.subarray(3 * i, 3 * i + 3), (index) => points[index]);
  return Array.from({ length: indices!.length / 3 }, (_, i) => ({ points: triangle(i), isFilled: true }));
}

function localOutlines(shape: RapierShape): Outline[] {
  const { halfExtents, radius, halfHeight = 0, borderRadius = 0, a, b, c, heights, scale, shapes } = shape;
  if (halfExtents) {
    const [x, y] = [halfExtents.x + borderRadius, halfExtents.y + borderRadius];
    return [{ points: cornersOf({ x: -x, y: -y, width: 2 * x, height: 2 * y }), isFilled: true }];
  }
  if (radius !== undefined) {
    const stretch = ({ x, y }: Point, i: number) => ({ x, y: y + (i < 8 ? halfHeight : -halfHeight) });
    return [{ points: circlePoints({ x: 0, y: 0 }, radius).map(stretch), isFilled: true }];
  }
  if (a && b) return [{ points: c ? [a, b, c] : [a, b], isFilled: !!c }];
  if (heights && scale) {
    const at = (height: number, i: number) => ({ x: (i / (heights.length - 1) - 0.5) * scale.x, y: height * scale.y });
    return [{ points: Array.from(heights, at), isFilled: false }];
  }
  if (shapes) return shapes.flatMap((part, i) => outlinesOf(part, shape.positions![i], shape.rotations![i]));
  if (shape.vertices) return meshOutlines(shape);
  const cure = 'use a cuboid, leave it out of `solid`, or give the adapter a `level`';
  throw new LedgenavError('unsupported', `a half-space or voxel collider cannot be read: ${cure}`);
}

export function outlinesOf(shape: RapierShape, position: Point, angle: number): Outline[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const place = ({ x, y }: Point) => ({ x: position.x + x * cos - y * sin, y: position.y + x * sin + y * cos });
  return localOutlines(shape).map(({ points, isFilled }) => ({ points: points.map(place), isFilled }));
}
