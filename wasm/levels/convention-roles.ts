// Conventions for everything but what is solid: one-way platforms, ladders, hazards, water and slopes.

import { numberOf } from './fields.js';
import { hasExtent, tileIdMask, flipPoint, type Layer } from './document.js';
import { unique } from './inventory.js';
import type { OneOrMore, Rule, SlopeRule } from './rules.js';
import { itemsOf, ownClasses, ownProperties, pathOf, type Item } from './select.js';
import { Words, type Vocabulary } from './words.js';

export const oneOrMore = <T>(values: readonly T[]): OneOrMore<T> => (values.length === 1 ? values[0] : values);
export const layerField = (layers: readonly Layer[]) => oneOrMore(unique(layers.map(pathOf)));

/** The items of a layer that could be terrain. */
export const terrainItems = (layer: Layer): Item[] =>
  itemsOf(layer).filter(({ object }) => !object || hasExtent(object));

/** Scenery by its name, its group's name or its scrolling. */
export function isScenery(layer: Layer): boolean {
  return layer.parallax || [layer.name, ...layer.groups].some(Words.scenery);
}

/** A boolean, or the text or number that stands for one. A `damage` of 10 is not. */
export function isSwitchedOn(value: unknown): boolean {
  return typeof value === 'string' ? /^(true|1|yes|on)$/i.test(value.trim()) : value === true || value === 1;
}

/** The ways in which an item says that it is what `means` tests for. */
function marksOf(item: Item, means: Vocabulary): Rule[] {
  const isMeant = (name: string) => name !== '' && means(name) && !Words.actor(name) && !Words.moving(name);
  const marks = Object.entries(ownProperties(item)).flatMap(([name, value]): Rule[] => {
    if (isSwitchedOn(value) && isMeant(name)) return [{ property: name }];
    const isKind = typeof value === 'string' && /^(type|kind|class|collision)$/i.test(name);
    return isKind && isMeant(value) ? [{ property: { [name]: value } }] : [];
  });
  const className = ownClasses(item).find(isMeant);
  if (className) return [...marks, item.layer.kind === 'intGrid' ? { value: className } : { class: className }];
  return item.object && isMeant(item.object.name) ? [...marks, { name: item.object.name }] : marks;
}

/** Rules for the items that are marked as what `means` tests for. Names and classes, which can be many, share one. */
export function rulesByMark(items: readonly Item[], means: Vocabulary): Rule[] {
  const groups = new Map<string, { field: string; values: Set<unknown>; layers: Set<Layer> }>();
  for (const item of items) {
    for (const [field, value] of marksOf(item, means).flatMap((mark) => Object.entries<unknown>({ ...mark }))) {
      const key = field === 'property' ? JSON.stringify(value) : field;
      const group = groups.get(key) ?? { field, values: new Set(), layers: new Set() };
      if (field !== 'property' || group.values.size === 0) group.values.add(value);
      group.layers.add(item.layer);
      groups.set(key, group);
    }
  }
  return Array.from(groups.values(), ({ field, values, layers }) => ({
    layer: layerField([...layers]),
    [field]: oneOrMore([...values]),
  }));
}

/** Whether a layer says so itself: by its name, its class or a property. */
export function isLayerMarked(layer: Layer, means: Vocabulary): boolean {
  const properties = Object.entries(layer.properties).filter(([name]) => means(name));
  if (properties.length > 0) return properties.some(([, value]) => isSwitchedOn(value));
  return means(layer.class) || means(layer.name);
}

/** The rules for one role. Scenery has no role as a whole, but the tiles on it keep theirs. */
export function findRole(layers: readonly Layer[], means: Vocabulary, solidLayers: readonly Layer[]): Rule[] {
  const isWhole = (layer: Layer) => isLayerMarked(layer, means) && !isScenery(layer) && !Words.moving(layer.name);
  const isInPlay = (layer: Layer) =>
    !layer.parallax && (layer.visible || layer.kind !== 'tiles' || solidLayers.includes(layer));
  const whole = layers.filter(isWhole);
  const others = layers.filter(
    (layer) => !isWhole(layer) && isInPlay(layer) && !(layer.kind === 'intGrid' && isScenery(layer)),
  );
  const marks = rulesByMark(others.flatMap(terrainItems), means);
  return whole.length > 0 ? [{ layer: layerField(whole) }, ...marks] : marks;
}

/** Among plain solids, those that are called just "platform" are the ones that can be jumped through. */
export function findPlainPlatforms(solidLayers: readonly Layer[]): Rule[] {
  const isPlatform = (item: Item) => marksOf(item, Words.plainPlatform).some((mark) => mark.name === undefined);
  const mixed = solidLayers
    .filter((layer) => layer.kind === 'intGrid' || isLayerMarked(layer, Words.collision))
    .map(terrainItems)
    .filter((items) => !items.every(isPlatform));
  return rulesByMark(mixed.flat().filter(isPlatform), Words.plainPlatform);
}

function heightProperties(item: Item): [string, string] | null {
  const properties = ownProperties(item);
  const heights = Object.keys(properties).filter(
    (name) => Words.height(name) && Number.isFinite(numberOf(properties[name])),
  );
  const [left, right] = [heights.find(Words.left), heights.find(Words.right)];
  return left && right ? [left, right] : null;
}

/**
 * Games measure a slope's heights from the tile's top or from its bottom, under the same names. The map tells which:
 * ground lies beside a slope's high end. The count is above 0 if the larger number is at that end.
 */
function countHighEnds(layer: Layer, left: string, right: string): number {
  let votes = 0;
  for (const { ids, columns } of layer.patches) {
    ids.forEach((id, i) => {
      const properties = layer.tiles.get(id & tileIdMask)?.tile.properties;
      const rise = numberOf(properties?.[right]) - numberOf(properties?.[left]);
      if (!rise || i % columns === 0 || i % columns === columns - 1) return;
      const foot = flipPoint({ x: 1, y: 1 }, id);
      const direction = Math.sign(rise) * (foot.x === 1 ? 1 : -1);
      if (foot.y === 1) votes += direction * (Number(ids[i + 1] !== 0) - Number(ids[i - 1] !== 0));
    });
  }
  return votes;
}

/** Slopes whose two heights are properties of their tiles. */
export function findSlopes(solidLayers: readonly Layer[]): SlopeRule[] {
  return solidLayers.flatMap((layer) => {
    const tiles = layer.kind === 'tiles' ? itemsOf(layer) : [];
    const sloped = tiles.filter(heightProperties);
    const pair = sloped.map(heightProperties).at(0);
    const votes = pair ? countHighEnds(layer, ...pair) : 0;
    if (!pair || votes === 0) return [];
    return { layer: pathOf(layer), property: pair, left: pair[0], right: pair[1], from: votes > 0 ? 'bottom' : 'top' };
  });
}
