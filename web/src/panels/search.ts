import { ImGui } from '@mori2003/jsimgui';
import { debugStyle } from 'ledgenav/debug';
import { clamp } from '../camera.js';
import type { Toolbox } from '../tools.js';
import { buttonGrid, fact, legendRow, note, slider, titleOf } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

export function searchPanel({ view, inquiries }: Viewer, tools: Toolbox): void {
  const { answer } = inquiries.search;
  buttonGrid(80, [
    ['Pick start and goal', () => tools.choose('Search'), { isOn: tools.name === 'Search' }],
    ['Clear##search', () => (view.search = undefined), { isDisabled: !view.search }],
  ]);
  if (!view.search || !answer) return note('Steps through the search for a path, one expansion at a time.');
  const { total, closed, open, latest, path } = answer;
  const done = Math.min(view.expansions, total);
  const goTo = (count: number) => (view.expansions = clamp(Math.round(count), 0, total));
  buttonGrid(50, [
    ['Back', () => goTo(done - 1)],
    ['Expand', () => goTo(done + 1)],
    ['+10', () => goTo(done + 10)],
    ['Finish', () => goTo(total)],
  ]);
  ImGui.SetNextItemWidth(-1);
  slider('Expansions', done, { min: 0, max: Math.max(1, total), format: `${done} of ${total} expansions` }, goTo);
  legendRow(debugStyle('searchClosed').color, `${closed.length} expanded`);
  legendRow(debugStyle('searchOpen').color, `${open.length} waiting`);
  if (latest) fact('Latest node', `${latest.cost.toFixed(2)} s from the start`);
  if (path) fact('Result', titleOf(path.status) + (path.found ? `, ${path.cost.toFixed(2)} s` : ''));
  if (total === 0) note('This answer needed no search.');
}
