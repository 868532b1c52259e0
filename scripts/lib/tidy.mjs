import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { configureNative, configureWasm } from './cmake.mjs';
import { capture, root, write } from './run.mjs';
import { cacheFolder } from './toolchain.mjs';

const INCLUDE_ROOTS = ['core/include', 'core/src', 'tests/core'];
const read = (file) => readFileSync(join(root, file), 'utf8');

/** A source file and every header of the project that it includes, directly or not. */
function withHeaders(file, found = new Set()) {
  found.add(file);
  for (const [, name] of read(file).matchAll(/^#include ["<](.+\.hpp)[">]/gm)) {
    const header = [dirname(file), ...INCLUDE_ROOTS].map((f) => join(f, name)).find((f) => existsSync(join(root, f)));
    if (header && !found.has(header)) withHeaders(header, found);
  }
  return found;
}

/** The translation units of a build tree, each with the flags that clang-tidy needs beside the tree's own. */
function unitsOf({ folder, env }, extraFlags = []) {
  capture('cmake', [folder], { env });
  return JSON.parse(readFileSync(join(folder, 'compile_commands.json'), 'utf8')).map(({ file, command }) => ({
    file: relative(root, file),
    command: command.replaceAll(root, ''),
    args: ['--quiet', '-p', folder, ...extraFlags.map((flag) => `--extra-arg=${flag}`), file],
  }));
}

function bindingUnits() {
  const tree = configureWasm({ dev: true });
  const flags = capture('em++', ['--cflags', '-fwasm-exceptions'], { env: tree.env }).trim().split(/\s+/);
  return unitsOf(tree, flags).filter(({ file }) => file.startsWith('wasm/'));
}

/** Runs clang-tidy on one unit, unless the same text has passed under the same settings. */
async function check({ file, command, args }, settings, env) {
  const hash = createHash('sha256').update(settings + command);
  for (const part of withHeaders(file)) hash.update(read(part));
  const passed = join(cacheFolder, 'tidy', hash.digest('hex'));
  if (existsSync(passed)) return true;
  try {
    await promisify(execFile)('clang-tidy', args, { env, maxBuffer: 1 << 28 });
  } catch (error) {
    console.error(error.stdout || error.message);
    return false;
  }
  write(passed, '');
  return true;
}

/** Checks these C++ files, a header through one unit that includes it, and tells whether all are clean. */
export async function tidy(files) {
  const native = configureNative();
  const units = [...unitsOf(native), ...(files.some((file) => file.startsWith('wasm/')) ? bindingUnits() : [])];
  const queue = units.filter(({ file }) => files.includes(file));
  for (const header of files.filter((file) => file.endsWith('.hpp'))) {
    const includesHeader = ({ file }) => withHeaders(file).has(header);
    if (!queue.some(includesHeader)) queue.push(...units.filter(includesHeader).slice(0, 1));
  }
  const settings =
    read('.clang-tidy') + /version \S+/.exec(capture('clang-tidy', ['--version'], { env: native.env }))[0];
  const results = [];
  const work = async () => {
    while (queue.length > 0) results.push(await check(queue.pop(), settings, native.env));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return !results.includes(false);
}
