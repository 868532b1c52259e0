// A set-up is { rows, profile, physics, placement }, with the profile in cells. All but the rows may be left out.
import { Level, World } from 'ledgenav';
import { legend, randomLevel } from './levels.mjs';
import * as profiles from './profiles.mjs';
import { shrinkLevel, shrinkSettings } from './shrink.mjs';

const DEFAULTS = {
  profile: profiles.defaultProfile,
  physics: profiles.defaultPhysics,
  placement: profiles.plainPlacement,
};

export function randomSetup(seed, width, height) {
  return {
    rows: randomLevel(seed, width, height),
    profile: profiles.randomProfile(seed),
    physics: profiles.randomPhysics(seed),
    placement: profiles.randomPlacement(seed),
  };
}

/** Builds the world, with conversions between its units and cells. The caller disposes of `world`. */
export function openSetup(setup) {
  const { rows, profile, physics, placement } = { ...DEFAULTS, ...setup };
  const { cellSize, origin, yAxis } = placement;
  const world = new World({ ...physics, yAxis });
  const scale = { x: cellSize.x, y: yAxis === 'up' ? -cellSize.y : cellSize.y };
  const top = yAxis === 'up' ? origin.y + rows.length * cellSize.y : origin.y;
  return {
    world,
    graph: world.addGraph(Level.fromAscii(rows, { legend, cellSize, origin })),
    profile: world.addProfile(profiles.inWorldUnits(profile, cellSize)),
    scale,
    toWorld: ({ x, y }) => ({ x: origin.x + x * scale.x, y: top + y * scale.y }),
    toCells: ({ x, y }) => ({ x: (x - origin.x) / scale.x, y: (y - top) / scale.y }),
  };
}

/** Calls `use` with the opened set-up, and disposes of its world. */
export function withSetup(setup, use) {
  const opened = openSetup(setup);
  try {
    return use(opened);
  } finally {
    opened.world.dispose();
  }
}

/** The smallest form of a set-up in which `faultOf` still finds something, as text for a failure's message. */
export function describeShrunk(failing, faultOf) {
  const setup = { ...DEFAULTS, ...failing };
  const failsWith = (part) => (value) => Boolean(faultOf({ ...setup, [part]: value }));
  const changes = {};
  setup.rows = shrinkLevel(setup.rows, failsWith('rows'));
  for (const [part, defaults] of Object.entries(DEFAULTS)) {
    setup[part] = shrinkSettings(setup[part], defaults, failsWith(part));
    for (const [name, value] of Object.entries(setup[part])) if (value !== defaults[name]) changes[name] = value;
  }
  setup.rows = shrinkLevel(setup.rows, failsWith('rows'));
  return [faultOf(setup), `Settings, in cells: ${JSON.stringify(changes)}`, ...setup.rows].join('\n');
}
