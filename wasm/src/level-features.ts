import { isRecord, readFields, readFinite, readFlag, readName, readPositive, refuse, type Point } from './check.js';
import type { LevelLink, LevelPlatform, LevelRoute, Marker } from './level-data.js';
import { readLevelPoint } from './level-input.js';

/** Checks each item of an optional list and returns a frozen copy. */
export function readEach<T>(list: unknown, field: string, read: (item: unknown, field: string) => T): readonly T[] {
  if (list === undefined) return Object.freeze([]);
  if (!Array.isArray(list)) refuse(field, 'a list', list);
  return Object.freeze(Array.from(list, (item, i) => Object.freeze(read(item, `${field}[${i}]`))));
}

function readSeconds(value: unknown, field: string): number {
  const seconds = readFinite(value, field);
  return seconds >= 0 ? seconds : refuse(field, '0 or more', value);
}

export function readMarker(value: unknown, field: string, grid: { origin: Point; cellSize: Point }): Marker {
  const given = readFields(value, field, ['name', 'class', 'cell', 'position', 'properties']);
  const position = readLevelPoint(given.position, `${field}.position`);
  const properties = given.properties ?? {};
  if (!isRecord(properties)) refuse(`${field}.properties`, 'an object', properties);
  // Feet on a line of the grid belong to the cell above it, whatever rounding did to them.
  const row = Math.floor((position.y - grid.origin.y) / grid.cellSize.y - 1e-6);
  const col = Math.floor((position.x - grid.origin.x) / grid.cellSize.x);
  return {
    name: readName(given.name, `${field}.name`),
    ...(given.class === undefined ? {} : { class: readName(given.class, `${field}.class`) }),
    cell: Object.freeze({ col, row }),
    position,
    properties: Object.freeze({ ...properties }),
  };
}

export function readPlatform(value: unknown, field: string): LevelPlatform {
  const given = readFields(value, field, ['name', 'stops', 'width', 'height', 'speed', 'wait']);
  return {
    name: readName(given.name, `${field}.name`),
    stops: readEach(given.stops, `${field}.stops`, readLevelPoint),
    width: readPositive(given.width, `${field}.width`),
    height: readPositive(given.height, `${field}.height`),
    speed: readPositive(given.speed, `${field}.speed`),
    wait: readSeconds(given.wait, `${field}.wait`),
  };
}

export function readRoute(value: unknown, field: string): LevelRoute {
  const given = readFields(value, field, ['name', 'points', 'loop']);
  return {
    name: readName(given.name, `${field}.name`),
    points: readEach(given.points, `${field}.points`, readLevelPoint),
    loop: readFlag(given.loop, `${field}.loop`),
  };
}

export function readLink(value: unknown, field: string): LevelLink {
  const given = readFields(value, field, ['name', 'from', 'to', 'cost', 'bidirectional']);
  return {
    name: readName(given.name, `${field}.name`),
    from: readLevelPoint(given.from, `${field}.from`),
    to: readLevelPoint(given.to, `${field}.to`),
    cost: readSeconds(given.cost, `${field}.cost`),
    bidirectional: readFlag(given.bidirectional, `${field}.bidirectional`),
  };
}
