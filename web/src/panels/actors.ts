// The list of actors, and the state, events and settings of the selected one.
import { ImGui, ImGuiChildFlags, ImVec2 } from '@mori2003/jsimgui';
import {
  FlyingAgent,
  GroundAgent,
  movementFlags,
  type Agent,
  type Enemy,
  type Point,
  type SettingsName,
  type Zone,
} from 'ledgenav';
import { changedSettings } from 'ledgenav/share';
import type { Actor } from '../actors.js';
import type { Toolbox } from '../tools.js';
import { settingsForm } from '../ui/settings-form.js';
import { uiColors } from '../ui/theme.js';
import {
  button,
  buttonGrid,
  checkbox,
  dropDown,
  fact,
  formatNumber,
  note,
  rowLabel,
  section,
  slider,
  text,
  titleOf,
} from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

const EVENTS_SHOWN = 50;

const formatPoint = (point: Point | undefined) => (point ? `${point.x.toFixed(2)}, ${point.y.toFixed(2)}` : 'none');
const words = (name: string) => titleOf(name).toLowerCase();

function profileRow(viewer: Viewer, actor: Actor): void {
  const profiles = viewer.session.members(actor.flies ? 'flyingProfile' : 'profile');
  ImGui.AlignTextToFramePadding();
  fact('Profile', '');
  ImGui.SameLine(0, 0);
  ImGui.SetNextItemWidth(-1);
  dropDown(
    "Actor's profile",
    profiles.map(([id]) => id),
    profiles.findIndex(([, own]) => own === actor.profile),
    (index) => {
      viewer.perform({ do: 'use', id: actor.id, profile: (viewer.view.profile = profiles[index][0]) });
    },
  );
}

function agentFacts(agent: Agent): void {
  const { status, failureReason, animation, facing } = agent;
  fact('Status', failureReason === 'none' ? status : `${status}: ${words(failureReason)}`);
  fact('Doing', `${animation}, facing ${facing > 0 ? 'right' : 'left'}${agent.isSuspended ? ', suspended' : ''}`);
  fact('Position', formatPoint(agent.position));
  fact('Velocity', formatPoint(agent.velocity));
  if (agent instanceof GroundAgent) {
    const { path, currentLink, currentLinkIndex } = agent;
    fact('Destination', formatPoint(agent.destination));
    fact(
      'Link',
      path && currentLink ? `${currentLinkIndex + 1} of ${path.nodes.length - 1}: ${words(currentLink.type)}` : 'none',
    );
  } else if (agent instanceof FlyingAgent) {
    const { waypoints, waypointIndex } = agent;
    fact('Destination', formatPoint(agent.destination));
    fact(
      'Waypoint',
      agent.isDashing ? 'dashing' : waypoints.length > 0 ? `${waypointIndex} of ${waypoints.length - 1}` : 'none',
    );
  }
}

function enemyFacts(enemy: Enemy): void {
  fact('State', `${enemy.state} for ${enemy.stateTime.toFixed(1)} s${enemy.isWaiting ? ', waiting' : ''}`);
  const sight = enemy.sightLine?.isClear ? 'in sight' : 'hidden';
  fact('Target', enemy.target ? `${enemy.distanceToTarget.toFixed(1)} away, ${sight}` : 'none: place a Player');
  fact('Chosen spot', formatPoint(enemy.spot));
}

function movementFacts({ movementState: state }: GroundAgent): void {
  const flags = (Object.keys(movementFlags) as (keyof typeof movementFlags)[]).filter((name) => state[name]);
  fact('On the graph', formatPoint(state.closestOnGraph));
  fact('Next corner', formatPoint(state.nextCorner));
  fact('End of path', formatPoint(state.endOfPath));
  fact('Left of part', formatNumber(state.remainingDistanceToEndOfPart));
  fact('Path', `number ${state.pathVersion}${state.isPathStale ? ', stale' : ''}`);
  fact('Region', state.isOnValidNode ? String(state.regionIndex) : 'none');
  fact('Retries', `${state.steering.retries}, stalled ${state.steering.stalledTime.toFixed(1)} s`);
  fact('Flags', flags.map(words).join(', ') || 'none');
}

function zoneRows(viewer: Viewer, id: string, { options }: Zone): void {
  const setCost = (cost: number) => viewer.adjust(id, { ...options, cost }, 'cost');
  checkbox('A closed door', options.cost === Infinity, (isClosed) => setCost(isClosed ? Infinity : 1));
  if (options.cost === Infinity) return;
  rowLabel('Cost', 'A factor on the cost of links on which the body touches it');
  slider('Cost', options.cost, { min: 1, max: 20, format: '%.3g' }, (cost) =>
    setCost(Math.max(1, Number(cost.toFixed(1)))),
  );
}

function stateFacts(viewer: Viewer, actor: Actor): void {
  if (actor.kind === 'enemy') enemyFacts(actor.member);
  if (actor.agent) agentFacts(actor.agent);
  else if (actor.kind === 'link') fact('Ends', `${formatPoint(actor.member.from)} to ${formatPoint(actor.member.to)}`);
  else fact('Position', formatPoint(actor.position));
  if (actor.kind === 'platform') fact('At stop', String(actor.member.dockedStop ?? 'none'));
  if (actor.kind === 'zone') zoneRows(viewer, actor.id, actor.member);
  if (actor.profile) profileRow(viewer, actor);
}

function eventList(viewer: Viewer, id: string): void {
  const events = viewer.events.of(id).slice(-EVENTS_SHOWN).reverse();
  if (ImGui.BeginChild('Events', new ImVec2(0, 112), ImGuiChildFlags.Borders)) {
    for (const { step, text: what, isBad } of events) {
      text(
        `${(step * viewer.session.world.timeStep).toFixed(2).padStart(6)} s  ${what}`,
        isBad ? uiColors.bad : undefined,
      );
    }
    if (events.length === 0) note('Nothing yet.');
  }
  ImGui.EndChild();
}

/** Which table declares the actor's settings, and their values. */
function settingsOf(actor: Actor): [SettingsName, object] | undefined {
  if (actor.kind === 'enemy')
    return [actor.member.type === 'custom' ? 'enemy' : actor.member.type, actor.member.settings];
  if (actor.kind === 'platform') return ['platform', actor.member.settings];
  if (actor.kind === 'link') return ['customLink', actor.member.settings];
  return actor.member instanceof GroundAgent ? ['agent', actor.member.settings] : undefined;
}

function actions(viewer: Viewer, actor: Actor, tools: Toolbox): void {
  const { id, agent } = actor;
  const buttons: Parameters<typeof buttonGrid>[1] = [
    ['Follow', () => viewer.follow(!viewer.follows), { isOn: viewer.follows, hint: 'Keep it in view' }],
  ];
  if (actor.kind === 'agent') buttons.push(['Stop', () => viewer.perform({ do: 'stop', id })]);
  if (actor.kind === 'enemy') {
    buttons.push([
      'No patrol',
      () => viewer.perform({ do: 'patrol', id, points: [] }),
      { isDisabled: actor.member.patrolPoints.length === 0 },
    ]);
  }
  buttonGrid(60, [...buttons, ['Remove', () => viewer.perform({ do: 'remove', id })]]);
  const goal = agent instanceof GroundAgent && agent.status === 'unreachable' ? agent.destination : undefined;
  if (goal)
    button('Why can it not get there?', () => tools.askWhy(tools.spotAt(actor.position), goal), {
      width: -1,
      isOn: true,
    });
}

export function actorsPanel(viewer: Viewer, tools: Toolbox): void {
  const { actors, selected } = viewer;
  if (actors.length === 0) return note('There are none. Place one with the tools.');
  ImGui.SetNextItemWidth(-1);
  dropDown(
    'Actor',
    actors.map(({ id }) => id),
    actors.findIndex(({ id }) => id === selected?.id),
    (index) => viewer.select(actors[index]),
  );
  if (!selected) return note('Choose one, or click it in the level.');
  const { id, agent } = selected;
  actions(viewer, selected, tools);
  section('State', true, () => stateFacts(viewer, selected));
  if (agent instanceof GroundAgent) section('Movement state', false, () => movementFacts(agent));
  if (agent) section('Events', true, () => eventList(viewer, id));
  const [table, values] = settingsOf(selected) ?? [];
  if (!table || !values) return;
  const { cellSize } = viewer.graphAt(selected.position);
  const form = { cellSize, shows: ({ name }: { name: string }) => name !== 'isExternal' };
  section('Settings', true, () =>
    settingsForm(table, changedSettings(table, values, cellSize), form, (settings, name) =>
      viewer.adjust(id, settings, name),
    ),
  );
}
