import { build } from 'esbuild';
import { basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launch } from '../../browser/harness.mjs';

async function bundle(file) {
  const contents = `export { default } from ${JSON.stringify(file)}; export { createTools } from './tools.mjs';`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: 'benchmark' });
  return outputFiles[0].text;
}

/** Runs one benchmark file in a fresh browser, and returns its rows. */
export async function runInChromium(file, settings) {
  if ((await import(pathToFileURL(file))).nodeOnly) {
    console.error(`Skipped ${basename(file)}: it runs only under Node.`);
    return [];
  }
  const session = await launch('tests/bench');
  try {
    const page = await session.open();
    await page.addScriptTag({ content: await bundle(file) });
    return await page.evaluate(async (given) => {
      const rows = [];
      await globalThis.benchmark.default(globalThis.benchmark.createTools(given, (row) => rows.push(row)));
      return rows;
    }, settings);
  } finally {
    await session.close();
  }
}
