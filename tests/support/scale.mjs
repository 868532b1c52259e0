const scale = Number(process.env.LEDGENAV_TEST_SCALE ?? 1);
if (!(scale > 0)) throw new Error('LEDGENAV_TEST_SCALE must be a number above 0.');

/** The seeds of a property test: `count` of them, times the LEDGENAV_TEST_SCALE environment variable. */
export function seeds(count) {
  return Array.from({ length: Math.ceil(count * scale) }, (_, i) => i + 1);
}
