// The body that an agent sees, over the body that an engine has.
//
// Engines let a falling box sink into a floor and then push it out by the shortest way, which at a lip is sideways.
// So the step that would meet a floor is shortened to end on it. The same shortening follows slopes, and holds the body
// on what the engine does not: one-way floors, the tops of ladders and moving platforms.
import type { Agent } from '../src/agent.js';
import type { Body, BodyCommand, BodyState } from '../src/bodies.js';
import { GroundAgent } from '../src/ground-agent.js';
import { native } from '../src/native.js';
import type { World } from '../src/world.js';
import type { EngineBody } from './port.js';

// These are in cells.
/** How far a step presses into a solid floor, so that the engine reports the contact. */
const PRESS = 0.002;
/** How far above any other floor the feet rest, so that they clear the solid floor next to it. */
const HOVER = 0.0005;
/** A body this far into a solid floor has found that it is no longer there. */
const SUNK = 0.03;
/** A body this near to the floor that held it still stands on it. */
const NEAR = 0.12;
/** How high a body that needs clearance is lifted off a joint that has stopped it, for the engine to forget the contact. */
const UNSNAG = 0.09;
/** A change of velocity by this many cells a second, which no wall or floor explains, is the game's doing. */
const SHOVE = 2.5;

/** A platform that the game moves. `x` and `y` are the middle of its top; `dy` is how far its last step moved it. */
export interface Deck {
  x: number;
  y: number;
  dy: number;
  width: number;
}

export class Footing implements Body {
  isGrounded = false;
  /** The game has changed the velocity since the last command. */
  isShoved = false;
  isActive = true;
  readonly #body: EngineBody;
  readonly #decks: readonly Deck[];
  readonly #dt: number;
  readonly #down: number;
  #graphAddress = 0;
  // The grid: its top left corner, and the size of a cell.
  #left = NaN;
  #top = NaN;
  #cellX = NaN;
  #cellY = NaN;
  // The profile. Speeds are in rows a step, downwards.
  #pull = NaN;
  #lag = NaN;
  #maxFall = NaN;
  #steepness = NaN;
  #stepHeight = NaN;
  #clearance = NaN;
  #halfWidth = NaN;
  // The last command, and the row of the floor that it was shortened for.
  #vx = NaN;
  #fall = NaN;
  #floor = NaN;
  #isWeightless = false;
  #isSnagged = false;

  constructor(body: EngineBody, world: World, decks: readonly Deck[]) {
    this.#body = body;
    this.#decks = decks;
    this.#dt = world.timeStep;
    this.#down = world.yAxis === 'down' ? 1 : -1;
  }

  /** Takes the agent's graph, and its profile unless it flies. */
  fit(agent: Agent): void {
    const { graph } = agent;
    const profile = agent instanceof GroundAgent ? graph.settingsOf(agent.profile) : undefined;
    const { x, y, height } = graph.bounds;
    this.#graphAddress = graph.address;
    this.#left = x;
    this.#top = this.#down > 0 ? y : y + height;
    this.#cellX = graph.cellSize.x;
    this.#cellY = graph.cellSize.y;
    this.#pull = ((profile?.gravity ?? 0) * this.#dt ** 2) / this.#cellY;
    this.#lag = (this.#pull * (graph.world.settings.integrator - 1)) / 2;
    this.#maxFall = ((profile?.maxFallSpeed ?? Infinity) * this.#dt) / this.#cellY;
    this.#steepness = (Math.tan(((profile?.maxSlope ?? 0) * Math.PI) / 180) * this.#cellX) / this.#cellY;
    this.#halfWidth = (profile?.width ?? this.#body.width) / 2 / this.#cellX;
    this.#clearance = Math.min((this.#body.clearance ?? 0) / this.#cellY, NEAR / 2);
    this.#stepHeight = (profile?.stepHeight ?? 0) / this.#cellY;
  }

  /** Works out what the last step did, once the engine's body has been read. */
  sense(): void {
    const { vx, vy, y } = this.#body;
    const fall = this.#toRows(vy);
    // A contact takes away a part of the velocity, which leaves it inside the circle between zero and the command.
    const [askedX, askedY] = [this.#vx / 2, (this.#fall * this.#cellY) / this.#dt / 2];
    const [offX, offY] = [vx - askedX, vy * this.#down - askedY];
    const allowed = Math.sqrt(askedX * askedX + askedY * askedY) + SHOVE * this.#cellY;
    this.isShoved = offX * offX + offY * offY > allowed * allowed;
    const isLifted = this.isShoved ? fall < 0 : fall < Math.min(this.#fall, 0) - SHOVE * this.#dt;
    const isHeld = Math.abs(this.#rowOf(y) - this.#floor) <= NEAR;
    const isStopped = !this.#isWeightless && this.#fall > 0 && fall < this.#fall - this.#pull / 2;
    this.isGrounded = !isLifted && (isHeld || isStopped);
    this.#isSnagged = this.#clearance > 0 && isHeld && Math.abs(vx) < Math.abs(askedX);
    if (!isHeld) this.#floor = NaN;
  }

  read(state: BodyState): void {
    const body = this.#body;
    state.x = body.x;
    state.y = body.y;
    state.vx = body.vx;
    state.vy = this.isGrounded ? 0 : this.#isWeightless ? body.vy : body.vy - this.#toSpeed(this.#lag);
    state.isGrounded = this.isGrounded;
    state.isCarried = false;
  }

  apply(command: BodyCommand): void {
    const body = this.#body;
    if (!this.isActive) {
      this.#vx = this.#fall = this.#floor = NaN;
      return;
    }
    this.#vx = command.setsVx ? command.vx : body.vx;
    this.#isWeightless = command.isWeightless;
    if (command.isWeightless) {
      this.#fall = this.#toRows(command.setsVy ? command.vy : body.vy);
      this.#floor = NaN;
      if (this.#clearance > 0 && this.#vx !== 0) this.#skim();
    } else {
      const isResting = this.isGrounded && !Number.isNaN(this.#floor);
      const before = command.setsVy ? this.#toRows(command.vy) + this.#lag : isResting ? 0 : this.#toRows(body.vy);
      const isFirst = Number.isNaN(this.#fall);
      this.#fall = Math.min(before + this.#pull, this.#maxFall);
      this.#land(command, isResting, isFirst);
    }
    body.move(command.setsVx ? command.vx : NaN, this.#toSpeed(this.#fall), this.isGrounded);
  }

  /** Ends the coming step on the floor that it would pass, or that a walking body follows. */
  #land(command: BodyCommand, isResting: boolean, isFirst: boolean): void {
    const body = this.#body;
    const [row, run] = [this.#rowOf(body.y), (this.#vx * this.#dt) / this.#cellX];
    const col = (body.x - this.#left) / this.#cellX + run;
    const halfWidth = this.#halfWidth;
    const slope = Math.abs(run) * this.#steepness + PRESS;
    const isWalking = isResting && !command.setsVy;
    const above = isWalking ? slope + this.#stepHeight + NEAR : isResting || isFirst ? NEAR : PRESS;
    const below = isWalking ? Math.max(above, this.#fall) + (this.#clearance && NEAR) : this.#fall + HOVER + this.#clearance;
    const dropLevel = command.dropsThrough ? this.#rowOf(command.dropLevel) : -Infinity;
    const found =
      below < -slope && !isResting
        ? NaN
        : native.findFloor(this.#graphAddress, col, row, halfWidth, above, Math.max(above, slope), below, dropLevel);

    let floor = found < 0 ? -1 - found : found;
    const lift = run === 0 ? 0 : this.#isSnagged ? UNSNAG : this.#clearance;
    const isPressed = found >= 0 && lift === 0;
    let fall = floor - row + (isPressed ? PRESS : -HOVER - lift);
    if (isPressed && floor < row && (floor === this.#floor || !isResting) && row - floor <= SUNK + PRESS) {
      // Whether this floor holds is for the engine to say.
      fall = PRESS;
      if (row - floor > SUNK) floor = NaN;
    }
    for (const deck of this.#decks) {
      const [top, travel] = [this.#rowOf(deck.y), (deck.dy * this.#down) / this.#cellY];
      const reach = isResting ? NEAR + Math.abs(travel) : PRESS;
      const isOver = Math.abs((deck.x - this.#left) / this.#cellX - col) < halfWidth + deck.width / 2 / this.#cellX;
      const isMet = top >= row - reach && top + travel <= row + Math.max(this.#fall, isWalking ? reach : -Infinity);
      if (isOver && isMet && top > dropLevel && !(floor <= top + travel)) {
        floor = top + travel;
        fall = floor - row - HOVER;
      }
    }
    this.#floor = floor;
    if (!Number.isNaN(floor)) this.#fall = fall;
  }

  /** Keeps a weightless body its clearance above solid ground. */
  #skim(): void {
    const row = this.#rowOf(this.#body.y);
    const col = (this.#body.x + this.#vx * this.#dt - this.#left) / this.#cellX;
    const below = this.#fall + this.#clearance + 2 * HOVER;
    const floor = native.findFloor(this.#graphAddress, col, row, this.#halfWidth, SUNK, 0, below, Infinity);
    if (floor >= 0) this.#fall = floor - row - this.#clearance - HOVER;
  }

  #rowOf(y: number): number {
    return ((y - this.#top) * this.#down) / this.#cellY;
  }

  #toRows(vy: number): number {
    return (vy * this.#down * this.#dt) / this.#cellY;
  }

  #toSpeed(rows: number): number {
    return (rows * this.#down * this.#cellY) / this.#dt;
  }
}
