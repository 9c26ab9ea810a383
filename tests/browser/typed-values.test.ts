import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { openGrid } from './grid-page';

const open = useBrowser();

test('typed percentages scale, and records that are pasted over used ones are asked about first', async () => {
  const grid = await openGrid(open, {
    'Items.csv': 'id,price,bonus\n104,200,5%\n105,15,8%\n',
    'Loot.csv': 'no,itemId\n1,104\n2,105\n',
  });
  await grid.select([0, 1], [1, 1]);
  await grid.type('-10%\n');
  await grid.column(1).toEqual(['180', '13.5']);
  await grid.page.getByText(/price in Items .* now holds decimals/).waitFor();
  await grid.select([0, 2]);
  await grid.type('-10%\n');
  await grid.column(2).toEqual(['-10%', '8%']);

  await grid.select([0, 0]);
  await grid.paste('900\t1,200\t0.2');
  await grid.dialog().getByText('Loot[1].itemId').waitFor();
  await grid.button('Change anyway').click();
  await expect.poll(() => grid.stored()[0]).toEqual(['900', '1200', '20%']);
  expect(grid.stored('Loot')[0]).toEqual(['1', '104']);
});

test('quantities are numbers in the grid, and the m of 5m is asked about there', async () => {
  const grid = await openGrid(open, {
    'Waves.csv': 'id,time,attack,wait\na,1:30,3~5,5m\nb,0:45,2~4,30s\nc,2:00,8~12,2m\n',
  });
  const question = grid.page.getByText('"5m" in Waves.wait could be minutes, millions or metres');
  await question.waitFor();
  await grid.select([0, 1]);
  await grid.type('+10%\n');
  await grid.column(1).toEqual(['1:39', '0:45', '2:00']);
  await grid.button('Minutes').click();
  await question.waitFor({ state: 'detached' });
  await grid.select([0, 3], [2, 3]);
  await expect.poll(() => grid.page.getByRole('status', { name: /selection/i }).innerText()).toContain('450');
});

test('the keys of the grid: Enter in a list, the keypad, Replace all, and undo in another table', async () => {
  const kinds = ['Melee', 'Range', 'Melee', 'Melee', 'Range', 'Melee'];
  const grid = await openGrid(open, {
    'Units.csv': `id,kind\n${kinds.map((kind, at) => `${at + 1},${kind}\n`).join('')}`,
    'Items.csv': 'id,price\n1,200\n',
  });
  await grid.select([0, 1]);
  await grid.type('Ra');
  await grid.page.getByRole('option', { name: 'Range' }).waitFor();
  await grid.press('ArrowDown');
  await grid.press('Enter');
  await grid.cursor().toBe('Units[2].kind');
  await grid.column(1).toEqual(kinds.with(0, 'Range'));

  await grid.press('Ctrl+NumpadSubtract');
  await grid.column(0).toEqual(['1', '3', '4', '5', '6']);
  await grid.shown(0).toEqual(['1', '3', '4', '5', '6']);
  await grid.press('Ctrl+NumpadAdd');
  await grid.column(0).toHaveLength(6);

  await grid.press('Ctrl+f');
  await grid.page.getByRole('textbox', { name: 'Find', exact: true }).fill('Range');
  await grid.page.getByRole('textbox', { name: /^Replace/ }).fill('Bow');
  await grid.button('Replace all').click();
  await grid.cursor().toMatch(/^Units/);

  await grid.goTo('Items');
  await grid.cursor().toMatch(/^Items/);
  await grid.press('Ctrl+z');
  await grid.cursor().toBe('Units[1].kind');
  await grid.column(1).toContain('Range');
});
