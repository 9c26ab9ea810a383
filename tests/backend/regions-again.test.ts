// A region keeps its table when its file changes, or is read in another way.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { compareFiles } from '../../src/main/sources/compare-files';
import { mergeBytes } from '../../src/main/git/merge-bytes';
import { unitsProject } from '../support/units';
import { loadWorkbook, workbookOf } from '../support/workbooks';

const csv = (...lines) => `${lines.join('\n')}\n`;
const FOES = ['foe,hp,xp', 'Rat,5,1', 'Bat,7,2'];
const TOWERS = ['tower,dmg,cost', 'Bow,3,9', 'Gun,6,20'];
const GAME = csv(...FOES, '', ...TOWERS);

async function imported(content: string | Buffer = GAME, choices = {}, name = 'G.csv') {
  const game = await unitsProject({ [name]: content }, choices);
  return {
    ...game,
    again: async (bytes, request = {}) =>
      (await game.api.importFiles({ paths: [game.space.write(name, bytes)], ...request }))[0],
    assign: (...assignments) => game.api.assign({ assignments }),
    names: async () => (await game.tables()).map((table) => table.name),
    async write() {
      await game.api.writeFiles({ sources: [1] });
      return fs.readFileSync(game.space.at(name));
    },
  };
}

test('tables that have moved and grown keep their edits, and a new one is added', async () => {
  const { again, assign, rows, names } = await imported();
  await assign('G_tower[Bow].dmg=4', 'G_foe[Rat].hp=6');
  const moved = [...TOWERS, 'Ice,1,5', '', 'perk,rank,price', 'Aim,1,50', '', ...FOES, 'Orc,9,3'];
  await again(csv(...moved.map((line) => `,${line}`)));
  expect(await names()).toEqual(['G_foe', 'G_tower', 'G_perk']);
  expect(await rows('G_tower')).toEqual(['Bow,4,9', 'Gun,6,20', 'Ice,1,5']);
  expect(await rows('G_foe')).toEqual(['Rat,6,1', 'Bat,7,2', 'Orc,9,3']);
});

test('neighbours stay apart when they come to end on the same row', async () => {
  const start = ['id,dmg,,wave,foes', '1,5,,1,10', '2,3,,2,14'];
  const { again, rows } = await imported(csv(...start, ',,,3,20'));
  await again(csv(...start, '3,8,,3,20'));
  expect([await rows('G_id'), await rows('G_wave')]).toEqual([
    ['1,5', '2,3', '3,8'],
    ['1,10', '2,14', '3,20'],
  ]);
});

test('a plain table keeps its name when it gets a neighbour, and a total that is out of date stays out', async () => {
  const { again, assign, write, rows, names } = await imported(csv(...FOES, 'Total,12,3'));
  await assign('G[Rat].hp=50', 'G[Rat].xp=10');
  const written = String(await write());
  await again(written.replace('Bat,7', 'Bat,8'));
  await again(`${written}\n${csv(...TOWERS)}`);
  expect([await names(), await rows('G')]).toEqual([
    ['G', 'G_tower'],
    ['Rat,50,10', 'Bat,7,2'],
  ]);
});

test('a drawn region follows its rows, and takes in nothing that was left out', async () => {
  const { again, rows, names } = await imported(GAME, {
    regions: [{ sheet: '', range: 'A1:C2', layout: 'rows' }],
  });
  for (const title of [['Foes'], ['Foes', '']])
    await again(csv(...title, ...FOES.toSpliced(2, 0, 'Orc,9,3'), '', ...TOWERS));
  expect([await names(), await rows('G')]).toEqual([['G'], ['Rat,5,1', 'Orc,9,3']]);
});

test('redrawing keeps edits, and asks before an edited row is left out', async () => {
  const { again, assign, rows } = await imported(GAME, { whole: true });
  await assign('G[Bat].hp=8');
  const drawn = (...ranges) => ({
    choices: { whole: false, regions: ranges.map((range) => ({ sheet: '', range, layout: 'rows' })) },
  });
  expect((await again(GAME, drawn('A1:C2'))).conflicts).toHaveLength(1);
  await again(GAME, drawn('A1:C3', 'A5:C7'));
  expect([await rows('G'), await rows('G_tower')]).toEqual([
    ['Rat,5,1', 'Bat,8,2'],
    ['Bow,3,9', 'Gun,6,20'],
  ]);
});

test('loose cells that a written row has pushed down can still be edited', async () => {
  const rate = [['rate', 2, null, 'twice', { formula: 'B5*2', result: 4 }]];
  const sheet = [['foe', 'hp', 'xp', 'mp', 'sp'], ['Rat', 5, 1, 1, 1], ['Bat', 7, 2, 2, 2], [], ...rate];
  const { api, again, assign, write, rows, tables } = await imported(
    await workbookOf({ S: sheet }),
    {},
    'G.xlsx',
  );
  await api.addRows({ table: 1, cells: ['Orc', '9', '3', '3', '3'] });
  await write();
  const pushed = [['rate', 2, null, 'twice', { formula: 'B6*2', result: 4 }]];
  await assign('S_cells[B5].value=3');
  await again(await workbookOf({ S: [...sheet.slice(0, 3), ['Orc', 10, 3, 3, 3], [], ...pushed] }));
  expect(await rows('S_cells')).toEqual(['B5,rate,3', 'E5,twice,6']);
  expect((await tables()).map(({ movedCells }) => movedCells)).toEqual([undefined, { B5: 'B6', E5: 'E6' }]);
  const [saved] = (await loadWorkbook(await write())).worksheets;
  expect([saved.getCell('B6').value, saved.getCell('E6').result]).toEqual([3, 6]);
});

test('a diff and a merge of files know each table wherever it has moved', () => {
  const mine = csv(...FOES, 'Orc,9,3', '', ...TOWERS);
  const theirs = GAME.replace('Bow,3', 'Bow,4');
  const [base, one, other] = [GAME, mine, theirs].map((text) => Buffer.from(text));
  const { tables } = compareFiles({ name: 'G.csv', bytes: base }, { name: 'G.csv', bytes: one }, {});
  expect(tables.map(({ name, rows }) => [name, rows.length])).toEqual([['G_foe', 1]]);
  const { bytes } = mergeBytes({ base, mine: one, theirs: other }, { name: 'G.csv', choices: {} });
  expect(String(bytes)).toBe(mine.replace('Bow,3', 'Bow,4'));
});
