import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { cellsOf, workspace } from '../support/workspace';

const from = FIRST_FIGHTS;
const bossHp = async (api) => (await cellsOf(api, 'MonsterList'))[0][2];
const setBossHp = (api, hp) => api.assign({ assignments: [`MonsterList[10001].n_HP=${hp}`] });

function withSqlite(file, sql) {
  const db = new Sqlite(file);
  db.exec(sql);
  db.close();
}

describe('a file that cannot be used is refused by name and left untouched', () => {
  test.each([
    ['text', (file) => fs.writeFileSync(file, 'id,hp\n1,2\n'), 'not a Steelyard project'],
    ['empty', (file) => fs.writeFileSync(file, ''), 'not a Steelyard project'],
    [
      "another program's database",
      (file) => (fs.rmSync(file), withSqlite(file, 'CREATE TABLE t (a)')),
      'not a Steelyard project',
    ],
    ['newer', (file) => withSqlite(file, 'PRAGMA user_version = 99'), 'newer Steelyard'],
    ['cut short', (file) => fs.truncateSync(file, 9000), 'damaged'],
    [
      'overwritten in the middle',
      (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(0xab, 8192, 20_000)),
      'damaged',
    ],
    [
      'changed behind its hashes',
      (file) =>
        withSqlite(
          file,
          "UPDATE objects SET data = CAST(replace(CAST(data AS TEXT), 'Boss', 'Moss') AS BLOB)",
        ),
      'damaged',
    ],
    ['missing a table', (file) => withSqlite(file, 'DROP TABLE working'), 'damaged'],
  ])('%s', (_, spoil, message) => {
    const { cli, at, read } = workspace();
    cli('new', 'game.steelyard', '--from', from);
    spoil(at('game.steelyard'));
    const before = read('game.steelyard');
    const { status, stdout, stderr } = cli('set', 'game.steelyard', 'MonsterList[10001].n_HP=1');
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(new RegExp(`game\\.steelyard: .*${message}`));
    expect(read('game.steelyard').equals(before)).toBe(true);
    expect(fs.readdirSync(at())).toEqual(['game.steelyard']);
  });
});

test('copying the closed file copies everything, and undo survives', async () => {
  const space = workspace();
  const { api, session } = await space.project({ from, origin: 'app' });
  await setBossHp(api, 25);
  await api.runScenario({ scenario: 'fight', trials: 100 });
  await session.end();
  expect(fs.readdirSync(space.at()).filter((name) => name.startsWith('game'))).toEqual(['game.steelyard']);

  fs.copyFileSync(space.at('game.steelyard'), space.at('copy.steelyard'));
  const copy = space.session({ origin: 'app' }).api;
  await copy.openProject({ target: space.at('copy.steelyard') });
  expect(await bossHp(copy)).toBe('25');
  await copy.undo();
  expect(await bossHp(copy)).toBe('20');
  await copy.redo();
  expect(await bossHp(copy)).toBe('25');
});

test("the app notices the command line's edit, and will not undo over it", async () => {
  const space = workspace();
  const { api, session } = await space.project({ from, origin: 'app' });
  await setBossHp(api, 25);
  const events = [];
  session.listen(({ type }) => events.push(type));
  expect(space.json('show', 'game.steelyard', 'MonsterList').rows[0][2]).toBe('25');
  space.json('set', 'game.steelyard', 'MonsterList[10001].n_HP=30');
  await expect.poll(() => events).toEqual(['changed']);
  await expect(api.undo()).rejects.toThrow('changedSince');
  expect(await bossHp(api)).toBe('30');
});

test('what nothing needs any more is cleared away on closing, but an undone import is not', async () => {
  const space = workspace();
  const countObjects = () => {
    const db = new Sqlite(space.at('game.steelyard'));
    const count = db.prepare('SELECT count(*) FROM objects').pluck().get();
    db.close();
    return count;
  };
  const { api } = await space.project({ from });
  await api.importFiles({ paths: [space.write('Items.csv', 'id,price\n1,5\n')] });
  await api.undo();
  await api.closeProject();
  const before = countObjects();
  await api.openProject({ target: space.at('game.steelyard') });
  await api.redo();
  expect(await cellsOf(api, 'Items')).toEqual([['1', '5']]);
  for (let hp = 1; hp <= 50; hp++) await setBossHp(api, hp);
  await api.closeProject();
  expect(countObjects()).toBeLessThan(before + 10);
});

test('an edit that changes nothing is no step', async () => {
  const { api } = await workspace().project({ from });
  await setBossHp(api, 20);
  expect((await api.describeProject()).undo).toBeNull();
});

test('an edited example is kept among the recent projects, and an unedited one leaves nothing', async () => {
  const space = workspace();
  const { api } = space.session({ origin: 'app' });
  await api.openProject({ target: from });
  await api.closeProject();
  expect(fs.readdirSync(space.at('.home', 'copies'))).toEqual([]);
  await api.openProject({ target: from });
  await setBossHp(api, 7);
  await api.closeProject();
  await api.openProject({ target: (await api.describeApp()).recent[0] });
  expect(await bossHp(api)).toBe('7');
});
