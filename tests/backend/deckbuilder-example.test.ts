import { expect, test } from 'vitest';
import { files } from '../../scripts/deckbuilder/bundle';
import { valuesOf } from '../../src/core/project/study';
import { readExampleFile } from '../support/example-tables';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

const EXAMPLE = 'example:deckbuilder';
const rowsOf = (table) => JSON.parse(readExampleFile('deckbuilder', `tables/${table}.json`));
const tally = (rows, groupOf) =>
  Object.fromEntries([...Map.groupBy(rows, groupOf)].map(([group, own]) => [group, own.length]));

async function open() {
  const { api, session } = await workspace().project({ from: EXAMPLE });
  const run = async (scenario, more = {}) => byName((await api.runScenario({ scenario, ...more })).metrics);
  return { api, session, run };
}

test('the files are what the script writes, at the game’s own size', () => {
  for (const [name, text] of Object.entries(files))
    expect(readExampleFile('deckbuilder', name), name).toBe(text);
  expect(tally(rowsOf('MonsterList'), ({ n_ID }) => `${n_ID}`[0])).toEqual({ 1: 183, 2: 5, 7: 24, 8: 36 });
  expect(tally(rowsOf('CardList'), ({ e_Grade }) => e_Grade)).toEqual({
    G1: 112,
    G2: 73,
    G3: 51,
    G4: 43,
    G5: 32,
  });
  expect(rowsOf('WorldMapConfig')).toHaveLength(21);
  expect(
    rowsOf('BattleLevelUp')
      .slice(0, 9)
      .reduce((sum, { n_NeedExp }) => sum + n_NeedExp, 0),
  ).toBe(423);
});

test('its rules find the known problems, and nothing else', () => {
  const findings = Map.groupBy(workspace().json('lint', EXAMPLE), ({ rule }) => rule);
  const bosses = rowsOf('ApprearBossPattern');
  const keysOf = (rule) => findings.get(rule).map(({ key }) => key);
  expect(findings.size).toBe(5);
  expect(keysOf('Boss durability jumps')).toEqual(['5', '7', '17']);
  expect(tally(keysOf('Reused boss'), (key) => bosses.find(({ s_MapID }) => s_MapID === key).n_Boss)).toEqual(
    { 10016: 3, 10019: 3 },
  );
  expect(keysOf('Stage is much shorter than the last')).toEqual(['7', '16']);
  expect(keysOf('Stage is very long')).toEqual(['19', '20']);
  expect(keysOf('Stage has three bosses')).toEqual(['19', '20']);
});

test('no table starts as edited, and every scenario runs with no warning about its inputs', async () => {
  const { api, session } = await open();
  expect((await api.describeProject()).tables.filter(({ edited }) => edited)).toEqual([]);
  for (const { name: scenario } of session.project.working.all('scenarios')) {
    const { warnings } = await api.runScenario({ scenario, trials: 10, omitTargets: true });
    expect(warnings, scenario).toEqual([]);
  }
});

test('one sub-map gives the 70 to 130 EXP of the design, and so level 5 or 6', async () => {
  const { exp, level } = await (await open()).run('sub-map', { trials: 2000 });
  const [least, most] = ['p10', 'p90'].map((at) => exp.distribution.percentiles[at].value);
  expect([least > 60, most < 130]).toEqual([true, true]);
  expect(['p10', 'p90'].map((at) => level.distribution.percentiles[at].value)).toEqual([5, 6]);
});

test('the G1 build is far above its band, and the proposal brings it in', async () => {
  const { api, session, run } = await open();
  const gain = async (values) => (await run('growth', { trials: 1000, values }))['gain.cards'].mean;
  expect(Math.abs((await gain()).value - 3.99)).toBeLessThan(0.4);
  const [{ lines }] = session.project.working.all('proposals');
  const { low, high } = await gain(valuesOf(lines, 'after'));
  expect([low > 0.8, high < 1.2]).toEqual([true, true]);
  await expect(api.assign({ assignments: ['CardList[10101].e_CardType=Heal'] })).rejects.toMatchObject({
    problems: [{ code: 'columnLocked' }],
  });
});

test('the command line plays every segment, prints matrices, and warns of a parameter that has no part', () => {
  const { json, cli } = workspace();
  const { segments } = json('run', EXAMPLE, 'draft', '--every-segment', '--trials', '100');
  expect(segments.novice.metrics['cards.G1'].exact).toBeCloseTo(12.5828, 4);
  expect(segments.average.metrics['cards.G1'].exact).toBeCloseTo(5.5185, 4);
  expect(json('run', EXAMPLE, 'matchups', '--trials', '10').matrices.wins.rows).toEqual([
    '6001',
    '6002',
    '6003',
    '6004',
  ]);
  expect(cli('run', EXAMPLE, 'fight', '--trials', '10', '--param', 'cards=5').stderr).toContain('@cards');
});

test('a new scenario for whole runs finds its tables by their names', () => {
  const { json } = workspace();
  json('new', 'game.steelyard', '--from', EXAMPLE);
  const { binding } = json('scenario', 'game.steelyard', 'mine', '--model', 'battle', '--param', 'play=run');
  expect(binding.card.fields.action).toBe('e_CardType');
  const [mine, saved] = ['mine', 'run'].map(
    (name) => json('run', 'game.steelyard', name, '--segment', 'average', '--trials', '50').metrics,
  );
  expect(mine).toEqual(saved);
});
