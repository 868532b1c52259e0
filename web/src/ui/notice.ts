// Messages in the page itself, where they can be selected, copied and read aloud.
import type { Rect } from '../camera.js';

const SECONDS_SHOWN = 10;

export class Notice {
  readonly element = Object.assign(document.createElement('div'), { id: 'notice', hidden: true });
  #timer = 0;

  /** An error stays until it is closed or replaced. */
  error(error: unknown): void {
    this.#show(error instanceof Error ? error.message : String(error), 'alert');
  }

  /** Clicks pass through it, and it goes by itself. */
  info(message: string): void {
    if (!this.element.hidden && this.element.role === 'alert') return;
    this.#show(message, 'note');
    this.#timer = window.setTimeout(() => this.hide(), SECONDS_SHOWN * 1000);
  }

  /** A message with some text that is ready to be copied. */
  offer(message: string, value: string): void {
    this.#show(message, 'status');
    const field = Object.assign(document.createElement('input'), { value, readOnly: true, ariaLabel: 'Link' });
    this.element.append(field);
    field.addEventListener('focus', () => field.select());
  }

  hide(): void {
    this.element.hidden = true;
  }

  hideError(): void {
    if (this.element.role === 'alert') this.hide();
  }

  placeOn({ x, y, width, height }: Rect): void {
    const size = { maxWidth: `${width - 24}px`, maxHeight: `${height - 24}px` };
    Object.assign(this.element.style, { left: `${x + width / 2}px`, top: `${y + 12}px`, ...size });
  }

  #show(message: string, role: string): void {
    clearTimeout(this.#timer);
    const close = Object.assign(document.createElement('button'), { textContent: '×', ariaLabel: 'Close' });
    close.addEventListener('click', () => this.hide());
    this.element.replaceChildren(Object.assign(document.createElement('p'), { textContent: message }), close);
    Object.assign(this.element, { role, hidden: false });
  }
}
