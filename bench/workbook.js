// What it costs to recalculate a workbook: against importing a real one, and at ten times the formulas.
import fs from 'node:fs';
import path from 'node:path';
import ExcelJS from 'exceljs';
import { root } from '../scripts/prepare.js';
import { startApp } from './app.js';
import { loadSource } from './load-source.js';
import { judged, MATERIAL, median, millisecondsOf, spread } from './measure.js';

const [ROUNDS, EDITS] = [5, 200];
const SOURCES = [
  'main/store/job-view',
  'core/scenarios/request',
  'core/workbooks/open',
  'core/workbooks/live-workbook',
];

/** @typedef {{ sheet: string, row: number, column: number }} Place */

/**
 * Imports a file, and then times edits to one cell: the formulas alone, a what-if that also stores their results in the
 * tables, and a whole edit in the app. Each figure is a median, in milliseconds.
 * @param {string} scratch
 * @param {any} source
 * @param {string} file
 * @param {Place} place
 */
async function measure(scratch, { withSnapshot, applyWhatIf, liveWorkbook, refOf }, file, place) {
  const folder = fs.mkdtempSync(path.join(scratch, 'round-'));
  const app = await startApp(folder);
  // This starts a worker and loads the file formats, which the app does only once.
  await app.call('previewImport', { paths: [path.join(scratch, 'small.csv')] });
  const imported = await millisecondsOf(() => app.call('importFiles', { paths: [file] }));
  const project = {
    file: path.join(folder, 'bench.steelyard'),
    snapshot: (await app.call('describeProject')).snapshot,
  };
  const timeEach = (/** @type {(value: number) => unknown} */ edit) =>
    median(
      Array.from({ length: EDITS }, (_, at) => {
        const start = performance.now();
        edit(14 + at);
        return performance.now() - start;
      }),
    );

  const { cell, formulas, whatIf } = withSnapshot(project, 'read', (/** @type {any} */ snapshot) => {
    const workbook = liveWorkbook(snapshot, 1);
    const cells = workbook.tables.flatMap((/** @type {any} */ table) =>
      [...table.rows.keys()].flatMap((row) =>
        [...table.columns.keys()].map((column) => ({ table, row, column })),
      ),
    );
    const cell = refOf(
      cells.find((/** @type {any} */ own) => JSON.stringify(workbook.placeOf(own)) === JSON.stringify(place)),
    );
    const calculation = workbook.file.calculate();
    return {
      cell,
      formulas: timeEach((value) => calculation.set([{ cell: place, value }])),
      whatIf: timeEach((value) => applyWhatIf(snapshot, [], { edits: [{ ...cell, text: `${value}` }] })),
    };
  });
  const edits = [];
  for (let value = 14; value < 35; value++)
    edits.push(await millisecondsOf(() => app.call('editCells', { edits: [{ ...cell, text: `${value}` }] })));
  await app.stop();
  return { imported, formulas, whatIf, edit: median(edits) };
}

/** Each row has five formulas, which read its own row and one constant. @param {string} file @param {number} rows */
async function writeUnits(file, rows) {
  const book = new ExcelJS.Workbook();
  const sheet = book.addWorksheet('Units');
  sheet.addRow(['id', 'base', 'hp', 'attack', 'power', 'cost', 'tier']);
  for (let row = 2; row < rows + 2; row++) {
    const formulas = [
      `B${row}*Rules!$B$2`,
      `B${row}+3`,
      `C${row}*D${row}`,
      `ROUND(E${row}/7,0)`,
      `IF(F${row}>500,2,1)`,
    ];
    sheet.addRow([row - 1, row % 50, ...formulas.map((formula) => ({ formula }))]);
  }
  book.addWorksheet('Rules').addRows([
    ['name', 'value'],
    ['scale', 12],
  ]);
  await book.xlsx.writeFile(file);
  return file;
}

/** The real workbook with the most formulas, and the input that its manifest edits. */
function realWorkbook() {
  const folder = path.join(MATERIAL, 'workbooks');
  if (!fs.existsSync(folder)) return undefined;
  /** @type {{ file: string, formulas: number, edit: { sheet: string, cell: string, changedCount: number } }[]} */
  const listed = JSON.parse(fs.readFileSync(path.join(folder, 'manifest.json'), 'utf8'));
  const { file, formulas, edit } = listed.reduce((most, one) => (one.formulas > most.formulas ? one : most));
  const { row, col } = new ExcelJS.Workbook().addWorksheet().getCell(edit.cell).fullAddress;
  return {
    file: path.join(folder, file),
    formulas,
    dependents: edit.changedCount,
    place: { sheet: edit.sheet, row: row - 1, column: col - 1 },
  };
}

/** @param {string} scratch */
export async function workbook(scratch) {
  const [source, real] = [await loadSource(root, SOURCES), realWorkbook()];
  fs.writeFileSync(path.join(scratch, 'small.csv'), 'id,hp\n1,2\n');
  if (real) {
    /** @type {Awaited<ReturnType<typeof measure>>[]} */
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push(await measure(scratch, source, real.file, real.place));
    const of = (/** @type {keyof (typeof rounds)[0]} */ name) =>
      spread(
        rounds.map((round) => round[name]),
        1,
      );
    const shares = (/** @type {'formulas' | 'whatIf'} */ name) =>
      rounds.map((round) => (100 * round[name]) / round.imported);
    const share = judged('Recalculating, as a share of importing', shares('formulas'), {
      atMost: 1,
      unit: '%',
      digits: 2,
    });
    console.log(`${real.formulas} formulas are imported in ${of('imported')} ms.`);
    console.log(
      `An input's ${real.dependents} dependents take ${of('formulas')} ms, which is ${share}% of that.`,
    );
    console.log(
      `A what-if takes ${of('whatIf')} ms, or ${spread(shares('whatIf'), 2)}%, and an edit in the app ${of('edit')} ms.`,
    );
  }
  const files = await Promise.all(
    [1000, 10_000].map((rows) => writeUnits(path.join(scratch, `${rows}.xlsx`), rows)),
  );
  const [whatIfs, edits] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let round = 0; round < 3; round++) {
    const sizes = [];
    for (const file of files)
      sizes.push(await measure(scratch, source, file, { sheet: 'Units', row: 500, column: 1 }));
    const [small, large] = /** @type {[(typeof sizes)[0], (typeof sizes)[0]]} */ (sizes);
    whatIfs.push(large.whatIf / small.whatIf);
    edits.push(large.edit / small.edit);
  }
  const ratio = judged('An edit, at ten times the formulas', edits, { atMost: 1.5 });
  console.log(
    `With 50,000 formulas and not 5,000, an edit takes ${ratio} times as long, and a what-if ${spread(whatIfs, 1)}.`,
  );
}
