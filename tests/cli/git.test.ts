import { expect, test } from 'vitest';
import { repository } from '../support/git';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const csv = (hp, atk) => `id,hp,atk\r\nrat,5,1\r\norc,${hp},${atk}\r\n`;

test('git merges different cells of one row in a CSV file, a JSON file and a workbook', async () => {
  const { git, diverge, read } = repository();
  const json = (hp, atk) =>
    `[\n  {"id": "rat", "hp": 5, "atk": 1},\n  {"id": "orc", "hp": ${hp}, "atk": ${atk}}\n]\n`;
  const files = async (hp, atk) => ({
    '유닛 1.csv': csv(hp, atk),
    'Units.json': json(hp, atk),
    'Units.xlsx': await workbookOf({
      Units: [
        ['id', 'hp', 'atk'],
        ['rat', 5, 1],
        ['orc', hp, atk],
      ],
    }),
  });
  diverge(await files(30, 7), await files(35, 7), await files(30, 8));
  expect(git('merge', 'theirs')).toMatchObject({ status: 0 });
  expect(git('status', '--porcelain').stdout).toBe('');
  expect(String(read('Tables/유닛 1.csv'))).toBe(csv(35, 8));
  expect(String(read('Tables/Units.json'))).toBe(json(35, 8));
  const [sheet] = (await loadWorkbook(read('Tables/Units.xlsx'))).worksheets;
  expect(sheet.getRow(3).values.slice(1)).toEqual(['orc', 35, 8]);
});

test('a conflict stops git with my file untouched, and an answer settles it', () => {
  const { git, diverge, read, write, cli } = repository();
  diverge({ 'Units.csv': csv(30, 7) }, { 'Units.csv': csv(35, 7) }, { 'Units.csv': csv(40, 8) });
  const { status, stdout } = git('merge', 'theirs');
  expect(status).toBe(1);
  expect(stdout).toMatch(/conflict: Units\[orc\]\.hp: .*\n +Base +30\n +Mine +35\n +Theirs +40\n/);
  expect(git('status', '--porcelain').stdout).toBe('UU Tables/Units.csv\n');
  expect(String(read('Tables/Units.csv'))).toBe(csv(35, 7));

  const [base, theirs] = [1, 3].map((stage) =>
    write(`.home/${stage}`, git('show', `:${stage}:Tables/Units.csv`).stdout),
  );
  expect(cli('merge-file', base, 'Tables/Units.csv', theirs, '--value', 'Units[orc].hp=38').status).toBe(0);
  expect(String(read('Tables/Units.csv'))).toBe(csv(38, 8));
});

test('a file that is no table exits as a conflict, and one of no known format as bad usage', () => {
  const { write, cli } = workspace();
  const files = ['1', '2', '3'].map((text) => write(`side${text}`, `[${text}]`));
  expect(cli('merge-file', ...files, '--name', 'a.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be merged as a table'),
  });
  expect(cli('merge-file', ...files)).toMatchObject({ status: 2, stdout: '' });
});

test('as a difftool, it shows a changed, an added and a deleted file', () => {
  const { git, commit } = repository();
  commit({ 'Units.csv': csv(30, 7), 'Old.csv': 'id,cost\naxe,9\n' });
  git('rm', 'Tables/Old.csv');
  commit({ 'Units.csv': csv(33, 7), 'New.json': '[{"id": "cave", "size": 3}]' });
  const { stdout, stderr } = git('difftool', '-y', '-t', 'steelyard', 'HEAD~', 'HEAD');
  expect(stderr).toBe('');
  expect(stdout).toMatch(
    /== New\nnew table, 1 row.*== Old\ntable removed, 1 row.*== Units.*orc +hp +30 +33 +\+3 \(\+10%\)/s,
  );
});
