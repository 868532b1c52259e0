// How a scene is being looked at. It travels in links, so what is read back is checked.
import type { LinkType, Point } from 'ledgenav';

export const linkTypes = [
  'walk',
  'jump',
  'fall',
  'dropThrough',
  'climb',
  'ride',
  'custom',
] as const satisfies LinkType[];
export const linkModes = ['hovered', 'all', 'none'] as const;

const DEFAULT_OVERLAYS = {
  nodes: true,
  trajectories: true,
  sweptBodies: false,
  paths: true,
  freeSpace: false,
  senses: true,
  labels: true,
  markers: false,
};

export type Overlays = typeof DEFAULT_OVERLAYS;

export interface View {
  camera?: Point & { zoom: number };
  overlays: Overlays;
  links: (typeof linkModes)[number];
  hiddenLinks: LinkType[];
  /** Ids in the scene. */
  selected?: string;
  profile?: string;
  /** The ends of the trip that the Why panel explains, and of the search that the Search panel steps through. */
  why?: [Point, Point];
  search?: [Point, Point];
  expansions: number;
  /** Where the reachable nodes and the traps are counted from. */
  reach?: Point;
}

const fieldsOf = (value: unknown) => Object(value ?? {}) as Record<string, unknown>;
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const isUsable = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) < 1e12;

function pointOf(value: unknown): Point | undefined {
  const { x, y } = fieldsOf(value);
  return isUsable(x) && isUsable(y) ? { x, y } : undefined;
}

function pairOf(value: unknown): [Point, Point] | undefined {
  const [from, to] = Array.isArray(value) ? value.slice(0, 2).map(pointOf) : [];
  return from && to && [from, to];
}

/** What is missing or malformed takes its default. */
export function readView(stored: unknown): View {
  const given = fieldsOf(stored);
  const [centre, { zoom }] = [pointOf(given.camera), fieldsOf(given.camera)];
  const overlays = Object.entries(DEFAULT_OVERLAYS).map(([name, usual]) => [
    name,
    Boolean(fieldsOf(given.overlays)[name] ?? usual),
  ]);
  return {
    camera: centre && isUsable(zoom) ? { ...centre, zoom } : undefined,
    overlays: Object.fromEntries(overlays) as Overlays,
    links: linkModes.find((mode) => mode === given.links) ?? 'hovered',
    hiddenLinks: linkTypes.filter((type) => Array.isArray(given.hiddenLinks) && given.hiddenLinks.includes(type)),
    selected: textOf(given.selected),
    profile: textOf(given.profile),
    why: pairOf(given.why),
    search: pairOf(given.search),
    expansions: isUsable(given.expansions) ? Math.max(0, Math.round(given.expansions)) : 0,
    reach: pointOf(given.reach),
  };
}

/** Only what differs from the defaults. */
export function writeView(view: View): Record<string, unknown> {
  const differences = (values: object, usual: object) =>
    Object.entries(values).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(fieldsOf(usual)[name]));
  const overlays = Object.fromEntries(differences(view.overlays, DEFAULT_OVERLAYS));
  return Object.fromEntries(differences({ ...view, overlays }, { ...readView({}), overlays: {} }));
}
