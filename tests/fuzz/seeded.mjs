import { LedgenavError } from 'ledgenav';
import { createRandom } from '../support/random.mjs';

/**
 * Runs one seed of a target, whose `fuzz(random, accept)` calls `accept` for each input that gets past the checks.
 * Returns how often it did. Any error but a LedgenavError that blames the input is a fault, and is thrown.
 */
export async function runSeed({ fuzz }, seed) {
  let accepted = 0;
  try {
    await fuzz(createRandom(seed), () => accepted++);
  } catch (error) {
    if (!(error instanceof LedgenavError) || error.code === 'internal') throw error;
  }
  return accepted;
}
