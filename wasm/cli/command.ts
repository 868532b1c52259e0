import { parseArgs } from 'node:util';
import { messageOf } from '../levels/fields.js';
import { LedgenavError } from '../src/index.js';

export const ExitCode = { ok: 0, failed: 1, error: 2 };

export interface Option {
  /** What the help calls its value. A switch has none. */
  readonly value?: string;
  readonly short?: string;
  /** Whether it can be given more than once. */
  readonly many?: boolean;
  readonly help: string;
}

export interface Command {
  readonly summary: string;
  readonly takesManyFiles: boolean;
  readonly options: Readonly<Record<string, Option>>;
  /** Returns the exit code. */
  run(args: Arguments): Promise<number>;
}

const commonOptions: Record<string, Option> = {
  config: { value: 'file', short: 'c', help: 'The config file. Default: the nearest ledgenav.config.json.' },
  solid: { value: 'layer', many: true, help: 'A layer that is solid, in place of the rule for it.' },
  rules: { value: 'json', help: "Rules, in place of the config's." },
  level: { value: 'name', many: true, help: 'The level of an LDtk project. Default: the whole layout.' },
  world: { value: 'name', help: 'The world of an LDtk project.' },
  depth: { value: 'number', help: 'The depth of an LDtk layout.' },
  profile: { value: 'name', short: 'p', many: true, help: 'A profile of the config.' },
  set: { value: 'name=value', many: true, help: 'A profile setting, such as jumpHeight=96.' },
  json: { help: 'Print the result as JSON.' },
  help: { short: 'h', help: 'Show this help.' },
};

export function usageError(message: string): never {
  throw new LedgenavError('usage', message);
}

/** A command line, checked against a command's options. */
export class Arguments {
  readonly files: readonly string[];
  readonly #values: Partial<Record<string, (string | boolean)[]>>;

  constructor(command: Command, args: string[]) {
    const known = { ...command.options, ...commonOptions };
    const options = Object.fromEntries(
      Object.entries(known).map(([name, { value, short }]) => [
        name,
        { type: value ? ('string' as const) : ('boolean' as const), multiple: true as const, ...(short && { short }) },
      ]),
    );
    try {
      ({ values: this.#values, positionals: this.files } = parseArgs({ args, options, allowPositionals: true }));
    } catch (error) {
      const hint = /ambiguous/.test(messageOf(error)) ? ' Write a value that starts with a dash as --option=-1.' : '';
      usageError(messageOf(error).replace(/\. To specify a positional.*/, '') + hint);
    }
    const repeated = Object.keys(known).find(
      (name) => known[name].value && !known[name].many && this.all(name).length > 1,
    );
    if (repeated) usageError(`--${repeated} can be given only once`);
    if (this.has('help')) return;
    if (this.files.length === 0) usageError('name a level file');
    if (this.files.length > 1 && !command.takesManyFiles) usageError('this command takes one level file');
  }

  has(name: string): boolean {
    return this.#values[name] !== undefined;
  }

  all(name: string): string[] {
    return (this.#values[name] ?? []).map(String);
  }

  one(name: string): string | undefined {
    return this.all(name).at(0);
  }

  integer(name: string): number | undefined {
    const text = this.one(name);
    if (text !== undefined && !/^-?\d+$/.test(text)) usageError(`--${name} must be a whole number, not "${text}"`);
    return text === undefined ? undefined : Number(text);
  }
}

export function table(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function helpOf(name: string, command: Command): string[] {
  const rows = Object.entries({ ...command.options, ...commonOptions }).map(
    ([option, { value, short, many, help }]) => {
      const form = `${short ? `-${short}, ` : '    '}--${option}${value ? ` <${value}>` : ''}`;
      return [form, many ? `${help} Repeatable.` : help] as const;
    },
  );
  return [
    `Usage: ledgenav ${name} <file>${command.takesManyFiles ? '...' : ''} [options]`,
    '',
    command.summary,
    '',
    ...table(rows),
  ];
}
