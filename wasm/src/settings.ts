// Reads any options object whose fields the core declares in a table.
import type { SettingsFields } from '../generated/settings.js';
import { readChoice, readFields, readFlag, refuse, type Point } from './check.js';
import type { Reader } from './exchange.js';
import { settingsTables, settingValue, type SettingDescription } from './settings-table.js';

/** The kinds of options that `describeSettings` knows. */
export type SettingsName = keyof SettingsFields;

/** The choice between world units and cells. */
export interface UnitsOption {
  /** What the lengths, speeds and accelerations given here are in. Default 'world'; 'cells' suits any cell size. */
  units?: 'world' | 'cells';
}

/** The options of one kind, each with its range, default and description: enough to build a panel of sliders. */
export function describeSettings(name: SettingsName): readonly SettingDescription[] {
  const tables = settingsTables();
  readChoice(name, 'name', Object.keys(tables));
  return tables[name];
}

/** NaN stands for the default. */
function settingNumber(setting: SettingDescription, value: unknown, field: string): number {
  // JSON has no Infinity and writes null for it.
  if (value === null && setting.max === Infinity) return Infinity;
  if (value === undefined || (value === null && setting.default === undefined)) return NaN;
  if (setting.choices) return readChoice(value, field, setting.choices);
  if (setting.kind === 'flag') return Number(readFlag(value, field));
  return typeof value === 'number' && !Number.isNaN(value) ? value : refuse(field, 'a number', value);
}

/**
 * Checks the names and types in `options`, and returns the numbers that `readSettings` in `settings.hpp` reads; the
 * core checks their ranges. `otherKeys` are options that the caller reads itself.
 */
export function writeSettings(name: SettingsName, options: unknown, otherKeys: readonly string[] = []): number[] {
  const table = describeSettings(name);
  const hasUnits = table.some((setting) => setting.axis);
  const given = readFields(options, name, [...table.map((s) => s.name), ...otherKeys, ...(hasUnits ? ['units'] : [])]);
  return [
    readChoice(given.units ?? 'world', `${name}.units`, ['world', 'cells']),
    ...table.map((setting) => settingNumber(setting, given[setting.name], `${name}.${setting.name}`)),
  ];
}

/** Reads what `writeFields` in `settings.hpp` wrote. */
export function readSettings<Name extends SettingsName>(name: Name, reader: Reader): SettingsFields[Name] {
  const entries = describeSettings(name).map((setting) => [setting.name, settingValue(setting, reader.number())]);
  return Object.fromEntries(entries) as SettingsFields[Name];
}

/** Checked options with their defaults filled in, and every measure in world units for this cell size. */
export function resolveSettings<Name extends SettingsName>(
  name: Name,
  options: UnitsOption,
  cellSize: Point,
): Readonly<SettingsFields[Name]> {
  const entries = describeSettings(name).map((setting) => {
    const given = (options as Record<string, unknown>)[setting.name];
    const value = given === null && setting.max === Infinity ? Infinity : (given ?? setting.default);
    const isInCells = setting.axis && typeof value === 'number' && (given == null || options.units === 'cells');
    return [setting.name, isInCells ? value * cellSize[setting.axis] : value];
  });
  return Object.freeze(Object.fromEntries(entries) as SettingsFields[Name]);
}
