import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/** The checkout. */
export const root = join(import.meta.dirname, '../..');

/** Ends the script with a message and no stack trace. */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the checkout and tells whether it succeeded. */
export function attempt(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) fail(`Cannot run ${command}: ${error.message}`);
  return status === 0;
}

/** Runs a program in the checkout, and ends the script if it fails. */
export function run(command, args, options) {
  if (!attempt(command, args, options)) fail(`Failed: ${command} ${args.join(' ')}`);
}

/** Runs a program in the checkout and returns what it printed, which is shown only if it fails. */
export function capture(command, args, options = {}) {
  const result = spawnSync(command, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  if (result.status !== 0)
    fail(`${result.error ?? result.stdout + result.stderr}\nFailed: ${command} ${args.join(' ')}`);
  return result.stdout;
}

/** The full path of a program on PATH, or undefined. */
export function which(name, path = process.env.PATH ?? '') {
  return path
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** The files under a folder of the checkout whose path matches, relative to the checkout and sorted. */
export function filesUnder(folder, pattern) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true })
    .map((file) => join(folder, file))
    .filter((file) => pattern.test(file))
    .sort();
}

/** A text file's content, or undefined if there is no such file. */
export function readIfPresent(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

/** Writes a file, creating its folder. */
export function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
