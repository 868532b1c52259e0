import { createRandom } from '../support/random.mjs';
import { OTHER_KINDS, findAll, generated, onFresh, open, reachablePairs } from './lib/workloads.mjs';

/** A baked level whose `edit()` flips a random cell, or flips the last one back, so the level keeps its character. */
function editable(level) {
  const opened = open(level);
  const { graph, profile } = opened;
  const random = createRandom(3);
  graph.prepareSearch(profile);
  const pairs = reachablePairs(opened, 50);
  let flipped = null;
  function edit() {
    const { col, row } = flipped ?? { col: random.int(0, level.width - 1), row: random.int(0, level.height - 1) };
    const kind = level.kindAt(col, row);
    const original =
      kind === 'shaped'
        ? { shape: level.shapeAt(col, row) }
        : { kind, ladder: level.isLadder(col, row), hazard: level.isHazard(col, row) };
    graph.setCell(col, row, flipped ? original : kind === 'solid' ? 'empty' : 'solid');
    flipped = flipped ? null : { col, row };
  }
  /** The query is part of it, so that work which was put off until then is counted. */
  function editAndSettle() {
    edit();
    graph.catchUp();
    const [start, goal] = random.pick(pairs);
    graph.canReach(profile, start.position, goal.position);
  }
  return { ...opened, pairs, edit, editAndSettle };
}

export default function ({ report, race, quick }) {
  for (const kind of ['ledges', ...OTHER_KINDS]) {
    const { name, level } = generated(kind, 512, 128);
    const { world, editAndSettle } = editable(level);
    const times = race({ ours: editAndSettle, peer: onFresh(level, ({ graph }) => graph.bake()) });
    report({ name: `One edit, ${name}`, ...times, peerName: 'our bake', atLeast: 25 });
    world.dispose();
  }

  const { name, level } = generated('ledges', 512, 128);
  const [live, still] = [editable(level), editable(level)];
  let turn = 0;
  const query = (opened) => findAll(opened, [opened.pairs[turn++ % opened.pairs.length]]);
  function editAndStep() {
    live.edit();
    live.world.step();
  }
  const times = race({
    ours: { setup: () => still.world.step(), run: () => query(still) },
    peer: { setup: editAndStep, run: () => query(live) },
  });
  report({ name: `findPath, ${name}`, ...times, peerName: 'the same with an edit on every step' });

  if (!quick) {
    const large = editable(generated('ledges', 2048, 512).level);
    const bySize = race({ ours: still.editAndSettle, peer: large.editAndSettle });
    report({ name: `One edit, ${name}`, ...bySize, peerName: 'the same at 2048×512', atMost: 2 });
    large.world.dispose();
  }
  live.world.dispose();
  still.world.dispose();
}
