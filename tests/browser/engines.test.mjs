// What needs a real renderer: the debug overlays and projectile sprites of Excalibur and KAPLAY.
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { launch, screenshot } from './harness.mjs';

/** Each makes a grey level with a gap, and defines `nav`, `enemy`, `player`, `newSprite` and `isGone`. */
const GAMES = {
  excalibur: `
    import * as ex from 'excalibur';
    import { attachExcalibur } from 'ledgenav/excalibur';
    const engine = new ex.Engine({ width: 480, height: 270, fixedUpdateFps: 60, physics: { gravity: ex.vec(0, 1200) },
      backgroundColor: ex.Color.Black, suppressPlayButton: true });
    await engine.start();
    const box = (x, y, width, height, collisionType) => {
      const actor = new ex.Actor({ x, y, width, height, collisionType, color: ex.Color.Gray });
      engine.add(actor);
      return actor;
    };
    box(96, 240, 192, 32, 'Fixed'), box(384, 208, 192, 32, 'Fixed');
    const [enemy, player] = [box(100, 204, 24, 40, 'Active'), box(350, 172, 24, 40, 'Active')];
    const nav = attachExcalibur(engine.currentScene);
    const newSprite = () => box(0, 0, 8, 8, 'PreventCollision');
    const isGone = (actor) => !actor.isActive;`,
  kaplay: `
    import kaplay from 'kaplay';
    import { attachKaplay } from 'ledgenav/kaplay';
    const k = kaplay({ width: 480, height: 270, background: [0, 0, 0], global: false });
    k.setGravity(1200);
    const box = (x, y, width, height, isStatic) =>
      k.add([k.pos(x, y), k.rect(width, height), k.anchor('center'), k.color(128, 128, 128), k.area(), k.body({ isStatic })]);
    box(96, 240, 192, 32, true), box(384, 208, 192, 32, true);
    const [enemy, player] = [box(100, 204, 24, 40, false), box(350, 172, 24, 40, false)];
    const nav = attachKaplay(k);
    const newSprite = () => k.add([k.pos(), k.rect(8, 8)]);
    const isGone = (object) => !object.exists();`,
};

const PLAY = `
  const sprites = [];
  const shooter = nav.addEnemy(enemy, { type: 'shooter', target: player });
  shooter.on('fired', (shot) => nav.attachProjectile(shot, sprites[sprites.push(newSprite()) - 1]));
  shooter.on('attackHit', () => setTimeout(() => (window.isSpriteGone ??= isGone(sprites[0]))));
  window.nav = nav;`;

let session;
before(async () => (session = await launch()));
after(() => session.close());

/** How many pixels of a screenshot are not grey. */
function countColored(page, png) {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 40).length;
  }, png.toString('base64'));
}

for (const [name, game] of Object.entries(GAMES)) {
  test(`${name}: a shot carries its sprite to the target, and the overlay draws`, async (t) => {
    const stdin = { contents: game + PLAY, resolveDir: root };
    const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
    const page = await session.open('package.json', { viewport: { width: 500, height: 290 } });
    t.after(() => page.close());
    await page.route('**/game.html', (route) => route.fulfill({ body: '<body></body>', contentType: 'text/html' }));
    await page.goto(`${session.url}game.html`);
    await page.addScriptTag({ content: outputFiles[0].text, type: 'module' });
    await page.waitForFunction(() => window.isSpriteGone, null, { timeout: 90_000 });
    assert.equal(await countColored(page, await page.screenshot()), 0);
    await page.evaluate(async () => {
      window.nav.showDebug();
      for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
    });
    assert.ok((await countColored(page, await screenshot(page, `overlay-${name}`))) > 300);
    assert.deepEqual(page.errors, []);
  });
}
