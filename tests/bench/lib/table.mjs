const HEADINGS = ['Benchmark', 'ledgenav', 'Against', 'Its time', 'Ratio', 'Target', 'Met'];

const round = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
const duration = (ms) => (ms < 1 ? `${round(ms * 1000)} µs` : `${round(ms)} ms`);
const measure = (value, unit = '') =>
  unit === 'ms' ? duration(value) : `${round(value)}${/^\p{L}/u.test(unit) ? ' ' : ''}${unit}`;

function cellsOf({ name, ours, peer, peerName = '', value, unit, atLeast, atMost }) {
  const isRace = peer !== undefined;
  const [figure, figureUnit] = isRace ? [peer / ours, '×'] : value === undefined ? [ours, 'ms'] : [value, unit];
  const shown = measure(figure, figureUnit);
  const cells = isRace ? [name, duration(ours), peerName, duration(peer), shown] : [name, shown, '', '', ''];
  if (atLeast === undefined && atMost === undefined) return [...cells, '', ''];
  const target = `${atLeast === undefined ? '≤' : '≥'} ${measure(atLeast ?? atMost, figureUnit)}`;
  return [...cells, target, figure >= (atLeast ?? -Infinity) && figure <= (atMost ?? Infinity) ? 'yes' : 'NO'];
}

/** A Markdown table. */
export function formatTable(rows) {
  const lines = [HEADINGS, ...rows.map(cellsOf)];
  const widths = HEADINGS.map((_, i) => Math.max(...lines.map((cells) => cells[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`).join('\n');
}
