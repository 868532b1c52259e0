// The commands of a session in order, and which of them one undo takes back.
import { isInput, type Command, type TimedCommand } from './commands.js';

export interface Entry {
  step: number;
  command: Command;
}

/** Commands of which only the latest counts. */
const REPLACING = ['set', 'place'];

export class Recording {
  /** Whether anything was added or taken out since it was made. */
  isChanged = false;
  #entries: Entry[];
  #undoable: Entry[][] = [];
  #redoable: Entry[][] = [];

  constructor(commands: readonly TimedCommand[] = []) {
    this.#entries = commands.map(({ step, ...command }) => ({ step, command }));
  }

  get lastStep(): number {
    return this.#entries.at(-1)?.step ?? 0;
  }

  get canUndo(): boolean {
    return this.#undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoable.length > 0;
  }

  /** With those that a redo can bring back. */
  get allCommands(): Command[] {
    return [...this.#entries, ...this.#redoable.flat()].map(({ command }) => command);
  }

  at(index: number): Entry | undefined {
    return this.#entries.at(index);
  }

  lastInput(id: string, before: number): Command | undefined {
    return this.#entries.findLast(({ command }, i) => i < before && command.id === id && isInput(command))?.command;
  }

  before(index: number): Set<Entry> {
    return new Set(this.#entries.slice(0, index));
  }

  toCommands(): TimedCommand[] {
    return this.#entries.map(({ step, command }) => ({ step, ...command }));
  }

  /** Drops the inputs after a step, and moves the edits after it to that step. */
  branchAt(step: number): void {
    if (this.lastStep <= step) return;
    this.isChanged = true;
    this.#entries = this.#entries.filter((entry) => entry.step <= step || !isInput(entry.command));
    for (const entry of this.#entries) entry.step = Math.min(entry.step, step);
  }

  /** A slider that is dragged during a long bake replaces its own waiting command, so that no queue builds up. */
  append(
    step: number,
    command: Command,
    { joinsLast, unappliedFrom }: { joinsLast: boolean; unappliedFrom: number },
  ): void {
    this.isChanged = true;
    const waiting = this.#entries.length > unappliedFrom ? this.#entries.at(-1) : undefined;
    const isSameKind = waiting?.command.do === command.do && waiting.command.id === command.id;
    if (joinsLast && isSameKind && REPLACING.includes(command.do)) return void (waiting.command = command);
    const entry = { step, command };
    this.#entries.push(entry);
    if (isInput(command)) return;
    this.#redoable = [];
    if (!joinsLast || !this.canUndo) this.#undoable.push([]);
    this.#undoable.at(-1)!.push(entry);
  }

  discard(entry: Entry): void {
    const without = (entries: Entry[]) => entries.filter((other) => other !== entry);
    this.#entries = without(this.#entries);
    this.#undoable = this.#undoable.map(without).filter((group) => group.length > 0);
  }

  /** Returns where the first entry that it took out was. */
  undo(): { index: number } | undefined {
    const group = this.#undoable.pop();
    if (!group) return undefined;
    const [index, members] = [this.#entries.indexOf(group[0]), new Set(group)];
    this.#entries = this.#entries.filter((entry) => !members.has(entry));
    this.#redoable.push(group);
    return { index };
  }

  redo(step: number): void {
    const group = this.#redoable.pop()!.map(({ command }) => ({ step, command }));
    this.#entries = this.#entries.concat(group);
    this.#undoable.push(group);
  }
}
