import { LedgenavError } from '../src/error.js';

/** What a scene may hold. They keep a stranger's link from using up the time or memory of whoever opens it. */
export const shareLimits = Object.freeze({
  /** Of a link or a scene file once it is unpacked. */
  bytes: 64 * 2 ** 20,
  graphs: 256,
  profiles: 256,
  /** Over all graphs. */
  cells: 2 ** 24,
  commands: 200_000,
  /** Steps of recording: an hour at 60 steps a second. */
  steps: 216_000,
  /** Steps of recording times actors. */
  actorSteps: 50_000_000,
  /** Cells times the bakes that opening the scene asks for. */
  bakedCells: 2 ** 28,
});

export function requireWithin(limit: keyof typeof shareLimits, amount: number, what: string): void {
  if (amount <= shareLimits[limit]) return;
  throw new LedgenavError('limitExceeded', `the scene has ${amount} ${what}; the limit is ${shareLimits[limit]}`);
}
