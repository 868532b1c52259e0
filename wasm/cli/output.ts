import { writeFile } from 'atomically';
import { stat } from 'node:fs/promises';
import { messageOf } from '../levels/fields.js';
import { LedgenavError } from '../src/index.js';
import { ExitCode, usageError, type Arguments } from './command.js';

/** Names come from other people's files, and must not drive the terminal. */
const printable = (line: string) => line.replace(/[^\P{Cc}\n]/gu, '\uFFFD');

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  if (lines.length > 0) stream.write(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function describeError(error: unknown): { code: string; message: string } {
  if (error instanceof LedgenavError) return { code: error.code, message: error.message };
  return { code: 'internal', message: error instanceof Error ? (error.stack ?? error.message) : String(error) };
}

/** What a command found for one file, for programs and for people. */
export interface Outcome {
  readonly ok: boolean;
  readonly data: object;
  readonly lines: readonly string[];
}

/** Does the work for each file, going on after one that fails, and returns the worst exit code. */
export async function forEachFile(args: Arguments, work: (file: string) => Promise<Outcome>): Promise<number> {
  const results: object[] = [];
  let exitCode = ExitCode.ok;
  for (const file of args.files) {
    try {
      const { ok, data, lines } = await work(file);
      results.push({ file, ok, ...data });
      if (!args.has('json')) print(lines);
      if (!ok) exitCode = Math.max(exitCode, ExitCode.failed);
    } catch (thrown) {
      const error = describeError(thrown);
      results.push({ file, ok: false, error });
      print([`ledgenav: ${error.message.includes(file) ? '' : `${file}: `}${error.message}`], process.stderr);
      exitCode = ExitCode.error;
    }
  }
  if (args.has('json')) printJson({ ok: exitCode === ExitCode.ok, results });
  return exitCode;
}

/** Shows how far work has got, once it has taken a second: in place on a terminal, and line by line in a log. */
export class Progress {
  readonly #label: string;
  #nextShowing = performance.now() + 1000;
  #isShown = false;

  constructor(label: string) {
    this.#label = printable(label);
  }

  show(fraction: number): void {
    if (performance.now() < this.#nextShowing) return;
    const { isTTY } = process.stderr;
    this.#nextShowing = performance.now() + (isTTY ? 100 : 2000);
    this.#isShown = isTTY;
    process.stderr.write(`${this.#label} ${Math.floor(fraction * 100)}%${isTTY ? '\r' : '\n'}`);
  }

  end(): void {
    if (this.#isShown) process.stderr.clearLine(0);
  }
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => null)));
  return first !== null && first.ino === second?.ino && first.dev === second.dev;
}

/** Writes the whole file or leaves the old one, and never replaces a level or a config. */
export async function writeResult(path: string, content: string | Uint8Array, args: Arguments): Promise<void> {
  const isInput = (
    await Promise.all([...args.files, ...args.all('config')].map((file) => isSameFile(file, path)))
  ).includes(true);
  if (isInput || /\.(tmx|tmj|tsx|tsj|tx|tj|json|ldtkl?)$/i.test(path)) {
    usageError(`${path} is a level's or a config's file; choose another name for the output`);
  }
  if ((await stat(path).catch(() => null))?.isFile() === false) usageError(`${path} exists and is not a plain file`);
  try {
    await writeFile(path, content, { timeout: 500 });
  } catch (error) {
    throw new LedgenavError('cannotWrite', `${path} cannot be written: ${messageOf(error)}`);
  }
}

/** A name for each file's output that no other file of this run has. */
export function distinctNames(files: readonly string[]): Map<string, string> {
  const taken = new Set<string>();
  const nameOf = (file: string) => {
    const base = file.split(/[/\\]/).at(-1) ?? file;
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(files.map((file) => [file, nameOf(file)]));
}
