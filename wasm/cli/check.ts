import { join } from 'node:path';
import type { Spot } from '../levels/check-markers.js';
import { formatPoint } from '../levels/check.js';
import { checkLevel, checkToSvg, type CheckOptions, type CheckReport } from '../levels/index.js';
import type { Graph, Profile } from '../src/index.js';
import type { Arguments, Command } from './command.js';
import { distinctNames, forEachFile, plural, writeResult, type Outcome } from './output.js';
import { loadAndReport, openProject, playerOf, readPlace, withGraph, type Project } from './project.js';

function checkOptions({ config }: Project, args: Arguments): CheckOptions {
  return {
    spawn: args.all('spawn').map(readPlace).at(0) ?? config.check?.spawn,
    goals: args.has('goal') || args.has('no-goals') ? args.all('goal').map(readPlace) : config.check?.goals,
    allowTraps: args.has('allow-traps') || config.check?.allowTraps,
  };
}

/** Each explanation takes many trial bakes. */
const mostExplained = 3;

/** Why the first few goals that were missed cannot be reached. */
function explainGoals(graph: Graph, profile: Profile, { goals, reachable, spawn }: CheckReport) {
  const missed = reachable.length > 0 ? goals.filter((goal) => !goal.reachable).slice(0, mostExplained) : [];
  const start = graph.groundNode(spawn.position, { profile, maxDrop: Infinity })?.position ?? spawn.position;
  const outOfTouch = { reason: 'outOfTouch', message: 'The nearest place to stand is too far from it.', fix: null };
  return new Map(
    missed.map((goal) => {
      const { isReachable, reason, message, fix } = graph.explain(profile, start, goal.position);
      return [goal, isReachable ? outOfTouch : { reason, message, fix }];
    }),
  );
}

/** With its position if another goal has the same name. */
function labelOf({ name, position }: Spot, { goals }: CheckReport): string {
  return goals.filter((goal) => goal.name === name).length > 1 ? `${name} ${formatPoint(position)}` : name;
}

function describe(file: string, profile: string, { ok, spawn, goals, traps, problems }: CheckReport): string[] {
  const reached = `${goals.filter((goal) => goal.reachable).length} of ${plural(goals.length, 'goal')} reached`;
  const start = `from ${spawn.name} ${formatPoint(spawn.position)} with profile ${profile}`;
  return [
    `${ok ? 'ok  ' : 'FAIL'} ${file}: ${reached}, ${plural(traps.length, 'trap')}, ${start}`,
    ...problems.map((problem) => `     ${problem}`),
  ];
}

async function checkFile(file: string, svg: string | undefined, args: Arguments): Promise<Outcome> {
  const project = await openProject(file, args);
  const name = playerOf(project, args);
  return withGraph(project, await loadAndReport(project), [name], async (graph, [profile]) => {
    const options = checkOptions(project, args);
    const report = checkLevel(graph, profile, options);
    if (svg !== undefined) await writeResult(svg, checkToSvg(graph, report), args);
    const whys = explainGoals(graph, profile, report);
    const data = {
      profile: name,
      problems: report.problems,
      spawn: report.spawn,
      goals: report.goals.map((goal) => {
        const { name, position, reachable, cost } = goal;
        return { name, position, reachable, cost, why: whys.get(goal) };
      }),
      traps: report.traps.map(({ nodes, bounds }) => ({ nodeCount: nodes.length, bounds })),
      nodeCount: graph.nodeCount,
      reachableCount: report.reachable.length,
      svg,
    };
    const reasons = Array.from(whys, ([goal, { message }]) => `     Why not ${labelOf(goal, report)}: ${message}`);
    const lacksGoal = report.goals.length === 0 && options.goals === undefined;
    const advice = lacksGoal ? ['     Name the goal with --goal, or check for traps alone with --no-goals.'] : [];
    return { ok: report.ok, data, lines: [...describe(file, name, report), ...reasons, ...advice] };
  });
}

export const check: Command = {
  summary: 'Prove that every goal can be reached from the spawn, and find where a player gets in and never out.',
  takesManyFiles: true,
  options: {
    spawn: { value: 'place', help: "A marker's name, or x,y. Default: the marker named like a spawn." },
    goal: { value: 'place', many: true, help: "Markers' name or class, or x,y. Default: those named like a goal." },
    'no-goals': { help: 'Check only that the spawn can be reached again from everywhere.' },
    'allow-traps': { help: 'Do not fail for traps.' },
    svg: { value: 'path', help: 'Draw the result into this file, or into this folder for several levels.' },
  },
  run(args) {
    const [svg, names] = [args.one('svg'), distinctNames(args.files)];
    const isFolder = svg !== undefined && (args.files.length > 1 || /[/\\]$/.test(svg));
    return forEachFile(args, (file) => checkFile(file, isFolder ? join(svg, `${names.get(file)}.svg`) : svg, args));
  },
};
