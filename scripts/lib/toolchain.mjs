import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { capture, fail, readIfPresent, root, run, which, write } from './run.mjs';

const OLDEST_EMSCRIPTEN = '4.0.9';

/** Holds the conda environment and the caches that all checkouts share. */
export const cacheFolder =
  process.env.LEDGENAV_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'ledgenav');
const condaPrefix = join(cacheFolder, 'env');

/** Runs `npm ci` unless every package of the lock file is in place. */
export function installPackages() {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const isInstalled = ([folder, { version, optional }]) =>
    !folder || optional || JSON.parse(readIfPresent(join(root, folder, 'package.json')) ?? '{}').version === version;
  if (!Object.entries(packages).every(isInstalled)) run('npm', ['ci', '--ignore-scripts', '--include=dev']);
}

/** Creates or updates the environment of environment.yml. False if there is no conda to do it with. */
function installCondaEnvironment() {
  const wanted = readFileSync(join(root, 'environment.yml'), 'utf8');
  const stamp = join(condaPrefix, 'ledgenav-environment.yml');
  if (readIfPresent(stamp) === wanted) return true;
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which(name));
  if (!conda) return false;
  console.error(`Installing the C++ tools in ${condaPrefix}`);
  rmSync(condaPrefix, { recursive: true, force: true });
  run(conda, ['env', 'create', '--yes', '--quiet', '--prefix', condaPrefix, '--file', 'environment.yml']);
  write(stamp, wanted);
  return true;
}

function environmentWith(...folders) {
  return {
    ...process.env,
    PATH: [join(root, 'node_modules/.bin'), ...folders, process.env.PATH].join(delimiter),
    CCACHE_DIR: join(cacheFolder, 'ccache'),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
  };
}

/** conda's Emscripten pins a Binaryen too old for it, so npm's tools stand in for those that npm has. */
function linkBinaryen() {
  const folder = join(root, 'build/binaryen');
  const npmTools = join(root, 'node_modules/binaryen/bin');
  const tools = readdirSync(npmTools).map((name) => [name, join(npmTools, name)]);
  tools.push(['wasm-emscripten-finalize', join(condaPrefix, 'bin/wasm-emscripten-finalize')]);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, 'bin'), { recursive: true });
  for (const [name, target] of tools) symlinkSync(target, join(folder, 'bin', name));
  return folder;
}

function hasSuitableEmscripten() {
  if (!which('emcc')) return false;
  const isFromConda = existsSync(join(realpathSync(which('emcc')), '../../../conda-meta'));
  const version = capture('emcc', ['-dumpversion']).trim();
  return !isFromConda && version.localeCompare(OLDEST_EMSCRIPTEN, 'en', { numeric: true }) >= 0;
}

/** Environment variables under which `emcmake` and `cmake` work. */
export function wasmTools() {
  if (!which('cmake')) fail('Building ledgenav needs CMake 4.4 or later on PATH.');
  if (hasSuitableEmscripten()) return environmentWith();
  if (!installCondaEnvironment()) {
    fail(
      `Building ledgenav needs micromamba, mamba or conda on PATH, or else Emscripten ${OLDEST_EMSCRIPTEN} or ` +
        'later (from emsdk).',
    );
  }
  return { ...environmentWith(join(condaPrefix, 'bin')), EM_BINARYEN_ROOT: linkBinaryen() };
}

/** Environment variables for GoogleTest and the clang tools: conda's, else the system's. The compiler is the system's. */
export function nativeTools() {
  if (!installCondaEnvironment()) return environmentWith();
  return {
    ...environmentWith(join(condaPrefix, 'bin')),
    CMAKE_PREFIX_PATH: condaPrefix,
  };
}
