// A character controller of the game's own. The agent asks; how the robot gets there is its own affair.
import type { GroundAgent, MovementController, MovementRequest, Point } from 'ledgenav';

const ACCELERATION = 24;
const CROUCH_SECONDS = 0.18;

export class Robot implements MovementController {
  isGrounded = true;
  facing = 1;
  /** From 0, upright, to 1. */
  crouch = 0;
  request: MovementRequest | undefined;
  #agent: GroundAgent | undefined;
  #speed = 0;
  #elapsed = 0;
  /** The feet through the leap that is being played. */
  #flight: readonly Point[] = [];

  constructor(public position: Point) {}

  setMovementRequest(request: MovementRequest, agent: GroundAgent): void {
    [this.request, this.#agent, this.#elapsed] = [request, agent, 0];
    const link = request.animation && agent.currentLink;
    this.#flight = link ? agent.graph.motion(agent.profile).sampleLink(link) : [];
  }

  clearMovementRequest(): void {
    this.request = undefined;
    this.#speed = 0;
  }

  /** It has no hands, so no path of its own has a ladder in it. */
  isAnimationSupported(name: string): boolean {
    return ['jump', 'fall', 'dropThrough'].includes(name);
  }

  update(seconds: number): void {
    if (this.request?.animation) this.#leap(this.request.animation, seconds);
    else if (this.request) this.#roll(this.request, seconds);
  }

  #roll({ goal, speed, mode, positionTolerance }: MovementRequest, seconds: number): void {
    const distance = goal.x - this.position.x;
    const wanted = Math.sign(distance) * Math.min(speed, Math.sqrt(ACCELERATION * Math.abs(distance)));
    this.#speed += Math.max(-ACCELERATION * seconds, Math.min(ACCELERATION * seconds, wanted - this.#speed));
    this.facing = Math.sign(this.#speed) || this.facing;
    this.position = { x: this.position.x + this.#speed * seconds, y: goal.y };
    if (mode === 'exactGoTo' && Math.abs(goal.x - this.position.x) <= positionTolerance) {
      this.clearMovementRequest();
      this.#agent!.exactGoToEnded();
    }
  }

  /** It crouches before a jump, and then follows the arc that was baked. */
  #leap({ name, end, duration }: NonNullable<MovementRequest['animation']>, seconds: number): void {
    this.#elapsed += seconds;
    const share = (this.#elapsed - (name === 'jump' ? CROUCH_SECONDS : 0)) / duration;
    this.crouch = share < 0 ? this.#elapsed / CROUCH_SECONDS : 0;
    this.isGrounded = share < 0 || share >= 1;
    if (share >= 0) this.position = this.#flight[Math.floor(share * this.#flight.length)] ?? end;
    if (share < 1) return;
    this.clearMovementRequest();
    this.#agent!.animationEnded();
  }
}
