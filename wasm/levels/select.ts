import type { Layer, MapObject, Properties, Tile } from './document.js';
import { listOf, readRange, type OneOrMore, type Rule } from './rules.js';

/** What a rule selects: all uses of one tile on a layer, or one object. */
export interface Item {
  readonly layer: Layer;
  readonly tile: Tile | null;
  readonly object: MapObject | null;
  /** How many cells or objects it stands for. */
  readonly count: number;
}

export function itemsOf(layer: Layer): Item[] {
  return [
    ...Array.from(layer.tiles.values(), ({ tile, count }) => ({ layer, tile, object: null, count })),
    ...layer.objects.map((object) => ({ layer, tile: object.tile, object, count: 1 })),
  ];
}

/** The properties and classes that it has itself, rather than through its layer. */
export const ownProperties = (item: Item): Properties => (item.object ?? item.tile)?.properties ?? {};
export const ownClasses = (item: Item): readonly string[] => (item.object ?? item.tile)?.classes ?? [];

const plain = (name: string) => name.normalize().trim().toLowerCase();

export function isSameName(a: string, b: string): boolean {
  return a === b || plain(a) === plain(b);
}

export function lookUp(properties: Properties, name: string): unknown {
  if (Object.hasOwn(properties, name)) return properties[name];
  const key = Object.keys(properties).find((candidate) => isSameName(candidate, name));
  return key === undefined ? undefined : properties[key];
}

export function propertyOf(item: Item, name: string): unknown {
  return lookUp(ownProperties(item), name) ?? lookUp(item.layer.properties, name);
}

/** Older editors have only text properties, so "false" and "0" are false. */
export function isTrue(value: unknown): boolean {
  if (typeof value === 'string') return !['', 'false', '0', 'no', 'off', 'none'].includes(plain(value));
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function hasValue(actual: unknown, wanted: string | number | boolean): boolean {
  if (typeof wanted === 'boolean') return actual !== undefined && isTrue(actual) === wanted;
  const isPlain = typeof actual === 'string' || typeof actual === 'number' || typeof actual === 'boolean';
  return isPlain && isSameName(String(actual), String(wanted));
}

export function pathOf(layer: Layer): string {
  return [...layer.groups, layer.name].join('/');
}

/** A layer answers to its name, to each of its groups, and to each path that leads to it. */
export function isLayerNamed(layer: Layer, wanted: string): boolean {
  const names = [...layer.groups, layer.name];
  return names.some((name, i) => isSameName(name, wanted) || isSameName(names.slice(0, i + 1).join('/'), wanted));
}

function anyOf<T>(wanted: OneOrMore<T> | undefined, test: (value: T) => boolean): boolean {
  return wanted === undefined || listOf(wanted).some(test);
}

function selectsTile(rule: Rule, { layer, tile }: Item): boolean {
  const isIntGrid = layer.kind === 'intGrid';
  const id = (rule.tileset === undefined ? tile?.id : tile?.localId) ?? -1;
  return (
    anyOf(rule.tileset, (name) => isSameName(tile?.tileset ?? '', name)) &&
    anyOf<unknown>(rule.tiles, (range) => {
      const [first, last] = readRange(range, 'tiles');
      return id >= first && id <= last;
    }) &&
    anyOf(
      rule.value,
      (value) => isIntGrid && [String(id), ...(tile?.classes ?? [])].some((name) => isSameName(name, String(value))),
    ) &&
    anyOf(rule.hasShape, (wanted) => (tile?.outlines.length ?? 0) > 0 === wanted)
  );
}

/** Decides which items rules select in one file. */
export class Selector {
  readonly #layers: readonly Layer[];
  readonly #nameSets = new Map<OneOrMore<string>, Set<string>>();
  readonly #layersByName = new Map<string, Set<Layer>>();

  constructor(layers: readonly Layer[]) {
    this.#layers = layers;
  }

  /** Letter case is ignored, unless that would mix up layers and one of them is spelled exactly so. */
  layersNamed(name: string): Set<Layer> {
    let found = this.#layersByName.get(name);
    if (!found) {
      const exact = this.#layers.filter((layer) => [pathOf(layer), layer.name, ...layer.groups].includes(name));
      found = new Set(exact.length > 0 ? exact : this.#layers.filter((layer) => isLayerNamed(layer, name)));
      this.#layersByName.set(name, found);
    }
    return found;
  }

  /** The first of the rules that selects the item. */
  find<R extends Rule>(rules: OneOrMore<R> | undefined, item: Item): R | undefined {
    return listOf(rules).find((rule) => this.#selects(rule, item));
  }

  /** A list of names can be as long as the list of objects, so it is looked up in rather than gone through. */
  #hasName(wanted: OneOrMore<string> | undefined, names: readonly string[]): boolean {
    if (wanted === undefined) return true;
    const set = this.#nameSets.get(wanted) ?? new Set(listOf(wanted).map(plain));
    this.#nameSets.set(wanted, set);
    return names.some((name) => set.has(plain(name)));
  }

  #selects(rule: Rule, item: Item): boolean {
    return (
      anyOf(rule.layer, (name) => this.layersNamed(name).has(item.layer)) &&
      this.#hasName(rule.class, [...ownClasses(item), item.layer.class]) &&
      this.#hasName(rule.name, [item.object?.name ?? '']) &&
      anyOf(rule.property, (wanted) =>
        typeof wanted === 'string'
          ? isTrue(propertyOf(item, wanted))
          : Object.entries(wanted).every(([name, value]) => hasValue(propertyOf(item, name), value)),
      ) &&
      selectsTile(rule, item) &&
      !this.find(rule.except, item)
    );
  }
}
