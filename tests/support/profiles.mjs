// Seeded movement profiles, physics and placements. Profiles are in cells; `inWorldUnits` scales one to a cell size.
import { createRandom } from './random.mjs';

/** The documented defaults, written out so that the test simulator does not have to ask the library for them. */
export const defaultProfile = Object.freeze({
  width: 0.8,
  height: 1.8,
  runSpeed: 6,
  jumpHeight: 3.6,
  variableJump: true,
  gravity: 40,
  maxFallSpeed: 30,
  climbSpeed: 4,
  stepHeight: 0,
  maxSlope: 45,
  canDropThrough: true,
  canClimb: true,
  margin: 0.04,
  avoidHazards: true,
});

export const defaultPhysics = Object.freeze({ timeStep: 1 / 60, integrator: 1, airDrag: 0 });

/** Half of all values are round numbers, whose ties with cell edges are the hard cases. */
function roundOrNot(random, values) {
  const value = random.chance(0.5) ? random.pick(values) : random.range(values[0], values.at(-1));
  return Math.round(value * 100) / 100;
}

export function randomProfile(seed) {
  const random = createRandom(seed + 4000);
  const profile = {
    ...defaultProfile,
    width: roundOrNot(random, random.chance(0.7) ? [0.2, 0.5, 0.8, 0.9, 1] : [1, 1.5, 2, 2.6]),
    height: roundOrNot(random, random.chance(0.8) ? [0.3, 0.8, 1, 1.8, 2] : [2, 2.5, 3, 3.4]),
    runSpeed: roundOrNot(random, random.chance(0.8) ? [1.5, 4, 6, 10] : [10, 15, 24]),
    jumpHeight: random.chance(0.05) ? 0 : roundOrNot(random, [0.6, 1, 2, 3, 3.6, 4, 7]),
    variableJump: random.chance(0.8),
    gravity: roundOrNot(random, [12, 30, 40, 60, 110]),
    maxFallSpeed: roundOrNot(random, [6, 15, 30, 60]),
    climbSpeed: roundOrNot(random, [1, 4, 9]),
    stepHeight: random.pick([0, 0, 0, 0.3, 0.5, 1]),
    maxSlope: random.pick([45, 45, 45, 30, 60, 0]),
    canDropThrough: random.chance(0.85),
    canClimb: random.chance(0.85),
    margin: random.pick([0.04, 0.04, 0.01, 0.15]),
    avoidHazards: random.chance(0.9),
  };
  if (random.chance(0.25)) profile.maxFallDistance = roundOrNot(random, [1, 3, 4, 8]);
  return profile;
}

/** One plain example of each move, and of some together. */
export const MOVES = Object.freeze({
  'momentum with no air control': { acceleration: 12, airAcceleration: 0 },
  'momentum with air control': { acceleration: 30, airAcceleration: 20 },
  'momentum on the ground alone': { acceleration: 15, airAcceleration: Infinity },
  'jump cut': { jumpCut: 0.4 },
  'coyote time': { coyoteTime: 0.12 },
  'air jump': { airJumps: 1 },
  'wall jump': { wallJump: true },
  dash: { dash: true },
  springs: {},
  'every move': { airJumps: 1, wallJump: true, dash: true, coyoteTime: 0.1, jumpCut: 0.5 },
  'momentum and moves': {
    acceleration: 50,
    airAcceleration: 35,
    airJumps: 1,
    dash: true,
    coyoteTime: 0.1,
    jumpCut: 0.5,
  },
});

/** Settings to add to a profile: some moves, with any strength. */
export function randomMoves(seed) {
  const random = createRandom(seed + 8000);
  const moves = {};
  const maybe = (chance, name, values) => random.chance(chance) && (moves[name] = roundOrNot(random, values));
  if (maybe(0.4, 'acceleration', [5, 12, 40, 200]) && random.chance(0.7)) {
    moves.airAcceleration = random.pick([0, 0, 8, 30, Infinity]);
  }
  maybe(0.3, 'jumpCut', [0, 0.3, 0.5, 0.8]);
  maybe(0.3, 'coyoteTime', [0.05, 0.1, 0.25]);
  if (random.chance(0.35)) {
    moves.airJumps = random.pick([1, 1, 2]);
    maybe(0.5, 'airJumpHeight', [1, 2, 4]);
  }
  if ((moves.airAcceleration ?? moves.acceleration ?? Infinity) === Infinity && random.chance(0.4)) {
    moves.wallJump = true;
    maybe(0.5, 'wallJumpHeight', [1, 2, 4]);
    maybe(0.5, 'wallJumpSpeed', [2, 6, 12]);
    maybe(0.5, 'wallJumpTime', [0, 0.1, 0.4]);
  }
  if (random.chance(0.35)) {
    Object.assign(moves, { dash: true, dashSpeed: roundOrNot(random, [8, 18, 30]) });
    maybe(0.5, 'dashTime', [0.05, 0.15, 0.3]);
  }
  return moves;
}

/** Options for `new World`. */
export function randomPhysics(seed) {
  const random = createRandom(seed + 5000);
  return {
    timeStep: 1 / random.pick([60, 60, 60, 20, 30, 50, 120, 144]),
    integrator: random.pick([0, 0.25, 1, 1, 2]),
    airDrag: random.pick([0, 0, 0, 0.01, 0.03]),
    movesYFirst: random.chance(0.5),
  };
}

export const plainPlacement = Object.freeze({ cellSize: { x: 1, y: 1 }, origin: { x: 0, y: 0 }, yAxis: 'down' });

export function randomPlacement(seed) {
  const random = createRandom(seed + 6000);
  if (random.chance(0.5)) return plainPlacement;
  const x = random.pick([0.5, 16, 32, 70]);
  return {
    cellSize: { x, y: x * random.pick([1, 1, 0.5, 0.75, 1.5]) },
    origin: { x: random.int(-40, 40) * 12.5, y: random.int(-40, 40) * 12.5 },
    yAxis: random.pick(['down', 'up']),
  };
}

const ACROSS = 'width runSpeed margin acceleration airAcceleration wallJumpSpeed dashSpeed'.split(' ');
const UPRIGHT =
  'height jumpHeight jumpSpeed gravity maxFallSpeed maxFallDistance climbSpeed stepHeight airJumpHeight wallJumpHeight'.split(
    ' ',
  );

export function inWorldUnits(profile, cellSize) {
  const scaleOf = (name) => (ACROSS.includes(name) ? cellSize.x : UPRIGHT.includes(name) ? cellSize.y : undefined);
  const entries = Object.entries(profile).map(([name, value]) => [name, scaleOf(name) ? value * scaleOf(name) : value]);
  return Object.fromEntries(entries);
}
