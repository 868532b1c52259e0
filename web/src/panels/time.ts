import { ImGui } from '@mori2003/jsimgui';
import { button, dropDown, slider } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

function restart(viewer: Viewer): void {
  viewer.seek(0);
  viewer.edit((session) => session.branch());
  viewer.clock.mode = 'playing';
}

export function timePanel(viewer: Viewer): void {
  const { session, clock } = viewer;
  const { goal, length, world } = session;
  const second = Math.max(1, Math.round(1 / world.timeStep));
  const row: Parameters<typeof button>[] = [
    [
      clock.mode === 'playing' ? 'Pause' : 'Play',
      () => clock.toggle(),
      { width: 56, isOn: clock.mode !== 'playing', hint: 'P' },
    ],
    ['|<', () => viewer.seek(0), { hint: 'Rewind to the start. Play replays the recording, until you act.' }],
    ['-1 s', () => viewer.seek(goal - second)],
    ['-1', () => viewer.seek(goal - 1), { hint: 'One step back (,)' }],
    ['+1', () => viewer.seek(goal + 1), { hint: 'One step on (.)' }],
    ['>|', () => viewer.seek(length), { hint: 'To the end of the recording' }],
    ['Restart', () => restart(viewer), { hint: 'Start again with all edits, and without the recorded trips and keys' }],
  ];
  for (const entry of row) {
    button(...entry);
    ImGui.SameLine();
  }
  if (ImGui.GetContentRegionAvail().x < 76) ImGui.NewLine();
  ImGui.SetNextItemWidth(76);
  dropDown(
    'Speed',
    SPEEDS.map((speed) => `${speed}x`),
    SPEEDS.indexOf(clock.speed),
    (index) => (clock.speed = SPEEDS[index]),
  );
  ImGui.SetNextItemWidth(-1);
  const format = `${(goal * world.timeStep).toFixed(2)} s, step ${goal} of ${length}`;
  slider('Moment', goal, { min: 0, max: Math.max(1, length), format }, (step) =>
    viewer.seek(Math.min(Math.round(step), length)),
  );
}
