// Each rig builds a level in a real engine, the way that a game would, and runs that engine's own loop.
//
// `await rig.start({ rows, gravity, fps })` gives a game. Its lengths are in cells with y down, whatever the engine's:
//   attach(options)            the adapter, given the level's roles
//   spawn(feet, size, extras)  a body with the engine's default settings; `extras` may have `drag` and `bounce`
//   platform(top, width)       a body that the game moves, by setVelocity
//   block(col, row)            makes a cell solid, and returns how to undo that
//   feet(item), setVelocity(item, velocity), destroy(item), frame(), close()
//   toWorld(point)             from cells to the engine's units
import { Level } from 'ledgenav';
import { legend } from '../../../support/levels.mjs';

const rig = (load, settings, ...args) => ({
  ...settings,
  async start({ rows, gravity = 40, fps = 60, ...others }) {
    const { cell, yAxis = 'down' } = settings;
    const level = Level.fromAscii(rows, { legend, cellSize: cell });
    const toWorld = ({ x, y }) => ({ x: x * cell, y: (yAxis === 'up' ? level.height - y : y) * cell });
    const toCells = ({ x, y }) => ({ x: x / cell, y: yAxis === 'up' ? level.height - y / cell : y / cell });
    const { start } = await load();
    const game = await start({ level, cell, gravity: gravity * cell, fps, toWorld, ...others }, ...args);
    return { ...game, level, cell, toWorld, toCells, feet: (item) => toCells(game.feet(item)) };
  },
});

export const rigs = {
  'Phaser 3 Arcade': rig(() => import('./arcade.mjs'), { cell: 32, hasSlopes: false }, 'phaser3'),
  'Phaser 4 Arcade': rig(() => import('./arcade.mjs'), { cell: 32, hasSlopes: false }, 'phaser'),
  'Phaser 3 Matter': rig(() => import('./phaser-matter.mjs'), { cell: 32, hasSlopes: false }, 'phaser3'),
  'Phaser 4 Matter': rig(() => import('./phaser-matter.mjs'), { cell: 32, hasSlopes: false }, 'phaser'),
  Matter: rig(() => import('./matter.mjs'), { cell: 32, hasSlopes: true }),
  Planck: rig(() => import('./planck.mjs'), { cell: 1, yAxis: 'up', hasSlopes: true }),
  Rapier: rig(() => import('./rapier.mjs'), { cell: 1, yAxis: 'up', hasSlopes: true }),
  Excalibur: rig(() => import('./excalibur.mjs'), { cell: 32, hasSlopes: true }),
  KAPLAY: rig(() => import('./kaplay.mjs'), { cell: 32, hasSlopes: true }),
};
