import { join } from 'node:path';
import type { Arguments, Command } from './command.js';
import { distinctNames, forEachFile, plural, writeResult, type Outcome } from './output.js';
import { loadAndReport, openProject, withGraph } from './project.js';

/** Beside the level by default. Different parts of one LDtk project get different files. */
function outputPaths(args: Arguments): (file: string) => string {
  const [out, names] = [args.one('out'), distinctNames(args.files)];
  const part = ['world', 'depth', 'level']
    .flatMap((option) => args.all(option))
    .map((name) => `.${name.replace(/[^\w-]/g, '_')}`);
  const ending = `${part.join('')}.nav`;
  if (out === undefined) return (file) => file + ending;
  return args.files.length > 1 || /[/\\]$/.test(out) ? (file) => join(out, `${names.get(file)}${ending}`) : () => out;
}

async function bakeFile(file: string, output: string, args: Arguments): Promise<Outcome> {
  const project = await openProject(file, args);
  const profiles = Object.keys(project.config.profiles);
  return withGraph(project, await loadAndReport(project), profiles, async (graph) => {
    const bytes = graph.saveBaked();
    await writeResult(output, bytes, args);
    const { nodeCount, linkCount } = graph.stats;
    const size = `${plural(nodeCount, 'node')}, ${plural(linkCount, 'link')}, ${plural(bytes.length, 'byte')}`;
    return {
      ok: true,
      data: { output, profiles, nodeCount, linkCount, bytes: bytes.length },
      lines: [`${output}: ${size}, for ${profiles.join(', ')}`],
    };
  });
}

export const bake: Command = {
  summary: 'Bake the links of every profile into a file for graph.loadBaked.',
  takesManyFiles: true,
  options: {
    out: { value: 'path', short: 'o', help: 'The file to write, or a folder for several levels. Default: <file>.nav.' },
  },
  run(args) {
    const outputOf = outputPaths(args);
    return forEachFile(args, (file) => bakeFile(file, outputOf(file), args));
  },
};
