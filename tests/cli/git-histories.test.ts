// The driver under real git, where the three files that it is handed are not simply the base and the two branches.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { repository } from '../support/git';
import { loadWorkbook, workbookOf } from '../support/workbooks';

const FILE = 'Tables/Units.csv';
const units = (hp, atk = 7, rat = 'rat,5,1\n') => ({ 'Units.csv': `id,hp,atk\n${rat}orc,${hp},${atk}\n` });
const textOf = (files) => files['Units.csv'];

/** Each branch merges the other as it stands now, and settles on the files given for it. */
function crissCross({ git, commit }, mine, theirs) {
  const [main, other] = ['main', 'theirs'].map((branch) => git('rev-parse', branch).stdout.trim());
  for (const [branch, merged, files] of [
    ['theirs', main, theirs],
    ['main', other, mine],
  ]) {
    git('checkout', branch);
    git('merge', '--no-commit', '-s', 'ours', merged);
    commit(files);
  }
}

describe.each(['the two settings of the first release', 'git-setup'])(
  'a criss-cross merge with %s',
  (setting) => {
    function start(base, mine, theirs) {
      const repo = repository();
      if (setting === 'git-setup') expect(repo.setUp().status).toBe(0);
      repo.diverge(base, mine, theirs);
      return repo;
    }

    test.each([1, 2])('is a conflict where each side has kept its own value %i times', (times) => {
      const repo = start(units(30), units(35), units(40));
      for (let time = 0; time < times; time++) crissCross(repo, units(35), units(40));
      const { status, stdout } = repo.git('merge', 'theirs');
      expect([status, repo.git('status', '--porcelain').stdout]).toEqual([1, `UU ${FILE}\n`]);
      expect(stdout).toMatch(
        /conflict: Units\[orc\]\.hp: .*\n +Base +<(35 or 40|40 or 35)>\n +Mine +35\n +Theirs +40\n/,
      );
      expect(String(repo.read(FILE))).toBe(textOf(units(35)));
      expect(repo.steelyard('git-resolve', FILE, '--value', 'Units[orc].hp=38').status).toBe(0);
      expect(String(repo.read(FILE))).toBe(textOf(units(38)));
    });

    test('merges the other cells where the sides have agreed, and keeps an edit that was taken back', () => {
      const repo = start(units(30), units(35, 8), units(40));
      crissCross(repo, units(38, 7), units(38, 8, 'rat,6,1\n'));
      expect(repo.git('merge', 'theirs').status).toBe(0);
      expect(String(repo.read(FILE))).toBe(textOf(units(38, 7, 'rat,6,1\n')));
    });

    test('is a conflict where one side has kept a row that the other deleted', () => {
      const [edited, deleted] = [units(30, 7, 'rat,6,1\n'), units(30, 7, '')];
      const repo = start(units(30), edited, deleted);
      crissCross(repo, edited, deleted);
      expect(repo.git('merge', 'theirs')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('by hand'),
      });
      expect(String(repo.read(FILE))).toBe(textOf(edited));
    });
  },
);

test('a criss-cross merge is a conflict even where git cannot start Steelyard', () => {
  const repo = repository();
  repo.setUp('false');
  repo.diverge(units(30), units(35), units(40));
  crissCross(repo, units(35), units(40));
  expect([repo.git('merge', 'theirs').status, String(repo.read(FILE))]).toEqual([1, textOf(units(35))]);
});

test('git-resolve merges a file that both sides added, and refuses one that is in no conflict', () => {
  const repo = repository();
  repo.diverge({ 'Other.csv': 'id\n1\n' }, units(35), units(40, 7, 'rat,5,1\nbat,2,2\n'));
  expect(repo.steelyard('git-resolve', FILE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no conflict'),
  });
  expect(repo.git('merge', 'theirs').status).toBe(1);
  expect(repo.steelyard('git-resolve', FILE, '--prefer', 'mine').status).toBe(0);
  expect(String(repo.read(FILE))).toBe(textOf(units(35, 7, 'rat,5,1\nbat,2,2\n')));
});

describe.skipIf(spawnSync('git', ['lfs', 'version']).status !== 0)('a workbook in Git LFS', () => {
  const BOOK = 'Tables/Units.xlsx';
  const book = async (hp, atk) => ({
    'Units.xlsx': await workbookOf({
      Units: [
        ['id', 'hp', 'atk'],
        ['rat', 5, 1],
        ['orc', hp, atk],
      ],
    }),
  });
  const orcIn = async (bytes) => (await loadWorkbook(bytes)).worksheets[0].getRow(3).values.slice(2);

  async function start(theirHp) {
    const repo = repository();
    repo.git('lfs', 'install', '--local', '--skip-repo');
    repo.write('.gitattributes', 'Tables/** filter=lfs diff=lfs merge=steelyard -text\n');
    repo.diverge(await book(30, 7), await book(35, 7), await book(theirHp, 8));
    return repo;
  }

  test('is merged, and committed as a pointer', async () => {
    const { git, read } = await start(30);
    expect([git('merge', 'theirs').status, git('status', '--porcelain').stdout]).toEqual([0, '']);
    expect(git('show', `HEAD:${BOOK}`).stdout).toMatch(/^version https:.*\noid sha256:/);
    expect(await orcIn(read(BOOK))).toEqual([35, 8]);
  });

  test('has its conflict settled by git-resolve', async () => {
    const { git, read, steelyard } = await start(40);
    expect([git('merge', 'theirs').status, await orcIn(read(BOOK))]).toEqual([1, [35, 7]]);
    expect(steelyard('git-resolve', BOOK, '--prefer', 'theirs').status).toBe(0);
    expect(await orcIn(read(BOOK))).toEqual([40, 8]);
  });

  test('is left as it was where a version of it cannot be had', async () => {
    const { git, read, at } = await start(30);
    const [, id] = /sha256:(\w+)/.exec(git('show', `theirs:${BOOK}`).stdout);
    fs.rmSync(at('.git/lfs/objects', id.slice(0, 2), id.slice(2, 4), id));
    expect(git('merge', 'theirs')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('kept in Git LFS'),
    });
    expect(await orcIn(read(BOOK))).toEqual([35, 7]);
  });
});
