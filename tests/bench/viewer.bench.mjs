// The viewer in Chromium: what a frame costs on a small and on a large level, and how long frames get during a bake.
import { buildViewer } from '../../scripts/lib/viewer.mjs';
import { launch } from '../browser/harness.mjs';
import { ViewerDriver } from '../browser/viewer-driver.mjs';
import { ledges } from '../support/levels.mjs';
import { quantile } from './lib/tools.mjs';

export const drivesChromium = true;

const ROUNDS = 7;
/** At this many pixels a cell, even the small level fills the stage. */
const CELL_PIXELS = 20;

/** Drops a level, and returns the milliseconds that each frame of its bake took of the page's thread. */
async function openLevel(viewer, width, height) {
  await viewer.read((state) => {
    const { viewer } = state;
    const times = (state.bakeTimes = []);
    let wasOpening = false;
    viewer.frameTimes.push = function (time) {
      if (viewer.isOpening || wasOpening) times.push(time);
      wasOpening = viewer.isOpening;
      return Array.prototype.push.call(this, time);
    };
  });
  await viewer.drop(['ledges.txt', ledges(width, height).join('\n')]);
  await viewer.untilTitle('ledges.txt');
  await viewer.until(({ loop }) => loop.isIdle);
  return viewer.read(({ bakeTimes }) => bakeTimes);
}

/** Frames of a pan, each of which paints everything again. Reading a pixel back makes the browser finish the work. */
function timePan({ viewer, loop }, { cellPixels, links }) {
  const { camera, view } = viewer;
  const frames = 10;
  viewer.fit();
  if (cellPixels) camera.setZoom(cellPixels);
  view.links = links;
  const start = performance.now();
  for (let i = 0; i < frames; i++) {
    camera.pan({ x: 7, y: 0 });
    viewer.run(0);
    loop.painter.paint();
    for (const canvas of loop.painter.canvases) canvas.getContext('2d').getImageData(0, 0, 1, 1);
  }
  return (performance.now() - start) / frames;
}

async function racePans(viewers, options) {
  const samples = viewers.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, viewer] of viewers.entries()) samples[i].push(await viewer.read(timePan, options));
  }
  return samples.map((times) => quantile(times, 0.49));
}

export default async function ({ report, quick }) {
  const [width, height] = quick ? [512, 128] : [2048, 512];
  const size = `${width}×${height}`;
  await buildViewer();
  const site = await launch('dist/viewer');
  try {
    const small = await ViewerDriver.open(site);
    await openLevel(small, 200, 40);
    const large = await ViewerDriver.open(site);
    const bake = await openLevel(large, width, height);
    for (const [links, shown] of Object.entries({ hovered: 'nodes', all: 'all links' })) {
      const [onSmall, onLarge] = await racePans([small, large], { cellPixels: CELL_PIXELS, links });
      report({ name: `Viewer frame with ${shown}, ${size}`, value: onLarge, unit: 'ms' });
      report({
        name: `Viewer frame with ${shown}, ${size} over 200×40`,
        value: onLarge / onSmall,
        unit: '×',
        atMost: 2,
      });
    }
    const [whole] = await racePans([large], { links: 'all' });
    report({ name: `Viewer frame with all of ${size} in view`, value: whole, unit: 'ms' });
    report({ name: `Viewer frames while ${size} bakes: median`, value: quantile(bake, 0.5), unit: 'ms', atMost: 16.7 });
    report({ name: `Viewer frames while ${size} bakes: longest`, value: Math.max(...bake), unit: 'ms', atMost: 100 });
  } finally {
    await site.close();
  }
}
