import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';
import { openGrid } from './grid-page';

const open = useBrowser();

test("the example's nine normal monsters have a mean DPS of 1.42", async () => {
  const { url } = await workspace().serve(FIRST_FIGHTS);
  const app = await open(url, { viewport: { width: 1600, height: 900 } });
  await app.goTo('MonsterList');
  await app.drag(app.cell('11001', 9), app.cell('14014', 9));
  await expect
    .poll(() => app.page.getByRole('status', { name: 'Figures of the selection' }).innerText())
    .toMatch(/Average 1\.42\b[^]*Count 9/);
});

test('a formula is completed, shows its fault in place, fills a column around an override, and is traced', async () => {
  const grid = await openGrid(open);
  await grid.header('l_Cost').dblclick();
  await grid.dialog().getByLabel('Filled by a formula').check();
  await grid.dialog().getByRole('textbox', { name: 'Formula' }).click();
  await grid.type('0.5*n_Le');
  await grid.press('Tab');
  await grid.type('^3 + 4.5*n_Levle^2');
  await grid.dialog().getByText('Did you mean "n_Level"?').waitFor();
  expect(await grid.dialog().locator('mark').innerText()).toBe('n_Levle');
  await grid.dialog().getByRole('textbox', { name: 'Formula' }).fill('0.5*n_Level^3 + 4.5*n_Level^2');
  await grid.button('Save').click();
  await grid.column(2).toEqual(['5', '22', '54', '104', '175']);

  await grid.select([1, 2]);
  await grid.type('25\n');
  await grid.select([1, 0]);
  await grid.type('6\n7\n');
  await grid.column(2).toEqual(['5', '25', '392', '104', '175']);
  await grid.select([1, 2]);
  await grid.button('Details').click();
  await grid.page.getByText('The formula gives 270').waitFor();
  await grid.button('Back to the formula').click();
  await grid.column(2).toEqual(['5', '270', '392', '104', '175']);
  await grid.button('n_Level').and(grid.page.getByTitle('Levels[6].n_Level')).click();
  await grid.cursor().toBe('Levels[6].n_Level');
});

test('a rule made in the form marks its cell, leads to it, and can be waived', async () => {
  const grid = await openGrid(open);
  await grid.select([0, 2]);
  await grid.choose('Columns', 'Add a rule');
  await grid.dialog().getByLabel('Check', { exact: true }).selectOption('jump');
  await grid.dialog().getByLabel('Greatest ratio').fill('3');
  await grid.button('Save').click();
  await grid.button(/From 200 to 900 is a factor of 4.5/).click();
  await grid.cursor().toBe('Levels[5].l_Cost');
  expect(await grid.at(4, 2).getAttribute('aria-invalid')).toBe('true');

  await grid.button('Waive…').click();
  await grid.type('The last level is a wall\n');
  await grid.page.getByText('No problems.').waitFor();
  await grid.select([4, 2]);
  await grid.type('901\n');
  await grid.button(/From 200 to 901/).waitFor();
});

test('references are picked by name and follow a key; locks refuse, and deleting says what would break', async () => {
  const grid = await openGrid(open, {
    'Drops.csv': 'id,itemId,rate\n1,101,0.5\n2,102,0.25\n3,101,0.25\n',
    'Items.csv': 'id,name\n101,Sword\n102,Shield\n103,물약\n',
  });
  await expect.poll(() => grid.at(1, 1).getAttribute('data-label')).toBe('Shield');
  await grid.select([1, 1]);
  await grid.press('Alt+ArrowDown');
  await grid.page.getByRole('option', { name: '103 물약' }).click();
  await grid.column(1).toEqual(['101', '103', '101']);

  await grid.choose('Columns', 'Lock columns');
  await grid.select([0, 1]);
  await grid.type('999\t');
  await grid.page.getByText('The column itemId of Drops is locked').waitFor();
  await grid.shown(1).toEqual(['101', '103', '101']);
  await grid.select([0, 1]);
  await grid.choose('Columns', 'Unlock columns');
  await grid.choose('Cells', 'Go to the referenced row');
  await grid.cursor().toBe('Items[101].id');
  await grid.type('201\t');
  await grid.column(1).toEqual(['201', '103', '201']);

  await grid.choose('Rows', 'Delete rows');
  await grid.dialog().getByText('Drops[3].itemId').waitFor();
  await grid.button('Delete anyway').click();
  await grid.button(/^Problems 2 errors/).waitFor();
});
