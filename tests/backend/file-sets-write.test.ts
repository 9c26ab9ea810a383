// What reaches a set's files, in their own folder, in another, and in a bundle.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cellsOf } from '../support/workspace';
import { unit, UNITS, unitsGame, without } from './units-game';

describe('writing', () => {
  test('touches only the files that have changed', async () => {
    const { space, set, write, files } = await unitsGame();
    const stamps = () => Object.keys(UNITS).map((name) => fs.statSync(space.at('game/units', name)).ctimeMs);
    const [, imp] = stamps();
    await set('units[elf].hp=6', 'units.drops[orc,1].count=4');
    await write();
    expect(files()).toEqual({ ...UNITS, 'elf.json': unit('elf', 6), 'orc.json': unit('orc', 9, 4) });
    expect(stamps()[1]).toBe(imp);
  });

  test('a new row is a new file, named after its key and styled like its neighbours', async () => {
    const { change, set, write, files } = await unitsGame();
    await change('duplicateRows', 'orc');
    await set('units[orc_2].slug=ogre');
    await set('units[ogre].hp=30', 'units.drops[ogre,1].item=ogre gem');
    await write();
    expect(files()).toEqual({ ...UNITS, 'ogre.json': unit('ogre', 30) });
  });

  test('a new row never replaces a file that is not the set’s', async () => {
    const other = { ...UNITS, 'orc_2.json': '[{"id": 1}]' };
    const { put, change, write, files } = await unitsGame();
    put('orc_2.json', other['orc_2.json']);
    await change('duplicateRows', 'orc');
    await expect(write()).rejects.toThrow();
    expect(files()).toEqual(other);
  });

  test('a file’s name cannot lead out of the folder', async () => {
    const { set, write, files } = await unitsGame();
    await set('units[orc].file=../orc');
    await expect(write({ deletes: ['orc.json'] })).rejects.toThrow('badFileName');
    expect(Object.keys(files('game'))).toEqual(Object.keys(UNITS).map((name) => `units/${name}`));
  });

  test('a deletion needs the file’s name, and undoing it brings the bytes back', async () => {
    const { api, set, change, write, files } = await unitsGame();
    await set('units[elf].hp=6');
    await change('deleteRows', 'imp');
    expect((await api.previewSync({})).files[0].deletes).toEqual(['imp.json']);
    for (const request of [{}, { force: true }, { deletes: ['orc.json'] }])
      await expect(write(request)).rejects.toThrow('fileWouldBeDeleted');
    expect(files()).toEqual(UNITS);
    await write({ deletes: ['imp.json'] });
    expect(files()).toEqual({ ...without('imp.json'), 'elf.json': unit('elf', 6) });
    await api.undo();
    await api.undo();
    await write();
    expect(files()).toEqual(UNITS);
  });

  test('a deletion can be undone after a later pull', async () => {
    const { api, put, change, write, files } = await unitsGame();
    await change('deleteRows', 'imp');
    await write({ deletes: ['imp.json'] });
    put('elf.json', unit('elf', 6));
    await api.pullFiles({});
    await api.undo();
    await api.undo();
    await api.pullFiles({});
    await write();
    expect(files()).toEqual({ ...UNITS, 'elf.json': unit('elf', 6) });
  });

  test('is refused while any file has an edit that was not pulled', async () => {
    const { put, change, write, files } = await unitsGame();
    await change('deleteRows', 'imp');
    put('imp.json', unit('imp', 8));
    await expect(write({ deletes: ['imp.json'] })).rejects.toThrow('sourceChanged');
    expect(files()).toEqual({ ...UNITS, 'imp.json': unit('imp', 8) });
  });
});

describe('an export to another folder', () => {
  test('follows later edits, and deletes only by name', async () => {
    const { api, space, set, change, files } = await unitsGame();
    const exportTo = (more) => api.exportTables({ folder: space.at('out'), ...more });
    await set('units[elf].hp=6');
    await exportTo();
    expect([files('out/units'), files()]).toEqual([{ ...UNITS, 'elf.json': unit('elf', 6) }, UNITS]);
    await set('units[elf].hp=4');
    await change('deleteRows', 'imp');
    await expect(exportTo({ overwrite: true })).rejects.toThrow('fileWouldBeDeleted');
    await exportTo({ deletes: ['imp.json'] });
    expect(files('out/units')).toEqual({ ...without('imp.json'), 'elf.json': unit('elf', 4) });
  });

  test('replaces somebody’s edit only once that very content has been agreed to', async () => {
    const { api, space, files } = await unitsGame();
    const request = { folder: space.at('out') };
    await api.exportTables(request);
    space.write('out/units/orc.json', unit('orc', 1));
    await expect(api.exportTables(request)).rejects.toThrow('unseenContent');
    const [stale] = (await api.previewExport(request)).files;
    space.write('out/units/orc.json', unit('orc', 2));
    await expect(api.exportTables({ ...request, consented: [stale.hash] })).rejects.toThrow('unseenContent');
    const [shown] = (await api.previewExport(request)).files;
    await api.exportTables({ ...request, consented: [shown.hash] });
    expect([shown.state, files('out/units')]).toEqual(['unseen', UNITS]);
  });
});

test('a bundle keeps a set’s rows, children and files', async () => {
  const { api, space, set, change, files } = await unitsGame();
  await set('units.drops[orc,1].count=4');
  await change('deleteRows', 'imp');
  await api.writeBundle({ folder: space.at('bundle') });
  const copy = (await space.project({ from: space.at('bundle'), name: 'copy.steelyard' })).api;
  for (const name of ['units', 'units.drops'])
    expect(await cellsOf(copy, name)).toEqual(await cellsOf(api, name));
  await copy.assign({ assignments: ['units[orc].slug=ogre'] });
  expect((await cellsOf(copy, 'units.drops')).map(([parent]) => parent)).toEqual(['elf', 'ogre']);
  await copy.writeBundle({ folder: space.at('again') });
  const last = (await space.project({ from: space.at('again'), name: 'last.steelyard' })).api;
  await last.exportTables({ folder: space.at('out') });
  expect(files('out/units')).toEqual({
    'elf.json': UNITS['elf.json'],
    'orc.json': unit('orc', 9, 4).replace('"orc"', '"ogre"'),
  });
});
