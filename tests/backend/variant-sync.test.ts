// Each variant pulls outside edits for itself. What another variant wrote back is not one of them.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { released } from '../promises/released';
import { UNITS, unitsProject } from '../support/units';
import { workspace } from '../support/workspace';

async function withVariant() {
  const game = await unitsProject();
  const { api, space } = game;
  await game.save('v1');
  await api.addVariant({ name: 'side' });
  const onDisk = () => String(space.read('Units.csv'));
  const write = () => api.writeFiles({ sources: [1] });
  return {
    ...game,
    write,
    hpOnDisk: () => onDisk().match(/\d+$/gm).join(),
    outside: (from, to) => space.write('Units.csv', onDisk().replace(from, to)),
    switchTo: (name) => api.switchVariant({ name }),
    async sync() {
      expect((await api.pullFiles({})).conflicts).toEqual([]);
      await write();
    },
  };
}

test('a colleague’s edit that one variant has pulled is not written away by another', async () => {
  const { api, space, set, outside, switchTo, sync, write, hpOnDisk } = await withVariant();
  outside('20', '22');
  await sync();
  await switchTo('main');
  await set('[1].hp=11');
  await expect(write()).rejects.toThrow('sourceChanged');
  await expect(api.exportTables({ folder: space.at() })).rejects.toThrow('sourceChanged');
  await expect.poll(async () => (await api.describeProject()).changedFiles).toHaveLength(1);
  await sync();
  expect(hpOnDisk()).toBe('11,22,30');
});

test('an experiment that was written to the game stays in its variant, between the colleague’s edits', async () => {
  const { api, space, set, outside, switchTo, sync, hp, hpOnDisk } = await withVariant();
  outside('20', '22');
  await set('[1].hp=99');
  await sync();
  outside('30', '33');
  await sync();
  await api.closeProject();
  await api.openProject({ target: space.at('game.steelyard') });
  await switchTo('main');
  outside('imp', 'bat');
  await sync();
  expect([await hp(), hpOnDisk()]).toEqual(['10,22,33', '10,22,33']);
  await switchTo('side');
  await sync();
  expect(String(space.read('Units.csv'))).toBe('id,name,hp\n1,orc,99\n2,elf,22\n3,bat,33\n');
});

test('merging a variant brings its pulls along, and undoing the merge does not', async () => {
  const { api, set, outside, switchTo, sync, write, hpOnDisk } = await withVariant();
  outside('20', '22');
  await sync();
  await set('[2].hp=20', '[3].hp=31');
  await switchTo('main');
  await api.merge({ theirs: { version: 'side' } });
  await api.undo();
  await expect(write()).rejects.toThrow('sourceChanged');
  await api.redo();
  await sync();
  expect(hpOnDisk()).toBe('10,20,31');
});

test('a variant from an old version pulls what came after it', async () => {
  const { api, set, outside, sync, hpOnDisk } = await withVariant();
  outside('20', '22');
  await sync();
  await api.addVariant({ name: 'old', from: 'v1' });
  await set('[1].hp=11');
  await sync();
  expect(hpOnDisk()).toBe('11,22,30');
});

test('an undone pull waits to be pulled again, even after a write-back', async () => {
  const { api, space, set, outside, sync, write } = await withVariant();
  outside('20', '22');
  await api.pullFiles({});
  await set('[1].hp=11');
  await write();
  await api.undo();
  await api.undo();
  await sync();
  expect(String(space.read('Units.csv'))).toBe(UNITS.replace('20', '22'));
});

test('writing a deleted file again does not drop what is still to be pulled, and overwriting does', async () => {
  const { api, space, outside, switchTo, sync, hpOnDisk } = await withVariant();
  outside('20', '22');
  await sync();
  await switchTo('main');
  fs.unlinkSync(space.at('Units.csv'));
  await api.writeFiles({ sources: [1], recreate: true });
  await sync();
  expect(hpOnDisk()).toBe('10,22,30');

  outside('30', '33');
  await sync();
  await switchTo('side');
  await api.exportTables({ folder: space.at(), overwrite: true });
  await sync();
  expect(hpOnDisk()).toBe('10,22,30');
});

test('a project of format 2 learns which pulls its variants have missed', () => {
  // The release pulled "elf,22" on the variant "side", and was then switched to "main".
  const space = workspace();
  space.write('game.steelyard', fs.readFileSync(released('format-2-pulled.steelyard')));
  space.write('Units.csv', UNITS.replace('20', '22'));
  space.json('set', 'game.steelyard', 'Units[1].hp=11');
  space.json('sync', 'game.steelyard');
  expect(String(space.read('Units.csv'))).toBe(UNITS.replace('20', '22').replace('10', '11'));
  space.json('variant', 'game.steelyard', 'side');
  expect(space.json('sync', 'game.steelyard', '--preview').files[0].incoming).toEqual([]);
});
