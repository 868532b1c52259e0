// One view of everything in a scene that can be selected.
import { FlyingAgent, GroundAgent } from 'ledgenav';
import type { Agent, CustomLink, Enemy, FlyingProfile, Platform, Point, Profile, Target, Zone } from 'ledgenav';
import type { Session } from 'ledgenav/share';
import { contains, type Camera, type Rect } from './camera.js';

type Typed =
  | { kind: 'agent'; member: Agent }
  | { kind: 'enemy'; member: Enemy }
  | { kind: 'target'; member: Target }
  | { kind: 'platform'; member: Platform }
  | { kind: 'link'; member: CustomLink }
  | { kind: 'zone'; member: Zone };

export type Actor = Typed & {
  readonly id: string;
  /** The feet; for a platform, the middle of its top; for a custom link or a zone, its middle. */
  readonly position: Point;
  /** What moves an agent or an enemy. */
  readonly agent?: Agent;
  readonly profile?: Profile | FlyingProfile;
  readonly flies?: boolean;
  /** Whether a target follows it. */
  readonly isPlayer?: boolean;
};

/** Pixels around an actor within which a click picks it. */
const PICK_PIXELS = 3;
const HANDLE_PIXELS = 5;

const between = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

function moved(agent: Agent) {
  const profile = agent instanceof GroundAgent || agent instanceof FlyingAgent ? agent.profile : undefined;
  return { agent, position: agent.position, profile, flies: agent instanceof FlyingAgent };
}

/** A target that follows an agent is shown as that agent. */
export function actorsOf(session: Session): Actor[] {
  const hunted = new Set(session.world.targets.map((target) => target.agent));
  const loose = session.members('target').filter(([, target]) => !target.agent);
  return [
    ...session
      .members('agent')
      .map(([id, member]): Actor => ({ kind: 'agent', id, member, ...moved(member), isPlayer: hunted.has(member) })),
    ...loose.map(([id, member]): Actor => ({ kind: 'target', id, member, position: member.position })),
    ...session.members('enemy').map(([id, member]): Actor => ({ kind: 'enemy', id, member, ...moved(member.agent) })),
    ...session
      .members('platform')
      .map(([id, member]): Actor => ({ kind: 'platform', id, member, position: member.position })),
    ...session
      .members('link')
      .map(([id, member]): Actor => ({ kind: 'link', id, member, position: between(member.from, member.to) })),
    ...session.members('zone').map(([id, member]): Actor => {
      const { x, y, width, height } = member.options;
      return { kind: 'zone', id, member, position: { x: x + width / 2, y: y + height / 2 } };
    }),
  ];
}

/** Its box in the world. That of a custom link or a zone is a small handle, so that agents can be sent to the rest. */
export function boxOf(actor: Actor, { down, zoom }: Camera): Rect {
  const { x, y } = actor.position;
  const standing = (width: number, height: number) => ({
    x: x - width / 2,
    y: Math.min(y, y - height * down),
    width,
    height: Math.abs(height),
  });
  if (actor.kind === 'platform') return standing(actor.member.width, -0.3 * actor.member.graph.cellSize.y);
  if (actor.kind === 'target') return standing(actor.member.width, actor.member.height);
  if (actor.agent) return standing(actor.agent.size.x, actor.agent.size.y);
  return grown({ x, y, width: 0, height: 0 }, HANDLE_PIXELS / zoom);
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function actorAt(actors: readonly Actor[], position: Point, camera: Camera): Actor | undefined {
  return actors.find((actor) => contains(grown(boxOf(actor, camera), PICK_PIXELS / camera.zoom), position));
}
