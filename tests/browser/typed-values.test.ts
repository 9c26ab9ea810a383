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
