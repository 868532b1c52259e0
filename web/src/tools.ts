// What a click or a drag on the level does.
import type { EnemyType, GraphNode, Point } from 'ledgenav';
import type { Addition, SceneSettings } from 'ledgenav/share';
import { actorAt, type Actor } from './actors.js';
import { Brush, idOf } from './brush.js';
import { cellUnder, rectOfCells } from './draw/terrain.js';
import type { Drag } from './ui/pointer.js';
import type { Viewer } from './viewer.js';

export const toolHints = {
  Send: 'Click a spot to send the selected agent there. Click an actor to select it, or drag it.',
  Paint: 'Click or drag to paint tiles. Pan with the right button or two fingers.',
  Erase: 'Click an actor, a platform, or the handle of a link or zone to remove it.',
  'Ask why': 'Click where a trip starts, then where it should end.',
  Reach: 'Click a spot to see what can be reached from there, and the traps with no way back.',
  Search: 'Click a start, then a goal, and step through the search.',
  Agent: 'Click to add an agent with the profile that is shown.',
  Flyer: 'Click to add a flying agent.',
  Player: 'Click to add the character that enemies hunt. Steer it with the arrows or WASD, and Space.',
  Enemy: 'Click to add an enemy. It hunts the player.',
  Patrol: 'Click an enemy, then each point of its patrol.',
  Platform: 'Click the first stop of a moving platform, then the second.',
  Link: 'Click the two ends of a custom link, such as a teleporter.',
  Zone: 'Click two corners of a door or a danger zone, then set its cost in the Actors panel.',
};
export type ToolName = keyof typeof toolHints;

export class Toolbox {
  name: ToolName = 'Send';
  readonly brush: Brush;
  enemyType: EnemyType = 'chaser';
  /** The first click of a tool that takes two, or the corner of a rectangle being dragged. */
  anchor: Point | undefined;
  /** The actor being dragged. */
  dragged: Actor | undefined;

  constructor(private readonly viewer: Viewer) {
    this.brush = new Brush(viewer);
  }

  choose(name: ToolName): void {
    this.name = name;
    this.anchor = undefined;
  }

  /** The node in the cell at a position, or on top of it. */
  nodeAt(position: Point): GraphNode | undefined {
    const graph = this.viewer.graphAt(position);
    const { col, row } = cellUnder(graph, position);
    const isNear = col >= 0 && col < graph.width && row >= -1 && row <= graph.height;
    return isNear ? (graph.nodeAt(col, row) ?? graph.nodeAt(col, row - 1)) : undefined;
  }

  /** The node's position if there is one; else the bottom centre of the cell. */
  spotAt(position: Point): Point {
    const graph = this.viewer.graphAt(position);
    const { col, row } = cellUnder(graph, position);
    return this.nodeAt(position)?.position ?? graph.positionOf(col, row);
  }

  click(position: Point): void {
    const { viewer } = this;
    const { view, gui } = viewer;
    const spot = this.spotAt(position);
    const actor = actorAt(viewer.actors, position, viewer.camera);
    const twoClicks = (finish: (from: Point) => void, at = spot) => {
      const from = this.anchor;
      this.anchor = from ? undefined : at;
      if (from) finish(from);
    };
    const actions: Record<ToolName, () => void> = {
      Send: () => (actor ? this.#inspect(actor) : this.#send(spot)),
      Paint: () => this.brush.fill(position, position, false),
      Erase: () => actor && viewer.perform({ do: 'remove', id: actor.id }),
      'Ask why': () => twoClicks((from) => this.askWhy(from, spot)),
      Reach: () => ((view.reach = spot), gui.raise('Why')),
      Search: () =>
        twoClicks((from) => (Object.assign(view, { search: [from, spot], expansions: 1 }), gui.raise('Search'))),
      Agent: () => this.#addAgent('agent', 'profile', spot),
      Flyer: () => this.#addAgent('flyer', 'flyingProfile', spot),
      Player: () => this.#addPlayer(spot),
      Enemy: () => this.#addEnemy(spot),
      Patrol: () => (actor?.kind === 'enemy' ? this.#inspect(actor) : this.#addPatrolPoint(spot)),
      Platform: () => twoClicks((from) => this.#add('platform', { kind: 'platform', stops: [from, spot] })),
      Link: () =>
        twoClicks((from) => this.#add('link', { kind: 'link', from, to: spot }, false, { isBidirectional: true })),
      Zone: () => twoClicks((from) => this.#addZone(from, position), position),
    };
    actions[this.name]();
  }

  askWhy(from: Point, to: Point): void {
    this.viewer.view.why = [from, to];
    this.viewer.gui.raise('Why');
  }

  startDrag(start: Point): Drag | undefined {
    if (this.name === 'Paint')
      return this.brush.paintsRectangles ? this.#dragRectangle(start) : this.brush.dragStroke(start);
    const actor = this.name === 'Send' ? actorAt(this.viewer.actors, start, this.viewer.camera) : undefined;
    if (!actor || !(actor.agent || actor.kind === 'target')) return undefined;
    this.viewer.select((this.dragged = actor));
    const end = (position: Point) => {
      this.dragged = undefined;
      this.viewer.perform({ do: 'place', id: actor.id, position: this.spotAt(position) });
    };
    return { move: () => {}, end };
  }

  #inspect(actor: Actor): void {
    this.viewer.select(actor);
    this.viewer.gui.raise('Actors');
  }

  #send(to: Point): void {
    const { viewer } = this;
    const actor = [viewer.selected, ...viewer.actors].find((candidate) => candidate?.kind === 'agent');
    if (!actor?.agent) return viewer.notice.info('There is no agent to send. Add one with the Agent tool.');
    viewer.select(actor);
    viewer.perform({ do: 'goTo', id: actor.id, to });
    viewer.clock.release();
    if (actor.flies || !viewer.profile || viewer.session.bakeProgress !== undefined) return;
    if (actor.agent.graph.canReach(viewer.profile.profile, actor.position, to)) viewer.view.why = undefined;
    else this.askWhy(this.spotAt(actor.position), to);
  }

  #add(stem: string, addition: Addition, joinsLast = false, settings?: SceneSettings): string {
    const id = this.viewer.session.newId(stem);
    this.viewer.perform({ do: 'add', id, ...addition, ...(settings && { settings }) }, joinsLast);
    if (addition.kind !== 'target') this.viewer.view.selected = id;
    return id;
  }

  /** The profile that is shown if it is of this kind, else the first such, else a new one. */
  #profileFor(kind: 'profile' | 'flyingProfile'): { profile: string; isNew: boolean } {
    const ids = this.viewer.session.members(kind).map(([id]) => id);
    const known =
      ids.find((id) => id === (kind === 'profile' ? this.viewer.profile?.id : this.viewer.view.profile)) ?? ids.at(0);
    return {
      profile: known ?? this.#add(kind === 'profile' ? 'profile' : 'wings', { kind }),
      isNew: known === undefined,
    };
  }

  #addAgent(stem: string, kind: 'profile' | 'flyingProfile', position: Point): string {
    const { profile, isNew } = this.#profileFor(kind);
    return this.#add(stem, { kind: 'agent', profile, position }, isNew);
  }

  #addPlayer(position: Point): void {
    const player = this.viewer.actors.find((actor) => actor.isPlayer);
    if (player) return this.viewer.perform({ do: 'place', id: player.id, position });
    this.#add('target', { kind: 'target', agent: this.#addAgent('player', 'profile', position) }, true);
  }

  #addEnemy(position: Point): void {
    const type = this.enemyType;
    const { profile, isNew } = this.#profileFor(type === 'flyer' ? 'flyingProfile' : 'profile');
    this.#add(type, { kind: 'enemy', type, profile, position }, isNew);
  }

  #addZone(from: Point, to: Point): void {
    const graph = this.viewer.graphAt(from);
    const settings = { ...rectOfCells(graph, cellUnder(graph, from), cellUnder(graph, to)) };
    this.#add('zone', { kind: 'zone', graph: idOf(graph) }, false, settings);
    this.viewer.gui.raise('Actors');
  }

  #addPatrolPoint(point: Point): void {
    const { selected, notice } = this.viewer;
    if (selected?.kind !== 'enemy') return notice.info('Click an enemy first.');
    this.viewer.perform({ do: 'patrol', id: selected.id, points: [...selected.member.patrolPoints, point] });
  }

  #dragRectangle(start: Point): Drag {
    this.anchor = start;
    const end = (position: Point) => {
      this.anchor = undefined;
      this.brush.fill(start, position, false);
    };
    return { move: () => {}, end };
  }
}
