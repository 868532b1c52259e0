// Plays a game's controller by a script of buttons, and records how it moves.
import type { Buttons } from '../src/bodies.js';
import { readPoint, refuse, type Point } from '../src/check.js';

/**
 * Where a trial starts, at rest: on a long level `floor` under open sky, a short run to the left of a `ledge` over a
 * deep drop, or against a tall `wall` on the right.
 */
export type TrialPlace = 'floor' | 'ledge' | 'wall';

/** Runs one physics step with these buttons down, and returns where the feet are then. */
export type TrialStep = (buttons: Buttons) => Point;

/** One step: the height above the start after it, and the distance covered in it per second, right and up. */
export interface Sample {
  height: number;
  vx: number;
  up: number;
}

export type Script = (step: number) => Partial<Buttons>;

const NO_BUTTONS: Buttons = { left: false, right: false, up: false, down: false, jump: false, dash: false };
/** For a body that is put down a little above its floor. */
const SETTLING_STEPS = 10;

export class Trials {
  readonly #start: (place: TrialPlace) => TrialStep | undefined;
  readonly #upwards: number;

  constructor(
    start: (place: TrialPlace) => TrialStep | undefined,
    readonly timeStep: number,
    yAxis: 'down' | 'up',
  ) {
    this.#start = start;
    this.#upwards = yAxis === 'up' ? 1 : -1;
  }

  /** Empty if the game has no such place. */
  play(place: TrialPlace, seconds: number, script: Script): Sample[] {
    const step: unknown = this.#start(place);
    if (step === undefined && place !== 'floor') return [];
    if (typeof step !== 'function') refuse(`start('${place}')`, 'a function that runs one step', step);
    const move = (buttons: Partial<Buttons>) => {
      const { x, y } = readPoint((step as TrialStep)({ ...NO_BUTTONS, ...buttons }), "a step's result");
      return { x, y: y * this.#upwards };
    };
    let before = move({});
    for (let i = 0; i < SETTLING_STEPS; i++) before = move({});
    const floor = before.y;
    return Array.from({ length: Math.ceil(seconds / this.timeStep) }, (_, i) => {
      const feet = move(script(i));
      const [vx, up] = [(feet.x - before.x) / this.timeStep, (feet.y - before.y) / this.timeStep];
      before = feet;
      return { height: feet.y - floor, vx, up };
    });
  }
}

export const peakOf = (samples: Sample[]): number => samples.reduce((peak, { height }) => Math.max(peak, height), 0);

/** The last step of the first rise from `from` on. */
export function apexStep(samples: Sample[], from = 0): number {
  const after = samples.findIndex(({ up }, i) => i > from && up <= 0);
  return (after < 0 ? samples.length : after) - 1;
}
