// Which row is which in a workbook whose formulas number its rows. All of the data is illustrative.
import { expect, test } from 'vitest';
import { workbookOf } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

const WAVES = [
  ['rat', 50, 5],
  ['rat', 60, 10],
  ['bat', 35, 10],
  ['rat', 80, 10],
  ['ogre', 400, 1],
  ['bat', 55, 12],
];
const calculated = (formula, result) => ({ formula, result });

/** `Total` reads a cell below the table, which moves when a wave is inserted. */
const waves = (rows = WAVES) =>
  workbookOf({
    Waves: [
      ['Wave', 'Foe', 'HP', 'Count', 'Total', 'Half'],
      ...rows.map(([foe, hp, count], at) => [
        calculated('ROW()-1', at + 1),
        foe,
        hp,
        count,
        calculated(`C${at + 2}*D${at + 2}+$J$${rows.length + 6}`, hp * count),
        calculated(`C${at + 2}/5`, hp / 5),
      ]),
    ],
  });

async function project(bytes) {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: [space.write('Waves.xlsx', await bytes)] });
  const set = (...assignments) => api.assign({ assignments });
  const preview = async () => (await api.previewSync({})).files[0];
  return { space, api, set, preview };
}

test('an amount is no key, but a calculated level or name is, and so is a typed code', async () => {
  const sheet = (name, cells) => [[name, 'Cost'], ...cells.map((cell, at) => [cell, 7 * at + 3])];
  const results = (values) => values.map((value) => calculated(JSON.stringify(value), value));
  const { api } = await project(
    workbookOf({
      Damage: sheet('Cannon', results([320, 448, 620])),
      Needed: sheet('XP to next level', results([100, 250, 700, 1500])),
      Gold: sheet('StartGold', [650, 900, 1200]),
      Levels: sheet('N', results([1, 2, 3])),
      Names: sheet('Weapon', results(['axe', 'bow', 'club'])),
      Codes: sheet('Item', [1001, 2001, 3004]),
      Stages: sheet('Stage', [5, 10, 30]),
    }),
  );
  const { tables } = await api.describeProject();
  expect(tables.filter(({ key }) => key.length > 0).map(({ name }) => name)).toEqual([
    'Levels',
    'Names',
    'Codes',
    'Stages',
  ]);
});

test('a wave that is inserted in the file is one new row, and my edit stays with its wave', async () => {
  const { space, api, set, preview } = await project(waves());
  await set('Waves[5].HP=450');
  space.write('Waves.xlsx', await waves(WAVES.toSpliced(2, 0, ['imp', 70, 8])));
  const [{ rows }] = (await preview()).incoming;
  expect(rows.filter(({ state }) => state === 'added').map(({ key }) => key)).toEqual(['3']);
  expect(new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)))).toEqual(new Set([0]));
  expect(await api.pullFiles({})).toMatchObject({ isDone: true, conflicts: [] });
  expect((await cellsOf(api, 'Waves'))[5].slice(0, 5)).toEqual(['6', 'ogre', '450', '1', '450']);
});

test('after a duplicate was written, results that follow are no edit of mine in a pull', async () => {
  const { space, api, set } = await project(waves());
  await api.saveVersion({ message: 'As imported' });
  await api.duplicateRows({ table: 1, rows: [2] });
  const { stdout } = space.cli('diff', 'game.steelyard');
  expect(stdout).toContain('1 row added');
  expect(stdout).not.toMatch(/^ *\d+ +(?:Foe|HP|Count) /m);
  await api.writeFiles({ sources: [1] });
  await set('Waves[6].HP=450');
  const written = WAVES.toSpliced(2, 0, WAVES[1]);
  space.write('Waves.xlsx', await waves(written.with(0, ['rat', 50, 6]).toSpliced(4, 0, ['imp', 70, 8])));
  expect(await api.pullFiles({})).toMatchObject({ isDone: true, conflicts: [] });
  expect((await cellsOf(api, 'Waves')).map((row) => row.slice(1, 4).join())).toEqual([
    'rat,50,6',
    'rat,60,10',
    'rat,60,10',
    'bat,35,10',
    'imp,70,8',
    'rat,80,10',
    'ogre,450,1',
    'bat,55,12',
  ]);
});

test('a table of results keeps its rows and its types when all of them change', async () => {
  const { set, preview } = await project(
    workbookOf({
      Start: [
        ['StartGold', 'Income'],
        [600, 5],
      ],
      Shares: [
        ['Small', 'Large'],
        ...[2, 3, 4].map((part) => [
          calculated(`Start!A2/${part}`, 600 / part),
          calculated(`Start!A2*${part}`, 600 * part),
        ]),
      ],
    }),
  );
  await set('Start[#1].StartGold=901');
  expect((await preview()).outgoing).toMatchObject([
    { counts: { added: 0, removed: 0, changed: 1 } },
    { counts: { added: 0, removed: 0 }, facts: [] },
  ]);
});
