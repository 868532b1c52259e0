// The built-in player moves as the test suite's own controller does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Controller } from '../../support/controller.mjs';
import { feetAt } from '../../support/levels.mjs';
import { defaultPhysics, defaultProfile } from '../../support/profiles.mjs';
import { withSetup } from '../../support/setup.mjs';
import { Body, Tiles } from '../../support/tiles.mjs';

const room = (floor) => [...Array(14).fill(`${'.'.repeat(15)}#`), floor, '#'.repeat(16)];
const open = room('..S............#');
const ledge = [
  ...open.slice(0, 9),
  '..S............#',
  '###............#',
  ...open.slice(11).map((row) => row.replace('S', '.')),
];

/** Each button is down in the ranges of steps, [from, to), that are listed for it. */
const SCRIPTS = {
  momentum: [open, { acceleration: 12, airAcceleration: 4 }, { right: [[0, 40]], left: [[50, 70]], jump: [[35, 90]] }],
  'jump cut': [open, { jumpCut: 0.25 }, { jump: [[2, 8]] }],
  'coyote time': [ledge, { coyoteTime: 0.2 }, { right: [[0, 60]], jump: [[18, 70]] }],
  'air jumps': [
    open,
    { airJumps: 1, airJumpHeight: 2 },
    {
      jump: [
        [2, 30],
        [32, 55],
        [57, 70],
      ],
    },
  ],
  dash: [
    open,
    { dash: true },
    {
      right: [[10, 30]],
      jump: [[2, 60]],
      dash: [
        [15, 17],
        [35, 37],
      ],
    },
  ],
  'wall jump': [
    room('.............S.#'),
    { wallJump: true },
    {
      right: [[0, 90]],
      jump: [
        [2, 30],
        [32, 90],
      ],
    },
  ],
  spring: [room('..S.*..........#'), {}, { right: [[0, 30]] }],
};

for (const [move, [rows, settings, script]] of Object.entries(SCRIPTS)) {
  test(`a player has ${move}`, () => {
    const setup = { rows, profile: { ...defaultProfile, ...settings } };
    withSetup(setup, ({ world, profile }) => {
      const player = world.addAgent({ profile, position: feetAt(rows, 'S') });
      const controller = new Controller(new Body(new Tiles(rows), setup.profile), defaultPhysics);
      const state = controller.standingAt(feetAt(rows, 'S'));
      let highest = state.y;
      for (let step = 0; step < 120; step++) {
        const isDown = (name) => (script[name] ?? []).some(([from, to]) => step >= from && step < to);
        const [left, right, jump, dash] = ['left', 'right', 'jump', 'dash'].map(isDown);
        player.setInput({ run: right - left, jump, dash });
        world.step();
        controller.step(state, { left, right, jump, dash });
        const { x, y } = player.position;
        assert.ok(
          Math.hypot(x - state.x, y - state.y) < 0.01,
          `step ${step}: (${x}, ${y}), not (${state.x}, ${state.y})`,
        );
        highest = Math.min(highest, y);
      }
      assert.ok(highest < feetAt(rows, 'S').y - 1);
    });
  });
}
