// A game's body that takes velocities, in a level whose springs fire as soon as its middle is over them.
import { riseOrSink, slide, springUnder } from '../../support/collisions.mjs';
import { createFall } from '../../support/tiles.mjs';

export class Puppet {
  constructor(body, physics) {
    Object.assign(this, { body, fall: createFall(body.profile, physics), dt: physics.timeStep });
  }

  standingAt({ x, y }) {
    return { x, y, vx: 0, vy: 0, isGrounded: true };
  }

  step(state, command) {
    const { body, fall, dt } = this;
    const spring = state.isGrounded ? springUnder(body, state.x, state.y) : 0;
    if (command.setsVx) state.vx = command.vx;
    if (command.setsVy) state.vy = command.vy;
    if (spring > 0) state.vy = -fall.launchSpeedFor(spring);
    const fromX = state.x;
    state.x = slide(body, fromX, state.y, state.vx * dt);
    const speed = command.isWeightless ? state.vy : fall.speedAfter(state.vy);
    const dy = command.isWeightless ? speed * dt : fall.distance(state.vy, speed);
    const end = riseOrSink(body, fromX, state.x, state.y, dy, command.dropsThrough && state.y <= command.dropLevel);
    state.y = end.y;
    state.vy = end.floor || end.isBumped ? 0 : speed;
    state.isGrounded = end.floor !== null;
  }
}
