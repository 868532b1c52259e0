import { ImGui } from '@mori2003/jsimgui';
import { pickFiles } from '../files.js';
import type { Shelf } from '../shelf.js';
import type { Toolbox } from '../tools.js';
import { isNarrow } from '../ui/layout.js';
import { button } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';
import { actorsPanel } from './actors.js';
import { layersPanel } from './layers.js';
import { profilePanel } from './profile.js';
import { scenesPanel } from './scenes.js';
import { searchPanel } from './search.js';
import { SharePanel } from './share.js';
import { showPanel } from './show.js';
import { statsPanel } from './stats.js';
import { timePanel } from './time.js';
import { toolsPanel } from './tools.js';
import { whyPanel } from './why.js';

export interface Panels {
  readonly toolbar: () => void;
  /** By the name of each window. */
  readonly windows: Record<string, () => void>;
}

const OPEN_HINT =
  'A Tiled map with its tilesets, an LDtk project, a level in plain text, a scene, a config or baked data. ' +
  'Files and folders can also be dropped on the page.';

function drawToolbar(viewer: Viewer, share: SharePanel): void {
  const { canUndo, canRedo } = viewer.session;
  const buttons: Parameters<typeof button>[] = [
    ['Open', () => pickFiles(viewer), { hint: OPEN_HINT }],
    ['Undo', () => viewer.edit((session) => session.undo()), { isDisabled: !canUndo, hint: 'Ctrl+Z' }],
    ['Redo', () => viewer.edit((session) => session.redo()), { isDisabled: !canRedo, hint: 'Ctrl+Y' }],
    ['Fit', () => viewer.fit(), { hint: 'Show the whole level (F). Drag to pan; scroll or pinch to zoom.' }],
    ['Copy link', () => share.copyLink(), { isOn: true, hint: 'A link that opens this very moment' }],
  ];
  const top = ImGui.GetCursorPosY();
  for (const [label, onClick, options] of buttons) {
    ImGui.SetCursorPosY(top);
    button(label, onClick, { ...options, width: 7 * label.length + 22 });
  }
  ImGui.SetCursorPosY(0);
  ImGui.TextDisabled(isNarrow() ? ' ' : `  ${viewer.title.slice(0, 80)}`);
}

export function createPanels(viewer: Viewer, tools: Toolbox, shelf: Shelf): Panels {
  const share = new SharePanel(viewer);
  const windows = {
    Tools: () => toolsPanel(tools),
    Time: () => timePanel(viewer),
    Scenes: () => scenesPanel(viewer, tools, shelf),
    Show: () => showPanel(viewer),
    Layers: () => layersPanel(viewer),
    Profile: () => profilePanel(viewer),
    Actors: () => actorsPanel(viewer, tools),
    Why: () => whyPanel(viewer, tools),
    Search: () => searchPanel(viewer, tools),
    Share: () => share.draw(),
    Stats: () => statsPanel(viewer),
  };
  return { toolbar: () => drawToolbar(viewer, share), windows };
}
