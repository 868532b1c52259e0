export const FIRST_PATH = 'From import to the first path, cold';
export const STARTS = 7;

/** The milliseconds from importing the package to its first path. It is run from its text, so it uses nothing outside. */
export async function timeFirstPath(specifier) {
  const start = performance.now();
  const { Level, World } = await import(specifier);
  const world = new World();
  const graph = world.addGraph(Level.fromAscii('......\n......\n##..##'));
  const { found } = graph.findPath(world.addProfile(), { x: 0.5, y: 2 }, { x: 5.5, y: 2 });
  if (!found) throw new Error('no path');
  return performance.now() - start;
}
