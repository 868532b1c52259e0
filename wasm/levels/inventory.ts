import { LedgenavError } from '../src/index.js';
import { quote } from '../src/check.js';
import type { Layer, LevelDocument } from './document.js';
import type { Rule, Rules } from './rules.js';
import { isTrue, itemsOf, ownClasses, ownProperties, pathOf } from './select.js';
import { Words } from './words.js';

/** What one layer holds: all that a rule could select it by. */
export interface LayerSummary {
  /** As a rule's `layer` takes it. */
  readonly name: string;
  /** What the layer is made of. */
  readonly kind: 'tiles' | 'intGrid' | 'objects';
  /** Whether the editor shows it. */
  readonly visible: boolean;
  /** Cells that are not empty, or objects. */
  readonly count: number;
  /** The names of the properties that are true on the layer or on something in it. */
  readonly properties: readonly string[];
  /** The classes and tags of the layer and of what is on it. */
  readonly classes: readonly string[];
  /** The IntGrid values in use, each with its identifier. */
  readonly values: readonly string[];
}

export const unique = <T>(values: Iterable<T>): T[] => [...new Set(values)];

export function summarise(layer: Layer): LayerSummary {
  const items = itemsOf(layer);
  const isIntGrid = layer.kind === 'intGrid';
  const properties = [layer.properties, ...items.map(ownProperties)].flatMap((all) =>
    Object.keys(all).filter((name) => isTrue(all[name])),
  );
  return {
    name: pathOf(layer),
    kind: layer.kind,
    visible: layer.visible,
    count: items.reduce((sum, { count }) => sum + count, 0),
    properties: unique(properties),
    classes: isIntGrid ? [] : unique([layer.class, ...items.flatMap(ownClasses)]).filter(Boolean),
    values: isIntGrid ? items.map(({ tile }) => [tile?.id, tile?.classes[0]].join(' ').trim()) : [],
  };
}

/** Joins the first few of a list that may be long. */
export function shortList(names: readonly string[], most = 12, separator = ', '): string {
  const rest = names.length > most ? [`and ${names.length - most} more`] : [];
  return [...names.slice(0, most), ...rest].join(separator);
}

export const namesOf = (layers: readonly Layer[]): string => shortList(unique(layers.map(pathOf)).map(quote));

export function describeLayer({ name, kind, visible, count, properties, classes, values }: LayerSummary): string {
  const noun = { tiles: 'tile', intGrid: 'IntGrid cell', objects: 'object' }[kind];
  const lists = Object.entries({ properties, classes, values }).filter(([, names]) => names.length > 0);
  const size = `${count} ${noun}${count === 1 ? '' : 's'}${visible ? '' : ', hidden'}`;
  return [`${quote(name)}: ${size}`, ...lists.map(([label, names]) => `${label} ${shortList(names)}`)].join('; ');
}

function exampleRule(layers: readonly Layer[]): Rule {
  const weight = (layer: Layer) => summarise(layer).count + (layer.kind === 'intGrid' ? 1e9 : 0);
  const largest = layers
    .map((layer) => ({ layer, weight: weight(layer) }))
    .sort((a, b) => b.weight - a.weight)
    .at(0)?.layer;
  if (!largest) return { layer: 'Ground' };
  const [value] = largest.tiles.keys();
  const property = summarise(largest).properties.find(Words.collision);
  return { layer: pathOf(largest), ...(largest.kind === 'intGrid' ? { value } : { property }) };
}

/** Refuses a level with all that is needed to write its rules: its layers, and a rule to start from. */
export function needRules(
  document: LevelDocument,
  problem: string,
  { candidates = document.layers, others = {} }: { candidates?: readonly Layer[]; others?: Rules } = {},
): never {
  const layers = shortList(document.layers.map(summarise).map(describeLayer), 60, '\n  ') || 'none';
  const example = JSON.stringify({ rules: { solid: exampleRule(candidates), ...others } });
  throw new LedgenavError(
    'ambiguousLevel',
    `${document.file}: ${problem}. Its layers:\n  ${layers}\nName what is solid with a rule, such as ${example}`,
  );
}
