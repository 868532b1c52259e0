// A game's player controller, with momentum and every move, written from the profile's documentation alone. It moves a
// state by the buttons that are down. All is in cells, y down.
import { abilitiesOf, approach } from './abilities.mjs';
import { floorsToStepOn, isAtWall, riseOrSink, slide, springUnder } from './collisions.mjs';

export class Controller {
  /** A wall within `wallReach` of the middle of the body's side can be jumped off. */
  constructor(body, physics, wallReach = 1e-3) {
    Object.assign(this, { body, wallReach, profile: body.profile, dt: physics.timeStep });
    this.can = abilitiesOf(body.profile, physics);
  }

  standingAt({ x, y }) {
    const moves = { graceSteps: 0, airJumps: 0, hasDash: false, dashSteps: 0, pushSteps: 0, mayCut: false };
    return { x, y, vx: 0, vy: 0, isGrounded: true, isHolding: false, wasJumpDown: false, ...moves };
  }

  /** `power`, which no button gives, scales the speed of a jump for a body that can leave with less. */
  step(state, { left, right, up, down, jump, dash, power = 1 }) {
    const direction = (right ? 1 : 0) - (left ? 1 : 0);
    const isPressed = jump && !state.wasJumpDown;
    state.wasJumpDown = jump;
    this.#grab(state, up, down);
    if (state.isGrounded || state.isHolding) this.#refill(state);
    else if (dash && state.hasDash && direction !== 0) this.#startDash(state, direction);
    if (state.dashSteps > 0) return this.#dash(state);

    this.#steer(state, direction, isPressed);
    const spring = state.isGrounded ? springUnder(this.body, state.x, state.y) : 0;
    if (spring > 0) this.#leave(state, this.can.fall.launchSpeedFor(spring), false);
    else if (isPressed && down && state.isHolding) this.#leave(state, 0, false);
    else if (isPressed) this.#jump(state, power);
    else if (state.mayCut && !jump) this.#cut(state);

    const isDropping = down && this.profile.canDropThrough && state.isGrounded;
    if (state.isHolding) this.#climb(state, direction, (down ? 1 : 0) - (up ? 1 : 0));
    else if (!state.isGrounded || isDropping || !this.#walk(state)) this.#fly(state, isDropping);
  }

  #grab(state, up, down) {
    const { body } = this;
    if (!this.profile.canClimb || !(up || down)) return;
    if (body.tiles.isLadder(Math.floor(state.x), Math.floor(state.y + (up ? -1e-4 : 1e-4)))) {
      Object.assign(state, { isHolding: true, isGrounded: false, vx: 0, vy: 0, dashSteps: 0 });
    }
  }

  #refill(state) {
    const { can } = this;
    state.graceSteps = can.coyoteSteps + 1;
    state.airJumps = can.airJumps;
    state.hasDash = can.dashSteps > 0;
    state.pushSteps = 0;
    state.mayCut = false;
  }

  /** The step of a jump has the better of the grip on the ground and in the air. */
  #steer(state, direction, isJumping) {
    const { runSpeed } = this.profile;
    if (state.pushSteps > 0) state.pushSteps--;
    else {
      const { groundGain, airGain } = this.can;
      const gain = state.isGrounded || state.isHolding ? Math.max(groundGain, isJumping ? airGain : 0) : airGain;
      state.vx = approach(approach(0, state.vx, runSpeed), direction * runSpeed, gain);
    }
  }

  #leave(state, speed, mayCut) {
    state.vy = -speed;
    state.isGrounded = state.isHolding = false;
    state.graceSteps = 0;
    state.mayCut = mayCut && this.profile.variableJump && this.profile.jumpCut !== undefined;
  }

  #jump(state, power) {
    const { can } = this;
    if (state.graceSteps > 0) return this.profile.jumpHeight > 0 && this.#leave(state, can.jumpSpeed * power, true);
    const side = can.wallJumpSpeed > 0 && [-1, 1].find((side) => this.#feelsWall(state, side));
    if (side) {
      this.#leave(state, can.wallJumpSpeed, true);
      if (can.wallSteps > 0) [state.vx, state.pushSteps] = [-side * can.wallPush, can.wallSteps - 1];
    } else if (state.airJumps > 0) {
      state.airJumps--;
      this.#leave(state, can.airJumpSpeed * power, true);
    }
  }

  #feelsWall({ x, y }, side) {
    return [-1, 1].some((up) => isAtWall(this.body, x, y + up * this.wallReach, side, this.wallReach));
  }

  #cut(state) {
    state.mayCut = false;
    if (state.vy < 0) state.vy *= this.profile.jumpCut;
  }

  #startDash(state, direction) {
    const { dashSteps, dashSpeed } = this.can;
    Object.assign(state, { dashSteps, vx: direction * dashSpeed, vy: 0 });
    Object.assign(state, { hasDash: false, mayCut: false, graceSteps: 0, pushSteps: 0 });
  }

  #dash(state) {
    state.dashSteps--;
    this.#moveAcross(state);
  }

  #moveAcross(state) {
    const wanted = state.x + state.vx * this.dt;
    state.x = slide(this.body, state.x, state.y, state.vx * this.dt);
    if (state.x !== wanted) state.vx = 0;
  }

  #walk(state) {
    const { body } = this;
    const x = state.x + state.vx * this.dt;
    const heights = floorsToStepOn(body, x, state.y, Math.abs(x - state.x)).map((block) => body.restOn(block, x));
    if (heights.length > 0) [state.x, state.y] = [x, Math.min(...heights)];
    return heights.length > 0;
  }

  /** Climbing off the top or onto a floor ends standing. */
  #climb(state, across, down) {
    const { body } = this;
    const reach = this.profile.climbSpeed * this.dt;
    const fromX = state.x;
    state.x = slide(body, state.x, state.y, across * reach);
    const col = Math.floor(state.x);
    const goesOn = body.tiles.isLadder(col, Math.ceil(state.y - 1e-4));
    const end = riseOrSink(body, fromX, state.x, state.y, down * reach, goesOn);
    const isOverTop = down < 0 && !body.tiles.isLadder(col, Math.floor(end.y)) && Math.ceil(end.y) <= state.y;
    state.y = isOverTop ? Math.ceil(end.y) : end.y;
    state.vx = 0;
    state.isGrounded = end.floor !== null || (isOverTop && body.floorsAt(state.x, state.y).length > 0);
    state.isHolding = !state.isGrounded && body.isAtLadder(state.x, state.y);
  }

  #fly(state, isDropping) {
    const { fall } = this.can;
    const fromX = state.x;
    this.#moveAcross(state);
    const speed = fall.speedAfter(state.vy);
    const end = riseOrSink(this.body, fromX, state.x, state.y, fall.distance(state.vy, speed), isDropping);
    state.y = end.y;
    state.vy = end.floor || end.isBumped ? 0 : speed;
    state.isGrounded = end.floor !== null && !this.body.slipsOn(end.floor, state.x);
    state.graceSteps = isDropping ? 0 : Math.max(state.graceSteps - 1, 0);
    state.mayCut &&= state.vy < 0;
  }
}
