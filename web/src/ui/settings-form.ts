// A form for any table of settings that the core declares, so that a new setting needs no code here.
import { ImGui } from '@mori2003/jsimgui';
import { describeSettings, type Point, type SettingDescription, type SettingsName } from 'ledgenav';
import { clamp } from '../camera.js';
import { uiColors } from './theme.js';
import { button, checkbox, colorField, dropDown, rowLabel, slider, titleOf } from './widgets.js';

type Options = Readonly<Record<string, unknown>>;

/** The colour of a setting that differs from its default. */
const CHANGED = 0x8fc4ff;
/** In the setting's own unit, or in cells: the ends of sliders whose default is zero, is not set, or is no limit. */
const ENDS = { zero: 4, unset: 30, unlimited: 200 };

const isUnlimited = ({ default: usual, max }: SettingDescription) => (usual ?? max) === Infinity;

/** A slider reaches a few times the default. A setting's own range is too wide to drag in. */
function sliderEnd(setting: SettingDescription): number {
  const { default: usual, max, kind } = setting;
  if (isUnlimited(setting)) return ENDS.unlimited;
  if (typeof usual !== 'number') return Math.min(max, ENDS.unset);
  if (kind !== 'measure' && usual * 8 >= max) return max;
  return Math.min(max, Math.abs(usual) * 3 || ENDS.zero);
}

function numberField(setting: SettingDescription, given: unknown, unit: number, set: (value: unknown) => void): void {
  const usual = typeof setting.default === 'number' ? setting.default * unit : undefined;
  const value = typeof given === 'number' ? given : given === null && setting.max === Infinity ? Infinity : usual;
  const [min, max] = [Math.max(setting.min, -sliderEnd(setting)) * unit, sliderEnd(setting) * unit];
  const format = value === undefined ? 'not set' : value === Infinity ? 'no limit' : '%.4g';
  slider(
    titleOf(setting.name),
    value === Infinity ? max : (value ?? min),
    { min, max, format, isLogarithmic: isUnlimited(setting) },
    (dragged) => {
      const isTyped = ImGui.GetIO().WantTextInput;
      // Null is how a scene holds Infinity.
      if (isUnlimited(setting) && !isTyped && dragged === Math.fround(max)) return set(null);
      const rounded = setting.kind === 'integer' ? Math.round(dragged) : Number(dragged.toPrecision(isTyped ? 6 : 3));
      set(clamp(rounded, setting.min * unit, setting.max * unit));
    },
  );
}

export interface FormOptions {
  /** The size of a cell, for options that are in world units. */
  cellSize: Point;
  shows?: (setting: SettingDescription) => boolean;
}

/** `onChange` gets the options with one of them changed, or left out to restore its default. */
export function settingsForm(
  table: SettingsName,
  options: Options,
  form: FormOptions,
  onChange: (options: Options, name: string) => void,
): void {
  for (const setting of describeSettings(table).filter(form.shows ?? (() => true))) {
    const { name, doc, choices, axis } = setting;
    const given = options[name];
    const set = (value: unknown) => onChange({ ...options, [name]: value }, name);
    const resetWidth = ImGui.GetFrameHeight();
    rowLabel(titleOf(name), doc, given === undefined ? uiColors.text : CHANGED);
    ImGui.SetNextItemWidth(-resetWidth - 3);
    if (setting.kind === 'flag') checkbox(`##${titleOf(name)}`, Boolean(given ?? setting.default), set);
    else if (choices)
      dropDown(titleOf(name), choices.map(titleOf), choices.indexOf((given ?? setting.default) as string), (i) =>
        set(choices[i]),
      );
    else if (name.endsWith('Color')) colorField(titleOf(name), (given ?? setting.default) as number, set);
    else numberField(setting, given, axis && options.units !== 'cells' ? form.cellSize[axis] : 1, set);
    if (given === undefined) continue;
    ImGui.SameLine(0, 3);
    button(`x##${name}`, () => set(undefined), { width: resetWidth, hint: 'Back to the default' });
  }
}
