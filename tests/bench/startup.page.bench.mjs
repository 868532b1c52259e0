// Each page has a context of its own, so none finds the package in a cache.
import { launch } from '../browser/harness.mjs';
import { FIRST_PATH, STARTS, timeFirstPath } from './lib/first-path.mjs';
import { openBlank } from './lib/page.mjs';
import { quantile } from './lib/tools.mjs';

export const drivesChromium = true;

export default async function ({ report }) {
  const site = await launch('dist/esm');
  try {
    const times = [];
    while (times.length < STARTS) {
      const page = await openBlank(site);
      times.push(await page.evaluate(timeFirstPath, `${site.url}index.js`));
      await page.close();
    }
    report({ name: FIRST_PATH, value: quantile(times, 0.5), unit: 'ms' });
  } finally {
    await site.close();
  }
}
