import { ImGui } from '@mori2003/jsimgui';
import { debugStyle } from 'ledgenav/debug';
import { button, buttonGrid, checkbox, heading, legendRow, swatch, titleOf } from '../ui/widgets.js';
import { linkModes, linkTypes, type Overlays } from '../view.js';
import type { Viewer } from '../viewer.js';

const NODE_LEGEND = [
  ['node', 'Standable'],
  ['oneWayNode', 'On a one-way floor'],
  ['unusableNode', 'Unusable for the profile'],
] as const;

function linkLegend({ view }: Viewer): void {
  const columnWidth = 96;
  linkTypes.forEach((type, i) => {
    if (i % 2 > 0) ImGui.SameLine(columnWidth + 14);
    swatch(debugStyle(type).color);
    checkbox(type === 'dropThrough' ? 'Drop' : titleOf(type), !view.hiddenLinks.includes(type), (isShown) => {
      view.hiddenLinks = linkTypes.filter((other) => (other === type ? !isShown : view.hiddenLinks.includes(other)));
    });
  });
}

export function showPanel(viewer: Viewer): void {
  const { view } = viewer;
  const overlay = (name: keyof Overlays, label: string, hint?: string) =>
    checkbox(label, view.overlays[name], (isOn) => (view.overlays[name] = isOn), hint);
  heading('Links');
  buttonGrid(
    60,
    linkModes.map((mode) => [titleOf(mode), () => (view.links = mode), { isOn: view.links === mode }]),
  );
  linkLegend(viewer);
  overlay('trajectories', 'True trajectories');
  overlay('sweptBodies', 'Swept body', 'The body along the flights of paths and of the node under the pointer');
  heading('Level');
  overlay('nodes', 'Nodes');
  for (const [role, label] of view.overlays.nodes ? NODE_LEGEND : []) legendRow(debugStyle(role).color, label);
  overlay('freeSpace', "Flyers' free space", "Where the selected flyer's feet can be");
  overlay('markers', 'Markers');
  heading('Actors');
  overlay('paths', 'Paths');
  overlay('senses', 'Sight lines and spots', 'What each enemy sees, where it has chosen to go, and its patrol points');
  overlay('labels', 'Names and states');
  ImGui.Separator();
  button('Reset the panels', () => viewer.gui.resetLayout(), { width: -1 });
}
