// Paints the stage in two layers. The lower one changes only with the camera, the overlays or the graph.
import type { Graph, Point } from 'ledgenav';
import { debugGraph, debugNodeCells, debugPath, drawDebug, type DebugDrawing } from 'ledgenav/debug';
import { contains } from '../camera.js';
import type { WhyAnswer } from '../inquiries.js';
import type { Toolbox } from '../tools.js';
import { linkTypes } from '../view.js';
import type { Viewer } from '../viewer.js';
import { drawActors, drawFreeSpace } from './actors.js';
import { Layer } from './layer.js';
import { drawCells, drawMarker, drawPin, drawRing, tracePoints } from './marks.js';
import { cellUnder, DETAIL_PIXELS, drawTerrain, terrainColors } from './terrain.js';

/** Narrower cells than this, in pixels, would hide the level under its nodes and links. */
const GRAPH_PIXELS = 7;
const FAILURE = '#ff6b7a';
const PICK = '#ffffff';

export class Painter {
  readonly #level: Layer;
  readonly #live: Layer;
  #shown: unknown[] = [];

  constructor(
    private readonly viewer: Viewer,
    private readonly tools: Toolbox,
  ) {
    this.#level = new Layer(viewer.camera, true);
    this.#live = new Layer(viewer.camera, false);
  }

  get canvases(): HTMLCanvasElement[] {
    return [this.#level.canvas, this.#live.canvas];
  }

  paint(): void {
    const shown = this.#levelInputs();
    if (shown.length !== this.#shown.length || shown.some((input, i) => input !== this.#shown[i])) this.#paintLevel();
    this.#shown = shown;
    this.#live.begin();
    drawActors(this.#live, this.viewer);
    this.#paintPointer();
    this.#paintStatus();
  }

  /** All that the lower layer depends on. */
  #levelInputs(): unknown[] {
    const { camera, view, session, inquiries, selected, profile } = this.viewer;
    const settings = [
      camera.centre,
      camera.zoom,
      camera.stage,
      devicePixelRatio,
      view.overlays,
      view.links,
      view.hiddenLinks,
      view.profile,
    ];
    return [
      JSON.stringify(settings),
      profile?.profile,
      view.overlays.freeSpace && selected?.id,
      ...session.members('flyingProfile').map(([, { options }]) => options),
      ...session.world.graphs.flatMap((graph) => [graph.toLevel(), graph.revision]),
      ...[inquiries.why, inquiries.reach, inquiries.search].map(({ answer }) => answer),
    ];
  }

  #paintLevel(): void {
    const { camera, view, session } = this.viewer;
    const layer = this.#level;
    layer.begin(terrainColors.outside);
    for (const graph of session.world.graphs) drawTerrain(layer, graph, camera);
    if (view.overlays.freeSpace && camera.cellPixels >= DETAIL_PIXELS) drawFreeSpace(layer, this.viewer);
    this.#paintReach();
    for (const graph of camera.cellPixels >= GRAPH_PIXELS ? session.world.graphs : []) {
      this.#paintGraph(layer, graph, view.overlays.nodes, view.links === 'all');
      for (const { name, position } of view.overlays.markers ? graph.markers : []) {
        if (contains(camera.view, position)) drawMarker(layer, position, name);
      }
    }
    this.#paintSearch();
    const { answer } = this.viewer.inquiries.why;
    if (answer && view.why && this.viewer.inquiries.isCurrent(answer)) this.#paintWhy(answer, view.why);
  }

  #paintGraph(layer: Layer, graph: Graph, nodes: boolean, links: boolean | number): void {
    const { camera, view, profile } = this.viewer;
    // Nodes that no bake has found yet would be looked for all at once.
    if (profile && !graph.hasLinks(profile.profile)) return;
    const { trajectories, sweptBodies } = view.overlays;
    const options = {
      profile: profile?.profile,
      view: camera.view,
      nodes,
      links,
      trajectories,
      sweptBodies: sweptBodies && links !== true,
    };
    const drawing = debugGraph(graph, {
      ...options,
      linkTypes: linkTypes.filter((type) => !view.hiddenLinks.includes(type)),
    });
    // Thousands of links read better when each is faint.
    const faint = drawing.batches.map((batch) =>
      batch.shape === 'lines' && links === true ? { ...batch, alpha: 0.4 } : batch,
    );
    this.#draw({ ...drawing, batches: faint }, layer);
  }

  #paintReach(): void {
    const { camera, view, inquiries } = this.viewer;
    const { answer } = inquiries.reach;
    if (!answer || !view.reach || !inquiries.isCurrent(answer)) return;
    const traps = new Set(answer.traps);
    this.#draw(
      debugNodeCells(
        answer.graph,
        answer.reachable.filter((node) => !traps.has(node)),
        { view: camera.view },
      ),
    );
    this.#draw(debugNodeCells(answer.graph, answer.traps, { view: camera.view, role: 'trap' }));
    if (JSON.stringify(view.reach) !== JSON.stringify(view.why?.[0]))
      drawPin(this.#level, view.reach, 'from here', PICK);
  }

  #paintSearch(): void {
    const { camera, view, inquiries } = this.viewer;
    const { answer } = inquiries.search;
    if (!answer || !view.search || !inquiries.isCurrent(answer)) return;
    const { graph, profile, closed, open, latest, path } = answer;
    this.#draw(debugNodeCells(graph, closed, { view: camera.view, role: 'searchClosed' }));
    this.#draw(debugNodeCells(graph, open, { view: camera.view, role: 'searchOpen' }));
    if (path) this.#draw(debugPath(graph, profile, path, { view: camera.view }));
    if (latest) drawRing(this.#level, latest.position, PICK);
    view.search.forEach((end, i) => drawPin(this.#level, end, ['start', 'goal'][i], PICK));
  }

  #paintWhy({ graph, profile, path, explanation }: WhyAnswer, ends: Point[]): void {
    const { camera, view } = this.viewer;
    const layer = this.#level;
    const { arc, cell, isReachable, takeoff, landing } = explanation;
    const way = isReachable
      ? path
      : graph.findPath(profile, ends[0], graph.nearestNode(takeoff, { profile })?.position ?? takeoff);
    this.#draw(debugPath(graph, profile, way, { view: camera.view, sweptBodies: view.overlays.sweptBodies }));
    if (cell) drawCells(layer, graph, cell, cell, FAILURE);
    if (!isReachable && arc.length > 0) {
      const { width, height } = graph.settingsOf(profile);
      const missBy = (point: Point) => Math.hypot(point.x - landing.x, point.y - landing.y);
      const { x, y } = arc.reduce((best, point) => (missBy(point) < missBy(best) ? point : best));
      tracePoints(layer, arc, FAILURE);
      layer.context.strokeRect(x - width / 2, y, width, -height * camera.down);
    }
    ends.forEach((end, i) => drawPin(layer, end, ['from', 'to'][i], i > 0 && !isReachable ? FAILURE : PICK));
  }

  /** The links of the node under the pointer, and what a click would do. */
  #paintPointer(): void {
    const { viewer, tools } = this;
    const { hover, view, camera } = viewer;
    const layer = this.#live;
    const picksCells = tools.name === 'Paint' || tools.name === 'Zone';
    if (tools.anchor && !picksCells) drawPin(layer, tools.anchor, 'from', PICK);
    if (!hover || viewer.session.bakeProgress !== undefined) return;
    const graph = viewer.graphAt(hover);
    if (picksCells)
      return drawCells(layer, graph, cellUnder(graph, tools.anchor ?? hover), cellUnder(graph, hover), PICK);
    const from = tools.dragged?.position ?? tools.anchor;
    if (from) tracePoints(layer, [from, tools.spotAt(hover)], PICK);
    const node = camera.cellPixels >= DETAIL_PIXELS ? tools.nodeAt(hover) : undefined;
    if (node && view.links !== 'none') this.#paintGraph(layer, graph, false, node.index);
    if (node || from) drawRing(layer, tools.spotAt(hover), PICK);
  }

  #paintStatus(): void {
    const { camera, clock, session } = this.viewer;
    const { x, y, width, height } = camera.stage;
    const progress = session.bakeProgress;
    const status =
      progress === undefined ? clock.mode !== 'playing' && 'Paused' : `Baking ${Math.round(progress * 100)}%`;
    if (status) this.#live.label(status, camera.toWorld({ x: x + width / 2, y: y + height - 6 }), '#ffcf6b');
  }

  #draw(drawing: DebugDrawing, layer = this.#level): void {
    drawDebug(layer.context, drawing, { pixel: layer.pixel });
  }
}
