// The core's field tables as plain data. The build reads them too, to generate the option types.
import { fieldKindNames } from '../generated/enums.js';
import { readAll, type Reader } from './exchange.js';
import { native, startModule } from './native.js';

/** One option, as the core declares it. */
export interface SettingDescription {
  /** Its key in an options object. */
  readonly name: string;
  /** A `measure` is a length, speed or acceleration. Its `min`, `max` and `default` are in cells. */
  readonly kind: 'number' | 'integer' | 'flag' | 'choice' | 'measure';
  /** For a measure: the side of a cell that it scales with. */
  readonly axis?: 'x' | 'y';
  /** The least value allowed. */
  readonly min: number;
  /** The greatest value allowed. */
  readonly max: number;
  /** Undefined for an option that is unset unless given. */
  readonly default: number | boolean | string | undefined;
  /** For a choice: the values allowed. */
  readonly choices?: readonly string[];
  /** What it does, in a sentence or two. */
  readonly doc: string;
}

/** An option's value for the number that the core keeps. */
export function settingValue({ kind, choices }: Omit<SettingDescription, 'default'>, number: number) {
  if (kind === 'flag') return number !== 0;
  return choices?.[number] ?? (Number.isNaN(number) ? undefined : number);
}

function readDescription(reader: Reader): SettingDescription {
  const name = reader.text();
  const kind = fieldKindNames[reader.integer()];
  const common = { name, min: reader.number(), max: reader.number(), doc: reader.text() };
  const choices = Object.freeze(reader.text().split('|'));
  const setting: Omit<SettingDescription, 'default'> =
    kind === 'across' || kind === 'upright'
      ? { ...common, kind: 'measure', axis: kind === 'across' ? 'x' : 'y' }
      : { ...common, kind, ...(kind === 'choice' && { choices }) };
  return { ...setting, default: settingValue(setting, reader.number()) };
}

let tables: Record<string, readonly SettingDescription[]> | undefined;

/** Every table that a binding has registered, by name. */
export function settingsTables(): Record<string, readonly SettingDescription[]> {
  startModule();
  return (tables ??= Object.fromEntries(
    readAll(native.describeSettings(), (reader) => [
      reader.text(),
      Object.freeze(reader.list(() => Object.freeze(readDescription(reader)))),
    ]),
  ) as NonNullable<typeof tables>);
}
