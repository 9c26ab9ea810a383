// Targets and studies on plain cells, in a project with no scenario.
import { expect, test } from 'vitest';
import { afters, game, levels } from '../support/plain-cells';

test('targets on a cell, a column and a formula are judged exactly, and an edit shows in their impact', async () => {
  const { api, check } = await game();
  const targets = [
    { name: 'one', cells: 'Weapons[sword].DPS', goal: 8 },
    { name: 'curve', cells: 'Weapons[*].DPS', goal: '4 + 4 * Tier', tolerance: '10%' },
    { name: 'some', cells: 'Weapons[where Tier > 1].DPS', min: 'Tier * 6', max: 20 },
    { name: 'total', formula: 'sum(Weapons.DPS)', max: 37 },
  ];
  for (const target of targets) await api.saveTarget({ target });
  // The weapons do 8, 12 and 18 a second, and the curve wants 8, 12 and 16.
  expect(
    (await check()).map(({ value, verdict, isExact, trials }) => [value, verdict, isExact, trials]),
  ).toEqual([
    [8, 'met', true, 0],
    [2, 'missed', true, 0],
    [2, 'met', true, 0],
    [38, 'missed', true, 0],
  ]);
  const impact = await api.measureImpact({ after: { assignments: ['Weapons[bow].Damage=8'] } });
  expect(impact.targets.map(({ before, after }) => [after.name, before.verdict, after.verdict])).toEqual([
    ['curve', 'missed', 'met'],
    ['some', 'met', 'missed'],
    ['total', 'missed', 'met'],
  ]);
  const broken = await check({ assignments: ['Weapons[sword].Cooldown=0'] });
  expect(broken.map(({ verdict }) => verdict)).toEqual(['missed', 'missed', 'met', 'missed']);
});

test('a target and a study on cells follow renames and keys, and count as uses', async () => {
  const { api, column, head, check } = await game();
  await api.saveTarget({ target: { name: 'a', cells: 'Weapons[axe].DPS', goal: 'Tier * 6' } });
  await api.saveTarget({ target: { name: 'b', cells: 'Weapons[where Tier = 1].DPS', min: 'Tier' } });
  await api.saveStudy({ study: { name: 's', kind: 'sensitivity', cells: 'Weapons[axe].DPS' } });
  await api.editColumn({ ...(await column('Weapons', 'Tier')), name: 'Rank' });
  await api.editColumn({ ...(await column('Weapons', 'DPS')), name: 'Power' });
  await api.assign({ assignments: ['Weapons[axe].id=maul'] });
  await api.editTable({ table: (await head('Weapons')).id, name: 'Arms' });
  const { targets, studies } = await api.describeProject();
  expect(targets).toMatchObject([
    { cells: 'Arms[maul].Power', goal: 'Rank * 6' },
    { cells: 'Arms[where Rank = 1].Power', min: 'Rank' },
  ]);
  expect(studies[0].cells).toBe('Arms[maul].Power');
  expect((await check()).map(({ verdict }) => verdict)).toEqual(['met', 'met']);
  await expect(api.deleteTable({ table: (await head('Arms')).id, onlyIfUnused: true })).rejects.toThrow(
    'stillUsed',
  );
});

test('a sweep, a sensitivity study and a comparison watch a cell', async () => {
  const { api } = await game();
  const cells = 'Weapons[sword].DPS';
  const swept = await api.sweep({
    cells,
    knobs: [{ address: 'Weapons[sword].Cooldown', min: 0, max: 3, step: 1 }],
  });
  expect(swept.points.map(({ figures }) => figures[cells]?.mean.value)).toEqual([undefined, 12, 6, 4]);
  const { knobs } = await api.sensitivity({ cells: 'Weapons[axe].DPS' });
  expect(knobs.map(({ address, up }) => [address, up.deltas['Weapons[axe].DPS'].value])).toEqual([
    ['Weapons[axe].Damage', expect.closeTo(1.2)],
    ['Weapons[axe].Cooldown', expect.closeTo(30 / 2.75 - 12)],
  ]);
  const compared = await api.compare({
    cells: 'Weapons[*].DPS',
    after: { assignments: ['Weapons[bow].Damage=10'] },
  });
  expect(compared.differences.map(({ delta }) => delta.value)).toEqual([0, 0, 2]);
});

test('the tuner fits a curve by two shared values, and mixes cells with a simulated target', async () => {
  const { api } = await game(
    {
      'Levels.csv': levels(20),
      'Knobs.csv': 'name,value\nbase,80\ngrowth,1.05\n',
      'Drops.csv': 'id,item,chance,min,max\n1,Gold,1,50,50\n',
    },
    [
      ['Levels', 'Cost', 'Knobs["base"].value * Knobs["growth"].value ^ Level'],
      ['Drops', 'Worth', 'max * 3'],
    ],
  );
  const fitted = await api.tune({
    aim: 'middle',
    targets: [{ name: 'curve', cells: 'Levels[*].Cost', goal: '120 * 1.15 ^ Level', tolerance: '1%' }],
    knobs: [
      { address: 'Knobs[base].value', min: 10, max: 300 },
      { address: 'Knobs[growth].value', min: 1, max: 1.5 },
    ],
  });
  expect([fitted.met, afters(fitted), fitted.searchTrials]).toEqual([true, ['120', '1.15'], 0]);

  const fields = { item: 'item', chance: 'chance', min: 'min', max: 'max' };
  await api.saveScenario({
    scenario: { name: 'chest', model: 'loot', binding: { drop: { table: 'Drops', fields } }, trials: 500 },
  });
  const mixed = await api.tune({
    targets: [
      { name: 'gold', scenario: 'chest', metric: 'yield.Gold', min: 70, max: 100 },
      { name: 'worth', cells: 'Drops[1].Worth', goal: 360 },
    ],
    knobs: [{ address: 'Drops[1].max', min: 50, max: 200 }],
  });
  expect([mixed.met, afters(mixed)]).toEqual([true, ['120']]);
});
