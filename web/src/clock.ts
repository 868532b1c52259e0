// Turns real time into steps of a session.
import type { World } from 'ledgenav';
import type { Session } from 'ledgenav/share';

/** With nothing moving for this many steps, time stops, so that waiting costs nothing and records nothing. */
const QUIET_STEPS = 20;
/** The most real time, in seconds, that one frame makes up for. */
const LONGEST_FRAME = 0.25;
/** A frame this near to a whole step, in seconds, counts as one, which keeps motion even on a 60 Hz screen. */
const JITTER = 0.002;

function isStill(world: World): boolean {
  if (world.enemies.length + world.projectiles.length > 0) return false;
  if (world.platforms.some((platform) => !platform.settings.isPaused)) return false;
  return world.agents.every(({ status, velocity }) => status !== 'moving' && velocity.x === 0 && velocity.y === 0);
}

export class Clock {
  /** `held` is a pause that the viewer made, as on opening a link. Sending or steering an agent ends it. */
  mode: 'playing' | 'paused' | 'held' = 'playing';
  speed = 1;
  #owed = 0;
  #quietSteps = 0;

  /** Something was done that may set the scene moving. */
  stir(): void {
    this.#quietSteps = 0;
  }

  release(): void {
    if (this.mode === 'held') this.mode = 'playing';
    this.stir();
  }

  toggle(): void {
    this.mode = this.mode === 'playing' ? 'paused' : 'playing';
    this.stir();
  }

  isRunning(session: Session): boolean {
    return this.mode === 'playing' && (this.#quietSteps < QUIET_STEPS || session.step < session.length);
  }

  /** The session must be settled. Returns how many steps are due. */
  advance(session: Session, seconds: number): number {
    if (!this.isRunning(session)) return 0;
    const { timeStep } = session.world;
    this.#owed += (Math.abs(seconds - timeStep) < JITTER ? timeStep : Math.min(seconds, LONGEST_FRAME)) * this.speed;
    const due = Math.floor(this.#owed / timeStep + 1e-6);
    this.#owed -= due * timeStep;
    this.#quietSteps = isStill(session.world) ? this.#quietSteps + due : 0;
    return due;
  }
}
