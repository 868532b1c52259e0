import { readChoice, readFunction } from './check.js';

/** Calls a user's callback. What it throws is logged and goes no further. */
export function callSafely<A extends unknown[]>(callback: (...args: A) => unknown, ...args: A): void {
  try {
    callback(...args);
  } catch (error) {
    console.error('ledgenav: a callback threw', error);
  }
}

type Listener = (...args: never) => unknown;

/** Typed events. `Events` maps each event's name to the arguments that its listeners get. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  readonly #names: readonly string[];
  /** Lists are replaced, never changed, so a listener may subscribe or unsubscribe while it is being called. */
  #listeners: Partial<Record<keyof Events, readonly Listener[]>> = {};

  /** @internal */
  constructor(names: readonly (keyof Events & string)[]) {
    this.#names = names;
  }

  /** Listens to an event and returns a function that stops listening. What a listener throws is logged. */
  on<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => unknown): () => void {
    readChoice(event, 'event', this.#names);
    readFunction(listener, 'listener');
    const listeners = this.#listeners[event] ?? [];
    if (!listeners.includes(listener)) this.#listeners[event] = [...listeners, listener];
    return () => this.off(event, listener);
  }

  /** Listens to the next such event only. */
  once<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => unknown): () => void {
    readFunction(listener, 'listener');
    const stop = this.on(event, (...args) => {
      stop();
      listener(...args);
    });
    return stop;
  }

  /** Stops a listener that `on` has added. */
  off<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => unknown): void {
    readChoice(event, 'event', this.#names);
    readFunction(listener, 'listener');
    this.#listeners[event] = this.#listeners[event]?.filter((other) => other !== listener);
  }

  /** @internal */
  emit<Name extends keyof Events>(event: Name, ...args: Events[Name]): void {
    for (const listener of this.#listeners[event] ?? []) {
      if (this.#listeners[event]?.includes(listener)) callSafely(listener as (...a: Events[Name]) => unknown, ...args);
    }
  }
}
