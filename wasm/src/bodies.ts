// A game's own bodies and controllers. All of them cross the boundary together, in one call a step.
import type { Agent } from './agent.js';
import { isRecord, readFunction, readPoint, refuse } from './check.js';
import { sendBytes } from './exchange.js';
import type { MovementController } from './movement.js';
import { native } from './native.js';

/** What a body reports before a physics step, in world units. */
export interface BodyState {
  /** The middle of the body. */
  x: number;
  /** The bottom of the body. */
  y: number;
  /** Per second. */
  vx: number;
  /** Per second, along the world's y axis. */
  vy: number;
  /** Touches a floor. The contact may be a step stale. */
  isGrounded: boolean;
  /** Whether the body moves with the platform under it by itself (the default). If not, the agent adds that motion. */
  isCarried: boolean;
}

/** The buttons of a game's player controller that are down. */
export interface Buttons {
  /** Runs or steers towards smaller x. */
  readonly left: boolean;
  /** Runs or steers towards larger x. */
  readonly right: boolean;
  /** Takes hold of a ladder, and climbs it. */
  readonly up: boolean;
  /** Climbs down, drops through a one-way floor and, together with `jump`, lets go of a ladder. */
  readonly down: boolean;
  /** A jump starts when it goes down, and is cut when it goes up. */
  readonly jump: boolean;
  /** Dashes the way that `left` or `right` points. */
  readonly dash: boolean;
}

/** What a body is to do during one physics step. */
export interface BodyCommand {
  /** Per second. */
  readonly vx: number;
  /** Per second, along the world's y axis. */
  readonly vy: number;
  /** Whether to set `vx`. What is not set stays as the body has it, so gravity and knockback go on. */
  readonly setsVx: boolean;
  /** Whether to set `vy`. */
  readonly setsVy: boolean;
  /** Gravity is off: on a ladder, in flight, on a custom link. */
  readonly isWeightless: boolean;
  /** Pass through one-way floors and the tops of ladders whose surface is at the y of `dropLevel` or above it. */
  readonly dropsThrough: boolean;
  /** The y of the lowest floor that `dropsThrough` is about. */
  readonly dropLevel: number;
  /** For an agent with `usesButtons`, these stand in for all of the above. */
  readonly buttons: Buttons;
}

/** A body that the game's physics moves. Call `world.step()` just before each physics step. Both arguments are reused. */
export interface Body {
  /** Fills in the state, before each step. */
  read(state: BodyState): void;
  /** Carries out the command, after each step. */
  apply(command: BodyCommand): void;
  /** Called after the agent has been given another profile or graph. */
  fit?(agent: Agent): void;
}

export function readBody(body: unknown, field: string): Body {
  if (!isRecord(body)) refuse(field, 'an object with read() and apply()', body);
  readFunction(body.read, `${field}.read`);
  readFunction(body.apply, `${field}.apply`);
  return body as unknown as Body;
}

/** A controller reports as a body does, and takes no commands. */
export function bodyOfController(controller: MovementController): Body {
  return {
    read(state) {
      const { x, y } = readPoint(controller.position, 'controller.position');
      state.x = x;
      state.y = y;
      state.isGrounded = controller.isGrounded ?? true;
    },
    apply() {},
  };
}

const REPORT = 7;
const COMMAND = 4;

function setButtons(buttons: Record<keyof Buttons, boolean>, bits: number): void {
  buttons.left = (bits & 1) !== 0;
  buttons.right = (bits & 2) !== 0;
  buttons.up = (bits & 4) !== 0;
  buttons.down = (bits & 8) !== 0;
  buttons.jump = (bits & 16) !== 0;
  buttons.dash = (bits & 32) !== 0;
}

export class Bodies {
  /** By agent handle. */
  readonly byAgent = new Map<number, Body>();
  #numbers = new Float64Array(0);
  readonly #stepped: Body[] = [];
  readonly #state: BodyState = { x: NaN, y: NaN, vx: NaN, vy: NaN, isGrounded: false, isCarried: true };
  readonly #command = {
    vx: NaN,
    vy: NaN,
    setsVx: false,
    setsVy: false,
    isWeightless: false,
    dropsThrough: false,
    dropLevel: NaN,
    buttons: { left: false, right: false, up: false, down: false, jump: false, dash: false },
  };

  /** `world` is asked for its address after the bodies are read, since reading them runs the game's code. */
  step(world: { readonly address: number }): void {
    const count = this.#read();
    sendBytes(this.#numbers.subarray(0, count * REPORT));
    const first = native.stepWithBodies(world.address) / 8 + 1;
    this.#numbers.set(native.HEAPF64.subarray(first, first + count * COMMAND));
    this.#apply(count);
  }

  #read(): number {
    if (this.#numbers.length < this.byAgent.size * REPORT)
      this.#numbers = new Float64Array(this.byAgent.size * REPORT * 2);
    const numbers = this.#numbers;
    const state = this.#state;
    let count = 0;
    this.byAgent.forEach((body, id) => {
      state.x = state.y = NaN;
      state.vx = state.vy = 0;
      state.isGrounded = false;
      state.isCarried = true;
      body.read(state);
      const at = count * REPORT;
      if (!this.byAgent.has(id) || at + REPORT > numbers.length) return;
      numbers[at] = id;
      numbers[at + 1] = state.x;
      numbers[at + 2] = state.y;
      numbers[at + 3] = state.vx;
      numbers[at + 4] = state.vy;
      numbers[at + 5] = state.isGrounded ? 1 : 0;
      numbers[at + 6] = state.isCarried ? 1 : 0;
      this.#stepped[count++] = body;
    });
    this.#stepped.length = count;
    return count;
  }

  #apply(count: number): void {
    const numbers = this.#numbers;
    const command = this.#command;
    for (let i = 0; i < count; i++) {
      const at = i * COMMAND;
      const flags = numbers[at + 3];
      command.vx = numbers[at];
      command.vy = numbers[at + 1];
      command.dropLevel = numbers[at + 2];
      command.setsVx = (flags & 1) !== 0;
      command.setsVy = (flags & 2) !== 0;
      command.isWeightless = (flags & 4) !== 0;
      command.dropsThrough = (flags & 8) !== 0;
      setButtons(command.buttons, flags >> 4);
      this.#stepped[i].apply(command);
    }
  }
}
