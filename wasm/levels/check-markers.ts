import { isRecord, quote, readName, readPoint, type Point } from '../src/check.js';
import { LedgenavError, type Graph, type Marker } from '../src/index.js';
import { shortList, unique } from './inventory.js';
import { listOf, type OneOrMore } from './rules.js';
import { isSameName } from './select.js';
import { Words, type Vocabulary } from './words.js';

/** The name or class of markers, or a position. */
export type Place = string | Point;

/** A spawn or a goal. */
export interface Spot {
  /** What the report calls it. */
  readonly name: string;
  /** In world units. */
  readonly position: Point;
}

const labelsOf = (marker: Marker) => [marker.name, marker.class ?? ''];
const toSpot = ({ name, position }: Spot): Spot => ({ name, position });

export function describeMarkers(graph: Graph): string {
  const names = unique(graph.markers.flatMap(labelsOf)).filter(Boolean);
  return names.length > 0 ? `the markers are ${shortList(names.map(quote), 20)}` : 'the level has no markers';
}

/** Every marker with that name or class, or the position itself. */
export function findSpots(graph: Graph, place: Place, field: string): Spot[] {
  if (isRecord(place)) {
    const { x, y } = readPoint(place, field);
    return [{ name: `${x},${y}`, position: { x, y } }];
  }
  const name = readName(place, field);
  const exact = graph.markers.filter((marker) => labelsOf(marker).includes(name));
  const found =
    exact.length > 0
      ? exact
      : graph.markers.filter((marker) => labelsOf(marker).some((label) => isSameName(label, name)));
  if (found.length > 0) return found.map(toSpot);
  throw new LedgenavError('invalidArgument', `${field}: there is no marker ${quote(name)}; ${describeMarkers(graph)}`);
}

/** The markers that pass the first of these tests that any passes. */
function firstGroup(graph: Graph, tests: readonly Vocabulary[]): Spot[] {
  const markers = graph.markers.filter((marker) => !labelsOf(marker).some(Words.foe));
  const groups = tests.map((test) => markers.filter((marker) => labelsOf(marker).some(test)));
  return (groups.find((group) => group.length > 0) ?? []).map(toSpot);
}

export function findSpawn(graph: Graph, place: Place | undefined, field = 'spawn'): Spot {
  const tests = [
    (name: string) => Words.player(name) && Words.spawn(name),
    Words.player,
    Words.spawn,
    (name: string) => name === 'S',
  ];
  const spots = place === undefined ? firstGroup(graph, tests) : findSpots(graph, place, field);
  if (spots.length === 1) return spots[0];
  const listed = shortList(
    spots.map(({ name, position }) => `${quote(name)} at ${position.x},${position.y}`),
    5,
  );
  const problem =
    spots.length > 1 ? `it could be any of ${listed}` : `no marker is named like one; ${describeMarkers(graph)}`;
  throw new LedgenavError('ambiguousLevel', `give ${field} as a marker's name or a position: ${problem}`);
}

export function findGoals(graph: Graph, places: OneOrMore<Place> | undefined, field = 'goals'): Spot[] {
  if (places === undefined) return firstGroup(graph, [Words.goal, (name) => name === 'G']);
  return listOf(places).flatMap((place) => findSpots(graph, place, field));
}
