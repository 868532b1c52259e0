import { isRecord } from '../src/check.js';
import type { Properties } from './document.js';
import type { Fields } from './fields.js';

function typedValue(property: Fields): unknown {
  const type = property.text('type');
  const { value } = property.raw;
  if (type === 'class' && Array.isArray(value)) return readProperties(property, 'value');
  if (typeof value !== 'string' || value === '') return value;
  if (type === 'bool') return property.flag('value');
  return ['int', 'float', 'object'].includes(type) ? property.number('value') : value;
}

/** Reads a list of typed properties, or the plain dictionary that Tiled wrote before 1.2. */
export function readProperties(owner: Fields, key = 'properties'): Properties {
  const given = owner.raw[key];
  if (isRecord(given)) return given;
  const list = owner.children(key, 'property');
  return Object.fromEntries(list.map((property) => [property.text('name'), typedValue(property)]));
}

/** The names of the properties that refer to another object. */
export function readReferences(owner: Fields): string[] {
  if (isRecord(owner.raw.properties)) return [];
  return owner
    .children('properties', 'property')
    .filter((property) => property.text('type') === 'object')
    .map((property) => property.text('name'));
}

/** Tiled 1.9 wrote `class` for tiles and objects; versions before and after write `type`. */
export function readClass(owner: Fields): string {
  return owner.text('class') || owner.text('type');
}
