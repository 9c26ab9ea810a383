// Merging a colleague's copy of the project file.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { handsOn, unitsProject } from '../support/units';

const [MINE, THEIRS] = ['game.steelyard', 'kim/game.steelyard'];

async function twoCopies(how, before = () => {}) {
  const me = await unitsProject();
  const { at } = me.space;
  await before(me);
  if (how === 'copyOpen') await me.api.createProject({ file: at(THEIRS), copyOpen: true });
  await me.api.closeProject();
  if (how === 'file copy') fs.cpSync(at(MINE), at(THEIRS));
  const kim = handsOn(me.space.session({ origin: 'app', jobs: 1 }));
  await me.api.openProject({ target: at(MINE) });
  await kim.api.openProject({ target: at(THEIRS) });
  const merging =
    ({ api }, file) =>
    (more = {}) =>
      api.merge({ theirs: { file: at(file) }, ...more });
  return [
    { ...me, merge: merging(me, THEIRS) },
    { ...kim, merge: merging(kim, MINE) },
  ];
}

describe.each(['file copy', 'copyOpen'])('%s', (how) => {
  test('unsaved edits are merged with no version ever saved, and their folder is left as it was', async () => {
    const [me, kim] = await twoCopies(how);
    await me.set('[1].hp=11');
    await kim.set('[2].hp=22');
    await kim.api.closeProject();
    const bytes = me.space.read(THEIRS);
    expect(await me.merge()).toMatchObject({ isDone: true, conflicts: [] });
    expect((await me.merge()).isUpToDate).toBe(true);
    expect(fs.readdirSync(me.space.at('kim'))).toEqual(['game.steelyard']);
    expect(me.space.read(THEIRS).equals(bytes)).toBe(true);
    fs.rmSync(me.space.at('kim'), { recursive: true });
    await me.api.closeProject();
    await me.api.openProject({ target: me.space.at(MINE) });
    await me.api.writeFiles({ sources: [1] });
    expect(String(me.space.read('Units.csv'))).toBe('id,name,hp\n1,orc,11\n2,elf,22\n3,imp,30\n');
    const [{ parents }] = await me.api.listVersions();
    await me.api.restoreVersion({ version: parents[1] });
    expect(await me.hp()).toBe('10,22,30');
  });

  test.each([0, 1])(
    'what was unsaved when the copy was made is common ground (side %i merges)',
    async (side) => {
      const both = await twoCopies(how, ({ set }) => set('[1].hp=11', '[2].hp=21'));
      await both[0].set('[1].hp=10');
      await both[1].set('[2].hp=22');
      expect((await both[side].merge()).conflicts).toEqual([]);
      expect(await both[side].hp()).toBe('10,22,30');
    },
  );

  test.each([false, true])('a second merge brings only what is new (saved between: %s)', async (saves) => {
    const [me, kim] = await twoCopies(how);
    await me.set('[3].hp=31');
    await kim.set('[1].hp=11', '[2].hp=22', '[3].hp=32');
    await me.merge({ prefer: 'mine' });
    await me.set('[1].hp=12');
    await kim.set('[2].hp=20');
    if (saves) await kim.save('v1');
    expect((await me.merge()).conflicts).toEqual([]);
    expect(await me.hp()).toBe('12,20,31');
    expect((await me.merge()).isUpToDate).toBe(true);
  });

  test('merging back and forth asks nothing twice', async () => {
    const [me, kim] = await twoCopies(how);
    for (const round of [1, 2, 3]) {
      await me.set(`[1].hp=1${round}`);
      await kim.set(`[2].hp=2${round}`);
      expect((await me.merge()).conflicts).toEqual([]);
      await kim.set(`[2].hp=20${round}`);
      expect((await kim.merge()).conflicts).toEqual([]);
      expect(await kim.hp()).toBe(`1${round},20${round},30`);
    }
  });
});

test('the same edit on both sides does not make one side the past of the other', async () => {
  const [me, kim] = await twoCopies('file copy');
  await me.set('[1].hp=11');
  await me.set('[1].hp=12');
  await kim.set('[1].hp=11');
  expect((await me.merge()).conflicts).toMatchObject([{ base: ['10'], mine: ['12'], theirs: ['11'] }]);
});

test('their versions come along, under a free name, and an undone merge can be done again', async () => {
  const [me, kim] = await twoCopies('file copy');
  await me.save('v1');
  await kim.set('[2].hp=22');
  await kim.api.saveVersion({ message: 'Tougher', name: 'v1', author: 'Kim' });
  await kim.set('[3].hp=33');
  await me.merge();
  await me.api.undo();
  await me.merge();
  expect(await me.hp()).toBe('10,22,33');
  const named = (await me.api.listVersions()).filter(({ name }) => name);
  expect(new Set(named.map(({ name }) => name)).size).toBe(2);
  expect(named[0]).toMatchObject({ author: 'Kim', touched: ['Units'] });
});

test('a file that is no project, or is damaged, is refused by its own name', async () => {
  const [me, kim] = await twoCopies('file copy');
  await kim.api.closeProject();
  const place = me.space.at(THEIRS);
  fs.truncateSync(place, 9000);
  await expect(me.merge()).rejects.toMatchObject({ problems: [{ code: 'damagedProject', place }] });
  fs.writeFileSync(place, 'id,hp\n');
  await expect(me.merge()).rejects.toMatchObject({ problems: [{ code: 'foreignProject', place }] });
});
