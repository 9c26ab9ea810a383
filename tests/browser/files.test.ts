import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const open = useBrowser();

async function emptyProject(space) {
  space.json('new', 'game.steelyard');
  return open((await space.serve('game.steelyard')).url);
}

async function exportTo(app, folder) {
  await app.button('Export').click();
  await app.dialog().getByLabel('To the folder').fill(folder);
  await app.dialog().getByRole('button', { name: 'Export' }).click();
}

test('dropped files are previewed, a guess is marked and corrected, and the export differs in one cell', async () => {
  const space = workspace();
  const app = await emptyProject(space);
  const gear = (hp) => iconv.encode(`Gear list\r\nid;name;hp\r\n1;Meč;${hp}\r\n`, 'windows-1250');
  await app.drop({ 'Gear.csv': gear('1,5'), 'broken.json': '[{' });
  const sample = app.dialog().getByRole('table');
  await expect
    .poll(() => app.dialog().getByRole('status').innerText())
    .toContain('does not state its encoding');
  expect(await app.dialog().getByText('Guess', { exact: true }).count()).toBe(2);
  await app.dialog().getByLabel('Encoding').selectOption('windows-1250');
  await app.dialog().getByLabel('Type of id').selectOption('text');
  await expect.poll(() => app.dialog().getByText('Guess', { exact: true }).count()).toBe(1);
  expect(await sample.innerText()).toContain('Meč');
  await app.button(/broken\.json/).click();
  expect(await app.dialog().getByRole('alert').innerText()).toContain('line 1');
  await app.button('Import 1 table').click();

  await app.typeInCell('Meč', 2, '2.5');
  await exportTo(app, space.at('out'));
  await app.page.getByText('Wrote 1 file').waitFor();
  expect(space.read('out/Gear.csv')).toEqual(gear('2,5'));
  expect(space.json('show', 'game.steelyard', 'Gear').values).toEqual([['1', 'Meč', 2.5]]);
});

test("Excel's cells are marked, follow their inputs, and are typed over only on purpose", async () => {
  const space = workspace();
  const app = await emptyProject(space);
  const rows = [
    ['id', 'base', 'hp'],
    ['imp', 5, { formula: 'B2*2', result: 10 }],
    ['orc', 6, { formula: 'B3*2', result: 12 }],
  ];
  await app.drop({ 'Foes.xlsx': await workbookOf({ Foes: rows }) });
  await app.button('Import 1 table').click();
  await expect.poll(() => app.cell('imp', 2).getAttribute('title')).toBe('Excel formula: =B2*2');
  await app.typeInCell('imp', 1, '7');
  await expect.poll(() => app.cell('imp', 2).innerText()).toBe('14');

  await app.typeInCell('orc', 2, '99');
  await app.button('Cancel').click();
  expect(await app.cell('orc', 2).innerText()).toBe('12');
  await app.typeInCell('orc', 2, '50');
  await app.button('Replace the formula').click();
  await expect
    .poll(() => app.cell('orc', 2).getAttribute('title'))
    .toBe('In the last version: 12\nTyped over the formula =B3*2');

  await app.button('Rows').click();
  await app.page.getByRole('menuitem', { name: 'Insert rows below' }).click();
  await app.page.getByRole('textbox', { name: 'Foes[#3].id' }).and(app.page.locator(':focus')).waitFor();
  await app.page.keyboard.type('elf\n');
  await exportTo(app, space.at('out'));
  await app.page.getByText('Wrote 1 file').waitFor();
  const [sheet] = (await loadWorkbook(space.read('out/Foes.xlsx'))).worksheets;
  expect(['A4', 'B2', 'C2', 'C3'].map((name) => sheet.getCell(name).value)).toEqual([
    'elf',
    7,
    { formula: 'B2*2', result: 14 },
    50,
  ]);
});
