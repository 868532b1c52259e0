// What a benchmark is handed. All times are in milliseconds.

/** A page's clock is coarse, so a sample repeats its call for at least this long. */
const SAMPLE_MS = 20;
const ROUNDS = 7;
/** Contenders that take seconds get fewer rounds. */
const RACE_MS = 4000;
const FEWEST_ROUNDS = 3;

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

function sampleCalls(call) {
  const start = performance.now();
  for (let calls = 0, batch = 1; ; batch = Math.ceil(calls / 2)) {
    for (let i = 0; i < batch; i++) call();
    calls += batch;
    const elapsed = performance.now() - start;
    if (elapsed >= SAMPLE_MS) return elapsed / calls;
  }
}

function sampleWithSetup({ setup, run, teardown }) {
  let [total, calls] = [0, 0];
  for (const end = performance.now() + SAMPLE_MS; performance.now() < end || total === 0; calls++) {
    const state = setup();
    const start = performance.now();
    run(state);
    total += performance.now() - start;
    teardown?.(state);
  }
  return total / calls;
}

/**
 * The median time of one call of each contender. They take turns, so a busy spell hits all alike. A contender is a
 * function, or { setup, run, teardown } of which only `run` is timed.
 */
function race(contenders) {
  const entries = Object.entries(contenders).map(([name, contender]) => ({ name, contender, samples: [] }));
  const end = performance.now() + RACE_MS;
  for (let round = 0; round < ROUNDS && (round < FEWEST_ROUNDS || performance.now() < end); round++) {
    for (const { contender, samples } of entries)
      samples.push((contender.run ? sampleWithSetup : sampleCalls)(contender));
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, quantile(samples, 0.49)]));
}

/** As `race`, for contenders that return a promise. The first call of each, which is cold, does not count. */
async function raceAsync(contenders, rounds = ROUNDS) {
  const entries = Object.entries(contenders).map(([name, call]) => ({ name, call, samples: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { call, samples } of entries) {
      const start = performance.now();
      await call();
      samples.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, quantile(samples.slice(1), 0.49)]));
}

/**
 * `report` takes a row of the table: { name, ours, peer, peerName } for two times and their ratio, peer over ours, or
 * { name, value, unit } for one figure. `atLeast` or `atMost` is the target of that ratio or figure.
 * `realLevels` is a list of { name, path, options, data }, where `data` suits `new Level`. `host` is 'Node' or
 * 'Chromium', and `quick` asks to leave out the largest levels.
 */
export function createTools(settings, report) {
  return { ...settings, report, race, raceAsync, time: (contender) => race({ contender }).contender };
}
