#!/usr/bin/env node
import { quote } from '../src/check.js';
import { version } from '../src/index.js';
import { bake } from './bake.js';
import { check } from './check.js';
import { Arguments, ExitCode, helpOf, table, usageError, type Command } from './command.js';
import { inspect } from './inspect.js';
import { link } from './link.js';
import { describeError, print, printJson } from './output.js';
import { path } from './path.js';
import { view } from './view.js';

const commands = new Map<string, Command>(Object.entries({ inspect, path, bake, view, link, check }));

const overview = [
  'Usage: ledgenav <command> <file>... [options]',
  '',
  'A file is a Tiled map, an LDtk project or a level drawn with characters.',
  '',
  ...table(Array.from(commands, ([name, { summary }]) => [name, summary] as const)),
  '',
  'ledgenav <command> --help lists the options, and ledgenav --version gives the version.',
  'Exit codes: 0 success, 1 a check failed or there is no path, 2 bad input.',
];

async function run([name, ...rest]: string[]): Promise<number> {
  if (name === 'help' && rest.length > 0) return run([rest[0], '--help']);
  const command = commands.get(name);
  if (command) {
    const args = new Arguments(command, rest);
    if (!args.has('help')) return command.run(args);
    print(helpOf(name, command));
  } else if (['--version', '-v'].includes(name)) print([version()]);
  else if (['help', '--help', '-h'].includes(name)) print(overview);
  else usageError(`${quote(name)} is not one of the commands ${[...commands.keys()].join(', ')}`);
  return ExitCode.ok;
}

const argv = process.argv.slice(2);
// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', () => process.exit());
try {
  if (argv.length === 0) print(overview, process.stderr);
  process.exitCode = argv.length === 0 ? ExitCode.error : await run(argv);
} catch (thrown) {
  const error = describeError(thrown);
  print([`ledgenav: ${error.message}`, ...(error.code === 'usage' ? ['See ledgenav --help.'] : [])], process.stderr);
  if (argv.includes('--json')) printJson({ ok: false, error });
  process.exitCode = ExitCode.error;
}
