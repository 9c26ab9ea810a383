// What is asked of each designer's workbook: that its regions are read with no options, that its saved results are
// reproduced, and that an edit gives the values that LibreOffice gave, in the tables and in the written file.
import fs from 'node:fs';
import path from 'node:path';
import { read, utils } from '@e965/xlsx';

const LEAST_REPRODUCED = 0.995;

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{ sheet: string, range: string, layout: string, records: number, fields: string[],
 *   probe: { field: string, value: Value, cell: string }, alsoRight?: { range: string, records: number } }} Region
 * @typedef {{ sheet: string, cell: string, after: Value, changed: Record<string, Value> }} Edit
 * @typedef {{ file: string, formulas: number, regions: Region[], edit: Edit | null }} Listed
 * @typedef {import('../../src/main/sources/imported-file').ImportedTable} Imported
 * @typedef {import('./open-game.js').Table} Table
 * @typedef {import('./open-game.js').Row} Row
 * @typedef {{ shown: Imported, table: Table, rows: Row[] }} Read
 */

/**
 * @param {unknown} found
 * @param {Value} wanted
 */
const isSame = (found, wanted) =>
  typeof wanted === 'number'
    ? found !== '' && Math.abs(Number(found) - wanted) <= 1e-9 * Math.max(1, Math.abs(wanted))
    : String(found).toLowerCase() === String(wanted).toLowerCase();

/**
 * The row and the column of a table that an address stands for, if it is in this table.
 * @param {Read} read
 * @param {string} address
 */
function cellIn({ shown: { extent, rowNumbers = [] }, table, rows }, address) {
  if (extent?.layout === 'cells') {
    const row = rows.find(({ cells }) => cells[table.columns[0]?.id ?? 0] === address);
    return row && { row, column: table.columns[2] };
  }
  const [{ r, c }, { s: start, e: end }] = [
    utils.decode_cell(address),
    utils.decode_range(extent?.range ?? ''),
  ];
  if (r < start.r || r > end.r || c < start.c || c > end.c) return undefined;
  const [number, at] = extent?.layout === 'columns' ? [c + 1, r - start.r] : [r + 1, c - start.c];
  // Only the first rows' numbers are reported. The others are taken to follow without a gap.
  const past = number - (rowNumbers.at(-1) ?? 0);
  const row = rows[past > 0 ? rowNumbers.length - 1 + past : rowNumbers.indexOf(number)];
  return row && { row, column: table.columns[at] };
}

/**
 * @param {Read[]} tables
 * @param {string} sheet
 * @param {string} address
 */
function cellAt(tables, sheet, address) {
  for (const one of tables.filter(({ shown }) => shown.extent?.sheet === sheet)) {
    const { row, column } = cellIn(one, address) ?? {};
    if (row && column)
      return {
        place: { table: one.table.id, row: row.id, column: column.id },
        text: row.cells[column.id] ?? '',
      };
  }
  return undefined;
}

/**
 * @param {Read[]} tables
 * @param {Region} region
 */
function faultsOf(tables, { sheet, range, layout, records, fields, probe, alsoRight }) {
  const found = tables.find(
    ({ shown: { extent } }) => extent?.sheet === sheet && [range, alsoRight?.range].includes(extent.range),
  );
  if (!found) return ['no table has this range'];
  const { shown, table, rows } = found;
  // Names under a heading make the same table as rows under a header, and the manifest counts them as one record.
  const isPairs = layout === 'pairs';
  const names = isPairs
    ? rows.map(({ cells }) => cells[table.columns[0]?.id ?? 0] ?? '')
    : table.columns.map(({ name }) => name).filter((name) => !/^(?:Column [A-Z]+|Row \d+)$/.test(name));
  const plain = (/** @type {string[]} */ texts) =>
    texts.map((text) => text.replace(/\s+/g, ' ').trim()).join(', ');
  const text = cellAt([found], sheet, probe.cell)?.text;
  return [
    shown.extent?.layout !== layout &&
      !(isPairs && shown.layout.headerRow) &&
      `the layout is ${shown.extent?.layout}`,
    !isPairs && ![records, alsoRight?.records].includes(rows.length) && `there are ${rows.length} records`,
    plain(names.slice(0, fields.length)) !== plain(fields) && `the fields are ${plain(names)}`,
    !isSame(text, probe.value) && `${probe.cell} is ${text}`,
  ].filter((fault) => fault !== false);
}

/**
 * @param {import('./open-game.js').Call} call
 * @param {string} origin
 * @param {string} scratch
 * @param {Listed} listed
 */
export async function tryWorkbook(call, origin, scratch, { file, formulas, regions, edit }) {
  const copy = path.join(scratch, file);
  fs.writeFileSync(copy, fs.readFileSync(origin));
  await call('createProject', { file: path.join(scratch, 'game.steelyard') });
  /** @type {import('../../src/main/sources/imported-file').ImportedFile} */
  const imported = (await call('importFiles', { paths: [copy] }))[0];
  async function readTables() {
    /** @type {Table[]} */
    const all = (await call('describeProject')).tables;
    const reading = imported.tables.flatMap((shown) =>
      all
        .filter(({ name }) => name === shown.name)
        .map(async (table) => ({ shown, table, rows: await call('readRows', { table: table.id }) })),
    );
    return Promise.all(reading);
  }

  const before = await readTables();
  const faults = regions.flatMap((region) =>
    faultsOf(before, region).map((fault) => `${region.sheet}!${region.range}: ${fault}`),
  );
  const missed = imported.remarks
    .filter(({ code }) => code === 'notCalculated')
    .reduce((sum, { details }) => sum + Number(details?.cells), 0);
  if (missed > formulas * (1 - LEAST_REPRODUCED)) faults.push(`${missed} saved results were not reproduced`);

  const changed = Object.entries(edit?.changed ?? {});
  let inTables = 0;
  if (edit) {
    await call('editCells', {
      edits: [{ ...cellAt(before, edit.sheet, edit.cell)?.place, text: String(edit.after) }],
    });
    const after = await readTables();
    const isWritten = file.endsWith('.xlsx');
    if (isWritten) await call('writeFiles', { sources: [1] });
    const written = isWritten ? read(fs.readFileSync(copy)).Sheets : undefined;
    for (const [place, value] of changed) {
      const [sheet = '', address = ''] = place.split(/!(?=[^!]*$)/);
      // A table's totals are only in the file.
      const cell = cellAt(after, sheet, address);
      if (cell) inTables++;
      if (cell && !isSame(cell.text, value))
        faults.push(`${place} is ${cell.text} in its table, not ${value}`);
      const saved = written?.[sheet]?.[address]?.v;
      if (written && !isSame(saved, value)) faults.push(`${place} is ${saved} in the file, not ${value}`);
    }
  }
  const account = [
    `${before.length} tables`,
    `${regions.length} regions`,
    `${formulas - missed} of ${formulas} results reproduced`,
    `${changed.length} values after an edit, ${inTables} of them in tables`,
  ].join(', ');
  return { verdict: faults.length > 0 ? 'FAILED' : 'ok', account, faults };
}
