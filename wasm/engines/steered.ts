import type { Agent } from '../src/agent.js';
import { readFlag, readLimit } from '../src/check.js';
import type { Enemy } from '../src/enemy.js';
import type { FlyingAgent } from '../src/flying-agent.js';
import type { GroundAgent } from '../src/ground-agent.js';
import type { Footing } from './footing.js';
import { refuseSetting, type EngineBody } from './port.js';

/** How an adapter treats a body that it steers. */
export interface SteeringOptions {
  /** Turns off the body's rotation, friction, damping and bounce. Default true. */
  configureBody?: boolean;
  /** Seconds without steering after the game changes the body's velocity. Default 0.3; 0 steers on regardless. */
  knockbackTime?: number;
}

export const STEERING_KEYS = ['configureBody', 'knockbackTime'];

/** Throws unless the body can be steered with these options. */
export function checkSteering(body: EngineBody, { configureBody = true, knockbackTime = 0 }: SteeringOptions): void {
  readLimit(knockbackTime, 'knockbackTime');
  if (!body.isDynamic) refuseSetting('the engine does not move this body', 'make it a dynamic body');
  if (!readFlag(configureBody, 'configureBody') && body.bounce > 0) {
    refuseSetting(`the body bounces (${body.bounce})`, 'set its bounce to 0, or leave configureBody on');
  }
}

/** An engine's body in the hands of an agent. */
export class Steered {
  enemy: Enemy | undefined;
  /** Hands the body back. */
  readonly release: () => void;
  readonly #knockbackTime: number;
  /** The game may still resize a body after adding it, so it is measured again at its first step. */
  #isNew = true;
  /** The profile that was made for it. One that the game has assigned since is the game's to keep right. */
  #profile: unknown;

  /** `profileNow` gives the profile for the body as it is. */
  constructor(
    private readonly body: EngineBody,
    readonly agent: Agent,
    private readonly footing: Footing,
    private readonly profileNow: () => (GroundAgent | FlyingAgent)['profile'],
    options: SteeringOptions,
  ) {
    this.#knockbackTime = options.knockbackTime ?? 0.3;
    if (options.configureBody ?? true) body.configure();
    this.release = body.steer();
    this.#profile = (agent as GroundAgent).profile;
    footing.fit(agent);
  }

  /** Takes the body's size and gravity again. */
  refit(): void {
    this.body.forgetSize?.();
    if (this.agent.isRemoved || this.body.read() === 'destroyed') return;
    const agent = this.agent as Agent & { profile: unknown };
    if (agent.profile === this.#profile) agent.profile = this.#profile = this.profileNow();
    this.footing.fit(agent);
  }

  /** Reads the body before a step. False if it or its agent has gone. */
  sense(): boolean {
    const { agent, body, footing } = this;
    const status = agent.isRemoved ? 'destroyed' : body.read();
    if (status === 'destroyed') return false;
    if (this.#isNew) {
      this.#isNew = false;
      this.refit();
    }
    footing.isActive = status === 'active';
    footing.sense();
    if (!footing.isActive) this.#sitOut();
    else if (footing.isShoved && this.#knockbackTime > 0 && !agent.isSuspended) {
      agent.applyKnockback({ x: body.vx, y: body.vy }, this.#knockbackTime);
    }
    return true;
  }

  /** A disabled body, such as one in a pool, neither travels nor attacks. */
  #sitOut(): void {
    const seconds = 2 * this.agent.world.timeStep;
    if (this.enemy && !this.enemy.isRemoved) this.enemy.stun(seconds);
    else if (!this.agent.isSuspended) this.agent.suspend(seconds);
  }
}
