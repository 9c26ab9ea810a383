import { expect, test } from 'vitest';
import { byName } from '../support/models';
import { exampleInput } from '../support/waves-example.js';
import { workspace } from '../support/workspace';

const SCENARIOS = [
  { scenario: 'standard', table: 'StandardTriggers', seconds: 900, triggerCount: 15, spikeCount: 4 },
  { scenario: 'blitz', table: 'BlitzTriggers', seconds: 480, triggerCount: 10, spikeCount: 6 },
];

async function open(scenario) {
  const { api } = await workspace().project({ from: 'example:waves', jobs: 1 });
  return async (request = {}) => {
    const result = await api.runScenario({ scenario, trials: 2000, ...request });
    return {
      ...result,
      survive: byName(result.metrics).survive.mean,
      traps: result.metrics.filter(({ flag }) => flag),
    };
  };
}

test.each(SCENARIOS)('$scenario has its shape', ({ scenario, seconds, triggerCount, spikeCount }) => {
  const { stage, phases, triggers } = exampleInput(scenario).inputs;
  const spikes = triggers.filter(({ isSpike }) => isSpike);
  const gaps = (rows) => rows.map(({ triggerSec }, at) => triggerSec - (rows[at - 1]?.triggerSec ?? 0));
  expect([stage[0].durationSec, phases.length, triggers.length, spikes.length]).toEqual([
    seconds,
    5,
    triggerCount,
    spikeCount,
  ]);
  expect(Math.min(...gaps(spikes))).toBeGreaterThanOrEqual(30);
  expect(gaps([...triggers, { triggerSec: seconds }]).filter((gap) => gap <= 0 || gap > 90)).toEqual([]);
});

test.each(SCENARIOS)('in $scenario half survive, and skill and the boost matter', async ({ scenario }) => {
  const run = await open(scenario);
  const { survive, targets, traps, metrics, series } = await run();
  expect(targets.map(({ verdict }) => verdict)).toEqual(['met']);
  expect(traps).toEqual([]);
  const deaths = metrics.filter(({ name }) => name.endsWith('.deaths')).map(({ mean }) => mean.value);
  expect(deaths.reduce((sum, share) => sum + share)).toBeGreaterThan(0.9 * (1 - survive.value));
  expect(Math.max(...deaths)).toBeLessThan(0.3);
  expect(Math.max(...byName(series).backlog.bands.lines[0].p50)).toBeGreaterThan(10);

  expect((await run({ params: { expBoost: 1 } })).survive.high).toBeLessThan(survive.low - 0.1);
  expect((await run({ segment: 'novice' })).survive.high).toBeLessThan(0.25);
  expect((await run({ segment: 'expert' })).survive.low).toBeGreaterThan(0.75);
});

test.each(SCENARIOS)(
  'the first spike of $scenario is a death trap if it comes earlier',
  async ({ scenario, table }) => {
    const run = await open(scenario);
    const { triggers } = exampleInput(scenario).inputs;
    const at = triggers.findIndex(({ isSpike }) => isSpike);
    for (const earlier of [60, 120]) {
      const address = `${table}[#${at + 1}].triggerSec`;
      const { traps, warnings } = await run({
        assignments: [`${address}=${triggers[at].triggerSec - earlier}`],
      });
      expect(traps[0].name).toBe('spike1.evolved');
      expect(warnings[0]).toMatchObject({ code: 'flagged', place: address });
    }
  },
);

test('the director’s constants are cells', async () => {
  const run = await open('standard');
  const { metrics } = await run({ assignments: ['Director[MAX_ENEMIES_HARD_CAP].value=12'] });
  expect(byName(metrics).peakEnemies.mean.value).toBe(12);
});

test('the example breaks no rule', () => {
  expect(workspace().cli('lint', 'example:waves').stdout).toContain('Errors: 0. Warnings: 0.');
});
