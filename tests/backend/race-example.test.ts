import { expect, test } from 'vitest';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

const TYPES = ['Runner', 'Leader', 'Chaser', 'Reckoner'];

async function run(request) {
  const { api } = await workspace().project({ from: 'example:race', jobs: 1 });
  const metrics = byName((await api.runScenario({ scenario: 'race', ...request })).metrics);
  const mean = (name) => metrics[name].mean.value;
  return { mean, wins: TYPES.map((type) => 100 * mean(`win.${type}`)) };
}

test('the example breaks no rule', () => {
  expect(workspace().cli('lint', 'example:race').stdout).toContain('Errors: 0. Warnings: 0.');
});

// Win rates in percent, from a separate prototype of the same rules, and the races that it ran.
test.each([
  { laps: 1, rates: [16.0, 31.1, 28.5, 24.4], races: 4000 },
  { laps: 2, rates: [49.1, 25.3, 17.8, 7.8], races: 20000 },
  { laps: 4, rates: [50.6, 24.2, 15.5, 9.7], races: 20000 },
  { laps: 6, rates: [44.8, 20.5, 19.5, 15.2], races: 20000 },
])('win rates at $laps laps agree with the prototype', async ({ laps, rates, races }) => {
  const trials = 1200;
  const { wins } = await run({ trials, params: { laps } });
  rates.forEach((rate, at) => {
    const standardError = Math.sqrt(rate * (100 - rate) * (1 / trials + 1 / races));
    expect(Math.abs(wins[at] - rate), TYPES[at]).toBeLessThan(3.3 * standardError);
  });
});

test('four laps take as long as the prototype’s, with as many collisions', async () => {
  const { mean } = await run({ trials: 200 });
  expect(Math.abs(mean('winSeconds') - 24.7)).toBeLessThan(0.2);
  expect(Math.abs(mean('collisions') - 205)).toBeLessThan(6);
  expect(mean('timeout')).toBe(0);
});

// Published at commit 3c808816 of github.com/LeeJuls/DopamineRace, from about 500 races each.
test.each([
  { laps: 2, rates: [21.4, 31.4, 27.8, 19.4] },
  { laps: 4, rates: [16.0, 22.2, 27.4, 34.4] },
  { laps: 5, rates: [13.6, 18.4, 33.8, 34.2] },
])('win rates at $laps laps are within 6 points of the game’s back-test', async ({ laps, rates }) => {
  const { wins } = await run({
    trials: 2500,
    params: { laps, field: 8, strategy: false },
    assignments: ['RaceTypes[Chaser].spurtStart=0.4', 'RaceTypes[Reckoner].spurtStart=0.4'],
  });
  rates.forEach((rate, at) => expect(Math.abs(wins[at] - rate), TYPES[at]).toBeLessThan(6));
});

test.each(['Twelve win rates', 'Win rates and the arc'])(
  'the proposal "%s" starts from the example’s values, and meets the win rates',
  async (name) => {
    const space = workspace();
    const { api } = await space.project({ from: 'example:race' });
    expect(space.cli('proposal', 'game.steelyard', name, '--accept', 'rest').status).toBe(0);
    for (const [laps, middles] of [
      [2, [35, 30, 20, 15]],
      [4, [20, 30, 30, 20]],
      [6, [15, 20, 30, 35]],
    ]) {
      const { metrics } = await api.runScenario({ scenario: 'race', trials: 3000, params: { laps } });
      TYPES.forEach((type, at) => {
        const rate = 100 * byName(metrics)[`win.${type}`].mean.value;
        expect(Math.abs(rate - middles[at]), `${type} at ${laps} laps`).toBeLessThan(5);
      });
    }
  },
);
