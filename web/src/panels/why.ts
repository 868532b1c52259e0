import type { ProfileFix } from 'ledgenav';
import { debugStyle } from 'ledgenav/debug';
import type { WhyAnswer } from '../inquiries.js';
import type { Toolbox } from '../tools.js';
import { uiColors } from '../ui/theme.js';
import { button, buttonGrid, fact, formatNumber, heading, legendRow, note, text, titleOf } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

function describeWay({ path }: WhyAnswer): void {
  text('There is a way.', uiColors.good);
  fact('Takes', `${path.cost.toFixed(2)} s`);
  const counts = new Map<string, number>();
  for (const { type } of path.links) counts.set(type, (counts.get(type) ?? 0) + 1);
  for (const [type, count] of counts) fact(titleOf(type), `${count} link${count === 1 ? '' : 's'}`);
}

function describeFix({ field, value }: ProfileFix): string {
  if (typeof value === 'boolean') return `${titleOf(field)}: ${value ? 'on' : 'off'}`;
  if (typeof value !== 'number') return `${titleOf(field)}: let it in`;
  return `${titleOf(field)}: ${value === Infinity ? 'no limit' : formatNumber(value)}`;
}

function describeFailure(viewer: Viewer, { explanation, profile }: WhyAnswer, id: string): void {
  const { reason, message, cell, fix, moveFixes } = explanation;
  const applying = ({ changes }: ProfileFix) => {
    const settings = { ...profile.options, ...('jumpHeight' in changes && { jumpSpeed: undefined }), ...changes };
    return () => viewer.perform({ do: 'set', id, settings });
  };
  text(`No way: ${titleOf(reason).toLowerCase()}.`, uiColors.bad);
  text(message);
  if (cell) fact('Blocking cell', `column ${cell.col}, row ${cell.row}`);
  if (fix) {
    fact('Smallest fix', describeFix(fix));
    if (!fix.opensTrip) note('It gets the body past this obstacle; another lies further on.');
    button('Apply it to the profile', applying(fix), { width: -1, isOn: true });
  } else if (moveFixes.length === 0) note('No small change to the profile opens it: the level has to change.');
  if (moveFixes.length > 0) note('A move would do:');
  for (const move of moveFixes) button(describeFix(move), applying(move), { width: -1 });
}

function tripPart(viewer: Viewer, tools: Toolbox): void {
  const { view, profile, inquiries } = viewer;
  const { answer } = inquiries.why;
  heading('A trip');
  buttonGrid(80, [
    ['Pick two spots', () => tools.choose('Ask why'), { isOn: tools.name === 'Ask why' }],
    ['Clear##trip', () => (view.why = undefined), { isDisabled: !view.why }],
  ]);
  if (!view.why || !profile)
    note('Shows what stops a trip, draws the best failed jump, and finds the smallest change that opens it.');
  else if (!answer || !inquiries.isCurrent(answer)) note('Waiting for the bake.');
  else if (answer.explanation.isReachable) describeWay(answer);
  else describeFailure(viewer, answer, profile.id);
}

function reachPart({ view, inquiries }: Viewer, tools: Toolbox): void {
  const { answer } = inquiries.reach;
  heading('Reach and traps');
  buttonGrid(80, [
    ['Pick a spot', () => tools.choose('Reach'), { isOn: tools.name === 'Reach' }],
    ['Clear##reach', () => (view.reach = undefined), { isDisabled: !view.reach }],
  ]);
  if (!view.reach || !answer)
    return note('Shows all that can be reached from a spot, and where there is then no way back.');
  legendRow(debugStyle('reachable').color, `${answer.reachable.length - answer.traps.length} nodes there and back`);
  legendRow(debugStyle('trap').color, `${answer.traps.length} nodes with no way back`);
}

export function whyPanel(viewer: Viewer, tools: Toolbox): void {
  fact('Profile', viewer.profile?.id ?? 'none: add one in the Profile panel', 60);
  tripPart(viewer, tools);
  reachPart(viewer, tools);
}
