// A player who tries everything with the game's controller: momentum, moves and springs. It tries every input on every
// step on the ground and every third in the air; with momentum, on every third and fifth. States that are nearly equal
// are tried once, so all that it reports was really played.
import { cellKey, floorUnderMiddle, springUnder } from './collisions.mjs';
import { Controller } from './controller.mjs';

const POWERS = [1, 0.9, 0.78, 0.64, 0.45];
const SKY = 32;

function buttonsOf(way, other, power = 1) {
  const [up, down, jump, dash] = [other === 'up', other === 'down', other === 'jump', other === 'dash'];
  return { left: way < 0, right: way > 0, up, down, jump, dash, power };
}

class SkilledPlayer {
  /** The cells in which it has stood still with its middle over their floor, held on, or been thrown by a spring. */
  visited = new Set();
  #seen = new Map();
  #waiting = [];

  constructor(body, physics, stopsAfterLanding) {
    const { profile } = body;
    Object.assign(this, { body, stopsAfterLanding, controller: new Controller(body, physics) });
    const { can } = this.controller;
    this.stride = profile.runSpeed * physics.timeStep;
    this.hasMomentum = Math.min(can.groundGain, can.airGain) < 2 * profile.runSpeed;
    [this.groundHold, this.airHold] = this.hasMomentum ? [3, 5] : [1, 3];
    const runBucket = (gain) => (gain > 2 * profile.runSpeed ? Infinity : Math.min(gain * 0.999, profile.runSpeed / 3));
    this.groundBuckets = { x: this.stride * 0.999, y: 1 / 16, vx: runBucket(can.groundGain * this.groundHold) };
    this.airBuckets = {
      x: this.stride * this.airHold * 0.6,
      y: this.airHold / 12,
      vx: runBucket(can.airGain * this.airHold || can.groundGain * this.groundHold),
    };
    this.speedBucket = profile.gravity * physics.timeStep * this.airHold * 0.999;
    this.powers = profile.variableJump && profile.jumpCut === undefined ? POWERS : [1];
  }

  play(start) {
    this.#reach({ ...this.controller.standingAt(start), mustStop: false });
    while (this.#waiting.length > 0) {
      const states = this.#waiting;
      this.#waiting = [];
      for (const state of states) this.#tryInputs(state);
    }
  }

  /** Small whole numbers, which a Map and a Set hold best: one for the place and one for the rest. */
  #reach(state) {
    const isFlying = !state.isGrounded && !state.isHolding;
    const buckets = isFlying ? this.airBuckets : this.groundBuckets;
    const place = Math.floor(state.x / buckets.x) * 4096 + Math.floor((state.y + SKY) / buckets.y);
    const speeds = (Math.floor(state.vy / this.speedBucket) + 64) * 512 + Math.round(state.vx / buckets.vx) + 256;
    const moves = state.airJumps * 8 + state.hasDash * 4 + state.mayCut * 2 + (state.graceSteps > 0);
    const rest = speeds * 64 + (isFlying ? moves : 32 + state.isGrounded * 2 + state.mustStop);
    if (!this.#seen.has(rest)) this.#seen.set(rest, new Set());
    const places = this.#seen.get(rest);
    if (places.has(place)) return;
    places.add(place);
    this.#waiting.push(state);
  }

  #note({ x, y, vx, isGrounded, isHolding }) {
    const { body } = this;
    if (isHolding && body.tiles.isLadder(Math.floor(x), Math.ceil(y) - 1)) {
      this.visited.add(cellKey(Math.floor(x), Math.ceil(y) - 1));
    }
    const isStill = Math.abs(vx) <= this.controller.can.groundGain;
    const floor = isGrounded && (isStill || springUnder(body, x, y) > 0) && floorUnderMiddle(body, x, y);
    if (floor) this.visited.add(cellKey(floor.col, floor.standingRow));
  }

  #tryInputs(state) {
    const { can } = this.controller;
    this.#note(state);
    if (state.mustStop) return this.#try(state, buttonsOf(0));
    const isFlying = !state.isGrounded && !state.isHolding;
    const mayJump = !isFlying || state.graceSteps > 0 || state.airJumps > 0;
    const isAtLadder = this.body.profile.canClimb && this.body.isAtLadder(state.x, state.y);
    const steers = !isFlying || can.airGain > 0 || state.hasDash;
    for (const way of steers ? [-1, 0, 1] : [0]) {
      this.#try(state, buttonsOf(way));
      if (state.mayCut) this.#try(state, buttonsOf(way, 'jump'));
      if (isFlying && state.hasDash && way !== 0) this.#try(state, buttonsOf(way, 'dash'));
      if (!isFlying || isAtLadder) this.#try(state, buttonsOf(way, 'down'));
      if (isAtLadder) this.#try(state, buttonsOf(way, 'up'));
      for (const power of mayJump ? this.powers : can.wallJumpSpeed > 0 ? [1] : []) {
        this.#try(state, buttonsOf(way, 'jump', power), false);
      }
    }
  }

  /** A dash and the push off a wall leave no choice, and are played to their ends. */
  #try(from, buttons, wasJumpDown = from.wasJumpDown) {
    const { body, controller } = this;
    const state = { ...from };
    state.wasJumpDown = wasJumpDown;
    for (let i = 1; ; i++) {
      const wasGrounded = state.isGrounded;
      controller.step(state, buttons);
      if (state.y > body.tiles.height || body.isHurt(state.x, state.y)) return;
      if (state.isHolding || (state.isGrounded && (!wasGrounded || i >= this.groundHold))) break;
      if (i >= this.airHold && state.dashSteps === 0 && state.pushSteps === 0) break;
    }
    const hasLanded = state.isGrounded && (from.mustStop || !from.isGrounded);
    state.mustStop = this.stopsAfterLanding && hasLanded && Math.abs(state.vx) > controller.can.groundGain;
    const slidesOff = from.mustStop && !state.isGrounded && state.vy >= 0;
    if (!slidesOff && !(state.isGrounded && body.isInSolid(state.x, state.y))) this.#reach(state);
  }
}

/** The `cellKey`s visited from `start`. With `stopsAfterLanding`, it carries no speed from one flight to the next. */
export function playWithMoves(body, physics, start, { stopsAfterLanding = false } = {}) {
  const player = new SkilledPlayer(body, physics, stopsAfterLanding);
  player.play(start);
  return player.visited;
}
