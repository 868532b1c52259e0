import {
  findPlainPlatforms,
  findRole,
  findSlopes,
  isScenery,
  oneOrMore,
  rulesByMark,
  terrainItems,
} from './convention-roles.js';
import { findSolid, isFull, solidMarks } from './convention-solid.js';
import type { Layer, LevelDocument } from './document.js';
import { namesOf, needRules, shortList, unique } from './inventory.js';
import { allRules, listOf, type OneOrMore, type Rule, type Rules } from './rules.js';
import { ownClasses, pathOf, type Item, type Selector } from './select.js';
import { Words } from './words.js';

export interface Decision {
  readonly rules: Rules;
  readonly chosen: readonly string[];
  readonly warnings: readonly string[];
}

const roleNames = { oneWay: 'One-way', ladder: 'Ladder', hazard: 'Hazard', slopes: 'Slopes', areas: 'Areas' };
type Role = keyof typeof roleNames;

function findRoles(layers: readonly Layer[], solidLayers: readonly Layer[]): Pick<Rules, Role> {
  const water = findRole(layers, Words.water, solidLayers);
  const lists = {
    oneWay: [...findRole(layers, Words.oneWay, solidLayers), ...findPlainPlatforms(solidLayers)],
    ladder: findRole(layers, Words.ladder, solidLayers),
    hazard: findRole(layers, Words.hazard, solidLayers),
    slopes: findSlopes(solidLayers),
  };
  const found = Object.entries(lists).filter(([, rules]) => rules.length > 0);
  return {
    ...Object.fromEntries(found.map(([role, rules]) => [role, oneOrMore(rules)])),
    ...(water.length > 0 && { areas: { water: oneOrMore(water) } }),
  };
}

function checkLayerNames(document: LevelDocument, rules: Rules, selector: Selector): void {
  const check = (rule: Rule, field: string) => {
    const missing = listOf(rule.layer).find((name) => selector.layersNamed(name).size === 0);
    if (missing !== undefined && !rule.optional) {
      needRules(document, `${field} names the layer ${JSON.stringify(missing)}, which is not in the file`);
    }
    if (!rule.optional) for (const exception of listOf(rule.except)) check(exception, `${field}.except`);
  };
  for (const [field, rule] of allRules(rules)) check(rule, field);
}

/** What no rule uses, although its name or its properties suggest that the game does. */
function findLeftOut(unused: readonly Item[], solidLayers: readonly Layer[]): string[] {
  const layersWith = (test: (item: Item) => boolean) => unique(unused.filter(test).map(({ layer }) => layer));
  const isMoving = (item: Item) =>
    item.object !== null &&
    [item.layer.name, ...ownClasses(item)].some((name) => Words.moving(name) && !Words.foe(name));
  const marked = unique(solidMarks(unused).flatMap((rule) => listOf(rule.layer)));
  const isApart = (layer: Layer) => !solidLayers.includes(layer) && !marked.includes(pathOf(layer));
  const isUnexplained = ({ layer }: Item) =>
    isApart(layer) &&
    !isScenery(layer) &&
    !Words.actor(layer.name) &&
    !Words.moving(layer.name) &&
    (layer.kind === 'tiles' || Words.ground(layer.name) || Words.collision(layer.name));
  const values = unused.filter(({ layer }) => layer.kind === 'intGrid' && !isScenery(layer));
  const warnings = {
    'Marked as solid, but taken for scenery or loose objects': shortList(marked.map((name) => JSON.stringify(name))),
    'Not taken as terrain': namesOf(layersWith((item) => isUnexplained(item) && !isMoving(item))),
    'IntGrid values taken as empty': shortList(
      values.map(({ layer, tile }) => [layer.name, tile?.id, tile?.classes[0]].join(' ').trim()),
    ),
    'Moving platforms need a platforms rule; there seem to be some on': namesOf(layersWith(isMoving)),
  };
  return Object.entries(warnings).flatMap(([label, names]) => (names ? `${label}: ${names}.` : []));
}

/** Slopes by name alone have no direction. */
function findShapelessSlopes(items: readonly Item[], rules: Rules, selector: Selector): string[] {
  const shapeless = items.filter(
    (item) => !item.object && !item.tile?.outlines.length && !selector.find(rules.slopes, item),
  );
  const marks = rulesByMark(shapeless, Words.slope);
  return marks.length > 0
    ? [`Slopes without a shape are full cells until a slopes rule gives one: ${JSON.stringify(marks)}.`]
    : [];
}

/** Completes the rules by convention where `solid` is not given, and says what was chosen and what left out. */
export function decideRules(document: LevelDocument, given: Rules, selector: Selector): Decision {
  checkLayerNames(document, given, selector);
  const items = document.layers.flatMap(terrainItems);
  const layers = unique(items.map(({ layer }) => layer));
  const selected = (rules: OneOrMore<Rule> | undefined) => items.filter((item) => selector.find(rules, item));
  const finding = given.solid === undefined ? findSolid(layers, document) : null;
  const solidLayers = finding?.layers ?? unique(selected(given.solid).map(({ layer }) => layer));
  const roles = findRoles(layers, finding?.rules === null ? [] : solidLayers);
  const open = (Object.keys(roles) as Role[]).filter((role) => given[role] === undefined);

  if (!finding) {
    if (selected([given.solid, given.oneWay, given.slopes].flatMap((rules) => listOf(rules))).length === 0) {
      needRules(document, `nothing is solid by the rule ${JSON.stringify(given.solid)}`);
    }
    const warnings = open.map((role) => `There is no ${role} rule; the names suggest ${JSON.stringify(roles[role])}.`);
    return { rules: given, chosen: [], warnings };
  }
  if (!finding.rules) needRules(document, finding.reason, { candidates: finding.layers, others: roles });

  const rules: Rules = {
    ...given,
    solid: oneOrMore(finding.rules),
    ...Object.fromEntries(open.map((role) => [role, roles[role]])),
  };
  const solids = selected(rules.solid);
  if (solids.length === 0) needRules(document, `nothing on ${namesOf(solidLayers)} is solid`, { others: roles });
  const used = new Set(selected(allRules(rules).map(([, rule]) => rule)));
  return {
    rules,
    chosen: [
      `Solid: ${JSON.stringify(rules.solid)}, as ${finding.reason}.`,
      ...open.map((role) => `${roleNames[role]}: ${JSON.stringify(roles[role])}.`),
    ],
    warnings: [
      ...findLeftOut(
        items.filter((item) => !used.has(item)),
        solidLayers,
      ),
      ...solidLayers
        .filter((layer) => isFull(layer, document))
        .map((layer) => `${namesOf([layer])} has a tile in every cell.`),
      ...findShapelessSlopes(solids, rules, selector),
    ],
  };
}
