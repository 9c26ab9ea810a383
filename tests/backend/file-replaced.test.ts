// The open project file is renamed, deleted or replaced, and no side's work is lost.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hpIn, unitsProject } from '../support/units';

const GAME = 'game.steelyard';
const isWindows = process.platform === 'win32';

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
    for (const [round, step] of steps.entries()) {
      // The first edit in a file fills the backup as a whole, so the step under test has to come second.
      await set(`[3].name=round ${round}`);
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

  test('my side stays on offer after a restart, in either file, until it is merged', async () => {
    const { space, session, set } = await unitsProject();
    const [original, copy] = [space.at(GAME), space.at('game (mine).steelyard')];
    space.write('theirs.steelyard', space.read(GAME));
    await set('[1].hp=11');
    fs.renameSync(space.at('theirs.steelyard'), original);
    await set('[2].hp=22');
    await session.end();

    const { api } = space.session({ origin: 'app', jobs: 1 });
    const rescueIn = async (target) =>
      (await api.openProject({ target }), await api.describeProject()).rescue;
    for (const file of [copy, original])
      expect(await rescueIn(file)).toEqual({ reason: 'replaced', original, copy });
    await api.merge({ theirs: { file: copy } });
    expect([hpIn(space, GAME), await rescueIn(copy), await rescueIn(original)]).toEqual([
      '11,22,30',
      undefined,
      undefined,
    ]);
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
