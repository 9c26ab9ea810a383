// The picture of a sheet, and regions that are redrawn on it after the import.
import { expect, test } from 'vitest';
import { unitsProject } from '../support/units';

const STACKED = 'id,hp\norc,10\nelf,20\n\nitem,cost\naxe,5\nbow,6\n';

const region = (range, part, layout = 'rows') => ({ sheet: '', range, part, layout });

async function drawn(...regions) {
  const game = await unitsProject({ 'Units.csv': STACKED }, { regions });
  const file = game.space.at('Units.csv');
  const redraw = async (...others) =>
    (await game.api.importFiles({ paths: [file], perFile: [{ file, choices: { regions: others } }] }))[0];
  return { ...game, file, redraw, text: () => String(game.space.read('Units.csv')) };
}

test('a sheet is served in tiles, and is read again once its file has changed', async () => {
  const { api, space } = await unitsProject();
  const line = (row) => Array.from({ length: 40 }, (_, column) => row * 100 + column).join();
  const file = space.write('Wide.csv', Array.from({ length: 70 }, (_, row) => line(row)).join('\n'));
  const picture = { file, reading: { delimiter: ',' } };
  const [{ rows, widths }] = await api.describeSheets(picture);
  expect([rows, widths.length]).toEqual([70, 40]);
  const tile = await api.readSheetTile({ ...picture, sheet: '', tile: '1,1' });
  expect([tile.length, tile[0].length, tile[0][0], tile[5][7]]).toEqual([6, 8, '6432', '6939']);
  expect(await api.readSheetTile({ ...picture, sheet: '', tile: '9,0' })).toEqual([]);

  space.write('Wide.csv', 'id,hp\norc,1\n');
  expect((await api.readSheetTile({ ...picture, sheet: '', tile: '0,0' }))[1]).toEqual(['orc', '1']);
});

test('regions are where they were drawn, although a row that was written back has moved them', async () => {
  const { api, add, set, rows, redraw, text } = await drawn(region('A1:B3', ''), region('A5:B6', 'Items'));
  await add('imp', '30');
  await api.writeFiles({ sources: [1] });
  await set('[orc].hp=11');
  await redraw(region('A1:B4', ''), region('A6:B8', 'Items'));
  expect([await rows(), await rows('Units_item')]).toEqual([
    ['orc,11', 'elf,20', 'imp,30'],
    ['axe,5', 'bow,6'],
  ]);
  await api.writeFiles({ sources: [1] });
  expect(text()).toBe('id,hp\norc,11\nelf,20\nimp,30\n\nitem,cost\naxe,5\nbow,6\n');
});

test.each(['rows', 'columns', 'pairs'])('redrawing as %s is no edit to write back', async (layout) => {
  const { api, redraw, text, tables } = await drawn(region('A1:B7', ''));
  await redraw(region('A1:B3', '', layout), region('A5:B7', 'Items'));
  await api.writeFiles({ sources: [1] });
  expect(text()).toBe(STACKED);
  await redraw(region('A1:B2', '', layout), region('A5:B7', 'Items'));
  expect((await tables()).map(({ edited }) => edited)).toEqual([false, false]);
});

test('an edit that the new regions have no place for is asked about, or stays in its table', async () => {
  const { set, rows, redraw } = await drawn(region('A1:B3', ''));
  await set('[elf].hp=21');
  expect((await redraw(region('A1:B2', ''))).conflicts).toMatchObject([{ id: 'Units[elf]' }]);
  const { remarks } = await redraw(region('A5:B7', 'Items'));
  expect(remarks).toContainEqual({ code: 'leftBehind', details: { name: 'Units' } });
  expect(await rows()).toEqual(['orc,10', 'elf,21']);
});
