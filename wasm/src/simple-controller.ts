import { readLimit, readName, readPoint, readRecord, refuse, type Point } from './check.js';
import { GroundAgent } from './ground-agent.js';
import type { MovementController, MovementRequest } from './movement.js';

/**
 * The model of a movement controller. It has no physics: it slides along the ground, and plays each animation as a
 * move from its start to its end. Call `update` once a frame.
 */
export class SimpleController implements MovementController {
  position: Point;
  /** 1 for right, -1 for left. */
  facing = 1;
  /** The request that it is working on. */
  request: MovementRequest | undefined;
  readonly #animations: readonly string[];
  #agent: GroundAgent | undefined;
  #elapsed = 0;

  /** `animations` are the names of custom links' animations that it can play, beside the built-in ones. */
  constructor(position: Point, animations: readonly string[] = []) {
    const { x, y } = readPoint(position, 'position');
    this.position = { x, y };
    if (!Array.isArray(animations)) refuse('animations', 'a list of names', animations);
    const names = Array.from(animations, (name) => readName(name, 'each of animations'));
    this.#animations = ['jump', 'fall', 'dropThrough', 'climb', 'ride', 'custom', ...names];
  }

  setMovementRequest(request: MovementRequest, agent: GroundAgent): void {
    readPoint(readRecord(request, 'request').bodyTarget, 'request.bodyTarget');
    if (!(agent instanceof GroundAgent)) refuse('agent', 'a ground agent', agent);
    this.request = request;
    this.#agent = agent;
    this.#elapsed = 0;
  }

  clearMovementRequest(): void {
    this.request = undefined;
  }

  isAnimationSupported(name: string): boolean {
    return this.#animations.includes(name);
  }

  /** Works on its request for this long. */
  update(seconds: number): void {
    readLimit(seconds, 'seconds');
    const [request, agent] = [this.request, this.#agent];
    if (!agent || agent.isRemoved) return;
    const platform = request?.animation ? undefined : agent.standingOn;
    if (platform) this.position = { x: this.position.x + platform.velocity.x * seconds, y: platform.position.y };
    if (!request) return;
    this.facing = Math.sign(request.bodyTarget.x - this.position.x) || this.facing;
    if (request.animation) this.#animate(request.animation, agent, seconds);
    else this.#walk(request, agent, seconds);
  }

  #walk({ mode, goal, speed }: MovementRequest, agent: GroundAgent, seconds: number): void {
    const dx = goal.x - this.position.x;
    if (Math.abs(dx) > speed * seconds) {
      // With no collision of its own, it takes the height of the ground from the graph.
      const y = agent.standingOn ? this.position.y : agent.movementState.closestOnGraph.y;
      this.position = { x: this.position.x + Math.sign(dx) * speed * seconds, y };
      return;
    }
    this.position = goal;
    if (mode === 'exactGoTo') agent.exactGoToEnded();
  }

  #animate(
    { name, start, end, duration }: Required<MovementRequest>['animation'],
    agent: GroundAgent,
    seconds: number,
  ): void {
    this.#elapsed += seconds;
    const t = this.#elapsed < duration ? this.#elapsed / duration : 1;
    const isAirborne = name === 'jump' || name === 'fall' || name === 'dropThrough';
    const gravity = isAirborne ? agent.graph.settingsOf(agent.profile).gravity : 0;
    const lift = (agent.world.yAxis === 'up' ? 1 : -1) * (gravity / 2) * duration ** 2 * t * (1 - t);
    this.position = t < 1 ? { x: start.x + (end.x - start.x) * t, y: start.y + (end.y - start.y) * t + lift } : end;
    if (t === 1) agent.animationEnded();
  }
}
