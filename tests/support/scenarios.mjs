import { readFileSync } from 'node:fs';
import { defaultProfile } from './profiles.mjs';

const file = JSON.parse(readFileSync(new URL('scenarios.json', import.meta.url), 'utf8'));

/** Small levels with known answers: { name, map, profile, reachable, uses, avoids }, each with its whole profile. */
export default file.scenarios.map((scenario) => ({
  uses: [],
  avoids: [],
  ...scenario,
  profile: { ...defaultProfile, ...file.profile, ...scenario.profile },
}));
