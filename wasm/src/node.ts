import { isRecord, readInteger, type Point } from './check.js';
import type { Reader } from './exchange.js';

/** Counts from the top left. Row -1 is the sky just above the level, where a body on the top row stands. */
export interface Cell {
  /** From 0 at the left. */
  readonly col: number;
  /** From 0 at the top. */
  readonly row: number;
}

/** A place to stand or to hold a ladder. Nodes are the same for every profile. */
export interface GraphNode {
  /** Nodes are numbered row by row from the top left, so an edit can renumber them. */
  readonly index: number;
  /** The cell that the feet are in. */
  readonly cell: Cell;
  /** The middle of the surface, or the bottom centre of a ladder cell. */
  readonly position: Point;
  /** Free height above `position`; Infinity under open sky. */
  readonly clearance: number;
  /** Whether its floor is one-way. */
  readonly isOneWay: boolean;
  /** Whether its floor slopes. */
  readonly isSlope: boolean;
  /** Whether its cell is a ladder. */
  readonly isLadder: boolean;
}

/** A node's index, and the cost of the cheapest way to it. */
export interface NodeCost {
  /** Its index. */
  readonly node: number;
  /** From the start of the search. */
  readonly cost: number;
}

export function readNode(reader: Reader): GraphNode {
  return {
    index: reader.integer(),
    cell: { col: reader.integer(), row: reader.integer() },
    position: reader.point(),
    clearance: reader.number(),
    isOneWay: reader.flag(),
    isSlope: reader.flag(),
    isLadder: reader.flag(),
  };
}

export function readNodeCost(reader: Reader): NodeCost {
  return { node: reader.integer(), cost: reader.number() };
}

/** The index of an argument that is a node or an index. */
export function readNodeIndex(node: unknown, field: string): number {
  return readInteger(isRecord(node) ? node.index : node, field, 0);
}
