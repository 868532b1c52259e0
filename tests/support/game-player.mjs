// A player as platformer tutorials write one, in pixels: timers in seconds, a jump buffer, a probe beside the body for
// walls, and x and y resolved in turn against whole tiles. It knows nothing of ledgenav.
export const TILE = 32;
const DT = 1 / 60;
const HAIR = 0.001;

const USUAL = {
  width: 22,
  height: 28,
  speed: 200,
  acceleration: Infinity,
  friction: Infinity,
  airControl: 1,
  gravity: 1300,
  fallGravityFactor: 1,
  /** Gravity is halved while the vertical speed is below this. */
  hangSpeed: 0,
  maxFall: 700,
  jumpSpeed: 540,
  /** The upward speed is multiplied by this when the button goes up, or else limited to `releaseSpeed`. */
  releaseFactor: 0.5,
  releaseSpeed: Infinity,
  coyote: 0,
  buffer: 0.1,
  airJumps: 0,
  /** How far the probe for walls reaches. Zero for a player with no wall jump. */
  wallSensor: 0,
  wallPush: 220,
  wallLock: 0.15,
  wallSlide: Infinity,
  dashSpeed: 0,
  dashTime: 0.15,
};

const moveToward = (value, target, most) => value + Math.max(-most, Math.min(most, target - value));

export class GamePlayer {
  vx = 0;
  vy = 0;
  onGround = true;
  facing = 1;
  timers = { coyote: 0, buffer: 0, lock: 0, dash: 0 };
  airJumpsLeft = 0;
  canDash = false;
  held = {};

  /** `x` and `y` are the feet. In `rows`, # is solid. */
  constructor(rows, { x, y }, tuning) {
    Object.assign(this, { rows, x, y, tuning: { ...USUAL, ...tuning } });
  }

  update(input) {
    const { tuning, timers } = this;
    const direction = input.right - input.left;
    const pressed = (name) => input[name] && !this.held[name];
    for (const name in timers) timers[name] -= DT;
    if (direction !== 0) this.facing = direction;
    if (pressed('jump')) timers.buffer = tuning.buffer;
    if (this.onGround) [timers.coyote, this.airJumpsLeft, this.canDash] = [tuning.coyote, tuning.airJumps, true];
    if (pressed('dash') && this.canDash && tuning.dashSpeed > 0) {
      [timers.dash, this.canDash, this.vx, this.vy] = [tuning.dashTime, false, this.facing * tuning.dashSpeed, 0];
    }
    if (timers.dash <= 0) {
      this.#run(direction);
      this.#fall(direction);
      if (timers.buffer > 0) this.#jump(pressed('jump'));
      if (this.held.jump && !input.jump && this.vy < 0)
        this.vy = Math.max(this.vy * tuning.releaseFactor, -tuning.releaseSpeed);
    }
    this.held = { ...input };
    this.#move();
    return this;
  }

  #run(direction) {
    const { speed, acceleration, friction, airControl } = this.tuning;
    const rate = (direction === 0 ? friction : acceleration) * (this.onGround ? 1 : airControl);
    if (this.timers.lock <= 0) this.vx = moveToward(this.vx, direction * speed, rate * DT);
  }

  #fall(direction) {
    const { gravity, fallGravityFactor, hangSpeed, maxFall, wallSlide } = this.tuning;
    const isSliding = direction !== 0 && this.#wallSide() === direction;
    const factor = Math.abs(this.vy) < hangSpeed && !this.onGround ? 0.5 : this.vy > 0 ? fallGravityFactor : 1;
    this.vy = Math.min(this.vy + gravity * factor * DT, isSliding ? wallSlide : maxFall);
  }

  #jump(isFresh) {
    const { tuning, timers } = this;
    const wall = this.#wallSide();
    if (this.onGround || timers.coyote > 0) timers.coyote = 0;
    else if (wall !== 0) [this.vx, timers.lock] = [-wall * tuning.wallPush, tuning.wallLock];
    else if (isFresh && this.airJumpsLeft > 0) this.airJumpsLeft--;
    else return;
    [this.vy, timers.buffer] = [-tuning.jumpSpeed, 0];
  }

  #wallSide() {
    return [1, -1].find((side) => this.#overlaps(this.x + side * this.tuning.wallSensor, this.y)) ?? 0;
  }

  #overlaps(x, y) {
    const { width, height } = this.tuning;
    const tile = (pixel) => Math.floor(pixel / TILE);
    for (let row = tile(y - height + HAIR); row <= tile(y - HAIR); row++) {
      for (let col = tile(x - width / 2 + HAIR); col <= tile(x + width / 2 - HAIR); col++) {
        if (this.rows[row]?.[col] === '#') return true;
      }
    }
    return false;
  }

  #move() {
    const { width, height } = this.tuning;
    /** Puts an edge that has entered a tile back on the line that it crossed. */
    const backTo = (edge, speed) => Math[speed > 0 ? 'floor' : 'ceil'](edge / TILE) * TILE - edge;
    this.x += this.vx * DT;
    if (this.overlapsTiles)
      [this.x, this.vx] = [this.x + backTo(this.x + (Math.sign(this.vx) * width) / 2, this.vx), 0];
    this.y += this.vy * DT;
    this.onGround = this.overlapsTiles && this.vy > 0;
    if (this.overlapsTiles) [this.y, this.vy] = [this.y + backTo(this.y - (this.vy > 0 ? 0 : height), this.vy), 0];
  }

  get overlapsTiles() {
    return this.#overlaps(this.x, this.y);
  }
}
