// Rows that have returned or were copied keep their text on the way through a bundle, or a merge of variants.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asset, guid, meta } from '../support/unity';
import { cellsOf } from '../support/workspace';
import { game, LAYOUTS } from './foes-game';

const filesIn = (space, folder) =>
  Object.fromEntries(
    fs
      .readdirSync(space.at(folder), { recursive: true })
      .filter((name) => /\.(?:json|asset|meta)$/.test(name))
      .map((name) => [name, String(space.read(folder, name))]),
  );

async function exported(space, api, folder) {
  await api.exportTables({ folder: space.at(folder) });
  return filesIn(space, folder);
}

async function unpacked(space, api, folder) {
  await api.writeBundle({ folder: space.at(folder) });
  return (await space.project({ from: space.at(folder), name: `${folder}.steelyard`, jobs: 1 })).api;
}

/** No file can hold a column that is still empty, so a bundle has to list the table's rows. */
const addEmptyColumn = (api) => api.addColumn({ table: 1, name: 'mp', helper: false });

async function restoreImp({ api, lose }) {
  await api.saveVersion({ message: 'Before', name: 'before' });
  await lose('foes[imp].hp');
  return () => api.restoreVersion({ version: 'before', table: 'foes', row: 'imp' });
}

/** The copy goes below the orc, which is laid out in another way. */
const copyImp =
  async ({ api }) =>
  async () => {
    await api.duplicateRows({ table: 1, rows: [2] });
    await api.moveRows({ table: 1, rows: [4], to: 4 });
  };

describe.each(['a list', 'a file each'])('%s', (layout) => {
  const contents = LAYOUTS[layout];
  const CASES = [
    ['has returned', restoreImp, 1],
    ['was copied', copyImp, 2],
  ];
  const imps = (files) => Object.values(files).join().split('/* small */ "size": 1.0').length - 1;

  describe.each(CASES)('a row that %s', (_, prepare, count) => {
    test.each([true, false])(
      'is written alike from a bundle (with an empty column: %s)',
      async (isListed) => {
        const foes = await game(contents);
        const { api, space } = foes;
        await (
          await prepare(foes)
        )();
        if (isListed) await addEmptyColumn(api);
        const copy = await unpacked(space, api, 'bundle');
        if (isListed) expect(fs.existsSync(space.at('bundle/tables/foes.rows.json'))).toBe(true);
        await copy.writeBundle({ folder: space.at('again') });
        expect(filesIn(space, 'again/tables')).toEqual(filesIn(space, 'bundle/tables'));

        for (const own of [api, copy]) await own.assign({ assignments: ['foes[imp].moves.0.power=9'] });
        const files = Object.values(await exported(space, api, 'first'));
        expect(imps(files)).toBe(count);
        expect(files.join()).toContain('"power": 9 /* burns */');
        expect(Object.values(await exported(space, copy, 'second'))).toEqual(files);
      },
    );

    test.each(['main', 'side'])('on %s keeps its text in a merge of variants', async (variant) => {
      const foes = await game(contents);
      const { api, space, edited } = foes;
      const addRow = await prepare(foes);
      await api.addVariant({ name: 'side' });
      await api.switchVariant({ name: variant });
      await addRow();
      const before = await exported(space, api, 'before');
      await api.switchVariant({ name: variant === 'main' ? 'side' : 'main' });
      await api.assign({ assignments: ['foes[orc].hp=10'] });
      await api.switchVariant({ name: 'main' });
      await api.merge({ theirs: { version: 'side' } });
      expect(imps(before)).toBe(count);
      expect(await exported(space, api, 'after')).toEqual(edited('"hp": 9', '"hp": 10', before));
    });
  });

  test('a bundle drops the earlier state of a file once no row needs it', async () => {
    const foes = await game(contents);
    const { api, space } = foes;
    await (
      await restoreImp(foes)
    )();
    await addEmptyColumn(api);
    await api.writeBundle({ folder: space.at('bundle') });
    expect(imps(filesIn(space, 'bundle'))).toBe(1);
    await api.undo();
    await api.undo();
    await api.writeBundle({ folder: space.at('bundle') });
    expect(imps(filesIn(space, 'bundle'))).toBe(0);
  });
});

test('a child table with only new rows is bundled, though its field is in no file', async () => {
  const foes = await game(LAYOUTS['a list']);
  const { api, space } = foes;
  await (
    await restoreImp(foes)
  )();
  const { table, row } = await api.findCell({ address: 'foes[imp].moves.0.power' });
  await api.duplicateRows({ table, rows: [row] });
  await api.deleteRows({ table, rows: [row] });
  expect(await cellsOf(await unpacked(space, api, 'bundle'), 'foes.moves')).toEqual([['imp', '1', '8']]);
});

test('a Unity asset that has returned is written from a bundle with its hidden parts and its guid', async () => {
  const foe = (name, hp) => asset(name, 'Foe', `hp: ${hp}\n  speed: 1\n  armor: 2`);
  const imp = foe('Imp', 71).replace('m_ObjectHideFlags: 0', 'm_ObjectHideFlags: 8');
  const contents = Object.entries({
    'Elf.asset': foe('Elf', 51),
    'Imp.asset': imp,
    'Orc.asset': foe('Orc', 91),
    'Foe.cs': 'class Foe : ScriptableObject { public int hp, speed, armor; }',
  }).flatMap(([name, text]) => [
    [name, text],
    [`${name}.meta`, meta(name)],
  ]);
  const { api, space } = await game(Object.fromEntries(contents));
  await api.assign({ assignments: ['Foe[Imp].hp=72'] });
  for (const name of ['Imp.asset', 'Imp.asset.meta']) fs.rmSync(space.at('foes', name));
  await api.pullFiles({ prefer: 'mine' });
  await addEmptyColumn(api);
  const copy = await unpacked(space, api, 'bundle');
  const texts = Object.values(await exported(space, api, 'first'));
  expect(texts).toContain(imp.replace('hp: 71', 'hp: 72'));
  expect(texts.join()).toContain(guid('Imp.asset'));
  expect(Object.values(await exported(space, copy, 'second'))).toEqual(texts);
});

test('a rows file that gives only places, as those of 0.1.0 do, still opens', async () => {
  const { space } = await game({ 'foes.csv': 'id,hp\nelf,5\n' });
  const columns = ['id', 'hp'].map((name, origin) => ({ name, type: 'text', origin }));
  const table = { name: 'foes', file: 'foes.json', rows: 'foes.rows.json', columns };
  space.write('old/steelyard.json', JSON.stringify({ format: 1, tables: [table] }));
  space.write('old/foes.json', '[{"id": "elf", "hp": "a"}]');
  space.write('old/foes.rows.json', '[[0, "elf", "b"], [null, "imp", "c"]]');
  const { api } = await space.project({ from: space.at('old'), name: 'old.steelyard', jobs: 1 });
  expect(JSON.parse((await exported(space, api, 'out'))['foes.json'])).toEqual([
    { id: 'elf', hp: 'b' },
    { id: 'imp', hp: 'c' },
  ]);
});
