// A write never replaces what Steelyard has not seen, and reaches the file that the game reads.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { makeFolder } from '../../src/main/disk/files';
import { hashOf } from '../../src/main/disk/hash';
import { tryWriting } from '../../src/main/disk/write-files';
import { handsOn, UNITS, unitsProject } from '../support/units';
import { cliBoundByModes, PROGRAM, workspace } from '../support/workspace';
import { EDITED, GAME, ITEMS, refusedFor, text } from '../support/writes';

const isWindows = process.platform === 'win32';

afterEach(() => vi.restoreAllMocks());

describe('content that the project has not seen', () => {
  test('a bundle follows its project, until somebody edits it', async () => {
    const { api, space, set } = await unitsProject({ 'Units.csv': UNITS, 'Items.csv': ITEMS });
    const bundle = (more = {}) => api.writeBundle({ folder: space.at('bundle'), ...more });
    await bundle();
    await set('[1].hp=11');
    await bundle();
    expect(text(space, 'bundle/tables/Units.csv')).toBe(EDITED);

    // Going back to what an earlier bundle held is an edit too.
    const [table, manifest] = [
      space.write('bundle/tables/Units.csv', UNITS),
      text(space, 'bundle/steelyard.json'),
    ];
    await api.editTable({ table: 2, name: 'Goods' });
    await expect(bundle()).rejects.toMatchObject({ problems: [{ code: 'unseenContent', place: table }] });
    expect([text(space, 'bundle/tables/Units.csv'), text(space, 'bundle/steelyard.json')]).toEqual([
      UNITS,
      manifest,
    ]);
    await bundle({ overwrite: true });
    expect(text(space, 'bundle/tables/Units.csv')).toBe(EDITED);

    space.write('bundle/tables/Items.csv', `${ITEMS}2,6\n`);
    await api.deleteTable({ table: 2 });
    await expect(bundle()).rejects.toThrow('unseenContent');
    space.write('bundle/tables/Items.csv', ITEMS);
    await bundle();
    expect(fs.readdirSync(space.at('bundle/tables'))).toEqual(['Units.csv']);
  });

  test('a project that was made from a bundle writes it back, but not over an edit to the game’s file', async () => {
    const { api, space } = await unitsProject({ 'Tables/Units.csv': UNITS });
    await api.writeBundle({ folder: space.at('bundle') });
    const { api: second, session } = await space.project({
      from: space.at('bundle'),
      name: 'second.steelyard',
    });
    await handsOn({ api: second, session }).set('[1].hp=11');
    await second.writeBundle({ folder: space.at('bundle') });
    expect(text(space, 'bundle/tables/Units.csv')).toBe(EDITED);

    const theirs = UNITS.replace('20', '22');
    space.write('Tables/Units.csv', theirs);
    expect(space.cli('export', 'second.steelyard', '--out', 'Tables')).toMatchObject(refusedFor('Units.csv'));
    expect(text(space, 'Tables/Units.csv')).toBe(theirs);
    space.write('Tables/Units.csv', UNITS);
    await second.exportTables({ folder: space.at('Tables') });
    expect(text(space, 'Tables/Units.csv')).toBe(EDITED);
  });

  test('nor does a project that was moved', async () => {
    const { api, space, set } = await unitsProject({ 'Tables/Units.csv': UNITS });
    await set('[1].hp=11');
    await api.closeProject();
    fs.renameSync(space.at(GAME), space.write(`elsewhere/${GAME}`, ''));
    space.write('Tables/Units.csv', `${UNITS}4,bat,5\n`);
    expect(space.cli('export', `elsewhere/${GAME}`, '--out', 'Tables')).toMatchObject(
      refusedFor('Units.csv'),
    );
    space.json('export', `elsewhere/${GAME}`, '--out', 'Tables', '--overwrite');
    expect(text(space, 'Tables/Units.csv')).toBe(EDITED);
  });

  test.each(['json', 'ts'])(
    'a timeline replaces its own .%s file, even an example’s, and no other',
    (format) => {
      const space = workspace();
      const out = `waves.${format}`;
      space.json('export-timeline', 'example:waves', 'blitz', '--out', out);
      const first = text(space, out);
      space.json('export-timeline', 'example:waves', '--out', out);
      expect(text(space, out).length).toBeGreaterThan(first.length);
      space.write(out, `${first}\n`);
      expect(space.cli('export-timeline', 'example:waves', '--out', out)).toMatchObject(refusedFor(out));
      expect(text(space, out)).toBe(`${first}\n`);
    },
  );

  test('agreeing to lose one change does not cover the next', async () => {
    const { api, space } = await unitsProject();
    const request = { folder: space.at('out') };
    space.write('out/Units.csv', 'first');
    const [{ state, hash }] = (await api.previewExport(request)).files;
    space.write('out/Units.csv', 'second');
    await expect(api.exportTables({ ...request, consented: [hash] })).rejects.toThrow('unseenContent');
    expect([state, text(space, 'out/Units.csv')]).toEqual(['unseen', 'second']);
  });

  // A link gives a file a second name, as another letter case or decomposed Hangul does on the disks that ignore them.
  test.skipIf(isWindows).each([
    ['Tables', 'tables', (from, to) => fs.symlinkSync(from, to)],
    [
      '표',
      '표'.normalize('NFD'),
      (from, to) => (fs.mkdirSync(to), fs.linkSync(`${from}/Units.csv`, `${to}/Units.csv`)),
    ],
  ])('a source in %s is known as itself under another name', async (own, other, link) => {
    const { api, space, set } = await unitsProject({ [`${own}/Units.csv`]: UNITS });
    if (!fs.existsSync(space.at(other))) link(space.at(own), space.at(other));
    await set('[1].hp=11');
    await api.exportTables({ folder: space.at(other) });
    expect((await api.previewSync({})).files[0]).not.toHaveProperty('incoming');
    expect(text(space, `${own}/Units.csv`)).toBe(EDITED);
    space.write(`${own}/Units.csv`, UNITS);
    await expect(api.exportTables({ folder: space.at(other) })).rejects.toThrow('sourceChanged');
  });
});

describe('a write of several files', () => {
  function threeFiles() {
    const space = workspace();
    const writes = ['a', 'b', 'c'].map((name) => ({
      file: space.write(name, 'old'),
      bytes: 'new',
      replaces: [hashOf('old')],
    }));
    const contents = () => fs.readdirSync(space.at()).map((name) => text(space, name));
    return { space, writes, contents };
  }
  const failure = (code) => Object.assign(new Error(code), { code });

  test('names every obstacle, and touches none', () => {
    const { space, writes, contents } = threeFiles();
    for (const name of ['b', 'c']) space.write(name, 'theirs');
    expect(tryWriting(writes)).toMatchObject({
      written: [],
      problems: [{ place: space.at('b') }, { place: space.at('c') }],
    });
    expect(contents()).toEqual(['old', 'theirs', 'theirs']);
  });

  test('keeps a save that comes after the check, and says which were written', () => {
    const { space, writes, contents } = threeFiles();
    const rename = fs.renameSync;
    vi.spyOn(fs, 'renameSync').mockImplementation(
      (from, to) => (rename(from, to), space.write('b', 'theirs')),
    );
    expect(tryWriting(writes)).toMatchObject({
      written: [space.at('a')],
      problems: [
        { code: 'unseenContent', place: space.at('b') },
        {
          code: 'writeCutOff',
          details: { written: space.at('a'), others: `${space.at('b')}, ${space.at('c')}` },
        },
      ],
    });
    expect(contents()).toEqual(['new', 'theirs', 'old']);
  });

  test('waits for a virus scanner to let go', () => {
    const { writes, contents } = threeFiles();
    const rename = vi.spyOn(fs, 'renameSync');
    for (const code of ['EPERM', 'EBUSY', 'EACCES'])
      rename.mockImplementationOnce(() => {
        throw failure(code);
      });
    expect([tryWriting(writes).problems, contents()]).toEqual([[], ['new', 'new', 'new']]);
  });

  test('does not try to make a folder that exists, which Windows refuses for the root of a drive', () => {
    const { at } = workspace();
    const mkdir = vi.spyOn(fs, 'mkdirSync');
    makeFolder(at());
    expect(mkdir).not.toHaveBeenCalled();
  });

  test.skipIf(isWindows)(
    'killed between two files, is accounted for and cleared up by the next',
    async () => {
      const { api, space } = await unitsProject({ 'data/Units.csv': UNITS, 'data/Items.csv': ITEMS });
      await api.assign({ assignments: ['Units[1].hp=11', 'Items[1].cost=6'] });
      await api.closeProject();
      const killer = space.write(
        'killer.cjs',
        `const fs = require('node:fs'), rename = fs.renameSync;
      fs.renameSync = (from, to) => {
        if (to.endsWith('Items.csv')) for (const pid of [process.ppid, process.pid]) process.kill(pid, 'SIGKILL');
        rename(from, to);
      };`,
      );
      const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(killer)}` };
      spawnSync(process.execPath, [PROGRAM, 'sync', GAME], { cwd: space.at(), env });
      expect([text(space, 'data/Units.csv'), text(space, 'data/Items.csv')]).toEqual([EDITED, ITEMS]);
      expect(fs.readdirSync(space.at('data'))).toHaveLength(3);

      // What was written is not taken for somebody's edit, which this would be in conflict with.
      space.json('set', GAME, 'Units[1].hp=12');
      expect(space.cli('sync', GAME, '--push')).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('Written: data/Units.csv. Not written: data/Items.csv.'),
      });
      expect([text(space, 'data/Units.csv'), text(space, 'data/Items.csv')]).toEqual([
        UNITS.replace('10', '12'),
        'id,cost\n1,6\n',
      ]);
      await expect
        .poll(() => (space.cli('export', GAME, '--out', 'data'), fs.readdirSync(space.at('data'))))
        .toEqual(['Items.csv', 'Units.csv']);
      expect(space.cli('sync', GAME).stderr).toBe('');
    },
  );

  test('removes the drafts of an earlier release, and leaves those of a write that is under way', () => {
    const { space, writes } = threeFiles();
    const id = '0b0e7c5e-1f3a-4a44-9d55-6a1f2f0c9e11';
    const [abandoned, live] = [`.steelyard-${id}.tmp`, `.steelyard-${process.pid}.${id}.tmp`];
    for (const name of [abandoned, live]) space.write(name, '');
    tryWriting(writes);
    expect(fs.readdirSync(space.at())).toEqual([live, 'a', 'b', 'c']);
  });
});

describe.skipIf(isWindows)('the file that is written', () => {
  const ownerOf = (file) => {
    const { mode, uid, gid } = fs.statSync(file);
    return { mode, uid, gid };
  };

  test('is the one that a link leads to, with its mode and its owner', async () => {
    const space = workspace();
    const real = space.write('game/Units.csv', UNITS);
    fs.chmodSync(real, 0o666);
    if (process.getuid() === 0) fs.chownSync(real, 1234, 2345);
    const before = ownerOf(real);
    fs.symlinkSync('game/Units.csv', space.at('Units.csv'));
    const { api } = await space.project({ jobs: 1 });
    await api.importFiles({ paths: [space.at('Units.csv')] });
    await api.assign({ assignments: ['Units[1].hp=11'] });
    await api.writeFiles({ sources: [1] });
    expect([text(space, 'game/Units.csv'), ownerOf(real)]).toEqual([EDITED, before]);
    expect(fs.readlinkSync(space.at('Units.csv'))).toBe('game/Units.csv');
  });

  test('keeps an owner that the user could not give it, and is left alone if it is read-only', async () => {
    const { api, space, set } = await unitsProject();
    await set('[1].hp=11');
    await api.closeProject();
    const [file, cli] = [space.at('Units.csv'), cliBoundByModes(space)];
    fs.chmodSync(file, 0o444);
    expect(cli('sync', GAME)).toMatchObject(refusedFor('read-only'));
    fs.chmodSync(file, 0o666);
    if (process.getuid() === 0) fs.chownSync(file, 1234, 2345);
    const before = ownerOf(file);
    expect(cli('sync', GAME).status).toBe(0);
    expect([text(space, 'Units.csv'), ownerOf(file)]).toEqual([EDITED, before]);
  });
});
