import { boundsOf } from '../src/bounds.js';
import { readCell } from '../src/index.js';
import { quote } from '../src/check.js';
import { mapOutline, type Outline } from './document.js';
import { invalid, numberOf } from './fields.js';
import type { Rules, SlopeRule } from './rules.js';
import { propertyOf, type Item, type Selector } from './select.js';

/** What the rules make of one item. */
export interface Treatment {
  readonly fill: 'solid' | 'oneWay' | null;
  /** Whether the fill has the tile's collision shapes, rather than all of its picture. */
  readonly usesTileShapes: boolean;
  /** A slope rule's shape, in the unit square. It wins over the tile's own. */
  readonly slope: Outline | null;
  readonly ladder: boolean;
  readonly hazard: boolean;
  readonly area: string | null;
  /** Pixels; 0 for no spring. */
  readonly spring: number;
}

/** The pixels that a rule gives, or that the property which it names does. */
function pixelsOf(source: string | number | undefined, item: Item, file: string): number {
  const pixels = numberOf(typeof source === 'string' ? propertyOf(item, source) : source);
  if (Number.isFinite(pixels)) return pixels;
  const subject = item.object ? `object ${quote(item.object.name || item.object.id)}` : `tile ${item.tile?.id}`;
  return invalid(file, `${subject} on layer ${quote(item.layer.name)} has no number in its property ${quote(source)}`);
}

function slopeHeights(rule: SlopeRule, item: Item, file: string): number[] {
  const shape = rule.kind && readCell(rule.kind).shape;
  if (shape) return [shape.heightLeft, shape.heightRight];
  const size = item.object ? boundsOf(item.object.outline.points).height : (item.tile?.height ?? 1);
  return [rule.left, rule.right].map((source) => {
    const pixels = pixelsOf(source, item, file);
    // Counted from the top, the last row of pixels is the tile's bottom.
    const height = rule.from === 'top' ? (pixels === size - 1 ? 0 : size - pixels) : pixels;
    return Math.min(Math.max(height / size, 0), 1);
  });
}

function slopeOutline([left, right]: number[]): Outline {
  const points = [
    { x: 0, y: 1 - left },
    { x: 1, y: 1 - right },
    { x: 1, y: 1 },
    { x: 0, y: 1 },
  ];
  return { points, closed: true };
}

function hasFlatTop({ points }: Outline): boolean {
  const box = boundsOf(points);
  return boundsOf(points.filter(({ y }) => y < box.y + 0.05)).width > box.width / 2;
}

/** Null if no rule selects the item. */
export function treat(item: Item, rules: Rules, selector: Selector, file: string): Treatment | null {
  const oneWay = selector.find(rules.oneWay, item);
  const slope = selector.find(rules.slopes, item);
  const spring = selector.find(rules.springs, item);
  const rule = oneWay ?? selector.find(rules.solid, item) ?? slope;
  const outlines = item.tile?.outlines ?? [];
  // Engines take the top of a one-way tile for its floor whatever is drawn on it, so a slanted shape must be asked for.
  const byDefault = !oneWay || outlines.every(hasFlatTop);
  const treatment: Treatment = {
    fill: oneWay ? 'oneWay' : rule ? 'solid' : null,
    usesTileShapes: outlines.length > 0 && (rule?.tileShapes ?? rules.tileShapes ?? byDefault),
    slope: slope ? slopeOutline(slopeHeights(slope, item, file)) : null,
    ladder: selector.find(rules.ladder, item) !== undefined,
    hazard: selector.find(rules.hazard, item) !== undefined,
    area: Object.entries(rules.areas ?? {}).find(([, list]) => selector.find(list, item))?.[0] ?? null,
    spring: spring ? pixelsOf(spring.height, item, file) : 0,
  };
  return rule || spring || treatment.ladder || treatment.hazard || treatment.area !== null ? treatment : null;
}

/** Shapes drawn by hand miss their tile's edges by a little. This puts them on the edges, and never beyond. */
export function fitToTile(outline: Outline): Outline {
  const { width, height } = boundsOf(outline.points);
  const fit = (value: number, extent: number) => {
    const reach = Math.min(0.05, extent / 3);
    return value < reach ? 0 : value > 1 - reach ? 1 : value;
  };
  return mapOutline(outline, ({ x, y }) => ({ x: fit(x, width), y: fit(y, height) }));
}
