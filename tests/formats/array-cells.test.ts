import { expect, test } from 'vitest';
import { Calculation } from '../../src/core/excel/calculation';
import { open } from '../../src/formats/grid/xlsx/open';
import { workbookCells } from '../../src/formats/grid/xlsx/workbook-cells';
import { at } from '../support/excel-cells';
import { withParts, workbookOf } from '../support/workbooks';

test("an empty formula in an array's area belongs to the array", async () => {
  const bytes = withParts(
    await workbookOf({
      Main: [
        [1, 2],
        [3, 6],
      ],
    }),
    {
      'xl/worksheets/sheet1.xml': (xml: string) =>
        xml
          .replace('<v>2</v>', '<f t="array" ref="B1:B2" ca="1">OFFSET(A1,0,0,2)*2</f><v>2</v>')
          .replace('<v>6</v>', '<f ca="1"/><v>6</v>'),
    },
  );
  const calculation = new Calculation(workbookCells(open(bytes)));
  calculation.set([{ cell: at('A2'), value: 5 }]);
  expect(calculation.distrusted()).toEqual([]);
  expect(calculation.valueAt(at('B2'))).toBe(10);
});
