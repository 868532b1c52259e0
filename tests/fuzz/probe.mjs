// Puts bad values, one at a time, in each place of a call that works.
import { inspect } from 'node:util';
import { LedgenavError, World } from 'ledgenav';
import { doubtfulValues, replaced, valuesIn } from './arguments.mjs';

/** `{ result }`, or `{ refusal }` for a LedgenavError that blames the input. Any other error is thrown. */
export async function outcomeOf(call) {
  try {
    return { result: await call() };
  } catch (error) {
    if (error instanceof LedgenavError && error.code !== 'internal') return { refusal: error };
    throw error;
  }
}

/** Values that must be refused in place of `sound`. `strangers` are removed objects and those of other worlds. */
function wrongValues(sound, strangers) {
  const isMember = typeof sound === 'object' && sound?.world instanceof World;
  return [
    NaN,
    7n,
    Symbol('odd'),
    ...(typeof sound === 'number' ? ['1', [1]] : []),
    ...(isMember ? [{}, ...strangers.filter((stranger) => stranger.constructor === sound.constructor)] : []),
  ];
}

/**
 * Returns a text for each fault. `open()` gives a fresh `{ args, invoke(args), check(), close() }`, of which `check`
 * throws unless the world still works. With `isLenient`, a call may answer whatever it is given.
 */
export async function probe(name, open, { strangers = [], isLenient = false }) {
  const faults = [];
  const first = await open();
  const { refusal } = await outcomeOf(() => first.invoke(first.args));
  await first.close();
  if (refusal) faults.push(`${name} refuses its sound arguments: ${refusal.message}`);
  for (const [path, sound] of valuesIn(first.args)) {
    const trial = await open();
    const wrong = wrongValues(sound, strangers);
    for (const value of [...wrong, ...doubtfulValues(sound)]) {
      const label = `${name}, argument ${path.join('.')} = ${inspect(value, { depth: -1 })}`;
      try {
        const outcome = await outcomeOf(() => trial.invoke(replaced(trial.args, path, value)));
        if (!outcome.refusal && !isLenient && wrong.includes(value)) faults.push(`${label} is accepted`);
        trial.check(outcome);
      } catch (error) {
        faults.push(`${label}: ${error}`);
      }
    }
    await trial.close();
  }
  return faults;
}
