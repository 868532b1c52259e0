// Keeps work in the browser. Each scene that is opened gets a slot of its own, so that opening one never costs another.
import { readShareLink, writeShareLink, type Session } from 'ledgenav/share';
import { readStored, store } from './storage.js';
import type { Viewer } from './viewer.js';

export interface Slot {
  readonly key: string;
  readonly title: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** False for a scene that was only looked at, whose slot the tab's next scene takes. */
  readonly isEdited: boolean;
}

/** How many scenes that other tabs only looked at are kept. Edited ones stay until the user forgets them. */
const UNEDITED_SLOTS = 4;
const SAVE_DELAY = 1000;

function readSlots(): Slot[] {
  try {
    return (JSON.parse(readStored('slots') ?? '[]') as Slot[]).filter(
      ({ key, title }) => typeof key === 'string' && typeof title === 'string',
    );
  } catch {
    return [];
  }
}

export class Shelf {
  /** The newest first. */
  slots = readSlots();
  /** This tab's slot. */
  key = readStored('slot', 'sessionStorage');
  #isEdited = false;
  /** The session that was opened from this tab's own slot. */
  #resumed: Session | undefined;
  #hasWarned = false;
  #timer = 0;

  constructor(private readonly viewer: Viewer) {
    viewer.onChange = (change) => this.#hear(change);
    addEventListener('pagehide', () => this.save());
    document.addEventListener('visibilitychange', () => document.hidden && this.save());
    addEventListener('storage', () => (this.slots = readSlots()));
  }

  /** Opens a slot's scene. Another tab may be working on it, so unless it is this tab's own, changes go to a new slot. */
  open(key: string | undefined): boolean {
    const link = key === undefined ? undefined : readStored(`scene.${key}`);
    if (!link) return false;
    this.viewer.open(readShareLink(link));
    if (key === this.key) this.#resumed = this.viewer.session;
    return true;
  }

  forget(key: string): void {
    store(`scene.${key}`, undefined);
    this.#setSlots(readSlots().filter((slot) => slot.key !== key));
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { viewer, key } = this;
    if (key === undefined || viewer.isOpening) return;
    const link = writeShareLink(viewer.toScene());
    const spares = readSlots().filter((slot) => slot.key !== key && !slot.isEdited);
    for (const spare of spares.slice(UNEDITED_SLOTS)) this.forget(spare.key);
    const slot = { key, title: viewer.title.slice(0, 80), time: Date.now(), isEdited: this.#isEdited };
    if (store(`scene.${key}`, link)) return this.#setSlots([slot, ...readSlots().filter((other) => other.key !== key)]);
    if (!this.#isEdited || this.#hasWarned) return;
    this.#hasWarned = true;
    viewer.notice.error(
      'The browser has no room to keep this scene. Save it as a file in the Share panel, or forget older work in the Scenes panel.',
    );
  }

  #hear(change: 'closing' | 'opened' | 'played' | 'edited'): void {
    if (change === 'closing') return this.save();
    if (change === 'edited') this.#isEdited = true;
    if (change === 'opened') this.#takeSlot();
    this.#timer ||= window.setTimeout(() => this.viewer.attempt(() => this.save()), SAVE_DELAY);
  }

  #takeSlot(): void {
    const isResuming = this.#resumed === this.viewer.session;
    const wasEdited = readSlots().find((slot) => slot.key === this.key)?.isEdited ?? false;
    this.#isEdited = isResuming && wasEdited;
    if (this.key === undefined || (wasEdited && !isResuming))
      this.key = crypto.getRandomValues(new Uint32Array(2)).join('-');
    this.#hasWarned = false;
    store('slot', this.key, 'sessionStorage');
  }

  #setSlots(slots: Slot[]): void {
    this.slots = slots;
    store('slots', JSON.stringify(slots));
  }
}
