import { brushes, type Brush } from '../brush.js';
import { clamp } from '../camera.js';
import { toolHints, type Toolbox, type ToolName } from '../tools.js';
import { buttonGrid, checkbox, dropDown, heading, note, slider, titleOf } from '../ui/widgets.js';
import { ImGui } from '@mori2003/jsimgui';

const ENEMY_TYPES = ['chaser', 'ambusher', 'flyer', 'shooter'] as const;
const FIRST_PLACING_TOOL = 6;

/** A level holds a spring's height in half cells. */
function springSlider(brush: Brush): void {
  const range = { min: 1, max: 24, format: 'Throws %.3g cells high' };
  ImGui.SetNextItemWidth(-1);
  slider(
    'Spring height',
    brush.springHeight,
    range,
    (height) => (brush.springHeight = clamp(Math.round(height * 2) / 2, range.min, range.max)),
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
    const { brush } = tools;
    const all = Object.keys(brushes) as Brush['kind'][];
    ImGui.SetNextItemWidth(-58);
    dropDown('Brush', all, all.indexOf(brush.kind), (index) => (brush.kind = all[index]));
    ImGui.SameLine();
    checkbox('Box', brush.paintsRectangles, (isOn) => (brush.paintsRectangles = isOn), 'A drag fills a rectangle');
    if (brush.kind === 'Spring') springSlider(brush);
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
