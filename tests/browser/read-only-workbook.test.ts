import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { flatDocument } from '../support/open-document';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const open = useBrowser();
const SHEETS = {
  Units: [
    ['id', 'hp'],
    ['orc', 10],
  ],
};

test('the import says that a workbook is not written, and the sync relinks it to an xlsx that is', async () => {
  const space = workspace();
  space.json('new', 'game.steelyard');
  space.json('import', 'game.steelyard', space.write('Units.fods', flatDocument(SHEETS)));
  space.json('set', 'game.steelyard', 'Units[orc].hp=11');
  const saved = space.write('Units.xlsx', await workbookOf(SHEETS));
  const app = await open((await space.serve('game.steelyard')).url);
  await app.drop({ 'Foes.fods': flatDocument({ Foes: SHEETS.Units }) });
  await app.dialog().getByText('does not write to it').waitFor();
  await app.button('Cancel').click();

  await app.button('Sync').click();
  await app.dialog().getByText('Your edits are not in this file').waitFor();
  await app.button('Relink Units.fods to an .xlsx…').click();
  await app.choosePath(saved);
  // The preview is made once more when the new file is noticed, and meanwhile the button takes no click.
  await app.page.getByText('See what changed').waitFor({ state: 'attached' });
  await app.dialog().getByRole('button', { name: 'Write' }).click();
  const hp = async () => (await loadWorkbook(space.read('Units.xlsx'))).worksheets[0].getCell('B2').value;
  await expect.poll(hp).toBe(11);
});
