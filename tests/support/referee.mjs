// Says whether a body with this profile is allowed to make a flight, from a record of its steps. A record holds the
// position and velocity before a step (x, y, vxBefore, vyBefore), the speed in it (vx), the vy that it set, if any
// (setVy), and how far it went down (dy). All is in cells, y down.
import { abilitiesOf } from './abilities.mjs';
import { isAtWall, springUnder } from './collisions.mjs';

const TOLERANCE = 1e-3;
const isNear = (a, b) => Math.abs(a - b) <= TOLERANCE;

class Referee {
  /** The names of the moves seen. */
  used = new Set();
  #hasJumped = false;
  #mayCut = false;
  #airJumps = 0;
  #pushEnd = 0;

  constructor(body, physics, link, steps) {
    Object.assign(this, { body, link, steps, profile: body.profile, can: abilitiesOf(body.profile, physics) });
  }

  fault() {
    const { link, steps } = this;
    for (let i = 0; i < steps.length;) {
      const dashSteps = i > link.runUpSteps ? this.#dashAt(i) : 0;
      const fault = dashSteps > 0 ? null : this.#stepFault(i);
      if (fault) return `${fault} in step ${i}`;
      i += dashSteps || 1;
    }
    if (link.runUpSteps > 0) this.used.add('runUp');
    return link.type === 'jump' && !this.#hasJumped && !this.used.has('dash') ? 'is a jump that never jumps' : null;
  }

  #stepFault(i) {
    const { groundGain, airGain } = this.can;
    const step = this.steps[i];
    if (i < this.link.runUpSteps) return this.#steeringFault(step, groundGain);
    if (i === this.link.runUpSteps) return this.#steeringFault(step, Math.max(groundGain, airGain)) ?? this.#launch(i);
    const isWallJump = this.#wallJumpAt(i);
    return (i < this.#pushEnd ? null : this.#steeringFault(step, airGain)) ?? (isWallJump ? null : this.#kick(i));
  }

  /** A body comes out of a dash at no more than its top speed. */
  #steeringFault({ vx, vxBefore }, gain) {
    const { runSpeed } = this.profile;
    if (!(Math.abs(vx) <= runSpeed * (1 + 1e-6))) return 'is faster than runSpeed';
    const change = Math.abs(vx - Math.min(Math.max(vxBefore, -runSpeed), runSpeed));
    return change <= gain + 1e-5 * runSpeed ? null : `changes its speed by ${change}`;
  }

  #jump(speed, fullSpeed, name) {
    const isFree = this.profile.variableJump && this.profile.jumpCut === undefined;
    if (!isNear(speed, fullSpeed) && !(isFree && speed > 0 && speed < fullSpeed)) return false;
    this.#hasJumped = this.#mayCut = true;
    this.used.add(name);
    return true;
  }

  #launch(i) {
    const { x, y, setVy = 0, dy } = this.steps[i];
    const spring = springUnder(this.body, x, y);
    if (spring > 0) {
      this.#hasJumped = true;
      this.used.add('spring');
      return isNear(-setVy, this.can.fall.launchSpeedFor(spring)) ? null : 'is not thrown by its spring';
    }
    // A step that keeps its height, and then lets go, stands for the floor's last hold on a body that runs off it.
    this.isHeld = isNear(dy * 100, 0) && this.steps[i + 1]?.setVy === 0;
    if (setVy === 0 || this.isHeld) return null;
    if (this.link.type !== 'jump') return 'is launched, but is no jump';
    return this.#jump(-setVy, this.can.jumpSpeed, 'jump') ? null : `jumps at ${-setVy}`;
  }

  #kick(i) {
    const { setVy, vyBefore } = this.steps[i];
    const { can, link } = this;
    const airSteps = i - link.runUpSteps;
    const endsDash = i === this.dashEnd && setVy === 0;
    if (setVy === undefined || endsDash || (airSteps === 1 && this.isHeld) || this.#isCeilingStop(i)) return null;
    if (this.#isCut(setVy, vyBefore)) {
      this.#mayCut = false;
      this.used.add('jumpCut');
      return null;
    }
    const isInGrace = !this.#hasJumped && !this.used.has('dash') && airSteps <= can.coyoteSteps;
    if (isInGrace && this.#jump(-setVy, can.jumpSpeed, 'coyote')) return null;
    if (++this.#airJumps <= can.airJumps && this.#jump(-setVy, can.airJumpSpeed, 'airJump')) return null;
    return `sets vy to ${setVy} with no move left that does`;
  }

  /** A rise may end, in one or two steps, with a solid just above the head. */
  #isCeilingStop(i) {
    const { body, steps } = this;
    const { setVy, vyBefore } = steps[i];
    const end = setVy === 0 ? steps[i] : steps[i + 1];
    if (setVy > 0 || setVy < Math.min(vyBefore, 0) - TOLERANCE || end?.setVy !== 0) return false;
    return body.isInSolid(end.x, end.y - body.profile.margin / body.aspect - TOLERANCE);
  }

  /** The length of a dash that starts here, or 0. */
  #dashAt(i) {
    const { dashSteps, dashSpeed } = this.can;
    const steps = this.steps.slice(i, i + dashSteps);
    const isDashing = ({ vx, dy }) => vx === steps[0].vx && isNear(Math.abs(vx), dashSpeed) && isNear(dy * 100, 0);
    if (dashSteps === 0 || this.used.has('dash') || !steps.every(isDashing)) return 0;
    if (this.steps[i + dashSteps]?.setVy !== 0) return 0;
    this.used.add('dash');
    this.dashEnd = i + dashSteps;
    this.#mayCut = false;
    return dashSteps;
  }

  #wallJumpAt(i) {
    const { wallJumpSpeed, wallPush, wallSteps } = this.can;
    const { x, y, setVy, vyBefore } = this.steps[i];
    if (wallJumpSpeed === 0 || !(setVy < 0) || this.#isCut(setVy, vyBefore)) return false;
    const isOff = (side) =>
      isAtWall(this.body, x, y, side, Math.max(this.profile.margin, 0.001) + TOLERANCE) &&
      this.steps.slice(i, i + wallSteps).every(({ vx }) => isNear(vx, -side * wallPush));
    if (!(isOff(-1) || isOff(1)) || !this.#jump(-setVy, wallJumpSpeed, 'wallJump')) return false;
    this.#pushEnd = i + wallSteps;
    return true;
  }

  #isCut(setVy, vyBefore) {
    return this.#mayCut && this.profile.variableJump && vyBefore < 0 && isNear(setVy, vyBefore * this.profile.jumpCut);
  }
}

/** Returns a `fault`, as a sentence or null, and the names of the moves that the flight `used`. */
export function judgeFlight(body, physics, link, steps) {
  const referee = new Referee(body, physics, link, steps);
  return { fault: referee.fault(), used: referee.used };
}
