// The level as the test simulator and the brute-force player see it: in cells, y down, and worked out from the legend
// alone, with no help from the library.
import { legend } from './levels.mjs';

/** Overlaps thinner than this are only touches. */
export const SKIN = 1e-5;

const SLOPES = {
  slope45Up: [0, 1],
  slope45Down: [1, 0],
  slopeGentleUpLow: [0, 0.5],
  slopeGentleUpHigh: [0.5, 1],
  slopeGentleDownHigh: [1, 0.5],
  slopeGentleDownLow: [0.5, 0],
};

function blockOf(col, row, shape, oneWay) {
  const { left = 0, right = 1, underside = 0, heightLeft = 1, heightRight = 1 } = shape;
  return {
    col,
    left: col + left,
    right: col + right,
    bottom: row + 1 - underside,
    topLeft: row + 1 - heightLeft,
    peak: row + 1 - Math.max(heightLeft, heightRight),
    gradient: (heightLeft - heightRight) / (right - left),
    /** The row of the cell in which a body on this block stands. */
    standingRow: heightLeft + heightRight === 2 ? row - 1 : row,
    oneWay,
  };
}

/** Where the feet are when a box that spans `left` to `right` rests on the block. */
export function restOn(block, left, right) {
  const x = block.gradient > 0 ? left : right;
  return block.topLeft + block.gradient * (Math.min(Math.max(x, block.left), block.right) - block.left);
}

export class Tiles {
  #blocks = [];
  #hazards = [];
  #ladders = [];
  #springs = [];

  /** Springs throw `springScale` times as high as the legend says. */
  constructor(rows, springScale = 1) {
    this.width = rows[0].length;
    this.height = rows.length;
    rows.forEach((text, row) => [...text].forEach((character, col) => this.#add(col, row, legend[character])));
    this.#springs = [...rows.join('')].map((character) => (legend[character].spring ?? 0) * springScale);
    this.hasHazards = this.#hazards.some(Boolean);
    this.hasSprings = this.#springs.some((height) => height > 0);
  }

  #add(col, row, description) {
    const { shape, ladder, hazard, kind = shape && 'solid' } = description.length ? { kind: description } : description;
    const isLadder = kind === 'ladder' || ladder === true;
    const [heightLeft, heightRight] = SLOPES[kind] ?? [];
    let block = null;
    if (SLOPES[kind]) block = blockOf(col, row, { heightLeft, heightRight }, false);
    else if (kind === 'solid' || kind === 'oneWay') block = blockOf(col, row, shape ?? {}, kind === 'oneWay');
    else if (isLadder && !this.isLadder(col, row - 1)) block = blockOf(col, row, {}, true);
    this.#blocks.push(block);
    this.#ladders.push(isLadder);
    // Standing on a solid hazard hurts, so its harm reaches just above it.
    const harm = hazard ? { heightLeft: 1 + 10 * SKIN, heightRight: 1 + 10 * SKIN } : {};
    this.#hazards.push(kind === 'hazard' || hazard ? blockOf(col, row, harm, false) : null);
  }

  /** How high a body that stands in the cell is thrown, by a spring in it or in its floor. */
  springAt(col, row) {
    const below = (row + 1) * this.width + col;
    return Math.max(this.#springs[below - this.width] ?? 0, this.#blocks[below] ? this.#springs[below] : 0);
  }

  isLadder(col, row) {
    return col >= 0 && col < this.width && this.#ladders[row * this.width + col] === true;
  }

  /** The solids and one-way floors in the cells that a rectangle touches. */
  blocksIn(left, top, right, bottom) {
    return this.#collect(this.#blocks, left, top, right, bottom);
  }

  hazardsIn(left, top, right, bottom) {
    return this.#collect(this.#hazards, left, top, right, bottom);
  }

  #collect(cells, left, top, right, bottom) {
    const found = [];
    const firstCol = Math.max(0, Math.floor(left - SKIN));
    const lastCol = Math.min(this.width - 1, Math.floor(right + SKIN));
    const lastRow = Math.min(this.height - 1, Math.floor(bottom + 20 * SKIN));
    for (let row = Math.max(0, Math.floor(top - SKIN)); row <= lastRow; row++) {
      for (let col = firstCol; col <= lastCol; col++) {
        const block = cells[row * this.width + col];
        if (block !== null) found.push(block);
      }
    }
    return found;
  }
}

/** An upright box in a level. Every (x, y) is its feet. */
export class Body {
  /** `aspect` is the cell's height over its width, which slopes' angles depend on. */
  constructor(tiles, profile, aspect = 1) {
    this.tiles = tiles;
    this.profile = profile;
    this.aspect = aspect;
    this.half = profile.width / 2;
    this.height = profile.height;
    this.maxGradient = Math.tan((profile.maxSlope * Math.PI) / 180) / aspect + 1e-4;
  }

  /** Whether the box is above or below the block; a negative `inset` lets a touch count. */
  spans(block, x, inset = SKIN) {
    return x + this.half > block.left + inset && x - this.half < block.right - inset;
  }

  restOn(block, x) {
    return restOn(block, x - this.half, x + this.half);
  }

  overlaps(block, x, y) {
    return this.spans(block, x) && y - this.height < block.bottom - SKIN && y > this.restOn(block, x) + SKIN;
  }

  blocksNear(x, y, up = 0, down = 0) {
    return this.tiles.blocksIn(x - this.half, y - this.height - up, x + this.half, y + down);
  }

  isInsideLevel(x) {
    return x - this.half > -SKIN && x + this.half < this.tiles.width + SKIN;
  }

  isInSolid(x, y) {
    return !this.isInsideLevel(x) || this.blocksNear(x, y).some((block) => !block.oneWay && this.overlaps(block, x, y));
  }

  isHurt(x, y) {
    if (!this.profile.avoidHazards || !this.tiles.hasHazards) return false;
    const hazards = this.tiles.hazardsIn(x - this.half, y - this.height, x + this.half, y);
    return hazards.some((hazard) => this.overlaps(hazard, x, y));
  }

  fits(x, y) {
    return !this.isInSolid(x, y) && !this.isHurt(x, y);
  }

  /** Whether the box rests on the block's face, rather than its corner, and that is steeper than `maxSlope`. */
  slipsOn(block, x) {
    const isOnFace = block.gradient > 0 ? x - this.half > block.left + SKIN : x + this.half < block.right - SKIN;
    return isOnFace && Math.abs(block.gradient) > this.maxGradient;
  }

  /** The blocks that the box could rest on at `x`, their very lips included, within `reach` of `y`. */
  floorsAt(x, y, reach = 10 * SKIN) {
    const isFloor = (block) => this.spans(block, x, -SKIN) && Math.abs(this.restOn(block, x) - y) <= reach;
    return this.blocksNear(x, y, reach, reach).filter(isFloor);
  }

  /** Whether the feet are in a ladder cell or on its edge. */
  isAtLadder(x, y) {
    const col = Math.floor(x);
    return this.tiles.isLadder(col, Math.floor(y - 10 * SKIN)) || this.tiles.isLadder(col, Math.floor(y + 10 * SKIN));
  }
}

/** One step of vertical motion, written from the formula y(n) = v·n·dt + g·dt²·(n² + k·n)/2. */
export function createFall({ gravity, maxFallSpeed }, { timeStep, integrator, airDrag }) {
  const speedAfter = (vy) => Math.min(maxFallSpeed, vy - vy * airDrag + gravity * timeStep);
  const distance = (vy, next) => timeStep * (vy + ((next - vy) * (1 + integrator)) / 2);
  function apexOf(launchSpeed) {
    let [y, apex] = [0, 0];
    for (let vy = -launchSpeed; vy < 0; vy = speedAfter(vy)) apex = Math.min(apex, (y += distance(vy, speedAfter(vy))));
    return -apex;
  }
  function launchSpeedFor(apex) {
    let [low, high] = [0, 2000];
    while (high - low > 1e-9) {
      if (apexOf((low + high) / 2) > apex) high = (low + high) / 2;
      else low = (low + high) / 2;
    }
    return low;
  }
  return { speedAfter, distance, apexOf, launchSpeedFor };
}
