import { clamp } from '../camera.js';
import { brushes, toolHints, type Toolbox, type ToolName } from '../tools.js';
import { buttonGrid, checkbox, dropDown, heading, note, slider, titleOf } from '../ui/widgets.js';
import { ImGui } from '@mori2003/jsimgui';

const ENEMY_TYPES = ['chaser', 'ambusher', 'flyer', 'shooter'] as const;
const FIRST_PLACING_TOOL = 6;

/** A level holds a spring's height in half cells. */
function springSlider(tools: Toolbox): void {
  const range = { min: 1, max: 24, format: 'Throws %.3g cells high' };
  ImGui.SetNextItemWidth(-1);
  slider(
    'Spring height',
    tools.springHeight,
    range,
    (height) => (tools.springHeight = clamp(Math.round(height * 2) / 2, range.min, range.max)),
  );
}

export function toolsPanel(tools: Toolbox): void {
  const names = Object.keys(toolHints) as ToolName[];
  const grid = (some: ToolName[]) =>
    buttonGrid(
      64,
      some.map((name) => [name, () => tools.choose(name), { isOn: tools.name === name }]),
    );
  grid(names.slice(0, FIRST_PLACING_TOOL));
  heading('Place');
  grid(names.slice(FIRST_PLACING_TOOL));
  ImGui.Separator();
  if (tools.name === 'Paint') {
    const all = Object.keys(brushes) as Toolbox['brush'][];
    ImGui.SetNextItemWidth(-58);
    dropDown('Brush', all, all.indexOf(tools.brush), (index) => (tools.brush = all[index]));
    ImGui.SameLine();
    checkbox('Box', tools.paintsRectangles, (isOn) => (tools.paintsRectangles = isOn), 'A drag fills a rectangle');
    if (tools.brush === 'Spring') springSlider(tools);
  } else if (tools.name === 'Enemy') {
    ImGui.SetNextItemWidth(-1);
    dropDown(
      'Enemy type',
      ENEMY_TYPES.map(titleOf),
      ENEMY_TYPES.findIndex((type) => type === tools.enemyType),
      (index) => (tools.enemyType = ENEMY_TYPES[index]),
    );
  }
  note(toolHints[tools.name]);
}
