// Flies, walks and climbs links with a box against tiles. It shares nothing with the baker. All is in cells, y down.
// A function named `...Fault` returns what went wrong, as a sentence, or null.
import { approach } from './abilities.mjs';
import { judgeFlight } from './referee.mjs';
import { SKIN, createFall } from './tiles.mjs';

/** The orders in which engines resolve the two parts of one step's motion. */
export const SWEEPS = {
  xThenY: (dx, dy) => [
    [dx, 0],
    [0, dy],
  ],
  yThenX: (dx, dy) => [
    [0, dy],
    [dx, 0],
  ],
  diagonal: (dx, dy) => [[dx, dy]],
};

/** How far a planned position may be from the flown one. */
const TOLERANCE = 1e-3;
const STRIDE = 1 / 32;
/** Bumps in the ground that a walk takes with no `stepHeight`. */
const [FREE_RISE, FREE_DROP] = [1 / 32, 1 / 16];

const show = ({ x, y }) => `(${+x.toFixed(4)}, ${+y.toFixed(4)})`;

/** The feet overlap a block inside a convex polygon. Its sides, as [a, b, c, isTop] with a·x + b·y > c inside. */
function sidesOf(body, block) {
  const { left, right, bottom, topLeft, peak, gradient } = block;
  const corner = gradient > 0 ? -body.half : body.half;
  return [
    [0, 1, peak, true],
    [-gradient, 1, topLeft + gradient * (corner - left), true],
    [1, 0, left - body.half, false],
    [-1, 0, -right - body.half, false],
    [0, -1, -bottom - body.height, false],
  ];
}

/** When, from 0 to 1, a straight move first overlaps the block, and whether it came in from above; or null. */
function entryInto(body, block, { x, y }, dx, dy) {
  let [enter, leave, isFromAbove] = [-Infinity, 1, false];
  for (const [a, b, c, isTop] of sidesOf(body, block)) {
    const depth = a * x + b * y - c - SKIN;
    const rate = a * dx + b * dy;
    if (rate === 0 && depth <= 0) return null;
    if (rate < 0) leave = Math.min(leave, -depth / rate);
    if (rate > 0 && -depth / rate > enter) [enter, isFromAbove] = [-depth / rate, isTop];
  }
  return Math.max(enter, 0) < leave ? { time: Math.max(enter, 0), isFromAbove: isFromAbove && enter >= 0 } : null;
}

/** The first thing that a straight move meets: { kind: 'floor' | 'solid' | 'hazard', time, block }, or null. */
function firstContact(body, at, dx, dy, stopsAtOneWay) {
  const [left, right] = [Math.min(at.x, at.x + dx) - body.half, Math.max(at.x, at.x + dx) + body.half];
  const [top, bottom] = [Math.min(at.y, at.y + dy) - body.height, Math.max(at.y, at.y + dy)];
  let first = null;
  const consider = (kind, { time }, block) => (first = first?.time <= time ? first : { kind, time, block });
  for (const block of body.tiles.blocksIn(left, top, right, bottom)) {
    const entry = entryInto(body, block, at, dx, dy);
    if (entry && !block.oneWay) consider(entry.isFromAbove ? 'floor' : 'solid', entry, block);
    else if (entry?.isFromAbove && stopsAtOneWay(block)) consider('floor', entry, block);
  }
  for (const hazard of body.profile.avoidHazards ? body.tiles.hazardsIn(left, top, right, bottom) : []) {
    const entry = entryInto(body, hazard, at, dx, dy);
    if (entry) consider('hazard', entry, hazard);
  }
  return first;
}

/**
 * Plays the link's moves, open loop, until the body meets something or `maxSteps` have run. The ground carries the body
 * through its run-up, and with `heldSteps` of 1 through the next step too. `endX` is where the last step's whole
 * sideways motion ends. Each step is added to `record`, for the referee.
 */
export function fly(body, physics, link, { sweep, maxSteps, heldSteps = 0, record = [] }) {
  const fall = createFall(body.profile, physics);
  const { runUpSteps = 0 } = link;
  const at = { ...link.takeoff };
  const isDropping = (block) => link.type === 'dropThrough' && block.peak <= link.takeoff.y + TOLERANCE;
  let [vx, vy, apex] = [0, 0, at.y];
  for (let steps = 1; steps <= maxSteps; steps++) {
    const move = link.moves.find(({ step }) => step === steps - 1);
    const before = { ...at, vxBefore: vx, vyBefore: vy, setVy: move?.vy };
    if (move) [vx, vy] = [move.vx, move.vy ?? vy];
    const next = steps <= runUpSteps + heldSteps ? 0 : fall.speedAfter(vy);
    const [across, down] = [vx * physics.timeStep, fall.distance(vy, next)];
    const endX = at.x + across;
    record.push({ ...before, vx, dy: down });
    vy = next;
    for (const [dx, dy] of SWEEPS[sweep](across, down)) {
      const contact = firstContact(body, at, dx, dy, (block) => down > 0 && !isDropping(block));
      at.x += dx * (contact?.time ?? 1);
      at.y += dy * (contact?.time ?? 1);
      apex = Math.min(apex, at.y);
      if (contact?.kind === 'floor') at.y = body.restOn(contact.block, at.x);
      if (contact) return { ...contact, at, endX, steps, apex };
      if (!body.isInsideLevel(at.x)) return { kind: "level's side", at, endX, steps, apex };
    }
    const floor = steps === maxSteps && down > 0 && body.floorsAt(at.x, at.y).find((block) => body.spans(block, at.x));
    if (floor) return { kind: 'floor', block: floor, at, endX, steps, apex };
  }
  return { kind: null, at, endX: at.x, steps: maxSteps, apex };
}

/** Walks in short strides, keeping all `heights` that the body could be at. */
function walk(body, from, toX) {
  const strides = Math.ceil(Math.abs(toX - from.x) / STRIDE);
  const stride = (toX - from.x) / (strides || 1);
  let heights = [from.y];
  for (let i = 0; i <= strides; i++) {
    const x = from.x + stride * i;
    const reach = body.profile.stepHeight + Math.abs(stride) * body.maxGradient + TOLERANCE;
    const floorsFrom = (y) =>
      body.floorsAt(x, y, reach + FREE_DROP).filter((block) => y - body.restOn(block, x) <= reach + FREE_RISE);
    const floors = heights.flatMap(floorsFrom).filter((block) => !body.slipsOn(block, x));
    const next = [...new Set(floors.map((block) => body.restOn(block, x)))].filter((y) => body.fits(x, y));
    if (next.length === 0) return { fault: `a walk from ${show(from)} to x = ${toX} stops at x = ${x}` };
    heights = next;
  }
  return { heights };
}

export function walkFault(body, from, to) {
  const { fault, heights } = walk(body, from, to.x);
  if (fault) return `cannot walk: ${fault}`;
  const arrives = heights.some((y) => Math.abs(y - to.y) < TOLERANCE);
  return arrives ? null : `walking from ${show(from)} to ${show(to)} ends at the height ${heights[0]}`;
}

/** Moves up or down a ladder, then along it. */
function ladderFault(body, from, to) {
  if (!body.profile.canClimb) return 'uses a ladder, but the profile cannot climb';
  const strides = Math.ceil((Math.abs(to.y - from.y) + Math.abs(to.x - from.x)) / STRIDE) || 1;
  for (let i = 0; i <= strides; i++) {
    const at = { x: from.x + ((to.x - from.x) * i) / strides, y: from.y + ((to.y - from.y) * i) / strides };
    if (!body.fits(at.x, at.y)) return `climbs into a solid or a hazard at ${show(at)}`;
    const isHeld = body.isAtLadder(at.x, at.y) || body.floorsAt(at.x, at.y).length > 0;
    if (!isHeld) return `climbs with no ladder at ${show(at)}`;
  }
  return null;
}

/** Gets from one spot to another with no flight: on foot or by ladder. */
export function transferFault(body, from, to) {
  const fault = walkFault(body, from, to);
  return fault && (body.isAtLadder(from.x, from.y) || body.isAtLadder(to.x, to.y)) ? climbFault(body, from, to) : fault;
}

/** A climb goes straight, or turns one corner between the ladder and a floor. */
export function climbFault(body, from, to) {
  const corners = [to, { x: from.x, y: to.y }, { x: to.x, y: from.y }];
  const faults = corners.map((corner) => ladderFault(body, from, corner) ?? ladderFault(body, corner, to));
  return faults.includes(null) ? null : faults[0];
}

/** A body with momentum slides on after it lands. */
function brakingFault(body, physics, { vx }, from) {
  const gain = (body.profile.acceleration ?? Infinity) * physics.timeStep;
  let x = from.x;
  for (let speed = approach(vx, 0, gain); speed !== 0; speed = approach(speed, 0, gain)) x += speed * physics.timeStep;
  const { fault } = x === from.x ? {} : walk(body, from, x);
  return fault ? `has no room to stop: ${fault}` : null;
}

function landingFault(body, physics, link, flight, heldSteps) {
  const { at, endX, steps, block } = flight;
  const late = steps - link.airSteps;
  // On a slope the order of the axes decides which of two steps makes the contact.
  const slack = block.gradient === 0 ? 0 : 1;
  if (Math.abs(late - heldSteps) > slack) return `lands at ${show(at)} in step ${steps}, not ${link.airSteps}`;
  const drift = Math.abs(late) * body.profile.runSpeed * physics.timeStep;
  if (Math.abs(endX - link.landing.x) > drift + TOLERANCE) return `lands at x = ${endX}`;
  const reach = Math.abs(endX - at.x) * body.maxGradient + body.profile.stepHeight + TOLERANCE;
  if (body.floorsAt(endX, at.y, reach).length === 0) return `lands at ${show(at)} and slides off in the same step`;
  return walkFault(body, at, link.landing) ?? brakingFault(body, physics, link.moves.at(-1), link.landing);
}

function catchFault(body, physics, link, { at }, heldSteps) {
  const drift = heldSteps * body.profile.runSpeed * physics.timeStep;
  const isThere = Math.abs(at.x - link.landing.x) <= drift + TOLERANCE && Math.abs(at.y - link.landing.y) <= TOLERANCE;
  if (!isThere) return `is still in the air at ${show(at)}`;
  return body.profile.canClimb && body.isAtLadder(at.x, at.y) ? null : `has no ladder to hold at ${show(at)}`;
}

function sweptFault(body, physics, link, sweep, startsOnFloor, used) {
  // A flight that runs off starts with the body still on the lip. Unless x moves first, the ground carries it through
  // that step.
  const launch = link.moves.find(({ step }) => step === link.runUpSteps);
  const runsOff = link.type !== 'dropThrough' && !launch?.vy && startsOnFloor;
  const heldSteps = runsOff && sweep !== 'xThenY' ? 1 : 0;
  const endsOnFloor = body.floorsAt(link.landing.x, link.landing.y).length > 0;
  const maxSteps = link.airSteps + heldSteps;
  const record = [];
  let flight = fly(body, physics, link, { sweep, heldSteps, maxSteps, record });
  if (!flight.kind && endsOnFloor) flight = fly(body, physics, link, { sweep, heldSteps, maxSteps: maxSteps + 1 });
  if (flight.kind && flight.kind !== 'floor')
    return `hits a ${flight.kind} at ${show(flight.at)} in step ${flight.steps}`;
  const verdict = heldSteps === 0 ? judgeFlight(body, physics, link, record) : { used: [] };
  const fault = verdict.fault ?? (link.runUpSteps > 0 ? walkFault(body, link.takeoff, record[link.runUpSteps]) : null);
  if (fault) return fault;
  for (const name of verdict.used) used.add(name);
  const drop = link.landing.y - flight.apex;
  if (drop > (body.profile.maxFallDistance ?? Infinity) + TOLERANCE) return `falls ${drop}`;
  return (flight.kind ? landingFault : catchFault)(body, physics, link, flight, heldSteps);
}

/**
 * Checks an airborne link from its take-off to its landing, in every order of the axes that the physics allows. The
 * names of the moves that it makes are added to `used`.
 */
export function flightFault(body, physics, given, used = new Set()) {
  const link = { runUpSteps: 0, ...given };
  const { x, y } = link.takeoff;
  const startsOnFloor = body.floorsAt(x, y).length > 0;
  if (!body.fits(x, y)) return 'takes off inside a solid or a hazard';
  if (!startsOnFloor && !(body.profile.canClimb && body.isAtLadder(x, y))) return 'takes off from thin air';
  if (link.moves.some(({ step }, i) => i > 0 && step <= link.moves[i - 1].step)) return 'has moves out of order';
  if (link.type === 'dropThrough' && !body.profile.canDropThrough) return 'drops through, but the profile cannot';
  for (const sweep of Object.keys(SWEEPS).filter((name) => physics.movesYFirst || name !== 'yThenX')) {
    const swept = sweptFault(body, physics, link, sweep, startsOnFloor, used);
    if (swept) return `${swept} (${sweep})`;
  }
  return null;
}
