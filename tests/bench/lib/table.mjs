const round = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
const duration = (ms) => (ms < 1 ? `${round(ms * 1000)} µs` : `${round(ms)} ms`);
const measure = (value, unit = '') =>
  unit === 'ms' ? duration(value) : `${round(value)}${/^\p{L}/u.test(unit) ? ' ' : ''}${unit}`;

/** What a row's target is about: [number, unit]. */
function figureOf({ ours, peer, value, unit }) {
  if (peer !== undefined) return [peer / ours, '×'];
  return value === undefined ? [ours, 'ms'] : [value, unit];
}

function hostCells(row) {
  if (!row) return ['', '', ''];
  const shown = measure(...figureOf(row));
  return row.peer === undefined ? [shown, '', ''] : [duration(row.ours), duration(row.peer), shown];
}

function targetCells(rows) {
  const [{ atLeast, atMost }] = rows;
  if (atLeast === undefined && atMost === undefined) return ['', ''];
  const isMet = ([figure]) => figure >= (atLeast ?? -Infinity) && figure <= (atMost ?? Infinity);
  const misses = rows.filter((row) => !isMet(figureOf(row)));
  const target = `${atLeast === undefined ? '≤' : '≥'} ${measure(atLeast ?? atMost, figureOf(rows[0])[1])}`;
  if (misses.length === 0) return [target, 'yes'];
  return [target, misses.length === rows.length ? 'NO' : `NOT in ${misses[0].host}`];
}

/** A Markdown table, in which the rows of different hosts with one name and peer share a line. */
export function formatTable(rows, hosts) {
  const headings = ['Benchmark', 'Against', ...hosts.flatMap((host) => [host, 'Peer', 'Ratio']), 'Target', 'Met'];
  const lineOf = (group) => [
    group[0].name,
    group[0].peerName ?? '',
    ...hosts.flatMap((host) => hostCells(group.find((row) => row.host === host))),
    ...targetCells(group),
  ];
  const groups = Map.groupBy(rows, ({ name, peerName }) => `${name}|${peerName}`);
  const lines = groups.values().map(lineOf).toArray();
  const widths = headings.map((heading, i) => Math.max(heading.length, ...lines.map((cells) => cells[i].length)));
  const format = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...lines].map(format).join('\n');
}
