// Measures a movement profile from a game's own player controller.
import { readChoice, readFields, readFinite, readFunction, readPositive } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { integratorNumber } from '../src/integrator.js';
import type { ProfileOptions } from '../src/profile.js';
import type { WorldOptions } from '../src/world.js';
import { apexStep, peakOf, Trials, type Sample, type TrialPlace, type TrialStep } from './trials.js';

/** How to run the game's controller. */
export interface FitOptions {
  /** Puts the player down, and returns the function that steps it. Only `'floor'` is a must. */
  start: (place: TrialPlace) => TrialStep | undefined;
  /** As the World's. Default 1/60. */
  timeStep?: number;
  /** As the World's. Default 'semiImplicit'. */
  integrator?: WorldOptions['integrator'];
  /** As the World's. Default 'down'. */
  yAxis?: 'down' | 'up';
}

/** In world units. It lacks the body's size. */
export type FittedProfile = ProfileOptions & { runSpeed: number; jumpHeight: number };

interface Jump {
  jumpHeight: number;
  /** The most in any part of the jump. An agent with buttons waits for a body that has less. */
  gravity: number;
  launchGravity: number;
  /** The last step of its rise. */
  apex: number;
}

const Y_AXES = ['down', 'up'] as const;
const SECONDS = 4;
/** Measurements that differ by less than this share are the same. */
const NOISE = 0.02;
/** The least share of the profile's gravity at which an agent waits for its body. */
const LIGHTEST_FLOAT = 0.1;
const MOST_AIR_JUMPS = 3;

function unfit(cause: string): never {
  throw new LedgenavError('invalidArgument', `no profile fits this controller: ${cause}`);
}

function leaveOut(move: string, cause: string): Record<never, never> {
  console.warn(`ledgenav: the fitted profile leaves out the ${move}, as ${cause}`);
  return {};
}

/** The change of speed per second, at the even rate that takes as long to reach `target` as these speeds do. */
function rateOf(speeds: number[], from: number, target: number, timeStep: number): number {
  const range = Math.abs(target - from);
  const steps = speeds.findIndex((speed) => Math.abs(speed - target) <= range * NOISE * NOISE);
  if (steps === 0) return Infinity;
  const last = (steps < 0 ? speeds.length : steps) - 1;
  return Math.abs(speeds[last] - from) / ((last + 1) * timeStep);
}

function fitRun(trials: Trials) {
  const half = Math.ceil(SECONDS / trials.timeStep);
  const speeds = trials.play('floor', 2 * SECONDS, (step) => ({ right: step < half })).map(({ vx }) => vx);
  const runSpeed = speeds[half - 1];
  if (!(runSpeed > 0)) unfit(`it does not run right for ${SECONDS} seconds`);
  const speedingUp = rateOf(speeds.slice(0, half), 0, runSpeed, trials.timeStep);
  return { runSpeed, acceleration: Math.min(speedingUp, rateOf(speeds.slice(half), runSpeed, 0, trials.timeStep)) };
}

function fitJump(trials: Trials): Jump | undefined {
  const samples = trials.play('floor', SECONDS, () => ({ jump: true }));
  if (peakOf(samples) === 0) return undefined;
  if (!(samples[0].up > 0)) unfit('its jump does not start in the step of the press');
  const apex = apexStep(samples);
  const pullAt = (step: number) => (samples[step - 1].up - samples[step].up) / trials.timeStep;
  if (apex < 3 || apex + 2 >= samples.length) unfit(`its jump must rise for four steps to ${SECONDS} seconds`);
  const landing = samples.findIndex(({ height }, step) => step > apex && height <= 0);
  // The last step of the fall is cut short by the floor.
  const pulls = samples.slice(2, landing).map((_, i) => pullAt(i + 2));
  const gravity = Math.max(...pulls);
  if (!(Math.min(...pulls.slice(0, apex)) > gravity * LIGHTEST_FLOAT)) {
    unfit("its gravity changes more than tenfold in a jump; give the agent's controller a jump that slows as it rises");
  }
  return { jumpHeight: peakOf(samples), gravity, launchGravity: pullAt(2), apex };
}

/** A jump that is shortened in another way than by a cut is only ever made in full. */
function fitCut(trials: Trials, { launchGravity, apex }: Jump, integrator: number) {
  const pull = launchGravity * trials.timeStep;
  const lag = (pull * (1 + integrator)) / 2;
  const [first, second] = [1, Math.ceil(apex / 2)].map((release) => {
    const samples = trials.play('floor', 1, (step) => ({ jump: step < release }));
    return (samples[release].up + lag) / (samples[release - 1].up + lag - pull);
  });
  const isCut = Math.abs(first - second) < NOISE && first < 1 - NOISE && first > -NOISE;
  return isCut ? { variableJump: true, jumpCut: Math.max(first, 0) } : { variableJump: false };
}

function fitAirControl(trials: Trials, { apex }: Jump, runSpeed: number): number {
  const samples = trials.play('floor', SECONDS, (step) => ({ jump: true, right: step > 1 }));
  const speeds = samples.slice(2, 2 * apex).map(({ vx }) => vx);
  const runUp = Math.ceil(SECONDS / trials.timeStep);
  const coasting = trials
    .play('floor', 2 * SECONDS, (step) => ({ jump: step >= runUp, right: step < runUp + 2 }))
    .slice(runUp + 2, runUp + 2 * apex)
    .map(({ vx }) => vx);
  const [gaining, braking] = [
    rateOf(speeds, 0, runSpeed, trials.timeStep),
    rateOf(coasting, runSpeed, 0, trials.timeStep),
  ];
  // A body that keeps its speed with no button down is braked by the opposite one.
  return braking > gaining * NOISE ? Math.min(gaining, braking) : gaining;
}

const isKicked = (samples: Sample[], step: number) => samples.length > step && samples[step].up > 0;
const riseFrom = (samples: Sample[], step: number) =>
  samples[apexStep(samples, step)].height - samples[step - 1].height;

function fitAirJumps(trials: Trials, { apex }: Jump) {
  const presses: number[] = [];
  let airJumpHeight = Infinity;
  for (let next = apex + 3; presses.length < MOST_AIR_JUMPS;) {
    const samples = trials.play('floor', 2 * SECONDS, (step) => ({ jump: ![...presses, next].includes(step + 1) }));
    if (!isKicked(samples, next)) break;
    presses.push(next);
    airJumpHeight = Math.min(airJumpHeight, riseFrom(samples, next));
    next = apexStep(samples, next) + 3;
  }
  return presses.length > 0 ? { airJumps: presses.length, airJumpHeight } : {};
}

function fitDash(trials: Trials, { apex, gravity }: Jump, runSpeed: number) {
  const start = apex + 2;
  const samples = trials
    .play('floor', SECONDS, (step) => ({ jump: true, right: step === start, dash: step === start }))
    .slice(start);
  const steps = samples.findIndex(({ up }) => Math.abs(up) > gravity * trials.timeStep * NOISE);
  if (!(steps > 0 && samples[0].vx > 0)) return {};
  if (samples[steps].vx > runSpeed * (1 + NOISE)) return leaveOut('dash', 'the speed stays above runSpeed after it');
  return { dash: true, dashSpeed: samples[0].vx, dashTime: steps * trials.timeStep };
}

/** A press in the grace after an edge leaves all air jumps, so it allows one rise more than a later press does. */
function fitLedge(trials: Trials, { gravity }: Jump, airJumps: number, hasWallJump: boolean) {
  const fall = trials.play('ledge', 2 * SECONDS, () => ({ right: true }));
  const edge = fall.findIndex(({ up }) => up < 0);
  if (edge < 0) return {};
  const hasGrace = (steps: number) => {
    const presses = Array.from({ length: airJumps + 1 }, (_, i) => edge + steps + 2 * i);
    const [first, last] = [presses[0], presses[airJumps]];
    // A jump off the ledge's side goes on to the right whatever is pressed, which tells it apart.
    const turns = (step: number) => hasWallJump && step === first + 1;
    const script = (step: number) => ({ left: turns(step), right: !turns(step), jump: presses.includes(step) });
    const samples = trials.play('ledge', 2 * SECONDS, script);
    if (hasWallJump && samples[first + 1].vx > 0) return false;
    return samples[last].up > Math.max(samples[last - 1].up, 0);
  };
  let grace = 0;
  while ((grace + 1) * trials.timeStep < 1 && hasGrace(grace + 1)) grace++;
  const fastest = fall.reduce((most, { up }) => Math.max(most, -up), 0);
  const isTerminal = fall.filter(({ up }) => fastest + up < gravity * trials.timeStep * NOISE).length > 2;
  return { coyoteTime: grace * trials.timeStep, maxFallSpeed: isTerminal ? fastest : Infinity };
}

function fitWall(trials: Trials, { apex }: Jump, airAcceleration: number) {
  const press = apex + 3;
  const samples = trials.play('wall', SECONDS, (step) => ({ right: true, jump: step !== press - 1 }));
  if (!isKicked(samples, press) || !(samples[press].vx < 0)) return {};
  if (airAcceleration !== Infinity) return leaveOut('wall jump', 'that needs the speed in the air to change at once');
  const steps = samples.slice(press).findIndex(({ vx }) => vx >= 0);
  const wallJumpTime = steps * trials.timeStep;
  return { wallJump: true, wallJumpHeight: riseFrom(samples, press), wallJumpSpeed: -samples[press].vx, wallJumpTime };
}

/** Runs the controller through some trial moves, and returns the options of a profile that moves as it does. */
export function fitProfile(options: FitOptions): FittedProfile {
  const given = readFields(options, 'options', ['start', 'timeStep', 'integrator', 'yAxis']);
  readFunction(given.start, 'start');
  const timeStep = readPositive(given.timeStep ?? 1 / 60, 'timeStep');
  if (timeStep < 0.001 || timeStep > 0.1) unfit(`timeStep must be from 0.001 to 0.1 seconds, not ${timeStep}`);
  const integrator = readFinite(integratorNumber(given.integrator ?? 1, 'integrator'), 'integrator');
  const yAxis = Y_AXES[readChoice(given.yAxis ?? 'down', 'yAxis', Y_AXES)];
  const trials = new Trials(options.start, timeStep, yAxis);

  const run = fitRun(trials);
  // Buttons hold a course to within about a step's travel.
  const walker = { ...run, margin: run.runSpeed * timeStep * 0.9 };
  const jump = fitJump(trials);
  if (!jump) return { ...walker, jumpHeight: 0 };
  const airAcceleration = fitAirControl(trials, jump, run.runSpeed);
  const airJumps = fitAirJumps(trials, jump);
  const wall = fitWall(trials, jump, airAcceleration);
  return {
    ...walker,
    jumpHeight: jump.jumpHeight,
    gravity: jump.gravity,
    airAcceleration,
    ...fitCut(trials, jump, integrator),
    ...airJumps,
    ...fitDash(trials, jump, run.runSpeed),
    ...fitLedge(trials, jump, airJumps.airJumps ?? 0, 'wallJump' in wall),
    ...wall,
  };
}
