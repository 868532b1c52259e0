import { ImGui } from '@mori2003/jsimgui';
import { Profile, type FlyingProfile } from 'ledgenav';
import type { SceneSettings } from 'ledgenav/share';
import { settingsForm } from '../ui/settings-form.js';
import { button, buttonGrid, dropDown, note, rowLabel, section, slider, titleOf } from '../ui/widgets.js';
import { linkTypes } from '../view.js';
import type { Viewer } from '../viewer.js';

/** The settings of the moves that most games do without. */
const MOVES = /cceleration|^(jumpCut|coyote|airJump|wallJump|dash)/;

type Change = (settings: SceneSettings, name: string) => void;

/** Sliders for a table of numbers by name, such as the cost of each area. */
function costRows(
  options: SceneSettings,
  table: string,
  names: readonly string[],
  usual: number,
  change: Change,
): void {
  const costs = (options[table] ?? {}) as Record<string, number | null>;
  names.forEach((name, i) => {
    const value = Object.hasOwn(costs, name) ? (costs[name] ?? Infinity) : usual;
    rowLabel(titleOf(name));
    slider(
      `${table} ${i}`,
      Math.min(value, 10),
      { min: usual / 10, max: 10, format: value === Infinity ? 'keep out' : '%.3g' },
      (cost) => {
        change(
          { ...options, [table]: { ...costs, [name]: Math.max(usual / 100, Number(cost.toFixed(2))) } },
          table + name,
        );
      },
    );
  });
}

function groundForm(viewer: Viewer, { options }: Profile, change: Change): void {
  const graph = viewer.graphAt();
  const { cellSize } = graph;
  const given: SceneSettings = { ...options };
  // A jump speed overrides the height, so a new height has to displace it.
  const changeBody: Change = (settings, name) =>
    change(name === 'jumpHeight' ? { ...settings, jumpSpeed: undefined } : settings, name);
  section('Momentum and moves', false, () =>
    settingsForm('profile', given, { cellSize, shows: ({ name }) => MOVES.test(name) }, change),
  );
  section('Body and jump', true, () =>
    settingsForm('profile', given, { cellSize, shows: ({ name }) => !MOVES.test(name) }, changeBody),
  );
  section('Link penalties, in seconds', false, () => costRows(given, 'linkPenalties', linkTypes, 0, change));
  const { areaNames } = graph.toLevel();
  if (areaNames.length > 0) section('Area costs', true, () => costRows(given, 'areaCosts', areaNames, 1, change));
}

function addProfile(viewer: Viewer, model: Profile | FlyingProfile | undefined): void {
  const kind = !model || model instanceof Profile ? 'profile' : 'flyingProfile';
  const id = viewer.session.newId(kind === 'profile' ? 'profile' : 'wings');
  viewer.perform({ do: 'add', kind, id, settings: { ...model?.options } });
  viewer.view.profile = id;
}

export function profilePanel(viewer: Viewer): void {
  const { session, view } = viewer;
  const profiles = [...session.members('profile'), ...session.members('flyingProfile')];
  const shown =
    profiles.find(([id]) => id === view.profile) ??
    profiles.find(([id]) => id === viewer.profile?.id) ??
    profiles.at(0);
  if (!shown) return button('Add a profile', () => addProfile(viewer, undefined), { width: -1 });
  const [id, profile] = shown;
  const isUsed = viewer.actors.some((actor) => actor.profile === profile);
  ImGui.SetNextItemWidth(ImGui.GetContentRegionAvail().x - 130);
  dropDown(
    'Profile',
    profiles.map(([name]) => name),
    profiles.indexOf(shown),
    (index) => (view.profile = profiles[index][0]),
  );
  ImGui.SameLine();
  buttonGrid(50, [
    ['Copy', () => addProfile(viewer, profile), { hint: 'A new profile like this one' }],
    [
      'Remove##profile',
      () => viewer.perform({ do: 'remove', id }),
      { isDisabled: isUsed, hint: isUsed ? 'An actor has this profile' : undefined },
    ],
  ]);
  const { cellSize } = viewer.graphAt();
  const isInCells = profile.options.units === 'cells' || (cellSize.x === 1 && cellSize.y === 1);
  note(`${isInCells ? 'In cells' : `A cell is ${cellSize.x} by ${cellSize.y}`}. Ctrl+click to type.`);
  const change: Change = (settings, name) => viewer.adjust(id, settings, name);
  if (profile instanceof Profile) groundForm(viewer, profile, change);
  else settingsForm('flyingProfile', { ...profile.options }, { cellSize }, change);
}
