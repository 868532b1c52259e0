// How a box that is played, rather than planned, meets the tiles: x first, sliding along walls and bumping into
// ceilings. All is in cells, y down.
import { SKIN } from './tiles.mjs';

export const cellKey = (col, row) => `${col},${row}`;

/** Where a sideways move ends: at its full length, or against a wall. */
export function slide(body, x, y, dx) {
  if (dx === 0) return x;
  let to = Math.min(Math.max(x + dx, body.half), body.tiles.width - body.half);
  for (const block of body.blocksNear(to, y)) {
    if (block.oneWay || !body.overlaps(block, to, y)) continue;
    const wall = dx > 0 ? block.left - body.half : block.right + body.half;
    to = (wall - x) * dx > 0 ? wall : x;
  }
  return to;
}

/** The blocks that a body walking at the height `y` can step on at `x`, after a stride of `length`. */
export function floorsToStepOn(body, x, y, length) {
  const reach = body.profile.stepHeight + length * body.maxGradient + SKIN;
  const canStepOn = (block) =>
    body.spans(block, x) && !body.slipsOn(block, x) && !body.isInSolid(x, body.restOn(block, x));
  return body.floorsAt(x, y, reach).filter(canStepOn);
}

/** Where an upright move of `dy` ends, for a body that has just come from `fromX` to `x`, and what stopped it. */
export function riseOrSink(body, fromX, x, y, dy, isDropping) {
  const end = { y: y + dy, floor: null, isBumped: false };
  for (const block of body.blocksNear(x, y, Math.max(-dy, 0), Math.max(dy, 0))) {
    if (!body.spans(block, x)) continue;
    const rest = body.restOn(block, x);
    const ceiling = block.bottom + body.height;
    if (dy > 0 && rest <= end.y && !(block.oneWay && isDropping)) {
      if (y <= Math.max(rest, body.restOn(block, fromX)) + SKIN) [end.y, end.floor] = [rest, block];
    } else if (dy < 0 && !block.oneWay && ceiling > end.y && ceiling <= y + SKIN) {
      [end.y, end.isBumped] = [ceiling, true];
    }
  }
  return end;
}

/** The floor under the middle of a standing body, if it is one that can be stood on. */
export function floorUnderMiddle(body, x, y) {
  // On a slope the box rests on a corner, above the floor under its middle.
  const isOnSlope = body.floorsAt(x, y).some((block) => block.gradient !== 0);
  const depthOf = (block) => block.topLeft + block.gradient * (x - block.left) - y;
  const [under] = body.tiles
    .blocksIn(x, y, x, y + body.half)
    .filter((block) => x >= block.left && x < block.right && depthOf(block) > -SKIN)
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (!under) return null;
  const gap = isOnSlope || under.gradient !== 0 ? body.half : 0;
  return depthOf(under) <= gap + SKIN && !body.slipsOn(under, x) ? under : null;
}

/** How high a body standing here is thrown: by a spring under its middle or, over an edge, by one that carries it. */
export function springUnder(body, x, y) {
  if (!body.tiles.hasSprings) return 0;
  const floor = floorUnderMiddle(body, x, y) ?? body.floorsAt(x, y).find((block) => body.spans(block, x));
  return floor ? body.tiles.springAt(floor.col, floor.standingRow) : 0;
}

/** Whether a wall is within `reach` of the box's side, -1 or 1, at half its height. */
export function isAtWall(body, x, y, side, reach) {
  const [probeX, probeY] = [x + side * (body.half + reach), y - body.height / 2];
  const holdsProbe = (block) =>
    probeX >= block.left && probeX <= block.right && probeY <= block.bottom + SKIN && probeY >= block.peak - SKIN;
  return body.tiles.blocksIn(probeX, probeY, probeX, probeY).some((block) => !block.oneWay && holdsProbe(block));
}
