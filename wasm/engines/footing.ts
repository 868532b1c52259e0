// The body that an agent sees, over the body that an engine has.
//
// Engines let a falling box sink into a floor and then push it out by the shortest way, which at a lip is sideways.
// So the step that would meet a floor is shortened to end on it. The same shortening follows slopes, and holds the body
// on what the engine does not: one-way floors, the tops of ladders and moving platforms.
import type { Agent } from '../src/agent.js';
import type { Body, BodyCommand, BodyState } from '../src/bodies.js';
import { GroundAgent } from '../src/ground-agent.js';
import { native } from '../src/native.js';
import type { EngineBody } from './port.js';

// These are in cells.
/** How far a step presses into a solid floor, so that the engine reports the contact. */
const PRESS = 0.002;
/** How far above any other floor the feet rest, so that they clear the solid floor next to it. */
const HOVER = 0.0005;
/** A body this far into a solid floor has found that it is no longer there. */
const SUNK = 0.03;
/** A walking body takes no notice of a step this high. */
const UNEVEN = 1 / 32;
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

/** A graph's grid and a profile in its terms. Speeds are in rows a step, downwards. */
function scaleOf(agent: Agent, clearance: number) {
  const { graph, world } = agent;
  const { cellSize, bounds } = graph;
  const profile = agent instanceof GroundAgent ? graph.settingsOf(agent.profile) : undefined;
  const [dt, down] = [world.timeStep, world.yAxis === 'down' ? 1 : -1];
  const pull = ((profile?.gravity ?? 0) * dt * dt) / cellSize.y;
  return {
    graphAddress: graph.address,
    left: bounds.x,
    top: down > 0 ? bounds.y : bounds.y + bounds.height,
    colsPerUnit: 1 / cellSize.x,
    rowsPerUnit: down / cellSize.y,
    dt,
    /** From rows a step to the engine's velocity, and back. */
    toSpeed: (down * cellSize.y) / dt,
    toRows: (down * dt) / cellSize.y,
    shove: SHOVE * cellSize.y,
    pull,
    /** By how much a step's travel exceeds the velocity after it. */
    lag: (pull * (world.settings.integrator - 1)) / 2,
    maxFall: ((profile?.maxFallSpeed ?? Infinity) * dt) / cellSize.y,
    steepness: (Math.tan(((profile?.maxSlope ?? 0) * Math.PI) / 180) * cellSize.x) / cellSize.y,
    stepHeight: (profile?.stepHeight ?? 0) / cellSize.y,
    halfWidth: agent.size.x / 2 / cellSize.x,
    clearance: Math.min(clearance / cellSize.y, NEAR / 2),
  };
}

type Scale = Readonly<ReturnType<typeof scaleOf>>;

/** What the footings of one world share. A crowd that shares one Scale keeps it in the processor's cache. */
export interface Surroundings {
  readonly decks: readonly Deck[];
  readonly scales: Map<string, Scale>;
}

export class Footing implements Body {
  isGrounded = false;
  /** The game has changed the velocity since the last command. */
  isShoved = false;
  isActive = true;
  readonly #body: EngineBody;
  readonly #surroundings: Surroundings;
  #scale!: Scale;
  // The last command, and the row of the floor that it was shortened for.
  #vx = NaN;
  #fall = NaN;
  #floor = NaN;
  /** By how much that floor was above the one before. */
  #rise = NaN;
  #isWeightless = false;
  #isSnagged = false;

  constructor(body: EngineBody, surroundings: Surroundings) {
    this.#body = body;
    this.#surroundings = surroundings;
  }

  /** Takes the agent's graph, and its profile unless it flies. */
  fit(agent: Agent): void {
    const scale = scaleOf(agent, this.#body.clearance ?? 0);
    const key = Object.values(scale).join();
    const { scales } = this.#surroundings;
    this.#scale = scales.get(key) ?? scale;
    scales.set(key, this.#scale);
  }

  /** Works out what the last step did, once the engine's body has been read. */
  sense(): void {
    const { vx, vy, y } = this.#body;
    const { toRows, toSpeed, shove, dt, pull, clearance } = this.#scale;
    const fall = vy * toRows;
    // A contact takes away a part of the velocity, which leaves it inside the circle between zero and the command.
    const askedX = this.#vx / 2;
    const askedY = (this.#fall * toSpeed) / 2;
    const offX = vx - askedX;
    const offY = vy - askedY;
    const excess = Math.sqrt(offX * offX + offY * offY) - Math.sqrt(askedX * askedX + askedY * askedY);
    this.isShoved = excess > shove;
    const isLifted = this.isShoved ? fall < 0 : excess > shove / 4 && fall < Math.min(this.#fall, 0) - SHOVE * dt;
    // At the top of a slope, an engine may hold the body up for one more step.
    const gap = this.#floor - this.#rowOf(y);
    const isHeld = gap >= -NEAR && gap <= NEAR + (this.#rise < 0 ? -this.#rise : 0);
    const isStopped = !this.#isWeightless && this.#fall > 0 && fall < this.#fall - pull / 2;
    this.isGrounded = !isLifted && (isHeld || isStopped);
    this.#isSnagged = clearance > 0 && (isHeld || this.#isWeightless) && Math.abs(vx) < Math.abs(askedX);
    if (!isHeld) this.#floor = NaN;
  }

  read(state: BodyState): void {
    const body = this.#body;
    state.x = body.x;
    state.y = body.y;
    state.vx = body.vx;
    state.vy = this.isGrounded ? 0 : this.#isWeightless ? body.vy : body.vy - this.#scale.lag * this.#scale.toSpeed;
    state.isGrounded = this.isGrounded;
    state.isCarried = false;
  }

  apply(command: BodyCommand): void {
    const body = this.#body;
    const { toRows, toSpeed, lag, pull, maxFall, clearance } = this.#scale;
    if (!this.isActive) {
      this.#vx = this.#fall = this.#floor = NaN;
      return;
    }
    this.#vx = command.setsVx ? command.vx : body.vx;
    this.#isWeightless = command.isWeightless;
    if (command.isWeightless) {
      this.#fall = (command.setsVy ? command.vy : body.vy) * toRows;
      this.#floor = NaN;
      if (clearance > 0 && this.#vx !== 0) this.#skim();
    } else {
      const isResting = this.isGrounded && !Number.isNaN(this.#floor);
      const before = command.setsVy ? command.vy * toRows + lag : isResting ? 0 : body.vy * toRows;
      this.#land(command, Math.min(before + pull, maxFall), isResting);
    }
    body.move(command.setsVx ? command.vx : NaN, this.#fall * toSpeed, this.isGrounded);
  }

  /** Ends the coming step on the floor that it would pass in falling by `free`, or that a walking body follows. */
  #land(command: BodyCommand, free: number, isResting: boolean): void {
    const { graphAddress, dt, colsPerUnit, steepness, stepHeight, halfWidth, clearance } = this.#scale;
    const row = this.#rowOf(this.#body.y);
    const from = isResting ? this.#floor : row;
    const slope = Math.abs(this.#vx) * dt * colsPerUnit * steepness + PRESS;
    const isWalking = isResting && !command.setsVy;
    // Only a body that is going uphill reaches a flat floor above it. A new one may have sunk before it was steered.
    const stride = stepHeight + (this.#rise > 0 ? slope + UNEVEN : this.#rise === 0 ? UNEVEN : PRESS);
    const above = isWalking ? stride : Number.isNaN(this.#fall) ? NEAR : PRESS;
    const highest = Math.max(above, slope);
    const below = Math.max(row - from + free + HOVER + clearance, isWalking ? slope + stepHeight + NEAR : -Infinity);
    const dropLevel = command.dropsThrough ? this.#rowOf(command.dropLevel) : -Infinity;
    const col = this.#nextCol();
    const isRising = below < -highest;
    this.#fall = free;
    this.#rest(
      isRising ? NaN : native.findFloor(graphAddress, col, from, halfWidth, above, highest, below, dropLevel),
      row,
      isResting,
    );
    if (this.#surroundings.decks.length > 0) this.#board(free, isResting, isWalking, dropLevel);
    this.#rise = isResting ? from - this.#floor : 0;
  }

  /** `found` is the row of a solid floor, or -1 less that of a one-way floor, or NaN. */
  #rest(found: number, row: number, isResting: boolean): void {
    const floor = found < 0 ? -1 - found : found;
    const lift = this.#vx === 0 ? 0 : this.#isSnagged ? UNSNAG : this.#scale.clearance;
    const isPressed = found >= 0 && lift === 0;
    // Whether a solid floor that the feet are in already holds is for the engine to say.
    const isTried = isPressed && floor < row && row - floor <= SUNK + PRESS && (floor === this.#floor || !isResting);
    this.#floor = isTried && row - floor > SUNK ? NaN : floor;
    if (!Number.isNaN(this.#floor)) this.#fall = isTried ? PRESS : floor - row + (isPressed ? PRESS : -HOVER - lift);
  }

  /** Takes a platform that is above the floor. `free` is how far the body would fall with neither. */
  #board(free: number, isResting: boolean, isWalking: boolean, dropLevel: number): void {
    const { left, colsPerUnit, rowsPerUnit, halfWidth } = this.#scale;
    const row = this.#rowOf(this.#body.y);
    for (const deck of this.#surroundings.decks) {
      const top = this.#rowOf(deck.y);
      const next = top + deck.dy * rowsPerUnit;
      const reach = isResting ? NEAR + Math.abs(next - top) : PRESS;
      const isOver =
        Math.abs((deck.x - left) * colsPerUnit - this.#nextCol()) < halfWidth + (deck.width * colsPerUnit) / 2;
      const isMet = top >= row - reach && next <= row + Math.max(free, isWalking ? reach : -Infinity);
      if (!isOver || !isMet || top <= dropLevel || this.#floor <= next) continue;
      this.#floor = next;
      this.#fall = next - row - HOVER;
    }
  }

  /** Keeps a weightless body its clearance above solid ground. */
  #skim(): void {
    const { graphAddress, halfWidth, clearance } = this.#scale;
    const row = this.#rowOf(this.#body.y);
    const lift = this.#isSnagged ? UNSNAG : clearance;
    const below = this.#fall + lift + 2 * HOVER;
    const floor = native.findFloor(graphAddress, this.#nextCol(), row, halfWidth, SUNK, 0, below, Infinity);
    if (floor >= 0) this.#fall = floor - row - lift - HOVER;
  }

  #rowOf(y: number): number {
    return (y - this.#scale.top) * this.#scale.rowsPerUnit;
  }

  #nextCol(): number {
    return (this.#body.x + this.#vx * this.#scale.dt - this.#scale.left) * this.#scale.colsPerUnit;
  }
}
