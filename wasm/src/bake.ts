import { isRecord, readFields, readFunction, readLimit, refuse } from './check.js';
import { callSafely } from './emitter.js';
import { Reader, send } from './exchange.js';
import { native } from './native.js';
import type { World } from './world.js';

/** Milliseconds, or units of work: about a microsecond each, and the same count on every machine. */
export type BakeBudget = number | { work: number };

/** How `bakeAsync` slices its work. */
export interface BakeAsyncOptions {
  /** Milliseconds in each slice. Default 2. */
  budgetMs?: number;
  /** Units of work in each slice, in place of `budgetMs`. */
  budgetWork?: number;
  /** Aborting cancels the bake, and the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each slice with a number from 0 to 1. */
  onProgress?: (progress: number) => void;
}

/** The size of a graph, and what its last bake took. */
export interface BakeStats {
  /** Nodes are the same for every profile. */
  readonly nodeCount: number;
  /** Over all baked profiles. */
  readonly linkCount: number;
  /** How many profiles have links. */
  readonly profileCount: number;
  /** Time spent in the last bake, without the pauses between its slices. */
  readonly milliseconds: number;
  /** How many slices the last bake took. */
  readonly slices: number;
  /** Memory held by the links and search data of all profiles. */
  readonly bytes: number;
  /** Whether the bake ran on vector instructions. */
  readonly simd: boolean;
}

export const ASYNC_KEYS = ['budgetMs', 'budgetWork', 'signal', 'onProgress'];

export function readBakeStats(address: number): BakeStats {
  const reader = new Reader(address);
  return {
    nodeCount: reader.number(),
    linkCount: reader.number(),
    profileCount: reader.number(),
    milliseconds: reader.number(),
    slices: reader.number(),
    bytes: reader.number(),
    simd: reader.flag(),
  };
}

export function readBudget(budget: unknown): [amount: number, isWork: boolean] {
  if (!isRecord(budget)) return [readLimit(budget, 'budgetMs'), false];
  return [readLimit(readFields(budget, 'budget', ['work']).work, 'budget.work'), true];
}

/** A bake in slices. Each graph answers from its old links until all its new ones are ready. */
export class BakeJob {
  readonly #world: World;
  readonly #id: number;
  #status: 'running' | 'done' | 'cancelled' = 'running';
  #progress = 0;

  /** @internal */
  constructor(world: World, graphs: unknown, profiles: unknown) {
    send([...world.graphMembers.idsOf(graphs, 'graphs'), ...world.profileMembers.idsOf(profiles, 'profiles')]);
    this.#world = world;
    this.#id = native.startBake(world.address);
    world.bakeJobs.add(this);
  }

  /** Disposing of the world cancels a running job. */
  get status(): 'running' | 'done' | 'cancelled' {
    return this.#status === 'running' && this.#world.isDisposed ? 'cancelled' : this.#status;
  }

  /** From 0 to 1, never falling. */
  get progress(): number {
    if (this.status === 'running') this.#progress = native.bakeProgress(this.#world.address, this.#id);
    return this.#progress;
  }

  /** Works for about this long. True when there is nothing left to do: the job is done or cancelled. */
  advance(budget: BakeBudget): boolean {
    const [amount, isWork] = readBudget(budget);
    if (this.#status !== 'running') return true;
    if (native.advanceBake(this.#world.address, this.#id, amount, isWork)) this.#end('done');
    this.#world.deliverEvents();
    return this.status !== 'running';
  }

  /** Drops the work that has not been swapped in. Does nothing to a job that has ended. */
  cancel(): void {
    if (this.status === 'running') this.#end('cancelled');
  }

  /** @internal Frees the job if something else, such as `world.step()`, has finished it. */
  settle(): void {
    if (this.progress === 1) this.#end('done');
  }

  #end(status: 'done' | 'cancelled'): void {
    this.#progress = status === 'done' ? 1 : this.progress;
    this.#status = status;
    this.#world.bakeJobs.delete(this);
    native.endBake(this.#world.address, this.#id);
  }
}

/**
 * Resolves in a task of its own, so that frames, timers and input get their turn. Timers and animation frames stall
 * in a hidden tab; messages do not. The port is closed each time, so that nothing keeps Node alive.
 */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

function readAsyncBudget({ budgetMs, budgetWork }: BakeAsyncOptions): BakeBudget {
  if (budgetWork === undefined) return readLimit(budgetMs === undefined ? 2 : budgetMs, 'budgetMs');
  if (budgetMs !== undefined) refuse('budgetMs', 'left out beside budgetWork', budgetMs);
  return { work: readLimit(budgetWork, 'budgetWork') };
}

/** Checks the options, starts a job and advances it to its end. */
export async function runBake(start: () => BakeJob, options: BakeAsyncOptions): Promise<void> {
  const { signal, onProgress } = options;
  const budget = readAsyncBudget(options);
  if (onProgress !== undefined) readFunction(onProgress, 'onProgress');
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') refuse('signal', 'an AbortSignal', signal);
  signal?.throwIfAborted();

  const job = start();
  // Cancelling at once keeps a world.step() from finishing the job before the next slice.
  const cancel = () => job.cancel();
  signal?.addEventListener('abort', cancel);
  try {
    for (let isDone = false; !isDone;) {
      await nextTask();
      if (job.status === 'cancelled') signal?.throwIfAborted();
      isDone = job.advance(budget) && job.status === 'done';
      if (onProgress) callSafely(onProgress, job.progress);
    }
  } finally {
    signal?.removeEventListener('abort', cancel);
    job.cancel();
  }
}
