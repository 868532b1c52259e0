// Markers, moving platforms, patrol routes and custom links, in the file's pixels.

import { boundsOf } from '../src/bounds.js';
import type { LevelData, LevelLink, LevelPlatform, LevelRoute } from '../src/index.js';
import { isRecord, quote, readPoint, type Point } from '../src/check.js';
import { feetOf, type LevelDocument, type MapObject } from './document.js';
import { invalid, numberOf } from './fields.js';
import {
  listOf,
  type LinkRule,
  type OneOrMore,
  type PlatformRule,
  type RouteRule,
  type Rule,
  type Rules,
} from './rules.js';
import { isTrue, itemsOf, propertyOf, type Item, type Selector } from './select.js';

type ObjectItem = Item & { object: MapObject };
export type Features = Required<Pick<LevelData, 'markers' | 'platforms' | 'routes' | 'links'>>;

const isLine = (object: MapObject) => object.form === 'polyline' || object.form === 'polygon';
const nameOf = ({ object, layer }: ObjectItem) => object.name || object.classes.at(0) || layer.name || 'unnamed';
const minus = (a: Point, b: Point) => ({ x: a.x - b.x, y: a.y - b.y });

export class FeatureReader {
  readonly warnings: string[] = [];
  readonly #document: LevelDocument;
  readonly #selector: Selector;
  readonly #items: ObjectItem[];
  readonly #objectsByKey = new Map<unknown, MapObject>();

  constructor(document: LevelDocument, selector: Selector) {
    this.#document = document;
    this.#selector = selector;
    this.#items = document.layers.flatMap(itemsOf).filter((item): item is ObjectItem => item.object !== null);
    for (const { object } of this.#items) if (object.name) this.#objectsByKey.set(object.name, object);
    for (const { object } of this.#items) if (object.id) this.#objectsByKey.set(String(object.id), object);
  }

  read(rules: Rules): Features {
    return {
      markers: this.#markers(rules),
      platforms: this.#each(rules.platforms, (item, rule) => this.#platform(item, rule)),
      routes: this.#each(rules.routes, (item, rule) => this.#route(item, rule)),
      links: this.#each(rules.links, (item, rule) => this.#link(item, rule)),
    };
  }

  /** Objects with a name; also points, and objects with a class that are not terrain. */
  #markers(rules: Rules): Features['markers'] {
    const terrain = [rules.solid, rules.oneWay, rules.ladder, rules.hazard].flatMap((list) => listOf(list));
    const isMarker = (item: ObjectItem) =>
      item.object.name !== '' ||
      item.object.form === 'point' ||
      (item.object.classes.length > 0 && !this.#selector.find(terrain, item));
    return this.#items.filter(isMarker).map((item) => ({
      name: nameOf(item),
      class: item.object.classes.at(0),
      position: feetOf(item.object),
      properties: item.object.properties,
    }));
  }

  #each<R extends Rule, T>(rules: OneOrMore<R> | undefined, make: (item: ObjectItem, rule: R) => T | null): T[] {
    return this.#items.flatMap((item) => {
      const rule = this.#selector.find(rules, item);
      const made = rule && make(item, rule);
      if (made === null) this.warnings.push(`${this.#describe(item)} leads nowhere in this level and is left out.`);
      return made ?? [];
    });
  }

  #describe(item: ObjectItem): string {
    const { x, y } = item.object.anchor;
    return `${quote(nameOf(item))} at (${x}, ${y}) on layer ${quote(item.layer.name)}`;
  }

  /** The objects and points that a property refers to. Without a name, it is the only property of that sort. */
  #targets(item: ObjectItem, property: string | undefined): (MapObject | Point)[] {
    const names =
      property === undefined ? item.object.references.filter((name) => isTrue(propertyOf(item, name))) : [property];
    if (names.length > 1) {
      invalid(
        this.#document.file,
        `${this.#describe(item)} refers to places by ${names.join(' and ')}; name one in its rule`,
      );
    }
    return names
      .flatMap((name) => [propertyOf(item, name)].flat())
      .flatMap((value): (MapObject | Point)[] => {
        if (isRecord(value) && typeof value.x === 'number' && typeof value.y === 'number')
          return [{ x: value.x, y: value.y }];
        const key = isRecord(value) ? value.entityIid : value;
        const object = this.#objectsByKey.get(typeof key === 'number' ? String(key) : key);
        return object ? [object] : [];
      });
  }

  #places(item: ObjectItem, property: string | undefined): Point[] {
    return this.#targets(item, property).flatMap((target) => {
      if (!('form' in target)) return target;
      return isLine(target) ? target.outline.points : feetOf(target);
    });
  }

  /** A number that the rule gives, or that a property does. */
  #number(item: ObjectItem, source: number | string | undefined, usualName: string, fallback: number): number {
    const value = typeof source === 'number' ? source : propertyOf(item, source ?? usualName);
    const number = numberOf(value ?? (source === undefined ? fallback : NaN));
    if (Number.isFinite(number) && (number > 0 || (number === 0 && ['wait', 'cost'].includes(usualName))))
      return number;
    const name = quote(source ?? usualName);
    return invalid(
      this.#document.file,
      `${this.#describe(item)} has ${quote(value)} in its property ${name}, which is no ${usualName}`,
    );
  }

  /** How far each further stop is from the first. */
  #displacements(item: ObjectItem, { offsets, path }: PlatformRule): readonly Point[] {
    const { object, layer } = item;
    if (offsets) {
      const list =
        typeof offsets === 'function' ? offsets({ name: object.name, properties: object.properties }) : offsets;
      return listOf(list).map((offset) => readPoint(offset, 'rules.platforms.offsets'));
    }
    const along = ({ outline: { points } }: MapObject) => points.slice(1).map((point) => minus(point, points[0]));
    const targets = this.#targets(item, path);
    if (targets.length === 0) return object.form === 'polyline' ? along(object) : [];
    // An LDtk point is a cell's feet, and says where the entity's own cell goes.
    const cell = layer.cellSize;
    const box = boundsOf(object.outline.points);
    const inside = {
      x: Math.min(object.anchor.x, box.x + box.width - 1),
      y: Math.min(object.anchor.y, box.y + box.height - 1),
    };
    return targets.flatMap((target) => {
      if ('form' in target) return isLine(target) ? along(target) : minus(target.anchor, object.anchor);
      const cols = Math.ceil((target.x - cell.x / 2 - inside.x) / cell.x);
      return { x: cols * cell.x, y: Math.ceil((target.y - cell.y - inside.y) / cell.y) * cell.y };
    });
  }

  #platform(item: ObjectItem, rule: PlatformRule): LevelPlatform | null {
    const { object } = item;
    const cell = this.#document.cellSize;
    const isDrawn = object.form === 'box' || object.form === 'polygon';
    const box = boundsOf(object.outline.points);
    const start = isDrawn ? { x: box.x + box.width / 2, y: box.y } : feetOf(object);
    const further = this.#displacements(item, rule).map(({ x, y }) => ({ x: start.x + x, y: start.y + y }));
    if (further.length === 0) return null;
    return {
      name: nameOf(item),
      stops: [start, ...further],
      width: this.#number(item, rule.width, 'width', (isDrawn && box.width) || 3 * cell.x),
      height: (isDrawn && box.height) || cell.y / 2,
      speed: this.#number(item, rule.speed, 'speed', 3 * cell.x),
      wait: this.#number(item, rule.wait, 'wait', 1.5),
    };
  }

  #route(item: ObjectItem, rule: RouteRule): LevelRoute | null {
    const { object } = item;
    const places = this.#places(item, rule.path);
    const route = (points: readonly Point[], loop = false) => ({ name: nameOf(item), points, loop: rule.loop ?? loop });
    if (places.length > 0) return route([feetOf(object), ...places]);
    if (isLine(object)) return route(object.outline.points, object.form === 'polygon');
    if (object.form !== 'box' || rule.path !== undefined || object.references.length > 0) return null;
    const { x, y, width, height } = boundsOf(object.outline.points);
    return route([x, x + width].map((end) => ({ x: end, y: y + height })));
  }

  #link(item: ObjectItem, rule: LinkRule): LevelLink | null {
    const { object } = item;
    const to =
      this.#places(item, rule.to).at(-1) ?? (object.form === 'polyline' ? object.outline.points.at(-1) : undefined);
    if (!to) return null;
    const cost = this.#number(item, rule.cost, 'cost', 1);
    return { name: nameOf(item), from: feetOf(object), to, cost, bidirectional: rule.bidirectional ?? false };
  }
}
