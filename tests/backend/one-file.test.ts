// The one file is the whole project, so it can be copied and shared while it is open.
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { commitPlannedStep } from '../../src/main/edits/commit';
import { FIRST_FIGHTS } from '../support/first-fights';
import { bigTable } from '../support/project-state';
import { handsOn, hpIn, projectFiles, UNITS, unitsProject } from '../support/units';
import { workspace } from '../support/workspace';

const GAME = 'game.steelyard';

async function opened(space, file) {
  const other = space.session({ origin: 'app', jobs: 1 });
  await other.api.openProject({ target: space.at(file) });
  return handsOn(other);
}

test('a copy of the open file has every edit and version, and nothing lies beside the file', async () => {
  const { space, set, save } = await unitsProject();
  await set('[1].hp=11');
  await save('v1');
  await set('[2].hp=22');
  expect(projectFiles(space)).toEqual([GAME]);
  // Bytes 18 and 19 are 2 in a file that needs a write-ahead log, which SQLite does not support on a network drive.
  expect([...space.read(GAME).subarray(18, 20)]).toEqual([1, 1]);
  space.write('copy.steelyard', space.read(GAME));
  expect(hpIn(space, 'copy.steelyard')).toBe('11,22,30');
  expect(space.json('log', 'copy.steelyard').map(({ name }) => name)).toEqual(['v1']);
});

test('a copy of the open file merges without a question about what both sides have gone on from', async () => {
  const { api, space, set, hp } = await unitsProject();
  await set('[1].hp=11', '[2].hp=21');
  space.write('copy.steelyard', space.read(GAME));
  await set('[1].hp=10', '[2].hp=22');
  space.json('set', 'copy.steelyard', 'Units[3].hp=33');
  expect((await api.merge({ theirs: { file: space.at('copy.steelyard') } })).conflicts).toEqual([]);
  expect(await hp()).toBe('10,22,33');
});

test('what a merged copy wrote to the game and then took back is not pulled in again', async () => {
  const { api, space, hp } = await unitsProject();
  space.write('copy.steelyard', space.read(GAME));
  const other = await opened(space, 'copy.steelyard');
  await other.set('[1].hp=11');
  await other.api.writeFiles({ sources: [1] });
  await other.set('[1].hp=10', '[2].hp=22');
  await api.merge({ theirs: { file: space.at('copy.steelyard') } });
  await api.pullFiles({});
  await api.writeFiles({ sources: [1] });
  expect([await hp(), String(space.read('Units.csv'))]).toEqual(['10,22,30', UNITS.replace('20', '22')]);
});

test('another program that closes the file clears away nothing that the app may still read', async () => {
  const { api, space, set, hash } = await unitsProject();
  await set('[1].hp=11');
  const earlier = hash();
  await set('[1].hp=12');
  space.json('set', GAME, 'Units[2].hp=21');
  const fresh = await opened(space, GAME);
  expect(fresh.session.project.working.at(earlier).table('Units').rows[0].cells[2]).toBe('11');
  await api.undo();
});

test('what a worker added is not committed once another computer has cleared it away', async () => {
  const { space, session } = await unitsProject();
  const request = {
    paths: [space.write('Big.csv', bigTable(1))],
    projectFolder: space.at(),
    seen: [],
    preview: false,
  };
  const { snapshotRef, project } = session;
  const { operations } = await session.pool.run('import', {
    ...snapshotRef,
    ...project.synced.state,
    ...request,
  });
  const db = new Sqlite(space.at(GAME));
  db.exec("DELETE FROM objects WHERE CAST(data AS TEXT) LIKE '%row 599%'");
  db.close();
  expect(() => commitPlannedStep(project, snapshotRef.snapshot, { operations })).toThrow('changedSince');
  expect(project.working.all('tables')).toHaveLength(1);
});

test('a copy is refused if any version of its original is damaged', async () => {
  const { api, space, set, save } = await unitsProject();
  await set('[1].name=troll');
  await save('v1');
  await set('[1].name=ogre');
  await api.closeProject();
  const db = new Sqlite(space.at(GAME));
  db.exec("UPDATE objects SET data = CAST(replace(CAST(data AS TEXT), 'troll', 'trull') AS BLOB)");
  db.close();
  expect(space.cli('new', 'copy.steelyard', '--from', GAME)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/game\.steelyard: .*damaged/),
  });
  expect(projectFiles(space)).toEqual([GAME]);
});

test.each([
  ['set', FIRST_FIGHTS, 'MonsterList[10001].n_HP=1'],
  ['save', 'example:fishing', '-m', 'Why'],
  ['add-table', 'example:fishing', 'Baits', 'id'],
])('%s on a bundle or an example is refused, and says what to do', (...args) => {
  expect(workspace().cli(...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`steelyard new FILE --from ${args[1]}`),
  });
});

test('saving a copy stays in the original', async () => {
  const { api, space, set } = await unitsProject();
  await set('[1].hp=11');
  await api.saveCopy({ file: space.at('copy.steelyard') });
  await set('[2].hp=22');
  expect([hpIn(space, GAME), hpIn(space, 'copy.steelyard')]).toEqual(['11,22,30', '11,20,30']);
});

test('an example that is saved as a project keeps its undo, and so does a copy in another folder', async () => {
  const space = workspace();
  const { api, session } = space.session({ origin: 'app', jobs: 1 });
  await api.openProject({ target: 'example:fishing' });
  await api.importFiles({ paths: [space.write('Units.csv', UNITS)] });
  const { set, hp, tables } = handsOn({ api, session });
  await set('[1].hp=11');
  await api.createProject({ file: space.at('deep/down', GAME), copyOpen: true });
  await api.undo();
  expect(await hp()).toBe('10,20,30');
  await api.undo();
  expect((await tables()).map(({ name }) => name)).not.toContain('Units');
  await api.redo();
  expect((await api.previewSync({})).files).toMatchObject([{ path: '../../Units.csv', problems: [] }]);
});
