// The core in another CMake project, with the system's compiler. The program is the one in docs/cpp.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, which } from '../../scripts/lib/run.mjs';
import { project } from './scratch.mjs';

const program = /```cpp\n([^]*?)```/.exec(readFileSync(join(root, 'docs/cpp.md'), 'utf8'))[1];
const skip = !(which('cmake') && which('c++')) && 'the system has no cmake or no c++';

function buildGame(name, findLedgenav, ...options) {
  const game = project(name, {
    'main.cpp': program,
    'CMakeLists.txt': `
      cmake_minimum_required(VERSION 4.4)
      project(game CXX)
      ${findLedgenav}
      add_executable(game main.cpp)
      target_link_libraries(game PRIVATE ledgenav::core)`,
  });
  game.run('cmake', '-S', '.', '-B', 'build', ...options);
  game.run('cmake', '--build', 'build', '--parallel', String(availableParallelism()));
  assert.match(game.run('build/game'), /^found a path of \d+ links/);
  return game;
}

test('add_subdirectory works, and so does find_package after an install', { skip }, () => {
  const vendored = buildGame('vendored', `add_subdirectory("${root}" ledgenav)`);
  const prefix = join(vendored.folder, 'prefix');
  vendored.run('cmake', '--install', 'build', '--prefix', prefix);
  buildGame('installed', 'find_package(ledgenav REQUIRED)', `-DCMAKE_PREFIX_PATH=${prefix}`);
});
