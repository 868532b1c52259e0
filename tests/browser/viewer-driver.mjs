// Drives the viewer as a person does, with the mouse and the keyboard. It only reads the page's state.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

export class ViewerDriver {
  constructor(page) {
    this.page = page;
  }

  static async open(site, path = '', options = {}) {
    const driver = new ViewerDriver(await site.open(path, options));
    await driver.ready();
    return driver;
  }

  /** Runs `read({ viewer, tools, loop }, argument)` in the page. */
  read(read, argument) {
    return this.page.evaluate(`(${read})(window.ledgenavViewer, ${JSON.stringify(argument)})`);
  }

  async until(test, argument) {
    const expression = `(${test})(window.ledgenavViewer, ${JSON.stringify(argument)})`;
    await this.page.waitForFunction(expression, null, { polling: 30, timeout: 45_000 });
  }

  async ready() {
    await this.page.waitForFunction(() => window.ledgenavViewer?.loop.frames > 0, null, { timeout: 45_000 });
    await this.settle();
  }

  /** Waits until the panels have taken all input, and the scene is open and baked. */
  settle() {
    return this.until(
      ({ viewer, loop }) => !viewer.isOpening && viewer.session.bakeProgress === undefined && !loop.owesPanels,
    );
  }

  async #rectOf(label) {
    await this.settle();
    const rect = await this.read(({ widgetRects }, name) => widgetRects.get(name) ?? [...widgetRects.keys()], label);
    if (Array.isArray(rect)) throw new Error(`No widget "${label}" among ${rect.join(', ')}`);
    return rect;
  }

  /** Where a widget is, at a share of its width. */
  async widget(label, along = 0.5) {
    const { x, y, width, height } = await this.#rectOf(label);
    return [x + width * along, y + height / 2];
  }

  /** Clicks each widget in turn. */
  async press(...labels) {
    for (const label of labels) await this.clickPixel(await this.widget(label));
  }

  async clickPixel(at) {
    await this.page.mouse.move(...at);
    await this.settle();
    await this.page.mouse.click(...at);
    await this.settle();
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.settle();
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** Types a value into a slider. */
  async type(label, text) {
    await this.page.keyboard.down('Control');
    await this.press(label);
    await this.page.keyboard.up('Control');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
    await this.settle();
  }

  /** The middle of a cell, on the screen. */
  cell(col, row) {
    return this.read(
      ({ viewer }, at) => {
        const graph = viewer.graphAt();
        const feet = graph.positionOf(...at);
        const { x, y } = viewer.camera.toScreen({ x: feet.x, y: feet.y - (graph.cellSize.y / 2) * viewer.camera.down });
        return [x, y];
      },
      [col, row],
    );
  }

  async clickCell(col, row) {
    await this.clickPixel(await this.cell(col, row));
  }

  /** Drops files on the page: paths, or [name, content]. */
  async drop(...files) {
    const pairs = files.map((file) => (Array.isArray(file) ? file : [basename(file), readFileSync(file)]));
    const dataTransfer = await this.page.evaluateHandle(
      (all) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of all) transfer.items.add(new File([bytes], name));
        return transfer;
      },
      pairs.map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]),
    );
    await this.page.dispatchEvent('#surface', 'drop', { dataTransfer });
  }

  async untilTitle(title) {
    await this.until(({ viewer }, wanted) => viewer.title === wanted, title);
    await this.settle();
  }

  async untilArrived() {
    await this.until(
      ({ viewer }) => viewer.session.isSettled && !['moving', 'idle'].includes(viewer.selected.member.status),
    );
    return this.read(({ viewer }) => ({
      status: viewer.selected.member.status,
      ...viewer.graphAt().cellAt(viewer.selected.position),
    }));
  }

  /** The step and the state's hash, once the session has got to where it is heading. */
  async moment() {
    await this.until(({ viewer }) => viewer.session.isSettled);
    return this.read(({ viewer: { session } }) => ({ step: session.step, hash: session.world.stateHash() }));
  }

  async error() {
    return this.page.locator('#notice[role=alert] p').textContent();
  }

  async link() {
    await this.press('Copy link');
    return this.page.locator('#notice input').inputValue();
  }

  /** Clicks a button that saves a file. */
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(label)]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }
}
