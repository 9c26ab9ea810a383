// The project file is the whole project at every moment between edits, whatever happens to it meanwhile.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { bigTable } from '../support/project-state';
import { handsOn, UNITS, unitsProject } from '../support/units';
import { cliBoundByModes, PROGRAM, workspace } from '../support/workspace';
import { released, withProjectOfFormat } from '../promises/released';

const GAME = 'game.steelyard';
const isWindows = process.platform === 'win32';
const hpIn = (space, file) =>
  space
    .json('show', file, 'Units')
    .rows.map((cells) => cells[2])
    .join();
const projectFiles = (space) => fs.readdirSync(space.at()).filter((name) => name.includes('steelyard'));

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

// Windows lets nobody rename or delete a file that SQLite has open.
describe.skipIf(isWindows)('while it is open', () => {
  test.each(
    process.platform === 'linux' ? ['renamed.steelyard', 'other/game.steelyard'] : ['renamed.steelyard'],
  )('it is followed to %s', async (name) => {
    const { api, space, session, set } = await unitsProject();
    await set('[1].hp=11');
    fs.mkdirSync(space.at('other'));
    fs.renameSync(space.at(GAME), space.at(name));
    await set('[2].hp=22');
    await api.checkRules({});
    expect(await api.describeProject()).toMatchObject({ file: space.at(name), rescue: undefined });
    expect((await api.describeApp()).recent).toEqual([space.at(name)]);
    await session.end();
    expect([hpIn(space, name), fs.existsSync(space.at(GAME))]).toEqual(['11,22,30', false]);
  });

  test('deleted, it goes on in a copy that still finds its sources and keeps its undo', async () => {
    const { api, space, set, hp } = await unitsProject();
    await set('[1].hp=11');
    fs.unlinkSync(space.at(GAME));
    await set('[2].hp=22');
    const { file, rescue } = await api.describeProject();
    expect([rescue, (await api.describeApp()).recent]).toEqual([
      { reason: 'gone', original: space.at(GAME), copy: file },
      [file],
    ]);
    await api.writeFiles({ sources: [1] });
    expect(String(space.read('Units.csv'))).toBe('id,name,hp\n1,orc,11\n2,elf,22\n3,imp,30\n');
    await api.undo();
    await api.undo();
    expect(await hp()).toBe('10,20,30');
  });

  const replacements = {
    'by a rename': (from, to) => fs.renameSync(from, to),
    'by a copy over it': (from, to) => fs.writeFileSync(to, fs.readFileSync(from)),
  };

  test.each(Object.keys(replacements))('replaced %s, both sides are kept and can be merged', async (how) => {
    const { api, space, set, hp } = await unitsProject();
    space.write('theirs.steelyard', space.read(GAME));
    space.json('set', 'theirs.steelyard', 'Units[3].hp=33');
    await set('[1].hp=11');
    const theirs = space.read('theirs.steelyard');
    replacements[how](space.at('theirs.steelyard'), space.at(GAME));
    await set('[2].hp=22');

    const mine = space.at('game (mine).steelyard');
    expect(await api.describeProject()).toMatchObject({
      file: mine,
      rescue: { reason: 'replaced', original: space.at(GAME) },
    });
    expect([await hp(), space.read(GAME).equals(theirs)]).toEqual(['11,22,30', true]);
    await api.openProject({ target: space.at(GAME) });
    expect((await api.describeProject()).rescue.copy).toBe(mine);
    expect((await api.merge({ theirs: { file: mine } })).conflicts).toEqual([]);
    expect([await hp(), (await api.describeProject()).rescue]).toEqual(['11,22,33', undefined]);
  });

  test('copied over right after any kind of write, my side has all that the file held', async () => {
    const { api, space, session, set, save } = await unitsProject();
    const theirs = space.read(GAME);
    const steps = [
      () => set('[1].hp=11'),
      () => save('v1'),
      () => api.addVariant({ name: 'side' }),
      () => api.importFiles({ paths: [space.write('Items.csv', 'id,cost\n1,5\n')] }),
      async () => {
        space.json('set', session.project.file, 'Units[3].hp=33');
        await set('[2].hp=22');
      },
      () => api.undo(),
      async () => {
        await expect(set('[1].hp=12', '[9].hp=1')).rejects.toThrow();
        await set('[2].hp=23');
      },
      () => api.writeFiles({ sources: [1] }),
    ];
    const contents = () => {
      const { db } = session.project.connection;
      const tables = ['working', 'steps', 'versions', 'variants', 'synced', 'seen_files', 'unfinished_write'];
      return tables.map((table) => db.prepare(`SELECT * FROM ${table} ORDER BY rowid`).all());
    };
    // Each round ends on another step, and the steps before it reach the backup one by one.
    for (const step of steps) {
      await set('[3].name=' + 'x'.repeat(steps.indexOf(step) + 1));
      await step();
      const [file, before] = [session.project.file, contents()];
      fs.writeFileSync(file, theirs);
      expect((await api.describeProject()).rescue).toMatchObject({ reason: 'replaced', original: file });
      expect(contents()).toEqual(before);
    }
    expect(hpIn(space, session.project.file)).toBe('11,23,33');
  });

  test('replaced while I am on a variant, my experiment stays a variant', async () => {
    const { api, space, set, hp } = await unitsProject();
    space.write('theirs.steelyard', space.read(GAME));
    space.json('set', 'theirs.steelyard', 'Units[3].hp=33');
    await set('[1].hp=11');
    await api.addVariant({ name: 'side' });
    await set('[2].hp=99');
    fs.renameSync(space.at('theirs.steelyard'), space.at(GAME));
    const { file } = await api.describeProject();
    await api.openProject({ target: space.at(GAME) });
    await api.merge({ theirs: { file } });
    expect(await hp()).toBe('11,20,33');
    await api.closeProject();
    space.json('new', 'checked.steelyard', '--from', GAME);
    space.json('variant', GAME, 'side');
    expect(hpIn(space, GAME)).toBe('11,99,30');
  });

  test('replaced just before quitting, my side is still kept', async () => {
    const { space, session, set } = await unitsProject();
    space.write('theirs.steelyard', space.read(GAME));
    await set('[1].hp=11');
    fs.renameSync(space.at('theirs.steelyard'), space.at(GAME));
    await session.end();
    expect([hpIn(space, GAME), hpIn(space, 'game (mine).steelyard')]).toEqual(['10,20,30', '11,20,30']);
  });

  test.each(Object.keys(replacements))('replaced %s that has all my work, it simply goes on', async (how) => {
    const { api, space, set, hp } = await unitsProject();
    await set('[1].hp=11');
    space.write('theirs.steelyard', space.read(GAME));
    space.json('set', 'theirs.steelyard', 'Units[3].hp=33');
    replacements[how](space.at('theirs.steelyard'), space.at(GAME));
    await set('[2].hp=22');
    expect([await hp(), (await api.describeProject()).rescue]).toEqual(['11,22,33', undefined]);
    expect(hpIn(space, GAME)).toBe('11,22,33');
  });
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
  expect(() => project.commitPlanned(snapshotRef.snapshot, { operations })).toThrow('changedSince');
  expect(project.working.all('tables')).toHaveLength(1);
});

describe('after a crash', () => {
  /** Runs SQL in another process, which is then killed with the file still open. */
  function crashAfter(file, sql) {
    const script = `const db = new (require('better-sqlite3'))(process.argv[1]); db.exec(process.argv[2]); process.kill(process.pid, 'SIGKILL')`;
    spawnSync(process.execPath, ['-e', script, file, sql], { cwd: path.dirname(PROGRAM) });
  }
  /** With so small a cache, the write reaches the file before it is committed. */
  const HALF_A_WRITE =
    'PRAGMA cache_size = 1; BEGIN; UPDATE objects SET data = zeroblob(length(data) + 3000)';

  test('half a write is rolled back', async () => {
    const { api, space, set } = await unitsProject({ 'Units.csv': UNITS, 'Big.csv': bigTable(0) });
    await set('[1].hp=11');
    await api.closeProject();
    const whole = space.read(GAME);
    crashAfter(space.at(GAME), HALF_A_WRITE);
    expect([projectFiles(space).length, space.read(GAME).equals(whole)]).toEqual([2, false]);
    expect([hpIn(space, GAME), projectFiles(space)]).toEqual(['11,20,30', [GAME]]);
  });

  test('a backup that is copied over the file opens, though the journal of half a write lies beside it', async () => {
    const { api, space, set } = await unitsProject();
    await set('[1].hp=11');
    const backup = space.read(GAME);
    await api.importFiles({ paths: [space.write('Big.csv', bigTable(0))] });
    await set('[1].hp=12');
    await api.closeProject();
    crashAfter(space.at(GAME), HALF_A_WRITE);
    space.write(GAME, backup);
    expect([hpIn(space, GAME), space.read(GAME).equals(backup)]).toEqual(['11,20,30', true]);
  });

  // The release was killed after "Monsters[2].n_HP=77" and a version named "last", which are only in the log.
  const crashed = () => {
    const space = workspace();
    for (const ending of ['', '-wal'])
      space.write(GAME + ending, fs.readFileSync(released(`format-2-crashed.steelyard${ending}`)));
    return space;
  };
  const stateOf = (cli) => [
    JSON.parse(cli('show', GAME, 'Monsters', '--json').stdout).rows[1][2],
    JSON.parse(cli('log', GAME, '--json').stdout).flatMap(({ name }) => name ?? []),
  ];

  test('a project of format 2 opens with all that its log holds, and is then one file', () => {
    const space = crashed();
    expect(stateOf(space.cli)).toEqual(['77', ['last', 'first']]);
    expect(projectFiles(space)).toEqual([GAME]);
    space.json('new', 'checked.steelyard', '--from', GAME);
  });

  test('so it does as a colleague’s copy, which is left as it was', () => {
    const space = crashed();
    space.write('mine.steelyard', fs.readFileSync(released('format-2.steelyard')));
    const before = [space.read(GAME), space.read(`${GAME}-wal`)];
    space.json('merge', 'mine.steelyard', GAME);
    expect(space.json('show', 'mine.steelyard', 'Monsters').rows[1][2]).toBe('77');
    expect([space.read(GAME), space.read(`${GAME}-wal`)]).toEqual(before);
  });

  test('that log is not played into another project that has taken the file’s name', () => {
    const space = crashed();
    space.write(GAME, fs.readFileSync(released('format-1.steelyard')));
    expect(stateOf(space.cli)).toEqual(['40', []]);
    expect(projectFiles(space)).toContain(`${GAME}-wal.set-aside`);
  });

  test('nor into a new project', () => {
    const space = crashed();
    fs.unlinkSync(space.at(GAME));
    space.json('new', GAME);
    expect(space.json('tables', GAME)).toEqual([]);
  });

  test.skipIf(isWindows)(
    'it is read whole where nothing can be written, and edited once that is possible',
    () => {
      const space = crashed();
      const cli = cliBoundByModes(space);
      space.write(`${GAME}-shm`, '');
      for (const name of projectFiles(space)) fs.chmodSync(space.at(name), 0o444);
      expect(stateOf(cli)).toEqual(['77', ['last', 'first']]);
      fs.chmodSync(space.at(GAME), 0o644);
      expect(cli('set', GAME, 'Monsters[2].n_HP=78').status).toBe(0);
      expect([stateOf(cli), projectFiles(space)]).toEqual([['78', ['last', 'first']], [GAME]]);
    },
  );
});

describe.skipIf(isWindows)('where it cannot be written', () => {
  test.each([
    [2, 'file'],
    [2, 'folder'],
    [3, 'file'],
    [3, 'folder'],
  ])('format %i in a read-only %s is shown, run and exported, and can be edited later', (format, what) => {
    const space = workspace();
    const cli = cliBoundByModes(space);
    const file = space.write(`depot/${GAME}`, fs.readFileSync(released(`format-${format}.steelyard`)));
    const [locked, before] = [what === 'file' ? file : space.at('depot'), fs.readFileSync(file)];
    const { mode } = fs.statSync(locked);
    fs.chmodSync(locked, mode & ~0o222);
    expect(JSON.parse(cli('run', file, 'duel', '--json').stdout).metrics.clearSeconds.mean).toBe(8);
    expect(cli('export', file, 'Heroes', '--out', 'out').status).toBe(0);
    expect(cli('new', 'copy.steelyard', '--from', file).status).toBe(0);
    expect(cli('set', file, 'Monsters[2].n_HP=41')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('check it out'),
    });
    expect([fs.readdirSync(space.at('depot')), fs.readFileSync(file).equals(before)]).toEqual([[GAME], true]);
    fs.chmodSync(locked, mode);
    expect(cli('set', file, 'Monsters[2].n_HP=41').status).toBe(0);
  });

  test('the open project follows being checked in and out', async () => {
    const { api, space, set, hp } = await unitsProject();
    // Root may write to any file, so the answer is taken from the mode, as the system does for everybody else.
    const access = vi.spyOn(fs, 'accessSync').mockImplementation((place) => {
      if (!(fs.statSync(place).mode & 0o200)) throw new Error('EACCES');
    });
    onTestFinished(() => access.mockRestore());
    await set('[1].hp=11');
    fs.chmodSync(space.at(GAME), 0o444);
    await expect(set('[2].hp=21')).rejects.toThrow('projectReadOnly');
    expect((await api.describeProject()).readOnly).toBe('projectReadOnly');
    fs.chmodSync(space.at(GAME), 0o644);
    await set('[2].hp=22');
    expect([await hp(), (await api.describeProject()).readOnly]).toEqual(['11,22,30', undefined]);
  });

  test('on a full disk it is shown and run, and an edit is refused', () => {
    const space = withProjectOfFormat(3);
    const cli = (...args) =>
      spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, PROGRAM, ...args], {
        cwd: space.at(),
        encoding: 'utf8',
      });
    const before = space.read(GAME);
    expect(JSON.parse(cli('run', GAME, 'duel', '--json').stdout).metrics.clearSeconds.mean).toBe(8);
    expect(cli('set', GAME, 'Monsters[2].n_HP=41')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('disk is full'),
    });
    expect(space.read(GAME).equals(before)).toBe(true);
  });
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
