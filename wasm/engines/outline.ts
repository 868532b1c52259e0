// `collision.cpp` is the other end.
import { readFields, type Point } from '../src/check.js';
import { asPoint, Reader } from '../src/exchange.js';
import { Graph } from '../src/graph.js';
import type { Level } from '../src/level.js';
import { native } from '../src/native.js';
import { World } from '../src/world.js';

/** In world units. No point is repeated, and none lies in the middle of a straight stretch. */
export interface CollisionOutline {
  /** The closed boundaries of the solid ground, for chains and polylines. On screen they run clockwise round it. */
  loops: Point[][];
  /** The same ground as convex polygons, for engines that have only those. No seam crosses a flat floor. */
  pieces: Point[][];
  /** One-way floors and the tops of ladders, each a line from left to right. */
  oneWays: Point[][];
}

function outlineOf(graph: Graph): CollisionOutline {
  const reader = new Reader(native.collision(graph.address));
  const lines = () => reader.list(() => reader.list(asPoint));
  return { loops: lines(), pieces: lines(), oneWays: lines() };
}

/** A level's collision, merged so that bodies do not catch on the seams between tiles. A graph's includes its edits. */
export function collisionOutline(source: Level | Graph, options: { yAxis?: 'down' | 'up' } = {}): CollisionOutline {
  readFields(options, 'options', source instanceof Graph ? [] : ['yAxis']);
  if (source instanceof Graph) return outlineOf(source);
  const world = new World(options);
  try {
    return outlineOf(world.addGraph(source));
  } finally {
    world.dispose();
  }
}
