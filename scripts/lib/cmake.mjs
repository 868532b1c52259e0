import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { capture, readIfPresent, root, run, which, write } from './run.mjs';
import { nativeTools, wasmTools } from './toolchain.mjs';

/** Configures build/<name>, afresh if its options or tools have changed. */
function configure(name, env, command, options) {
  const folder = join(root, 'build', name);
  const args = [...command.slice(1), '-S', root, '-B', folder, '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', ...options];
  if (which('ninja', env.PATH)) args.push('-GNinja');
  if (which('ccache', env.PATH)) args.push('-DCMAKE_CXX_COMPILER_LAUNCHER=ccache');
  const stamp = join(folder, 'arguments.json');
  const wanted = JSON.stringify([which(command[0], env.PATH), args]);
  if (readIfPresent(stamp) !== wanted) {
    rmSync(folder, { recursive: true, force: true });
    capture(command[0], args, { env });
    write(stamp, wanted);
  }
  return { folder, env };
}

/** The WebAssembly build tree. A `dev` tree links in seconds and keeps function names. */
export function configureWasm({ dev }) {
  const options = [`-DLEDGENAV_QUICK_LINK=${dev ? 'ON' : 'OFF'}`];
  return configure(dev ? 'wasm-dev' : 'wasm', wasmTools(), ['emcmake', 'cmake'], options);
}

const SANITIZED = ['-DLEDGENAV_SANITIZE=ON', '-DCMAKE_BUILD_TYPE=Debug', '-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1'];

/** The build tree of the GoogleTest suite, under ASan and UBSan. */
export function configureNative() {
  return configure('native', nativeTools(), ['cmake'], ['-DLEDGENAV_TESTS=ON', ...SANITIZED]);
}

/** The build tree of the libFuzzer programs, which only Clang can build, under the same sanitizers. */
export function configureFuzzers() {
  return configure(
    'fuzz',
    nativeTools(),
    ['cmake'],
    ['-DLEDGENAV_FUZZ=ON', '-DCMAKE_CXX_COMPILER=clang++', ...SANITIZED],
  );
}

/** Builds a configured tree. Its output goes to stderr, which keeps `npm pack --json` readable. */
export function build({ folder, env }) {
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())], { env, stdio: ['ignore', 2, 2] });
}
