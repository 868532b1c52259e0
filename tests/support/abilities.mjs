// A profile's momentum and moves in whole steps, with the defaults that its documentation gives.
import { createFall } from './tiles.mjs';

export function abilitiesOf(profile, physics) {
  const { timeStep } = physics;
  const { acceleration = Infinity, airAcceleration = acceleration, jumpHeight } = profile;
  const { airJumpHeight = jumpHeight, wallJumpHeight = jumpHeight } = profile;
  const fall = createFall(profile, physics);
  return {
    fall,
    groundGain: acceleration * timeStep,
    airGain: airAcceleration * timeStep,
    jumpSpeed: fall.launchSpeedFor(jumpHeight),
    coyoteSteps: Math.floor((profile.coyoteTime ?? 0) / timeStep + 1e-6),
    airJumps: profile.airJumps ?? 0,
    airJumpSpeed: fall.launchSpeedFor(airJumpHeight),
    wallJumpSpeed: profile.wallJump ? fall.launchSpeedFor(wallJumpHeight) : 0,
    wallPush: profile.wallJumpSpeed ?? profile.runSpeed,
    wallSteps: Math.round((profile.wallJumpTime ?? 0.15) / timeStep),
    dashSpeed: profile.dashSpeed ?? 18,
    dashSteps: profile.dash ? Math.max(1, Math.round((profile.dashTime ?? 0.2) / timeStep)) : 0,
  };
}

export const approach = (value, target, most) => Math.min(Math.max(target, value - most), value + most);
