import { build } from 'esbuild';
import { launch } from '../../browser/harness.mjs';
import { realFolder } from '../../node/levels/support.mjs';

/** With these, a page's clock ticks in 5 µs in place of 100. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

async function bundle(file) {
  const contents = `
    import run from ${JSON.stringify(file)};
    import { createTools } from './tools.mjs';
    export default async (settings) => {
      const rows = [];
      await run(createTools(settings, (row) => rows.push(row)));
      return rows;
    };`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const options = { stdin, bundle: true, write: false, format: 'esm', external: ['node:*'], logLevel: 'error' };
  return (await build(options)).outputFiles[0].text;
}

/** Opens an empty page of the site. */
export async function openBlank(site) {
  const page = await site.browser.newPage();
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', headers: ISOLATED }));
  await page.goto(`${site.url}blank.html`);
  // Requests are slower while they are being watched.
  await page.unrouteAll();
  return page;
}

async function runModule([code, settings]) {
  const module = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
  return module.default(settings);
}

/** Runs one benchmark file in a fresh browser, and returns its rows. The page fetches the real levels' files. */
export async function runInChromium(file, settings) {
  const site = await launch(settings.realLevels.length > 0 ? realFolder : 'tests/bench');
  try {
    const page = await openBlank(site);
    const realLevels = settings.realLevels.map((level) => ({ ...level, path: site.url + level.file }));
    return await page.evaluate(runModule, [await bundle(file), { ...settings, realLevels }]);
  } finally {
    await site.close();
  }
}
