import { ImGui } from '@mori2003/jsimgui';
import { writeSceneFile, writeSceneHtml, writeShareLink } from 'ledgenav/share';
import { download } from '../files.js';
import { configOf } from '../level-source.js';
import { readStored, store } from '../storage.js';
import { button, checkbox, heading, note, textInput } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

/** Characters beyond which chat and mail programs begin to cut links. */
const LONG_LINK = 8000;

export function downloadConfig(viewer: Viewer): void {
  download('ledgenav.config.json', `${JSON.stringify(configOf(viewer), null, 2)}\n`);
}

export class SharePanel {
  #base = readStored('base') ?? '';
  #withRecording = true;

  constructor(private readonly viewer: Viewer) {}

  async copyLink(): Promise<void> {
    const link = writeShareLink(this.#scene(), { base: this.#base.trim() || location.href.split(/[?#]/)[0] });
    // Plain HTTP has no clipboard, and the user may have refused it.
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const advice = link.length > LONG_LINK ? ' Some programs cut a link this long; a saved page is safer.' : '';
    this.viewer.notice.offer(
      `${isCopied ? 'Copied the link' : 'Copy this link'}: ${link.length} characters.${advice}`,
      link,
    );
  }

  draw(): void {
    const { viewer } = this;
    checkbox(
      'Include the recording',
      this.#withRecording,
      (isOn) => (this.#withRecording = isOn),
      'Lets others rewind. Without it, only the present moment is shared.',
    );
    heading('As a link');
    button('Copy link##panel', () => this.copyLink(), { width: -1, isOn: true });
    note('The whole scene is in the link, after the #, where no server sees it. It opens in the viewer at:');
    ImGui.SetNextItemWidth(-1);
    textInput('Base address', this.#base, 'this page', (base) => store('base', (this.#base = base)));
    heading('As a file');
    const save = (label: string, action: () => unknown, hint: string) => button(label, action, { width: -1, hint });
    save(
      'Save as a page',
      () => this.#savePage(),
      'One HTML file with the scene and the viewer. It opens from disk, with no host.',
    );
    save(
      'Save the scene',
      () => download(`${this.#stem}.scene.json`, writeSceneFile(this.#scene())),
      'JSON, for this viewer and for ledgenav/share',
    );
    heading('For the game');
    save('Save the config', () => downloadConfig(viewer), 'ledgenav.config.json: rules, physics and profiles');
    save(
      'Save baked data',
      () => download(`${this.#stem}.nav`, this.#settledGraph().saveBaked()),
      'For graph.loadBaked',
    );
  }

  get #stem(): string {
    return (
      this.viewer.title
        .replace(/(\.scene)?\.\w+$/, '')
        .replace(/[^\p{L}\p{N}_-]+/gu, '-')
        .slice(0, 60) || 'scene'
    );
  }

  #scene() {
    return this.viewer.toScene(this.#withRecording);
  }

  #settledGraph() {
    this.viewer.run(Infinity);
    return this.viewer.graphAt();
  }

  async #savePage(): Promise<void> {
    const scene = this.#scene();
    const response = await fetch(import.meta.url);
    if (!response.ok) throw new Error(`The viewer cannot read its own script: the server answered ${response.status}.`);
    download(`${this.#stem}.html`, writeSceneHtml(scene, { viewerScript: await response.text() }));
  }
}
