import { ImGui, ImVec2 } from '@mori2003/jsimgui';
import { fact } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

const count = (value: number) => value.toLocaleString('en');
const size = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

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
  const worst = Math.max(0, ...frameTimes);
  const caption = `Frame: ${(frameTimes.at(-1) ?? 0).toFixed(1)} ms, worst ${worst.toFixed(1)}`;
  const height = Math.max(40, ImGui.GetContentRegionAvail().y);
  ImGui.PlotLines(
    '##frames',
    frameTimes,
    frameTimes.length,
    0,
    caption,
    0,
    Math.max(worst * 1.5, 8),
    new ImVec2(-1, height),
  );
}
