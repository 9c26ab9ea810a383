import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaName, parseArea } from '../../src/core/excel/addresses';
import { brokenRules } from '../support/sound-workbook';
import { loadWorkbook, partsOf, withParts, workbookOf } from '../support/workbooks';
import { readingOf, written } from './region-edits';

const SHEET = 'xl/worksheets/sheet1.xml';
/** Two Excel tables side by side, one of them with totals, and below them another table and a filtered range. */
const REGIONS = { a: 'A1:C4', b: 'E1:G4', c: 'A8:C11', d: 'F7:H10' };
const FIELDS = ['id', 'hp', 'mp'];

async function book() {
  const bytes = await workbookOf({ S: [] }, (sheet) => {
    for (const [id, range] of Object.entries(REGIONS)) {
      const { top, left } = parseArea(range);
      const names = FIELDS.map((field) => `${id}_${field}`);
      const rows = [0, 1, 2].map((at) => [`${id}${at}`, at + 1, 10 * (at + 1)]);
      const columns = names.map((name, at) => ({
        name,
        ...(at === 1 && { totalsRowFunction: 'sum', totalsRowResult: 6 }),
      }));
      if (id === 'd')
        [names, ...rows].forEach((cells, down) =>
          cells.forEach((cell, across) => (sheet.getCell(top + down + 1, left + across + 1).value = cell)),
        );
      else
        sheet.addTable({
          name: `Table_${id}`,
          ref: range.split(':')[0],
          totalsRow: id === 'a',
          columns,
          rows,
        });
      const numbers = areaName({ top: top + 1, bottom: top + 3, left: left + 1, right: left + 1 });
      sheet.dataValidations.add(numbers, { type: 'whole', operator: 'lessThan', formulae: [99], error: id });
      sheet.getCell(top + 3, left + 2).note = id;
    }
    sheet.autoFilter = REGIONS.d;
  });
  // exceljs writes these two in the wrong order.
  return withParts(bytes, {
    [SHEET]: (xml) => xml.replace(/(<tableParts.*<\/tableParts>)(<legacyDrawing[^>]*>)/, '$2$1'),
  });
}

const changeOf = (id) =>
  fc.record(
    {
      rows: fc.shuffledSubarray([0, 1, 2, [`${id}8`, '8', '80'], [`${id}9`, '9', '90']]),
      columns: fc
        .shuffledSubarray([0, 1, 2, `${id}_new`], { minLength: 3 })
        .filter((own) => own.includes(0) && own.includes(1)),
    },
    { requiredKeys: [] },
  );

test('after any edits to regions, each keeps its own Excel table or filter, validation and note', async () => {
  const [before, reading] = [await book(), readingOf('xlsx', REGIONS)];
  const ids = Object.keys(REGIONS);
  const property = fc.asyncProperty(
    fc.record(Object.fromEntries(ids.map((id) => [id, changeOf(id)]))),
    async (changes) => {
      const { bytes, edits } = written(before, 'xlsx', reading, changes);
      expect(brokenRules(bytes)).toEqual([]);
      const [[sheet], parts] = [(await loadWorkbook(bytes)).worksheets, partsOf(bytes)];
      edits.forEach(({ part: id, table, rowOrigins, columnOrigins }) => {
        const xml = id === 'd' ? parts[SHEET] : parts[`xl/tables/table${ids.indexOf(id) + 1}.xml`];
        const { top, left, bottom, right } = parseArea(/<autoFilter ref="([^"]+)"/.exec(xml)[1]);
        const cellAt = (row, column) => sheet.getCell(top + row + 2, left + column + 1);
        const textsOf = (row) => Array.from({ length: right - left + 1 }, (_, at) => cellAt(row, at).text);
        expect(textsOf(-1)).toEqual(table.columns.map(({ name }) => name));
        expect(
          Array.from({ length: bottom - top }, (_, row) => textsOf(row)).filter((texts) =>
            texts.some(Boolean),
          ),
        ).toEqual(table.rows.map(({ cells }) => cells));
        expect(bottom - top).toBe(Math.max(table.rows.length, Number(id !== 'd')));
        rowOrigins.forEach((origin, row) => {
          const { dataValidation, note } = cellAt(row, columnOrigins.indexOf(1));
          expect(note).toBe(origin === 1 ? id : undefined);
          expect([id, ...(origin === null ? [undefined] : [])]).toContain(dataValidation?.error);
        });
      });
    },
  );
  await fc.assert(property, { seed: 62, numRuns: 60 });
});
