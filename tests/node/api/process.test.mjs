// What can only be seen from outside a process, or needs flags of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ledges } from './fixture.mjs';

const PRELUDE = `
  const { World, Level, memoryUsage } = require('ledgenav');
  const level = Level.fromAscii(${JSON.stringify(ledges())});
  const scene = () => {
    const world = new World();
    return { world, graph: world.addGraph(level), profile: world.addProfile() };
  };`;

function output(code, ...flags) {
  return execFileSync(process.execPath, [...flags, '-e', PRELUDE + code], { encoding: 'utf8', timeout: 60_000 }).trim();
}

test('bakeAsync keeps Node alive until it is done, and no longer', () => {
  const code = `const { graph } = scene(); graph.bakeAsync({ budgetWork: 50 }).then(() => console.log(graph.isBaked));`;
  assert.equal(output(code), 'true');
});

test('bakeAsync runs in a worker thread', () => {
  const work = `${PRELUDE} const { graph } = scene(); graph.bakeAsync().then(() => console.log(graph.isBaked));`;
  assert.equal(output(`new (require('node:worker_threads').Worker)(${JSON.stringify(work)}, { eval: true });`), 'true');
});

test('nothing is compiled from text', () => {
  const code = `const { graph, profile } = scene(); console.log(graph.links(profile).size > 0);`;
  assert.equal(output(code, '--disallow-code-generation-from-strings'), 'true');
});

test('a forgotten world is freed, but not while one of its graphs is held', () => {
  const code = `(async () => {
    const held = scene().graph;
    held.bake();
    const before = memoryUsage().usedBytes;
    (() => { for (let i = 0; i < 20; i++) scene().graph.bake(); })();
    const grown = memoryUsage().usedBytes - before;
    for (let i = 0; i < 5; i++) await new Promise((resolve) => setTimeout(resolve, 10, gc()));
    console.log(memoryUsage().usedBytes - before < grown / 10, held.nodes.length > 0);
  })();`;
  assert.equal(output(code, '--expose-gc'), 'true true');
});

test('running out of memory is an error, and there is room again after a dispose', () => {
  const code = `
    const { world } = scene();
    try {
      for (;;) world.addGraph(level).bake();
    } catch (error) {
      console.log(error.name, error.code);
    }
    world.dispose();
    const { graph, profile } = scene();
    console.log(graph.links(profile).size > 0);`;
  assert.equal(output(code, '--wasm-max-mem-pages=300'), 'LedgenavError outOfMemory\ntrue');
});
