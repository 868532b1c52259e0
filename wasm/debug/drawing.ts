import { debugRoleNames, debugShapeNames, type DebugRole, type DebugShape } from '../generated/enums.js';
import { isRecord, readChoice, readFinite, readLimit, refuse } from '../src/check.js';
import { readAll, type Reader } from '../src/exchange.js';
import { native, startModule } from '../src/native.js';

/** The rectangle that is on screen, in world units. */
export interface DebugView {
  /** The least x. */
  readonly x: number;
  /** The least y. */
  readonly y: number;
  /** Along x. */
  readonly width: number;
  /** Along y. */
  readonly height: number;
}

/** How the items of a role are painted. */
export interface DebugStyle {
  /** What each item is, and so how many numbers it has. */
  readonly shape: DebugShape;
  /** 0xRRGGBB. */
  readonly color: number;
  /** Opacity, from 0 to 1. */
  readonly alpha: number;
}

/** All items of one role. */
export interface DebugBatch extends DebugStyle {
  /** What the items stand for. */
  readonly role: DebugRole;
  /** End to end: x, y for dots; x1, y1, x2, y2 for lines; x, y, width, height for boxes and fills; x, y, radius for circles. */
  readonly coords: Float64Array;
}

/** Text that belongs just above a point. */
export interface DebugLabel {
  /** An agent's status, or an enemy's state. */
  readonly text: string;
  /** The middle of the text. */
  readonly x: number;
  /** The top of the body. */
  readonly y: number;
}

/** Plain data in world units. The batches are in the order in which to paint, and none is empty. */
export interface DebugDrawing {
  /** The geometry, one batch a role. */
  readonly batches: readonly DebugBatch[];
  /** The text, to paint last. */
  readonly labels: readonly DebugLabel[];
}

let styles: DebugStyle[] | undefined;

function readStyle(reader: Reader): DebugStyle {
  return Object.freeze({
    shape: debugShapeNames[reader.integer()],
    color: reader.integer(),
    alpha: reader.number() / 100,
  });
}

/** How a role looks, as for a legend. */
export function debugStyle(role: DebugRole): DebugStyle {
  startModule();
  styles ??= readAll(native.debugStyles(), readStyle);
  return styles[readChoice(role, 'role', debugRoleNames)];
}

/** The numbers that `readView` in `debug.cpp` reads. */
export function viewNumbers(view: unknown): number[] {
  if (view === undefined) return [-Infinity, -Infinity, Infinity, Infinity];
  if (!isRecord(view)) refuse('view', 'an object with x, y, width and height', view);
  const [x, y] = [readFinite(view.x, 'view.x'), readFinite(view.y, 'view.y')];
  return [x, y, x + readLimit(view.width, 'view.width'), y + readLimit(view.height, 'view.height')];
}

/** Copies out what `lendDrawing` lent. */
export function readDrawing(address: number): DebugDrawing {
  const lists = readAll(address, (reader) => new Float64Array(reader.bytes().buffer));
  const batches = debugRoleNames.flatMap((role, i) =>
    lists[i].length > 0 ? { role, ...debugStyle(role), coords: lists[i] } : [],
  );
  return { batches, labels: [] };
}
