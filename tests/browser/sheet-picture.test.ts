import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { checkScreen } from '../support/check-screen';
import { workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const open = useBrowser();

const ARMOURY = [
  ['id', 'damage', null, 'stat', 'imp', 'orc'],
  ['sword', 12, null, 'hp', 30, 80],
  ['bow', 7, null, 'speed', 5, 2],
  ['club', 9],
];

async function start(space, options?) {
  const app = await open((await space.serve('game.steelyard')).url, options);
  const field = (label) => app.dialog().getByLabel(label, { exact: true });
  const at = (address) =>
    app
      .dialog()
      .locator(`[aria-rowindex="${address.slice(1)}"] [aria-colindex="${address.charCodeAt(0) - 64}"]`);
  return {
    ...app,
    field,
    at,
    dragOver: (from, to) => app.drag(at(from).locator('span'), at(to).locator('span')),
    async enter(label, text) {
      await field(label).fill(text);
      await field(label).press('Enter');
    },
    /** The rows of the table that the selected region gives, each after its place in the sheet. */
    sample: () =>
      expect.poll(async () =>
        (await app.dialog().locator('tbody tr').allInnerTexts()).map((row) =>
          row.split(/\s+/).join(' ').trim(),
        ),
      ),
  };
}

function newProject() {
  const space = workspace();
  space.json('new', 'game.steelyard');
  return space;
}

const valuesOf = (space, table) => space.json('show', 'game.steelyard', table).values;

test('regions are drawn, resized and turned by the pointer, and each becomes a table', async () => {
  const space = newProject();
  const app = await start(space);
  await app.drop({ 'Game.xlsx': await workbookOf({ Plain: [['id'], ['a']], Armoury: ARMOURY }) });
  const toggle = app.button('Show the sheet');
  if ((await toggle.getAttribute('aria-pressed')) === 'false') await toggle.click();
  await app.dialog().getByRole('group', { name: 'Sheets' }).getByText('Armoury').click();
  await app.button('The whole sheet is one table').click();
  await expect.poll(() => app.field('Cells').inputValue()).toBe('A1:F4');

  await app.dragOver('A1', 'B3');
  await app.sample().toEqual(['2 sword 12', '3 bow 7']);
  expect(await app.at('A1').getAttribute('data-cell-role')).toBe('header');
  expect(await app.at('A4').getAttribute('data-cell-role')).toBe('unused');
  await app.button('Import 3 tables').waitFor();
  // An edge goes to the nearest line, on whichever side of it the pointer is.
  const { x, y, width, height } = await app.at('B3').boundingBox();
  await app.drag({ x: x + width / 2, y: y + height - 1 }, { x: x + width / 2, y: y + 2 * height + 3 });
  await app.sample().toEqual(['2 sword 12', '3 bow 7', '4 club 9']);
  await app.drag({ x: x + width + 1, y }, { x: x - 3, y });
  await app.sample().toEqual(['2 sword', '3 bow', '4 club']);
  await app.drag({ x: x - 1, y }, { x: x + width + 3, y });
  await app.sample().toEqual(['2 sword 12', '3 bow 7', '4 club 9']);

  // What was left of the sheet has been found to be a table.
  await app.at('E2').click();
  await app.sample().toEqual(['E imp 30 5', 'F orc 80 2']);
  await app.button('Remove').click();

  await app.dragOver('F3', 'B2');
  await app.dialog().getByText('B2:F3 overlaps Armoury at A1:B4').waitFor();
  await app.dragOver('F3', 'D1');
  await app.sample().toEqual(['2 hp 30 80', '3 speed 5 2']);
  await app.field('Layout').selectOption('a record in each column');
  await app.sample().toEqual(['E imp 30 5', 'F orc 80 2']);
  await app.field('Table name').fill('Foes');
  await app.field('Table name').blur();
  await app.button('Foes · a record in each column').waitFor();
  await checkScreen(app.page, 'sheet-picture-en-light');

  await app.button('Remove').click();
  await app.button('Import 2 tables').waitFor();
  await app.button('Undo my last choice').click();
  await app.button('Detect this sheet again').click();
  await app.button('Foes · a record in each column').waitFor({ state: 'detached' });
  await app.button('Undo my last choice').click();
  await app.button('Foes · a record in each column').waitFor();
  await app.button('Import 3 tables').click();
  await app.page.getByText('Imported 3 tables.').waitFor();
  expect(valuesOf(space, 'Armoury')).toEqual([
    ['sword', 12],
    ['bow', 7],
    ['club', 9],
  ]);
  expect(valuesOf(space, 'Foes')).toEqual([
    ['imp', 30, 5],
    ['orc', 80, 2],
  ]);
});

test('a long file shows only what is in view, and is redrawn by keys alone', async () => {
  const space = newProject();
  const app = await start(space, { locale: 'ko', colorScheme: 'dark' });
  const { t } = app;
  const levels = Array.from({ length: 3000 }, (_, at) => `${at + 1},${10 * (at + 1)},${at % 7}`);
  await app.drop({ 'Levels.csv': ['level,xp,gift', ...levels].join('\n') });
  await app.dialog().getByRole('table').waitFor();
  expect(await app.dialog().getByRole('grid').count()).toBe(0);

  await app.button(t('sheet.show')).click();
  await app.dialog().getByRole('grid').focus();
  await app.press('Shift+ArrowRight', 'Ctrl+Shift+ArrowDown', 'Shift+ArrowUp', 'Enter');
  await expect.poll(() => app.at('B3001').innerText()).toBe('30000');
  expect(await app.dialog().getByRole('gridcell').count()).toBeLessThan(600);
  await expect.poll(() => app.field(t('sheet.range')).inputValue()).toBe('A1:B3000');

  await app.enter(t('sheet.add'), 'b2:c9');
  expect(await app.dialog().getByRole('alert').innerText()).toContain('A1:B3000');
  await app.enter(t('sheet.add'), 'two');
  expect(await app.dialog().getByRole('alert').innerText()).toContain('B2:G7');
  await app.enter(t('sheet.range'), '$a$1:b3');
  await app.sample().toEqual(['2 1 10', '3 2 20']);
  await checkScreen(app.page, 'sheet-picture-ko-dark');
  await app.button(t('import.action', { count: 1 })).click();
  await app.page.getByText(t('import.done', { count: 1 })).waitFor();
  expect(valuesOf(space, 'Levels')).toEqual([
    [1, 10],
    [2, 20],
  ]);
});

test('a table is redrawn after its import, and keeps its edits', async () => {
  const space = newProject();
  space.write('Gear.csv', 'id,damage\nsword,12\nbow,7\nspare,0\n');
  space.json('import', 'game.steelyard', 'Gear.csv');
  const app = await start(space);
  await app.goTo('Gear');
  await app.typeInCell('bow', 1, '8');
  await app.choose('Table', 'Change how its file is read…');
  await app.enter('Cells', 'A1:B3');
  await app.sample().toEqual(['2 sword 12', '3 bow 7']);
  await app.button('Import 1 table').click();
  await app.page.getByText('Imported 1 table.').waitFor();
  expect(valuesOf(space, 'Gear')).toEqual([
    ['sword', 12],
    ['bow', 8],
  ]);
});

test('a loose cell that has moved says where it is now', async () => {
  const space = newProject();
  for (const row of [1, 3]) {
    const cells = ['rate', 2, null, 'twice', { formula: `B${row}*2`, result: 4 }];
    space.write('Tax.xlsx', await workbookOf({ Tax: [...Array(row - 1).fill([]), cells] }));
    space.json('import', 'game.steelyard', 'Tax.xlsx');
  }
  const app = await start(space);
  await app.goTo('Tax');
  await app.page.getByText('address at import').waitFor();
  expect(await app.page.locator('[data-label="now at B3"]').innerText()).toBe('B1');
});
