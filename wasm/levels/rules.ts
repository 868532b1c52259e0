import { readCell, type SlopeKind } from '../src/index.js';
import {
  isRecord,
  readChoice,
  readFields,
  readFinite,
  readFlag,
  readLimit,
  readName,
  readPoint,
  readPositive,
  refuse,
  type Point,
} from '../src/check.js';
import type { Properties } from './document.js';
import { checkNesting } from './limits.js';

export type OneOrMore<T> = T | readonly T[];

/** An id, or a range with both ends included: `[5, 9]`, `'5-9'` or `{ from: 5, to: 9 }`. */
export type TileRange = number | string | readonly [number, number] | { from: number; to: number };

/** Selects the tiles and objects that meet all of its fields. A list in a field means any of them. */
export interface Rule {
  /** The name of a layer or of a group, or a path such as 'World/Ground'. */
  layer?: OneOrMore<string>;
  /** A property that is true, or properties with their values. A layer's count for all that is on it. */
  property?: OneOrMore<string | Readonly<Record<string, string | number | boolean>>>;
  /** The class (type) of a tile, object or layer; an LDtk entity's identifier or tag, or a tile's enum tag. */
  class?: OneOrMore<string>;
  /** An object's name. */
  name?: OneOrMore<string>;
  /** Global tile ids; with `tileset`, ids within that tileset. */
  tiles?: number | string | readonly TileRange[];
  /** A tileset's name. */
  tileset?: OneOrMore<string>;
  /** An IntGrid value, its identifier, or the identifier of its group. */
  value?: OneOrMore<number | string>;
  /** Whether the tile has a collision shape. */
  hasShape?: boolean;
  /** Leaves out what these rules select. */
  except?: OneOrMore<Rule>;
  /** Lets `layer` name a layer that the file does not have. */
  optional?: boolean;
  /** Overrides `Rules.tileShapes` for what this rule selects. */
  tileShapes?: boolean;
}

/** A slope of one of the six kinds, or one whose heights in pixels are in two properties. */
export interface SlopeRule extends Rule {
  /** One of the six kinds, in place of `left` and `right`. */
  kind?: SlopeKind;
  /** The height at the left: pixels, or a property's name. */
  left?: string | number;
  /** The height at the right: pixels, or a property's name. */
  right?: string | number;
  /** The edge of the tile from which `left` and `right` are measured. Default 'bottom'. */
  from?: 'bottom' | 'top';
}

export interface SpringRule extends Rule {
  /** How high it throws a body: pixels, or a property's name. It is rounded to half a cell. */
  height: number | string;
}

export interface PlatformRule extends Rule {
  /** The property that holds the further stops: objects, a polyline or points. Default: the only such. */
  path?: string;
  /** The further stops as displacements in the file's pixels, instead of `path`. */
  offsets?: readonly Point[] | ((object: { name: string; properties: Properties }) => readonly Point[]);
  /** Pixels per second, or a property's name. Default: the property `speed`, else 3 cells. */
  speed?: number | string;
  /** Seconds, or a property's name. Default: the property `wait`, else 1.5. */
  wait?: number | string;
  /** Pixels, for a platform drawn as a line or a point. Default 3 cells. */
  width?: number | string;
}

export interface RouteRule extends Rule {
  /** The property that holds the further points. Default: the only such, else the object's own shape. */
  path?: string;
  /** Whether the last point leads back to the first. */
  loop?: boolean;
}

export interface LinkRule extends Rule {
  /** The property that holds the far end. Default: the only such, else the end of the object's line. */
  to?: string;
  /** Seconds, or a property's name. Default: the property `cost`, else 1. */
  cost?: number | string;
  /** Whether it also leads back from the far end. */
  bidirectional?: boolean;
}

/** What a file's tiles and objects are. Without `solid`, conventions fill in the terrain rules not given. */
export interface Rules {
  /** Ground, walls and ceilings. */
  solid?: OneOrMore<Rule>;
  /** Wins over `solid` for a tile that both select. */
  oneWay?: OneOrMore<Rule>;
  /** What can be climbed. */
  ladder?: OneOrMore<Rule>;
  /** What bodies keep clear of. */
  hazard?: OneOrMore<Rule>;
  /** By name: the areas that a profile's `areaCosts` can price. */
  areas?: Readonly<Record<string, OneOrMore<Rule>>>;
  /** Tiles that are slopes without having a collision shape. */
  slopes?: OneOrMore<SlopeRule>;
  /** What throws a body upwards. */
  springs?: OneOrMore<SpringRule>;
  /** Objects that are moving platforms. */
  platforms?: OneOrMore<PlatformRule>;
  /** Objects that are patrol routes. */
  routes?: OneOrMore<RouteRule>;
  /** Objects that are custom links, such as teleporters. */
  links?: OneOrMore<LinkRule>;
  /** False treats a tile with a collision shape as a full cell. Default true. */
  tileShapes?: boolean;
}

export function listOf<T>(value: OneOrMore<T> | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? (value as readonly T[]) : [value as T];
}

/** The first and last id of a range. */
export function readRange(range: unknown, field: string): [number, number] {
  const text = typeof range === 'string' ? /^\s*(\d+)\s*(?:(?:-|\.\.)\s*(\d+)\s*)?$/.exec(range) : null;
  let ends: unknown[] = [range, range];
  if (text) ends = [Number(text[1]), Number(text.at(2) ?? text[1])];
  else if (Array.isArray(range)) ends = range;
  else if (isRecord(range)) ends = [readFields(range, field, ['from', 'to']).from, range.to];
  const [first, last] = ends as number[];
  const isRange = ends.length === 2 && Number.isInteger(first) && Number.isInteger(last) && first <= last;
  return isRange ? [first, last] : refuse(field, "a tile id or a range such as [5, 9] or '5-9'", range);
}

type Check = (value: unknown, field: string) => unknown;

const each =
  (check: Check): Check =>
  (value, field) => {
    if (!Array.isArray(value)) return check(value, field);
    return Array.from(value, (item, index) => check(item, `${field}[${index}]`));
  };
const orName =
  (check: Check): Check =>
  (value, field) =>
    typeof value === 'string' ? readName(value, field) : check(value, field);

const checkPropertyValues: Check = (value, field) => {
  const values = isRecord(value) ? Object.values(value) : [];
  if (values.length > 0 && values.every((item) => ['string', 'number', 'boolean'].includes(typeof item))) return;
  refuse(field, 'a name, or an object of names and plain values', value);
};

const selectorChecks: Record<string, Check> = {
  layer: each(readName),
  property: each(orName(checkPropertyValues)),
  class: each(readName),
  name: each(readName),
  tiles: each(readRange),
  tileset: each(readName),
  value: each(orName(readPositive)),
  hasShape: readFlag,
};

const slopeChecks: Record<string, Check> = {
  kind: (value, field) => readCell(readName(value, field), field).shape ?? refuse(field, 'a kind of slope', value),
  left: orName(readFinite),
  right: orName(readFinite),
  from: (value, field) => readChoice(value, field, ['bottom', 'top']),
};

const extraChecks: Record<string, Record<string, Check>> = {
  solid: {},
  oneWay: {},
  ladder: {},
  hazard: {},
  slopes: slopeChecks,
  springs: { height: orName(readPositive) },
  platforms: {
    path: readName,
    offsets: (value, field) => typeof value === 'function' || each(readPoint)(value, field),
    speed: orName(readPositive),
    wait: orName(readLimit),
    width: orName(readPositive),
  },
  routes: { path: readName, loop: readFlag },
  links: { to: readName, cost: orName(readLimit), bidirectional: readFlag },
};

function checkRule(rule: unknown, field: string, extra: Record<string, Check>, depth = 0): void {
  checkNesting(depth, 'rules');
  const except = each((item, at) => {
    checkRule(item, at, {}, depth + 1);
  });
  const checks: Record<string, Check> = {
    ...selectorChecks,
    except,
    optional: readFlag,
    tileShapes: readFlag,
    ...extra,
  };
  const given = readFields(rule, field, Object.keys(checks));
  for (const [key, value] of Object.entries(given)) if (value !== undefined) checks[key](value, `${field}.${key}`);
  const selectors = Object.keys(selectorChecks);
  if (selectors.every((key) => given[key] === undefined))
    refuse(field, `a rule with one of ${selectors.join(', ')}`, rule);
  if ('height' in extra && given.height === undefined) refuse(field, 'a rule with a height', rule);
  const hasHeights = given.left !== undefined && given.right !== undefined;
  if (extra === slopeChecks && hasHeights === (given.kind !== undefined)) {
    refuse(field, 'a rule with either kind, or left and right', rule);
  }
}

/** Returns `value` if it is well-formed rules. */
export function readRules(value: unknown, field = 'rules'): Rules {
  const rules = readFields(value, field, [...Object.keys(extraChecks), 'areas', 'tileShapes']);
  const checkAll = (list: unknown, at: string, extra: Record<string, Check>) =>
    list === undefined ||
    each((rule, place) => {
      checkRule(rule, place, extra);
    })(list, at);
  for (const [role, extra] of Object.entries(extraChecks)) checkAll(rules[role], `${field}.${role}`, extra);
  const areas = rules.areas ?? {};
  if (!isRecord(areas)) refuse(`${field}.areas`, 'an object of names and rules', areas);
  for (const [name, list] of Object.entries(areas)) checkAll(list, `${field}.areas.${name}`, {});
  readFlag(rules.tileShapes, `${field}.tileShapes`);
  return rules;
}

/** Every rule, with the name by which messages know it. */
export function allRules({ areas, ...rules }: Rules): [string, Rule][] {
  const lists = [
    ...Object.entries(rules).filter(([role]) => role in extraChecks),
    ...Object.entries(areas ?? {}).map(([name, list]) => [`areas.${name}`, list]),
  ] as [string, OneOrMore<Rule> | undefined][];
  return lists.flatMap(([role, list]) => listOf(list).map((rule): [string, Rule] => [`rules.${role}`, rule]));
}
