import { expect, test } from 'vitest';
import { openFile } from '../support/files';
import { loadWorkbook, partsOf, workbookOf } from '../support/workbooks';

test('the texts of deleted rows and edited cells leave a workbook, unless another cell uses them', async () => {
  const bytes = await workbookOf({
    Units: [
      ['id', 'name', 'drop'],
      [1, 'Unannounced boss', 'Axe'],
      [2, 'Old name', 'Bow'],
    ],
    Items: [
      ['item', 'cost'],
      ['Axe', 9],
    ],
  });
  expect(openFile('a.xlsx', bytes).bytes().equals(bytes)).toBe(true);

  const written = openFile('a.xlsx', bytes).deleteRow(0).set('T[2].name=Elf').bytes();
  const parts = partsOf(written);
  expect(Object.values(parts).join()).not.toMatch(/Unannounced|Old name/);
  expect(parts['xl/sharedStrings.xml']).toContain(' count="7"');
  expect(parts['xl/worksheets/sheet2.xml']).toBe(partsOf(bytes)['xl/worksheets/sheet2.xml']);
  const { worksheets } = await loadWorkbook(written);
  expect(worksheets.map((sheet) => sheet.getRow(2).values.slice(1))).toEqual([
    [2, 'Elf', 'Bow'],
    ['Axe', 9],
  ]);
});
