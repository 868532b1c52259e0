import { ImGui, ImVec2 } from '@mori2003/jsimgui';
import { packColor, uiColors } from '../ui/theme.js';
import { fact } from '../ui/widgets.js';
import { FRAME_TIMES_KEPT, type Viewer } from '../viewer.js';

const FRAME_AT_60 = 1000 / 60;

const count = (value: number) => value.toLocaleString('en');
const size = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** The bindings' own plot takes only the first of its values. */
function plotFrames(times: readonly number[]): void {
  const worst = Math.max(0, ...times);
  fact('Frame', `${(times.at(-1) ?? 0).toFixed(1)} ms, worst ${worst.toFixed(1)} ms`, 60);
  const [{ x, y }, room] = [ImGui.GetCursorScreenPos(), ImGui.GetContentRegionAvail()];
  const [height, top] = [Math.max(24, room.y), Math.max(worst, FRAME_AT_60)];
  const list = ImGui.GetWindowDrawList();
  list.AddRectFilled(new ImVec2(x, y), new ImVec2(x + room.x, y + height), packColor(uiColors.text, 0.06), 3);
  times.forEach((time, i) => {
    const [left, right] = [i, i + 1].map((edge) => x + (edge * room.x) / FRAME_TIMES_KEPT);
    const color = packColor(time > FRAME_AT_60 ? uiColors.warn : uiColors.accent);
    list.AddRectFilled(new ImVec2(left, y + height * (1 - time / top) - 1), new ImVec2(right, y + height), color);
  });
  ImGui.Dummy(new ImVec2(room.x, height));
}

export function statsPanel(viewer: Viewer): void {
  const { frameTimes, session } = viewer;
  const graph = viewer.graphAt();
  const progress = session.bakeProgress;
  fact('Level', `${graph.width} x ${graph.height} cells`, 60);
  if (progress === undefined) {
    const { nodeCount, linkCount, milliseconds, slices, simd, bytes } = graph.stats;
    const bake = `${milliseconds.toFixed(1)} ms, ${slices} slice${slices === 1 ? '' : 's'}${simd ? ', SIMD' : ''}`;
    fact('Graph', `${count(nodeCount)} nodes, ${count(linkCount)} links`, 60);
    fact('Bake', graph.isUsingBakedData ? 'from baked data' : bake, 60);
    fact('Memory', size(bytes), 60);
  } else {
    ImGui.ProgressBar(progress, new ImVec2(-1, 0), `Baking ${Math.round(progress * 100)}%`);
  }
  plotFrames(frameTimes);
}
