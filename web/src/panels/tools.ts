import { brushes, toolHints, type Toolbox, type ToolName } from '../tools.js';
import { buttonGrid, checkbox, dropDown, heading, note, titleOf } from '../ui/widgets.js';
import { ImGui } from '@mori2003/jsimgui';

const ENEMY_TYPES = ['chaser', 'ambusher', 'flyer', 'shooter'] as const;
const FIRST_PLACING_TOOL = 6;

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
