// Which layers, properties, classes and values of a Tiled or LDtk file are solid, one-way, ladder or hazard.
import { ImGui } from '@mori2003/jsimgui';
import type { LayerSummary, Rule, Rules } from 'ledgenav/levels';
import { configOf, LevelSource } from '../level-source.js';
import { uiColors } from '../ui/theme.js';
import { button, checkbox, dropDown, heading, note, rowLabel, section, text, titleOf } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';
import { downloadConfig } from './share.js';

const TERRAIN_ROLES = ['solid', 'oneWay', 'ladder', 'hazard'] as const;
/** Only objects can have the last three. */
const ROLES = [...TERRAIN_ROLES, 'platforms', 'routes', 'links'] as const;
type Role = (typeof ROLES)[number];

/** A role's rules in the form of the panel's rows: one for each layer and each IntGrid value, with values as numbers. */
function rulesFor({ rules, layers }: LevelSource, role: Role): Rule[] {
  const split = (field: 'layer' | 'value') => (rule: Rule) =>
    [rule[field]].flat().map((one): Rule => (one === undefined ? rule : { ...rule, [field]: one }));
  return [rules[role] ?? []]
    .flat()
    .flatMap(split('layer'))
    .flatMap(split('value'))
    .map((rule) => {
      const values = layers.find(({ name }) => name === rule.layer)?.values ?? [];
      const named = values.find((value) => value.slice(value.indexOf(' ') + 1) === rule.value);
      return named ? { ...rule, value: parseInt(named) } : rule;
    });
}

/** The same for rules that select the same way, however they are written. */
function keyOf(rule: Rule): string {
  const fields = Object.entries(rule).filter(([name]) => name !== 'optional');
  return JSON.stringify(fields.map(([name, value]) => [name, [value].flat()]).sort());
}

/** The rules with `rule` in one role only, or in none. */
function assign(source: LevelSource, rule: Rule, role: Role | undefined): Rules {
  const { rules } = source;
  const lists = ROLES.map((own) => {
    const others = rulesFor(source, own).filter((other) => keyOf(other) !== keyOf(rule));
    return [own, own === role ? [...others, rule] : others] as const;
  }).filter(([own, list]) => list.length > 0 || own in rules);
  return { ...rules, ...Object.fromEntries(lists) };
}

function reopen(viewer: Viewer, source: LevelSource, rules: Rules): Promise<void> {
  // The profiles on show are this level's only if it is the one that is open.
  source.config = { ...(source.level ? configOf(viewer) : source.config), rules };
  return source.open(viewer);
}

function selectorsOf({
  name: layer,
  kind,
  count,
  properties,
  classes,
  values,
}: LayerSummary): [label: string, rule: Rule][] {
  return [
    [`all ${count} ${kind === 'objects' ? 'objects' : 'cells'}`, { layer }],
    ...values.map((value): [string, Rule] => [value, { layer, value: parseInt(value) }]),
    ...properties.map((property): [string, Rule] => [property, { layer, property }]),
    ...classes.map((name): [string, Rule] => [name, { layer, class: name }]),
  ];
}

function layerRows(viewer: Viewer, source: LevelSource, layer: LayerSummary): void {
  heading(layer.name + (layer.visible ? '' : ' (hidden)'));
  selectorsOf(layer).forEach(([label, rule], i) => {
    const index = ROLES.findIndex((role) => rulesFor(source, role).some((other) => keyOf(other) === keyOf(rule)));
    rowLabel(label, JSON.stringify(rule));
    dropDown(
      `${layer.name} ${i}`,
      ['-', ...(layer.kind === 'objects' ? ROLES : TERRAIN_ROLES).map(titleOf)],
      index + 1,
      (picked) => reopen(viewer, source, assign(source, rule, ROLES[picked - 1])),
    );
  });
}

function rulesInUse(viewer: Viewer, source: LevelSource): void {
  const { rules } = source;
  for (const role of ROLES) {
    rulesFor(source, role).forEach((rule, i) => {
      button(`x##${role} ${i}`, () => reopen(viewer, source, assign(source, rule, undefined)), {
        hint: 'Drop this rule',
      });
      ImGui.SameLine();
      const fields = Object.entries(rule).map(
        ([name, value]) => `${name} ${JSON.stringify(value).replaceAll('"', '')}`,
      );
      text(`${titleOf(role)}: ${fields.join(', ')}`);
    });
  }
  checkbox(
    "Tiles' collision shapes",
    rules.tileShapes ?? true,
    (tileShapes) => reopen(viewer, source, { ...rules, tileShapes }),
    'Off, a tile with a shape is a full cell',
  );
  for (const line of source.level?.report?.warnings ?? []) text(line, uiColors.warn);
}

function pickers(viewer: Viewer, source: LevelSource): void {
  const { others, files, config } = source;
  if (others.length > 1) {
    ImGui.SetNextItemWidth(-1);
    dropDown('File', others, others.indexOf(source.name), (index) =>
      new LevelSource(others[index], files, config, others).open(viewer),
    );
  }
  const parts = source.level?.report?.levels ?? [];
  if (parts.length < 2) return;
  ImGui.SetNextItemWidth(-1);
  dropDown('Part', ['The whole layout', ...parts], parts.indexOf(source.part ?? '') + 1, (index) => {
    source.part = parts[index - 1];
    return source.open(viewer);
  });
}

export function layersPanel(viewer: Viewer): void {
  const { source } = viewer;
  if (source) pickers(viewer, source);
  if (!source || source.layers.length === 0) {
    return note('Drop a Tiled map with its tilesets, or an LDtk project, to choose what its layers mean.');
  }
  if (!source.level) text(`${source.name} is not open yet: choose what is solid.`, uiColors.warn);
  button('Export the config', () => downloadConfig(viewer), {
    width: -1,
    isDisabled: !source.level,
    hint: 'ledgenav.config.json, with these rules and the profiles',
  });
  section('Rules in use', true, () => rulesInUse(viewer, source));
  section('All layers', true, () => {
    source.layers.forEach((layer, i) => {
      ImGui.PushIDInt(i);
      layerRows(viewer, source, layer);
      ImGui.PopID();
    });
  });
  const chosen = source.level?.report?.chosen ?? [];
  if (chosen.length > 0) section('Why these rules', false, () => chosen.forEach(note));
}
