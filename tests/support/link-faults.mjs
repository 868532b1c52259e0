import { defaultPhysics, defaultProfile } from './profiles.mjs';
import { withSetup } from './setup.mjs';
import { climbFault, flightFault, transferFault, walkFault } from './simulator.mjs';
import { Body, Tiles } from './tiles.mjs';

const COST_TOLERANCE = 1e-3;

function linkInCells({ toCells, scale }, link) {
  const { from, to, type, cost, airSteps, runUpSteps, steerDelay } = link;
  const moves = link.moves.map(({ step, vx, vy }) => ({ step, vx: vx / scale.x, vy: vy && vy / scale.y }));
  const velocity = { x: link.velocity.x / scale.x, y: link.velocity.y / scale.y };
  const [takeoff, landing] = [toCells(link.takeoff), toCells(link.landing)];
  return { from, to, type, cost, takeoff, landing, velocity, airSteps, runUpSteps, steerDelay, moves, used: new Set() };
}

/** Where the body stands on each node: the ends of links on the ground, and the points of paths for the rest. */
function standingSpots({ graph, profile, toCells, toWorld }, links) {
  const spots = new Map();
  for (const link of links.filter(({ airSteps }) => airSteps === 0)) {
    spots.set(link.from, link.takeoff).set(link.to, link.landing);
  }
  const linkEnds = links.flatMap(({ from, to, takeoff, landing }) => [
    [from, toWorld(takeoff)],
    [to, toWorld(landing)],
  ]);
  for (const [index, position] of [...graph.nodes.map((node) => [node.index, node.position]), ...linkEnds]) {
    if (spots.has(index)) continue;
    const path = graph.findPath(profile, position, position, { allowPartial: true });
    if (path.nodes[0] === index) spots.set(index, toCells(path.points[0]));
  }
  return spots;
}

function summaryFault({ velocity, steerDelay, runUpSteps, moves }) {
  const steering = moves.find(({ vx }) => vx !== 0) ?? { step: steerDelay, vx: 0 };
  const launch = moves.find(({ step }) => step === runUpSteps);
  const vx = runUpSteps > 0 ? launch.vx : steering.vx;
  const agrees = velocity.x === vx && steerDelay === steering.step && velocity.y === (launch?.vy ?? 0);
  return agrees ? null : 'has a velocity or steerDelay that differs from its moves';
}

function costFault({ profile }, physics, link, from, to) {
  const { runSpeed, climbSpeed } = profile;
  const legs =
    link.airSteps > 0
      ? [
          [from, link.takeoff],
          [link.landing, to],
        ]
      : [[from, to]];
  const length = (axis) => legs.reduce((sum, [a, b]) => sum + Math.abs(a[axis] - b[axis]), 0);
  const airTime = link.airSteps * physics.timeStep;
  // Height is free on a slope and takes time on a ladder, where a sideways move may be at either speed.
  const climbTime = length('y') / climbSpeed;
  const isClimb = link.type === 'climb';
  const least = isClimb ? climbTime : airTime + length('x') / runSpeed;
  const most =
    link.type === 'walk'
      ? least
      : airTime + climbTime + length('x') / Math.min(runSpeed, isClimb ? climbSpeed : Infinity);
  const isRight = link.cost > 0 && link.cost > least - COST_TOLERANCE && link.cost < most + COST_TOLERANCE;
  return isRight ? null : `costs ${link.cost}, but takes from ${least} to ${most} seconds`;
}

function motionFault(body, physics, link, from, to) {
  if (link.type === 'walk') return walkFault(body, link.takeoff, link.landing);
  if (link.type === 'climb') return climbFault(body, link.takeoff, link.landing);
  return (
    flightFault(body, physics, link, link.used) ??
    transferFault(body, from, link.takeoff) ??
    transferFault(body, link.landing, to) ??
    summaryFault(link)
  );
}

/**
 * Bakes a set-up and plays every link from node to node. Returns the links, in cells and each with the names of the
 * moves that it `used`, and a sentence for each fault.
 */
export function playLinks(setup) {
  return withSetup(setup, (opened) => {
    const { profile = defaultProfile, physics = defaultPhysics } = setup;
    const body = new Body(new Tiles(setup.rows), profile, Math.abs(opened.scale.y / opened.scale.x));
    const links = Array.from(opened.graph.links(opened.profile), (link) => linkInCells(opened, link));
    const spots = standingSpots(opened, links);
    const faults = links.flatMap((link) => {
      const [from, to] = [spots.get(link.from), spots.get(link.to)];
      const fault =
        from && to
          ? (motionFault(body, physics, link, from, to) ?? costFault(body, physics, link, from, to))
          : 'joins a node that nothing near it snaps to';
      return fault ? [`A ${link.type} link ${fault}: ${JSON.stringify(link)}`] : [];
    });
    return { links, faults };
  });
}
