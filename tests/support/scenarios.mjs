import { defaultProfile } from './profiles.mjs';
import file from './scenarios.json' with { type: 'json' };

/** Small levels with known answers: { name, map, profile, reachable, uses, avoids }, each with its whole profile. */
export default file.scenarios.map((scenario) => ({
  uses: [],
  avoids: [],
  ...scenario,
  profile: { ...defaultProfile, ...file.profile, ...scenario.profile },
}));
