// Agents and enemies as small characters, over the core's geometry for their paths and senses.
import type { Zone } from 'ledgenav';
import { debugActors, debugFreeSpace, drawDebug } from 'ledgenav/debug';
import { boxOf, grown, type Actor } from '../actors.js';
import { contains, type Rect } from '../camera.js';
import type { Viewer } from '../viewer.js';
import type { Layer } from './layer.js';
import { drawRing } from './marks.js';

const COLORS = {
  agent: '#4cc2ff',
  player: '#5be08f',
  hurt: '#ffffff',
  link: '#b18cff',
  platform: '#ff9a33',
  zone: '#ff8f6b',
  chaser: '#f0805a',
  ambusher: '#d78bf0',
  flyer: '#f0c95a',
  shooter: '#f06e9c',
  custom: '#c9ced9',
};
/** With more actors than this on the stage, only the selected one has a label. */
const MOST_LABELS = 6;
/** However far out the camera is, a body stays this many pixels wide. */
const LEAST_PIXELS = 5;

function colorOf(actor: Actor, viewer: Viewer): string {
  if (actor.kind === 'enemy') return COLORS[actor.member.type];
  if (actor.kind === 'agent' && !actor.isPlayer) return COLORS.agent;
  if (actor.kind === 'link' || actor.kind === 'platform' || actor.kind === 'zone') return COLORS[actor.kind];
  return viewer.events.wasJustHit ? COLORS.hurt : COLORS.player;
}

function drawWings({ context, camera }: Layer, { x, y, width, height }: Rect, step: number): void {
  const [middle, lift] = [y + height / 2, height * (0.25 + 0.35 * Math.sin(step / 3)) * camera.down];
  context.beginPath();
  for (const side of [-1, 1]) {
    context.moveTo(x + width / 2, middle - height / 4);
    context.lineTo(x + width / 2 + side * width * 0.95, middle - lift);
    context.lineTo(x + width / 2, middle + height / 4);
  }
  context.fill();
}

function drawEyes({ context, camera }: Layer, { x, y, width, height }: Rect, facing: number): void {
  const size = Math.min(width, height) * 0.16;
  const level = y + height / 2 - (height / 2 - size * 2.4) * camera.down;
  context.fillStyle = '#10162a';
  for (const along of [0.02, 0.28])
    context.fillRect(x + width * (0.5 + along * facing) - size / 2, level - size * 0.8, size, size * 1.6);
}

function drawCharacter(layer: Layer, actor: Actor, box: Rect, viewer: Viewer): void {
  const { context } = layer;
  context.fillStyle = colorOf(actor, viewer);
  if (actor.flies) drawWings(layer, box, viewer.session.step);
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, Math.min(box.width, box.height) * 0.28);
  context.fill();
  if (actor.kind === 'enemy') {
    const { color, strength } = actor.member.telegraph;
    context.fillStyle = `rgb(${color >> 16} ${(color >> 8) & 255} ${color & 255} / ${strength})`;
    context.fill();
  }
  drawEyes(layer, box, actor.agent?.facing ?? 1);
}

function drawLink(layer: Layer, actor: Actor & { kind: 'link' }, box: Rect): void {
  for (const end of [actor.member.from, actor.member.to]) drawRing(layer, end, COLORS.link);
  layer.context.fillRect(box.x, box.y, box.width, box.height);
}

/** A closed door is nearly solid, and an open one only an outline. */
function drawZone({ context, pixel }: Layer, { options }: Zone, handle: Rect): void {
  const { x, y, width, height, cost } = options;
  context.fillStyle = COLORS.zone + (cost === Infinity ? 'a0' : cost > 1 ? '38' : '00');
  context.fillRect(x, y, width, height);
  Object.assign(context, { fillStyle: COLORS.zone, strokeStyle: COLORS.zone, lineWidth: pixel });
  context.strokeRect(x, y, width, height);
  context.fillRect(handle.x, handle.y, handle.width, handle.height);
}

function labelOf(actor: Actor, viewer: Viewer): string {
  if (actor.kind === 'enemy') return actor.member.state;
  if (actor.kind !== 'agent') return actor.id;
  const { hitCount } = viewer.events;
  if (actor.isPlayer) return hitCount > 0 ? `${actor.id}, hit ${hitCount}×` : actor.id;
  return ['unreachable', 'failed'].includes(actor.member.status) ? `${actor.id}: ${actor.member.status}` : actor.id;
}

export function drawActors(layer: Layer, viewer: Viewer): void {
  const { camera, session, selected, view } = viewer;
  const { paths, senses, trajectories, sweptBodies, labels } = view.overlays;
  const { context, pixel } = layer;
  const options = { view: camera.view, paths, senses, trajectories, sweptBodies, bodies: false, labels: false };
  drawDebug(context, debugActors(session.world, options), { pixel });
  const near = grown(camera.view, 8 * camera.cellWidth);
  const shown = viewer.actors.filter(
    (actor) => actor.kind === 'link' || actor.kind === 'zone' || contains(near, actor.position),
  );
  const boxes = shown
    .map((actor) => boxOf(actor, camera))
    .map((box) => grown(box, Math.max(0, LEAST_PIXELS * pixel - box.width) / 2));
  shown.forEach((actor, i) => {
    if (actor.kind === 'link') drawLink(layer, actor, boxes[i]);
    else if (actor.kind === 'zone') drawZone(layer, actor.member, boxes[i]);
    else if (actor.kind !== 'platform') drawCharacter(layer, actor, boxes[i], viewer);
    if (actor.id !== selected?.id || shown.length === 1) return;
    const { x, y, width, height } = grown(boxes[i], 2.5 * pixel);
    Object.assign(context, { strokeStyle: '#ffffff', lineWidth: pixel });
    context.strokeRect(x, y, width, height);
  });
  const captions = shown.flatMap((actor, i) => {
    const { x, y, width, height } = boxes[i];
    const isWanted = labels && (actor.id === selected?.id || shown.length <= MOST_LABELS || actor.kind === 'enemy');
    return isWanted
      ? {
          text: labelOf(actor, viewer),
          color: colorOf(actor, viewer),
          at: { x: x + width / 2, y: camera.down > 0 ? y : y + height },
        }
      : [];
  });
  layer.labelsApart(captions);
}

/** That of the profile on show if it flies, else the first flying one's. */
export function drawFreeSpace(layer: Layer, { session, view, camera }: Viewer): void {
  const profiles = session.members('flyingProfile');
  const [, profile] = profiles.find(([id]) => id === view.profile) ?? profiles.at(0) ?? [];
  for (const graph of profile ? session.world.graphs : []) {
    drawDebug(layer.context, debugFreeSpace(graph, profile!, { view: camera.view }), { pixel: layer.pixel });
  }
}
