// The yardstick for baking: what a careful programmer writes in JavaScript. From each node it steps the arcs to every
// node within 10 cells across and 12 down, centre to centre, at four heights, with and without a steer delay. It
// leaves an arc at its first hit and a pair of nodes at its first clear arc. Shaped cells count as solid.
import { defaultPhysics, defaultProfile } from '../../support/profiles.mjs';

const { width: WIDTH, height: HEIGHT, runSpeed, jumpHeight, gravity, maxFallSpeed } = defaultProfile;
const { timeStep } = defaultPhysics;
const [ACROSS, DOWN, UP, HEIGHTS] = [10, 12, Math.floor(jumpHeight), 4];
const [EMPTY, ONE_WAY] = [0, 2];

/** The feet after each step, the step of the apex, and the landing step for each drop (0 if out of reach). */
function tabulateArc(apex) {
  const drops = [];
  const landings = new Int32Array(UP + DOWN + 1);
  let apexStep = 0;
  for (let y = 0, vy = -Math.sqrt(2 * gravity * apex) - (gravity * timeStep) / 2; y <= DOWN;) {
    vy = Math.min(vy + gravity * timeStep, maxFallSpeed);
    const next = y + vy * timeStep;
    drops.push(next);
    if (vy < 0) apexStep = drops.length;
    else if (Math.floor(next) > y) landings[Math.floor(next) + UP] = drops.length;
    y = next;
  }
  return { drops: Float64Array.from(drops), landings, apexStep };
}

function isClear(cells, width, height, x, floor, drops, steps, delay, stride) {
  for (let step = 0, lastY = floor; step < steps - 1; step++) {
    if (step >= delay) x += stride;
    const y = floor + drops[step];
    const left = (x - WIDTH / 2) | 0;
    const right = (x + WIDTH / 2) | 0;
    const bottom = Math.min(Math.floor(y), height - 1);
    for (let row = Math.max(Math.floor(y - HEIGHT), 0); row <= bottom; row++) {
      for (let col = left; col <= right; col++) {
        const cell = cells[row * width + col];
        if (cell !== EMPTY && (cell !== ONE_WAY || lastY <= row)) return false;
      }
    }
    lastY = y;
  }
  return true;
}

function numberNodes(cells, width, height) {
  const nodeAt = new Int32Array(width * height).fill(-1);
  const isFree = (i) => i < 0 || cells[i] === EMPTY || cells[i] === ONE_WAY;
  for (let i = 0, count = 0; i < width * (height - 1); i++) {
    if (cells[i + width] !== EMPTY && isFree(i) && isFree(i - width)) nodeAt[i] = count++;
  }
  return nodeAt;
}

/** The steps of the first clear arc, or 0. */
function firstClearArc(cells, width, height, arcs, col, row, across, down) {
  for (let i = 0; i < HEIGHTS; i++) {
    const { drops, landings, apexStep } = arcs[i];
    const steps = landings[down + UP];
    for (let delay = 0; delay <= apexStep && delay < steps; delay += apexStep) {
      const stride = across / (steps - delay);
      if (Math.abs(stride) > runSpeed * timeStep) break;
      if (isClear(cells, width, height, col + 0.5, row + 1, drops, steps, delay, stride)) return steps;
    }
  }
  return 0;
}

/** Returns the links as triples: from, to, and the steps in the air, which are 0 for a walk. */
export function bakePlainly({ cells, width, height }) {
  const arcs = Array.from({ length: HEIGHTS }, (_, i) => tabulateArc((jumpHeight * (i + 1)) / HEIGHTS));
  const nodeAt = numberNodes(cells, width, height);
  const links = [];
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const from = nodeAt[row * width + col];
      if (from < 0) continue;
      for (let toRow = Math.max(row - UP, 0); toRow <= Math.min(row + DOWN, height - 1); toRow++) {
        for (let toCol = Math.max(col - ACROSS, 0); toCol <= Math.min(col + ACROSS, width - 1); toCol++) {
          const to = nodeAt[toRow * width + toCol];
          if (to < 0 || to === from) continue;
          const isWalk = toRow === row && Math.abs(toCol - col) === 1;
          const steps = isWalk ? 0 : firstClearArc(cells, width, height, arcs, col, row, toCol - col, toRow - row);
          if (isWalk || steps > 0) links.push(from, to, steps);
        }
      }
    }
  }
  return Int32Array.from(links);
}
