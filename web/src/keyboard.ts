// Shortcuts, and the keys that steer an agent as a player.
import type { Toolbox } from './tools.js';
import type { Viewer } from './viewer.js';

/** By the key's place, so that WASD works on any layout. */
const CONTROLS: Partial<Record<string, string>> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'up',
  KeyW: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
  Space: 'jump',
  KeyX: 'dash',
};

export class Keyboard {
  readonly #held = new Set<string>();
  /** Keys that have gone down since the last step. A tap between two steps still counts for one. */
  readonly #tapped = new Set<string>();

  constructor(
    private readonly viewer: Viewer,
    private readonly tools: Toolbox,
  ) {
    addEventListener('keydown', (event) => viewer.attempt(() => this.#down(event)));
    addEventListener('keyup', (event) => viewer.attempt(() => this.#held.delete(event.code)));
    addEventListener('blur', () => this.#held.clear());
  }

  /** Records the buttons, if they have changed, just before a step. A replay goes on until a key is pressed. */
  steer(): void {
    const { viewer } = this;
    const id = this.#playerId();
    const pressed = new Set([...this.#held, ...this.#tapped].map((code) => CONTROLS[code]));
    this.#tapped.clear();
    if (id === undefined || (pressed.size === 0 && viewer.session.step < viewer.session.length)) return;
    const axis = (less: string, more: string) => Number(pressed.has(more)) - Number(pressed.has(less));
    const all = {
      run: axis('left', 'right'),
      climb: axis('down', 'up'),
      jump: pressed.has('jump'),
      drop: pressed.has('down'),
      dash: pressed.has('dash'),
    };
    const buttons = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
    if (pressed.size > 0) viewer.clock.stir();
    if (JSON.stringify(buttons) !== JSON.stringify(viewer.session.buttonsOf(id)))
      viewer.perform({ do: 'press', id, buttons });
  }

  /** The agent that enemies hunt, else the selected one. */
  #playerId(): string | undefined {
    const { actors, selected } = this.viewer;
    const candidates = [...actors.filter((actor) => actor.isPlayer), selected];
    return candidates.find((actor) => actor?.kind === 'agent' && !actor.flies)?.id;
  }

  #down(event: KeyboardEvent): void {
    const { viewer } = this;
    if (viewer.gui.isTyping || event.target instanceof HTMLInputElement || event.target instanceof HTMLButtonElement)
      return;
    const hasCommand = event.ctrlKey || event.metaKey;
    if (CONTROLS[event.code] && !hasCommand && !event.altKey) {
      event.preventDefault();
      this.#held.add(event.code);
      if (viewer.clock.mode !== 'paused') this.#tapped.add(event.code);
      viewer.clock.release();
      viewer.view.selected = this.#playerId() ?? viewer.view.selected;
      viewer.follows = true;
      return;
    }
    const action = this.#shortcuts(event.shiftKey).get((hasCommand ? 'ctrl+' : '') + event.key.toLowerCase());
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  #shortcuts(hasShift: boolean): Map<string, () => void> {
    const { viewer, tools } = this;
    const redo = () => viewer.edit((session) => session.redo());
    return new Map([
      ['ctrl+z', hasShift ? redo : () => viewer.edit((session) => session.undo())],
      ['ctrl+y', redo],
      ['p', () => viewer.clock.toggle()],
      ['.', () => viewer.seek(viewer.session.goal + 1)],
      [',', () => viewer.seek(viewer.session.goal - 1)],
      ['f', () => viewer.fit()],
      ['delete', () => viewer.selected && viewer.perform({ do: 'remove', id: viewer.selected.id })],
      ['escape', () => tools.choose('Send')],
    ]);
  }
}
