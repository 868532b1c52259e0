// A player who tries every input on every step, and slides along walls and bumps into ceilings as in a real game.
// All is in cells, y down. States that are nearly equal are tried once, so all that it reports was really played.
import { cellKey, floorUnderMiddle, floorsToStepOn, riseOrSink, slide } from './collisions.mjs';
import { createFall } from './tiles.mjs';

const JUMP_HEIGHTS = 8;
const Y_BUCKETS = 16;
const [STANDING, HOLDING, FLYING] = [0, 1, 2];

class Player {
  /** The cells stood in with the middle of the body over their floor, or held on to. */
  visited = new Set();
  /** Those, and the cells whose floor carried even a corner of the body. */
  touched = new Set();
  #waiting = [];

  constructor(body, physics) {
    const { profile, tiles } = body;
    this.body = body;
    this.fall = createFall(profile, physics);
    this.stride = profile.runSpeed * physics.timeStep;
    this.rung = profile.climbSpeed * physics.timeStep;
    const count = profile.jumpHeight === 0 ? 0 : profile.variableJump ? JUMP_HEIGHTS : 1;
    this.launches = Array.from(
      { length: count },
      (_, i) => -this.fall.launchSpeedFor(profile.jumpHeight * (1 - i / count)),
    );

    this.xBucket = this.stride * 0.999;
    this.yBucket = Math.min(1 / Y_BUCKETS, this.rung * 0.999);
    this.speedBucket = profile.gravity * physics.timeStep * 0.999;
    this.sky = profile.jumpHeight + 1;
    this.fastestRise = this.launches[0] ?? 0;
    this.columns = Math.ceil(tiles.width / this.xBucket) + 1;
    this.lines = Math.ceil((tiles.height + this.sky) / this.yBucket) + 1;
    const layers = FLYING + Math.ceil((profile.maxFallSpeed - this.fastestRise) / this.speedBucket) + 1;
    this.seen = new Uint32Array(Math.ceil((this.columns * this.lines * layers) / 32));
  }

  play(start) {
    this.#reach(STANDING, start.x, start.y, 0);
    while (this.#waiting.length > 0) {
      const states = this.#waiting;
      this.#waiting = [];
      for (let i = 0; i < states.length; i += 4)
        this.#tryInputs(states[i], states[i + 1], states[i + 2], states[i + 3]);
    }
  }

  #reach(mode, x, y, vy) {
    if (y > this.body.tiles.height) return;
    const layer = mode === FLYING ? FLYING + Math.floor((vy - this.fastestRise) / this.speedBucket) : mode;
    const line = layer * this.lines + Math.floor((y + this.sky) / this.yBucket);
    const bit = line * this.columns + Math.floor(x / this.xBucket);
    if (this.seen[bit >>> 5] & (1 << bit) || this.body.isHurt(x, y)) return;
    this.seen[bit >>> 5] |= 1 << bit;
    this.#waiting.push(mode, x, y, vy);
  }

  #tryInputs(mode, x, y, vy) {
    const { profile, tiles } = this.body;
    if (mode === STANDING) this.#noteFloors(x, y);
    if (mode === HOLDING) this.#climb(x, y);
    else if (profile.canClimb && this.body.isAtLadder(x, y)) this.#reach(HOLDING, x, y, 0);
    if (mode === HOLDING && tiles.isLadder(Math.floor(x), Math.ceil(y) - 1))
      this.#note(Math.floor(x), Math.ceil(y) - 1);

    for (let direction = -1; direction <= 1; direction++) {
      if (mode === STANDING) this.#walk(x, y, direction);
      else this.#fly(x, y, vy, direction);
      if (mode === FLYING) continue;
      for (const launch of this.launches) this.#fly(x, y, launch, direction);
      if (profile.canDropThrough) this.#fly(x, y, 0, direction, true);
    }
  }

  #note(col, row) {
    this.visited.add(cellKey(col, row));
    this.touched.add(cellKey(col, row));
  }

  #noteFloors(x, y) {
    const { body } = this;
    for (const block of body.floorsAt(x, y)) this.touched.add(cellKey(block.col, block.standingRow));
    const under = floorUnderMiddle(body, x, y);
    if (under) this.#note(under.col, under.standingRow);
  }

  #walk(x, y, direction) {
    const { body } = this;
    const to = x + direction * this.stride;
    const floors = floorsToStepOn(body, to, y, this.stride);
    for (const block of floors) this.#reach(STANDING, to, body.restOn(block, to), 0);
    if (floors.length === 0) this.#fly(x, y, 0, direction);
  }

  #climb(x, y) {
    const { body } = this;
    for (let direction = -1; direction <= 1; direction++) {
      const toX = slide(body, x, y, direction * this.stride);
      for (const toY of [y - this.rung, y, y + this.rung]) {
        if (body.isInSolid(toX, toY)) continue;
        this.#reach(body.isAtLadder(toX, toY) ? HOLDING : FLYING, toX, toY, 0);
      }
    }
  }

  #fly(fromX, y, vy, direction, isDropping = false) {
    const { body } = this;
    const x = slide(body, fromX, y, direction * this.stride);
    const speed = this.fall.speedAfter(vy);
    const { y: to, floor, isBumped } = riseOrSink(body, fromX, x, y, this.fall.distance(vy, speed), isDropping);
    if (floor && body.isInSolid(x, to)) return;
    if (floor) this.#reach(body.slipsOn(floor, x) ? FLYING : STANDING, x, to, 0);
    else this.#reach(FLYING, x, to, isBumped ? 0 : speed);
  }
}

/** Plays from a body standing at `start`. Returns the sets of `cellKey`s that it `visited` and `touched`. */
export function playEverything(body, physics, start) {
  const player = new Player(body, physics);
  player.play(start);
  return { visited: player.visited, touched: player.touched };
}
