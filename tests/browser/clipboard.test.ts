import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { openGrid } from './grid-page';

const open = useBrowser();

test("the menu's Copy and Cut keep a cell's LF, where writeText would make it CRLF as on Windows", async () => {
  const grid = await openGrid(open, { 'Lines.csv': 'id,text\n1,"검\n방패"\n2,b\n3,c\n' });
  await grid.page.evaluate(() => {
    const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => writeText(text.replace(/\r?\n/g, '\r\n'));
  });
  for (const [item, from, expected] of [
    [/^Copy/, 0, ['검\n방패', '검\n방패', 'c']],
    [/^Cut/, 1, ['검\n방패', '', '검\n방패']],
  ]) {
    await grid.page.evaluate(() => navigator.clipboard.writeText(''));
    await grid.at(from, 1).click({ button: 'right' });
    await grid.page.getByRole('menuitem', { name: item }).click();
    await expect.poll(() => grid.page.evaluate(() => navigator.clipboard.readText())).toContain('검');
    await grid.select([from + 1, 1]);
    await grid.press('Ctrl+v');
    await grid.column(1).toEqual(expected);
    await grid.page.getByRole('gridcell').filter({ hasText: '방패' }).nth(1).waitFor();
  }
});
