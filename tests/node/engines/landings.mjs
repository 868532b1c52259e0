// npm run landings [-- --flights 5000] [-- --engine Rapier] [-- --moves]
// Prints how many flights land and how many trips arrive in each real engine, and fails if either is too few.
import { parseArgs } from 'node:util';
import { MOVES } from '../../support/profiles.mjs';
import { rigs } from './rigs/index.mjs';
import { tallyTrips } from './trips.mjs';

const LEAST_LANDED = 0.999;
const { values } = parseArgs({
  options: {
    flights: { type: 'string', default: '5000' },
    engine: { type: 'string', default: '' },
    moves: { type: 'boolean' },
  },
});
const share = (part, whole) => `${part.toLocaleString('en')} of ${whole.toLocaleString('en')}`;

const cases = values.moves
  ? Object.keys(MOVES).map((move) => ({ fps: 60, move }))
  : [30, 60, 144].map((fps) => ({ fps }));
console.log(
  `| Engine | ${values.moves ? 'Move' : 'Frames a second'} | Levels | Flights landed first time | Trips arrived |`,
);
console.log('| --- | ---: | ---: | ---: | ---: |');
let hasPassed = true;
for (const [name, rig] of Object.entries(rigs).filter(([name]) => name.includes(values.engine))) {
  for (const { fps, move } of cases) {
    const report = (miss) => console.error(`${name}: ${JSON.stringify(miss)}`);
    const { levels, flights, landed, trips, arrived } = await tallyTrips(
      rig,
      fps,
      Number(values.flights),
      report,
      move,
    );
    console.log(`| ${name} | ${move ?? fps} | ${levels} | ${share(landed, flights)} | ${share(arrived, trips)} |`);
    hasPassed &&= landed >= flights * LEAST_LANDED && arrived === trips;
  }
}
process.exitCode = hasPassed ? 0 : 1;
