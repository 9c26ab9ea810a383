import fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../src/main/store/connect';
import { cellsOf, workspace } from '../support/workspace';
import { released, withProjectOfFormat } from './released';
import { loadWorkbook } from '../support/workbooks';

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);
const MONSTERS =
  'n_ID,s_Name,n_HP,n_Attack,f_Cooldown\r\n번호,이름,체력,공격력,쿨타임\r\n1,슬라임,12,2,1.50\r\n2,"오우거, 대장",40,5,2.0\r\n3,용,TBD(B1),9,3\r\n';

async function openFormat(format) {
  const space = withProjectOfFormat(format);
  const { api, session } = space.session();
  await api.openProject({ target: space.at('game.steelyard') });
  return {
    space,
    api,
    session,
    ask: (command, ...args) => JSON.parse(space.cli(command, 'game.steelyard', ...args, '--json').stdout),
  };
}

test.each(FORMATS)('a project of format %i opens whole', async (format) => {
  expect(fs.readFileSync(released(`format-${format}.steelyard`)).readInt32BE(60)).toBe(format);
  const { space, api, ask } = await openFormat(format);

  await api.exportTables({ folder: space.at('out') });
  expect(space.read('out/Monsters.csv')).toEqual(iconv.encode(MONSTERS, 'cp949'));
  expect(String(space.read('out/Heroes.json'))).toBe(
    '[\n  {"id": "knight", "hp": 30, "attack": 5, "cooldown": 1}\n]\n',
  );
  expect(ask('note')).toMatchObject([
    { address: 'Monsters[2].n_HP', note: '<from> the playtest', mark: 'estimated' },
  ]);
  expect(ask('lint', '--waived')).toMatchObject([{ rule: 'Gentle', key: '3', reason: 'A boss' }]);
  await expect(api.assign({ assignments: ['Monsters[1].s_Name=x'] })).rejects.toThrow(/lock/i);

  // Eight blows of 5 take the ogre's 40 HP, and it lands three of 5 meanwhile.
  expect(ask('run', 'duel')).toMatchObject({
    trials: 200,
    metrics: { clearSeconds: { mean: 8 }, hpLeft: { mean: 15 } },
  });

  await api.assign({ assignments: ['Monsters[2].n_Attack=7'] });
  expect((await cellsOf(api, 'Monsters'))[1].at(-1)).toBe('3.5');
});

test('a workbook of format 2 keeps its rows and typed values, and its stale results are calculated', async () => {
  const space = workspace();
  space.write('game.steelyard', fs.readFileSync(released('format-2-workbook.steelyard')));
  space.write('Foes.xlsx', fs.readFileSync(released('format-2-workbook.xlsx')));
  // The project has raised the orc's base, copied the orc as plain numbers, and typed over the elf's HP.
  expect(space.cli('show', 'game.steelyard', 'Foes').stderr).toMatch(/Foes\[orc\]\.hp: .*stale/);
  space.json('set', 'game.steelyard', 'Foes[elf].base=1');
  const rows = [
    ['imp', '4', '12', '3960.0000000000005'],
    ['orc', '7', '21', '6930'],
    ['orc_2', '7', '15', '4950'],
    ['elf', '1', '20', '6600'],
    ['Total', '19', '68', ''],
  ];
  expect(space.json('show', 'game.steelyard', 'Foes').rows).toEqual(rows);

  space.json('sync', 'game.steelyard');
  const book = await loadWorkbook(space.read('Foes.xlsx'));
  expect(book.worksheets[0].getColumn(3).values.slice(3)).toEqual([
    { formula: 'B3*3', result: 21 },
    15,
    20,
    { formula: 'SUM(C2:C5)', result: 68 },
  ]);
  book.worksheets[0].getCell('B4').value = 8;
  space.write('Foes.xlsx', Buffer.from(await book.xlsx.writeBuffer()));
  space.json('sync', 'game.steelyard');
  expect(space.json('show', 'game.steelyard', 'Foes').rows.map(([id, , hp]) => [id, hp])).toEqual(
    rows.map(([id, , hp]) => [id, hp]),
  );
});

test('nested JSON and files of one record keep the reading of format 2, and sync as they did', async () => {
  const space = workspace();
  space.write('game.steelyard', fs.readFileSync(released('format-2-nested.steelyard')));
  const units = (hp, weight) =>
    `{"version": 1, "units": [{"id": "orc", "stats": {"hp": ${hp}}, "loot": [{"weight": ${weight}}, {"weight": 1}]}]}\n`;
  space.write('data/Units.json', units(31, 3));
  space.write('data/foes/imp.json', '{"slug": "imp", "hp": 5}\n');
  space.write('data/foes/bat.json', '{"slug": "bat", "hp": 2}\n');
  const names = () => space.json('tables', 'game.steelyard').map(({ name }) => name);

  // The project holds an unwritten weight of 4, and the file has a new HP.
  expect(space.json('sync', 'game.steelyard').synced).toBe(true);
  expect(String(space.read('data/Units.json'))).toBe(units(31, 4));
  space.json('import', 'game.steelyard', 'data');
  expect(names().sort()).toEqual(['Units', 'bat', 'imp']);

  // Its helper is `stats.hp * 2 + loot[0].weight`.
  const power = () => {
    const { columns, values } = space.json('show', 'game.steelyard', 'Units');
    return values[0][columns.indexOf('power')];
  };
  expect(power()).toBe(62 + 4);
  space.json('import', 'game.steelyard', 'data/Units.json', '--nested', 'tables');
  expect(names()).toContain('Units.loot');
  space.json('set', 'game.steelyard', 'Units[orc].loot.0.weight=5');
  expect(power()).toBe(62 + 5);
  space.json('sync', 'game.steelyard');
  expect(String(space.read('data/Units.json'))).toBe(units(31, 5));
});

test('format 2 keeps its versions, variants, studies and code', async () => {
  const { ask } = await openFormat(2);
  expect(ask('log').find(({ name }) => name)).toMatchObject({
    name: 'first',
    message: '첫 버전',
    author: 'Design',
  });
  expect(ask('diff').tables).toMatchObject([
    { name: 'Faces', changed: [{ key: 'f1', column: 'title', after: 'one' }] },
  ]);
  expect(ask('show', 'Monsters', '--version', 'hard').rows[1][2]).toBe('80');
  expect(ask('targets')).toMatchObject([{ name: 'Brisk', min: 5, max: 7 }]);
  expect(ask('proposal', 'Lighter').lines).toMatchObject([
    { address: 'Monsters[2].n_HP', before: '40', after: '35' },
  ]);
  expect(ask('tune', 'brisk')).toMatchObject({ met: true, changes: [{ after: '35' }] });
  expect(ask('model', 'dice')).toMatchObject({
    trusted: false,
    files: { 'dice.ts': fs.readFileSync(released('dice.ts'), 'utf8') },
  });
});
