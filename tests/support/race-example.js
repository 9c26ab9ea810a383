// The example's tables as the model gets them.
import { readExampleTable } from './example-tables.js';

export function exampleRace(params = {}) {
  const empties = { outZoneRate: 0, targetZone: 1, posTarget: 1 };
  const settings = readExampleTable('race', 'RaceSettings').map(({ name, value }) => [name, value]);
  return {
    inputs: {
      // Its first row is of descriptions.
      types: readExampleTable('race', 'RaceTypes', empties).slice(1),
      racers: readExampleTable('race', 'Racers'),
      settings: [{ key: '', ...Object.fromEntries(settings) }],
    },
    params: { laps: 4, field: 12, collisions: true, strategy: true, ...params },
  };
}
