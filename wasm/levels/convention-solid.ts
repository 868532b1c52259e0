// Conventions for what is solid. Each is tried in turn, from the most explicit to the least.

import { boundsOf } from '../src/bounds.js';
import {
  isLayerMarked,
  isScenery,
  isSwitchedOn,
  layerField,
  oneOrMore,
  rulesByMark,
  terrainItems,
} from './convention-roles.js';
import { type Layer, type LevelDocument } from './document.js';
import { namesOf, unique } from './inventory.js';
import type { Rule } from './rules.js';
import { isTrue, ownClasses, ownProperties, pathOf, type Item } from './select.js';
import { Words, type Vocabulary } from './words.js';

/** What a convention found. Without rules it found a doubt, which `reason` states, between `layers`. */
export interface Finding {
  readonly layers: readonly Layer[];
  readonly rules: readonly Rule[] | null;
  readonly reason: string;
}

type Convention = (layers: readonly Layer[], document: LevelDocument) => Finding | null;

const otherRoles = [Words.oneWay, Words.ladder, Words.hazard, Words.water];
const isOtherThing = (name: string) => [...otherRoles, Words.actor, Words.moving].some((means) => means(name));
const isSwitchedOff = (layer: Layer) =>
  Object.entries(layer.properties).some(([name, value]) => Words.collision(name) && !isTrue(value));
const isDenied = (layer: Layer) => /\b(no|non|not)[ _-]?(colli|solid)/i.test(layer.name) || isSwitchedOff(layer);

/** Nothing about the layer says that it is something other than terrain. */
function mayBeTerrain(layer: Layer): boolean {
  const hasOtherRole = otherRoles.some((means) => isLayerMarked(layer, means));
  return !isScenery(layer) && !isOtherThing(layer.name) && !hasOtherRole && !isDenied(layer);
}

const isNamedGround = (layer: Layer) => mayBeTerrain(layer) && Words.ground(layer.name);

/** A layer without a gap is a picture: nothing could move in it. */
export function isFull(layer: Layer, { bounds }: LevelDocument): boolean {
  const count = terrainItems(layer).reduce((sum, item) => sum + item.count, 0);
  return layer.kind === 'tiles' && count * layer.cellSize.x * layer.cellSize.y >= bounds.width * bounds.height;
}

/** A shape with no name, class or picture has no likely use but collision. */
const isBareShape = ({ object }: Item) =>
  object !== null && !object.tile && !object.name && object.classes.length === 0;

/** Takes whole layers, but not the things on them that say they are something else. */
function wholeLayers(layers: readonly Layer[], reason: string): Finding {
  const items = layers.flatMap(terrainItems);
  const objects = items.filter(({ object }) => object);
  const isNoTerrain = (name: string) => isOtherThing(name) && !Words.oneWay(name);
  const isNoBlock = (name: string) => Words.ladder(name) || Words.water(name);
  const names = unique(objects.map(({ object }) => object?.name ?? '').filter(isNoTerrain));
  const classes = unique(objects.flatMap(ownClasses).filter(isNoTerrain));
  const switchedOff = unique(
    items.flatMap((item) =>
      Object.entries(ownProperties(item)).flatMap(([name, value]) =>
        Words.collision(name) && !isTrue(value) ? name : [],
      ),
    ),
  );
  const except: Rule[] = [
    ...(names.length > 0 ? [{ name: oneOrMore(names) }] : []),
    ...(classes.length > 0 ? [{ class: oneOrMore(classes) }] : []),
    ...switchedOff.map((name) => ({ property: { [name]: false } })),
    ...rulesByMark(items, isNoBlock),
  ];
  return {
    layers,
    reason,
    rules: [{ layer: layerField(layers), ...(except.length > 0 && { except: oneOrMore(except) }) }],
  };
}

const intGridValues: Convention = (all) => {
  const grids = all.filter((layer) => layer.kind === 'intGrid' && mayBeTerrain(layer));
  const namedBy = (means: Vocabulary) => grids.filter((layer) => means(layer.name));
  const named = namedBy(Words.collision).length > 0 ? namedBy(Words.collision) : namedBy(Words.ground);
  const candidates = named.length > 0 ? named : grids;
  const isSolidName = (name: string) => [Words.collision, Words.ground, Words.material].some((means) => means(name));
  const usable = (layer: Layer) =>
    terrainItems(layer).filter((item) => !ownClasses(item).some((name) => isOtherThing(name) || Words.scenery(name)));
  const found = candidates.flatMap((layer) => {
    const items = usable(layer);
    const known = items.filter((item) => ownClasses(item).some(isSolidName));
    // A lone value needs no name where its layer is the only one, or is named as terrain.
    const isTerrain = named.length > 0 || grids.length === 1;
    const solid = known.length === 0 && items.length === 1 && isTerrain ? items : known;
    const value = oneOrMore(solid.map(({ tile }) => tile?.id ?? 0).sort((a, b) => a - b));
    return solid.length > 0 ? { layer, rule: { layer: pathOf(layer), value } } : [];
  });
  if (found.length > 0) {
    return {
      layers: found.map(({ layer }) => layer),
      rules: found.map(({ rule }) => rule),
      reason: 'the IntGrid names say so',
    };
  }
  const doubted = candidates.filter((layer) => usable(layer).length > 0);
  if (doubted.length === 0) return null;
  return { layers: doubted, rules: null, reason: `the names in ${namesOf(doubted)} do not say which values are solid` };
};

const collisionLayers: Convention = (all) => {
  const isMarked = (layer: Layer) => isLayerMarked(layer, Words.collision) || layer.groups.some(Words.collision);
  // "Enemy collisions" turns enemies round, and "Spike collisions" hurts; "Player collisions" is the terrain.
  const isForOthers = (layer: Layer) => isOtherThing(layer.name) && !Words.player(layer.name);
  const layers = all.filter(
    (layer) => layer.kind !== 'intGrid' && isMarked(layer) && !isForOthers(layer) && !isDenied(layer),
  );
  return layers.length > 0 ? wholeLayers(layers, 'the layer is named or marked for collision') : null;
};

/** The rules by which items mark themselves as solid: `collides`, a class "Solid", or a static physics body. */
export function solidMarks(items: readonly Item[]): Rule[] {
  const bodyTypes = items.flatMap((item) =>
    Object.entries(ownProperties(item)).flatMap(([name, value]) =>
      /^body[ _]?type$/i.test(name) && typeof value === 'string' && /^static(body)?$/i.test(value)
        ? { name, value, item }
        : [],
    ),
  );
  const body = bodyTypes.at(0);
  const layer = layerField(bodyTypes.map(({ item }) => item.layer));
  return [...rulesByMark(items, Words.collision), ...(body ? [{ layer, property: { [body.name]: body.value } }] : [])];
}

/** A tile object has its tile's properties, but is usually a crate or the like, which the game moves. */
function isMarkedByItsTile({ object, tile }: Item): boolean {
  const marks = Object.entries(tile?.properties ?? {});
  return object !== null && marks.some(([name, value]) => Words.collision(name) && isSwitchedOn(value));
}

const markedItems: Convention = (all) => {
  const inPlay = all.filter(
    (layer) =>
      !isScenery(layer) &&
      !isDenied(layer) &&
      !Words.actor(layer.name) &&
      !Words.moving(layer.name) &&
      (layer.visible || layer.kind === 'objects'),
  );
  const isMarked = (layer: Layer, keep: (item: Item) => boolean) =>
    solidMarks(terrainItems(layer).filter(keep)).length > 0;
  const direct = inPlay.filter((layer) => isMarked(layer, (item) => !isMarkedByItsTile(item)));
  const layers = direct.length > 0 ? direct : inPlay.filter((layer) => isMarked(layer, () => true));
  if (layers.length === 0) return null;
  const unmarked = inPlay.filter((layer) => layer.kind === 'tiles' && isNamedGround(layer) && !layers.includes(layer));
  if (unmarked.length > 0 && !layers.some(isNamedGround)) {
    const reason = `${namesOf(layers)} has things marked as solid, while ${namesOf(unmarked)} is named as terrain and has none`;
    return { layers: [...unmarked, ...layers], rules: null, reason };
  }
  return { layers, rules: solidMarks(layers.flatMap(terrainItems)), reason: 'the tiles or objects are marked so' };
};

/** Picks `layers`, unless bare shapes on another layer could be the collision for which they are only the picture. */
function unlessShapesCompete(all: readonly Layer[], layers: readonly Layer[], finding: Finding): Finding {
  if (layers.every((layer) => layer.kind === 'objects')) return finding;
  const rivals = all.filter((layer) => mayBeTerrain(layer) && terrainItems(layer).some(isBareShape));
  if (rivals.length === 0) return finding;
  const tiles = layers.filter((layer) => layer.kind !== 'objects');
  const reason = `either the tiles of ${namesOf(tiles)} or the shapes of ${namesOf(rivals)} could be what is solid`;
  return { layers: [...tiles, ...rivals], rules: null, reason };
}

const groundLayers: Convention = (all, document) => {
  const named = all.filter(
    (layer) => layer.kind !== 'intGrid' && isNamedGround(layer) && (all.length === 1 || !isFull(layer, document)),
  );
  const tiles = named.filter((layer) => layer.kind === 'tiles');
  const shown = tiles.some((layer) => layer.visible) ? tiles.filter((layer) => layer.visible) : tiles;
  // Beside tiles, objects called platforms are usually the moving ones.
  const layers = shown.length > 0 ? shown : named;
  if (layers.length === 0) return null;
  return unlessShapesCompete(all, layers, wholeLayers(layers, 'the layer is named as terrain'));
};

/** Marks that lie only on scenery may be a tileset's habit, or the scenery may be the terrain. */
const markedScenery: Convention = (all) => {
  const layers = all.filter((layer) => layer.kind === 'tiles' && solidMarks(terrainItems(layer)).length > 0);
  const reason = `tiles are marked as solid only on ${namesOf(layers)}, which is hidden or named as scenery`;
  return layers.length > 0 ? { layers, rules: null, reason } : null;
};

/** Whoever draws a collision shape over a whole tile draws one for every tile that is solid. */
function hasWholeTileShape({ tile }: Item): boolean {
  return (tile?.outlines ?? []).some(({ points }) => {
    const { width, height } = boundsOf(points);
    return (
      points.length === 4 &&
      width > 0.9 &&
      height > 0.9 &&
      points.every(({ x, y }) => Math.abs(x - 0.5) > 0.4 && Math.abs(y - 0.5) > 0.4)
    );
  });
}

const plainLayers: Convention = (all, document) => {
  const plain = all.filter((layer) => layer.kind === 'tiles' && layer.visible && mayBeTerrain(layer));
  const shaped = plain.filter((layer) => terrainItems(layer).some(hasWholeTileShape));
  if (shaped.length > 0) {
    const rules = [{ layer: layerField(shaped), hasShape: true }];
    return unlessShapesCompete(all, shaped, { layers: shaped, rules, reason: 'the tiles have collision shapes' });
  }
  const layers = plain.filter((layer) => !isFull(layer, document));
  if (layers.length === 0) return null;
  if (layers.length > 1) return { layers, rules: null, reason: `any of ${namesOf(layers)} could be what is solid` };
  return unlessShapesCompete(all, layers, wholeLayers(layers, 'no other layer could be terrain'));
};

/** `layers` are those that have something with an extent on them. */
export function findSolid(layers: readonly Layer[], document: LevelDocument): Finding {
  for (const convention of [intGridValues, collisionLayers, markedItems, groundLayers, markedScenery, plainLayers]) {
    const finding = convention(layers, document);
    if (finding) return finding;
  }
  return { layers: document.layers, rules: null, reason: 'no layer with gaps in it is named or marked as solid' };
}
