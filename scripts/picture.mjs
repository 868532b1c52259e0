// npm run picture: takes the README's picture of the viewer again. Build first.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSceneFile, writeShareLink } from 'ledgenav/share';
import { launch } from '../tests/browser/harness.mjs';
import { ViewerDriver } from '../tests/browser/viewer-driver.mjs';
import { root } from './lib/run.mjs';

const keep = readSceneFile(readFileSync(join(root, 'examples/levels/01-keep.scene.json'), 'utf8'));
const scene = { ...keep, about: undefined, step: 140, view: { overlays: { sweptBodies: true } } };

const site = await launch('dist/viewer');
try {
  const screen = { viewport: { width: 1400, height: 680 }, deviceScaleFactor: 1.5 };
  const viewer = await ViewerDriver.open(site, new URL(writeShareLink(scene)).hash, screen);
  await viewer.press('Show tab');
  await viewer.page.mouse.move(...(await viewer.cell(12, 11)));
  await viewer.settle();
  await viewer.page.screenshot({ path: join(root, 'docs/viewer.png') });
} finally {
  await site.close();
}
