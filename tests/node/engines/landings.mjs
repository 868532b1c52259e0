// npm run landings [-- --flights 5000] [-- --engine Rapier]
// Prints how many flights land and how many trips arrive in each real engine, and fails if either is too few.
import { parseArgs } from 'node:util';
import { rigs } from './rigs/index.mjs';
import { tallyTrips } from './trips.mjs';

const LEAST_LANDED = 0.999;
const { values } = parseArgs({
  options: { flights: { type: 'string', default: '5000' }, engine: { type: 'string', default: '' } },
});
const share = (part, whole) => `${part.toLocaleString('en')} of ${whole.toLocaleString('en')}`;

console.log('| Engine | Frames a second | Levels | Flights landed first time | Trips arrived |');
console.log('| --- | ---: | ---: | ---: | ---: |');
let hasPassed = true;
for (const [name, rig] of Object.entries(rigs).filter(([name]) => name.includes(values.engine))) {
  for (const fps of [30, 60, 144]) {
    const report = (miss) => console.error(`${name}: ${JSON.stringify(miss)}`);
    const { levels, flights, landed, trips, arrived } = await tallyTrips(rig, fps, Number(values.flights), report);
    console.log(`| ${name} | ${fps} | ${levels} | ${share(landed, flights)} | ${share(arrived, trips)} |`);
    hasPassed &&= landed >= flights * LEAST_LANDED && arrived === trips;
  }
}
process.exitCode = hasPassed ? 0 : 1;
