// A target or a comparison means the same record on both sides of a change, wherever that has moved.
import { expect, test } from 'vitest';
import { game } from '../support/plain-cells';

const STAGES =
  'Zone,Task,Minutes\nCave,Find the lamp,3\nCave,Cross the pit,5\nCave,Wake the bat,7\nHill,Climb up,11\n';
const TOTAL = 'Stages[#3].Total';

/** The totals are 3, 8, 15 and 26. The table has no key, and the version `start` has it as it was read. */
async function stages() {
  const made = await game({ 'Stages.csv': STAGES }, [['Stages', 'Total', 'prev(Total, 0) + Minutes']]);
  const { api } = made;
  const { id: table } = await made.head('Stages');
  await api.editTable({ table, key: [] });
  await api.saveTarget({ target: { name: 'bat', cells: TOTAL, goal: 15 } });
  await api.saveVersion({ message: 'Start', name: 'start' });
  const rows = (await api.readRows({ table })).map(({ id }) => id);
  const insert = () => api.addRows({ table, before: rows[1], cells: ['Cave', 'Light it', '100'] });
  const impact = async (request = {}) =>
    (await api.measureImpact({ before: { version: 'start' }, everyTarget: true, ...request })).targets;
  const compare = async (cells) =>
    (await api.compare({ cells, before: { version: 'start' } })).differences.map(figures);
  return { ...made, table, rows, insert, impact, compare };
}

const figures = ({ before, after }) => [before.value, after.value];

test('an inserted row leaves every earlier figure with its own record, and has none itself', async () => {
  const { api, table, insert, impact, compare } = await stages();
  await insert();
  await api.saveTarget({ target: { name: 'new', cells: 'Stages[#2].Total', goal: 1 } });
  await api.saveTarget({ target: { name: 'all', cells: 'Stages[*].Total', max: 50 } });
  const targets = await impact();
  expect(targets.map(figures)).toEqual([
    [15, 115],
    [null, 103],
    [4, 1],
  ]);
  const ids = (await api.readRows({ table })).map(({ id }) => id);
  expect(targets[2].before.cellResults.results.map(({ laterRow }) => laterRow)).toEqual(ids.toSpliced(1, 1));
  expect(await compare('Stages[#4].Total')).toEqual([[15, 115]]);
  expect(await compare('Stages[*].Total')).toEqual([
    [3, 3],
    [null, 103],
    [8, 108],
    [15, 115],
    [26, 126],
  ]);
  const compared = await api.compare({ cells: 'Stages[#4].Total', before: { version: 'start' } });
  expect(figures(compared.targets[0])).toEqual([15, 115]);
});

test('a target stays on a row that moves, and through a merge and a bundle', async () => {
  const { api, table, rows, insert, impact, check, at, project } = await stages();
  await api.addVariant({ name: 'side' });
  await api.switchVariant({ name: 'side' });
  await insert();
  await api.saveVersion({ message: 'Insert' });
  await api.switchVariant({ name: 'main' });
  await api.saveTarget({ target: { name: 'hill', cells: 'Stages[#4].Total', goal: 26 } });
  await api.saveVersion({ message: 'Target' });
  await api.merge({ theirs: { version: 'side' } });
  expect((await impact()).map(figures)).toEqual([
    [15, 115],
    [26, 126],
  ]);
  await api.moveRows({ table, rows: [rows[2]], to: 0 });
  expect((await impact()).map(figures)).toEqual([
    [15, 7],
    [26, 126],
  ]);
  await api.writeBundle({ folder: at('bundle') });
  const copy = await project({ from: at('bundle'), name: 'copy.steelyard', jobs: 1 });
  for (const targets of [await check(), (await copy.api.checkTargets({})).targets])
    expect(targets.map(({ target, value }) => [target.cells, value])).toEqual([
      ['Stages[#1].Total', 7],
      ['Stages[#5].Total', 126],
    ]);
});

test('renamed keys, columns and tables are followed back, in addresses and in formulas', async () => {
  const { api, head, column, impact, compare } = await stages();
  const targets = [
    { name: 'cell', cells: 'Weapons[axe].DPS', min: 'Weapons["axe"].Tier' },
    { name: 'formula', formula: 'Weapons["axe"].DPS', min: 0 },
    { name: 'where', cells: 'Weapons[where id = "axe"].DPS', goal: 'Tier * 6' },
  ];
  for (const target of targets) await api.saveTarget({ target });
  for (const assignment of ['Weapons[axe].id=maul', 'Weapons[maul].Damage=50'])
    await api.assign({ assignments: [assignment] });
  await api.editColumn({ ...(await column('Weapons', 'DPS')), name: 'Power' });
  await api.editTable({ table: (await head('Weapons')).id, name: 'Arms' });
  const [, ...found] = await impact();
  expect(found.map(figures)).toEqual([
    [12, 20],
    [12, 20],
    [1, 0],
  ]);
  expect(found[0].before.min).toBe(2);
  expect(await compare('Arms[maul].Power')).toEqual([[12, 20]]);
});

test('a key that has passed to another record gives that record its own earlier figure', async () => {
  const { api, impact, compare } = await stages();
  await api.saveTarget({ target: { name: 'cell', cells: 'Weapons[bow].DPS', min: 0 } });
  for (const assignment of ['Weapons[axe].id=maul', 'Weapons[bow].id=axe'])
    await api.assign({ assignments: [assignment] });
  expect(figures((await impact())[1])).toEqual([18, 18]);
  expect(await compare('Weapons[*].DPS')).toEqual([
    [8, 8],
    [12, 12],
    [18, 18],
  ]);
});

test('a cell has one label everywhere, and a name that holds no position', async () => {
  const { api, check } = await stages();
  const label = 'Stages › #3 Wake the bat › Total';
  expect(await api.listInputs({ cells: TOTAL })).toMatchObject({
    label,
    name: 'Stages › Wake the bat › Total',
  });
  expect((await check())[0].cellResults.label).toBe(label);
  expect(await api.labelCells({ addresses: [TOTAL] })).toEqual({ [TOTAL]: label });
  const { inputs } = await api.traceCell(await api.findCell({ address: TOTAL }));
  expect(inputs.map((input) => input.label)).toEqual(['#2 Cross the pit › Total', 'Minutes']);
  const { knobs } = await api.sensitivity({ cells: TOTAL });
  expect(knobs.map((knob) => knob.label)).toContain('Stages › #1 Find the lamp › Minutes');
});

test('a sweep starts with a result that changes with its number', async () => {
  const { api } = await stages();
  const find = (address, ...preferred) => api.findResult({ knobs: [{ address, min: 1, max: 9 }], preferred });
  expect(await find('Stages[#2].Minutes')).toBe('Stages[#2].Total');
  expect(await find('Stages[#2].Minutes', 'Stages[#1].Total', 'Gone[a].b', TOTAL)).toBe(TOTAL);
  expect(await find('Weapons[axe].Damage', 'Weapons[*].Tier', 'Weapons[*].DPS')).toBe('Weapons[axe].DPS');
  await expect(find('Weapons[axe].Tier')).rejects.toThrow('nothingFollows');
});
