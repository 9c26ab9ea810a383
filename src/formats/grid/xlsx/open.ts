// Opens a workbook's sheets, and finds the tables in each.
import type { KnownFile, ReadChoices } from '../../common/format';
import { checkSize } from '../../common/limits';
import { hasStoredLayout } from '../layout/known-table';
import { openArchive } from './convert';
import { MAX_DIGITS } from './parts/cells';
import { findInputs } from './inputs';
import { tablePartsOf } from './parts/tables';
import { readSheet, type Sheet } from './parts/sheet';
import { openWorkbook, type Workbook } from './parts/workbook';

import type { Grid } from '../layout/read-grid';
import { readRegions } from '../layout/read-regions';
import type { SheetText } from '../layout/sheet-text';
import { fillUnsavedResults } from './unsaved-results';
import { withKeptNames } from './computed-headings';

/** The earlier form of a time, `01:30:00` for `1:30`, and of a number, with more digits than Excel shows. */
const LONG_FORMS = {
  shortTimes: (text: string) => /^\d\d:\d\d:00$/.test(text),
  shortNumbers: (text: string) =>
    text.length > MAX_DIGITS && Math.abs(Number(Number(text).toPrecision(MAX_DIGITS)) - Number(text)) > 0,
};

/** A project that has stored values in their long form keeps that form, as otherwise each would appear changed. */
function readsShort(form: keyof typeof LONG_FORMS, choices: ReadChoices): boolean {
  const { known, parts } = choices;
  if (choices[form] ?? known?.reading[form]) return true;
  if (!known) return !parts?.some(hasStoredLayout);
  return ![...known.tables.values()].some(({ rows }) =>
    rows.some(({ cells }) => cells.some((text = '') => LONG_FORMS[form](text))),
  );
}

/** A reading that an earlier release stored took formulas without results for empty cells, and so may have other rows. */
export const fillsResults = (choices: ReadChoices): boolean =>
  choices.fillsResults ?? (choices.known !== undefined || !choices.parts?.some(hasStoredLayout));

const earlierSheets = new WeakMap<KnownFile, Sheet[]>();

/** A sheet as it is in the state of the file that the project has. */
function earlierSheet(known: KnownFile, name: string): Sheet | undefined {
  if (!earlierSheets.has(known)) earlierSheets.set(known, open(known.bytes(), known.reading).sheets);
  return earlierSheets.get(known)!.find((sheet) => sheet.name === name);
}

/** Reading by a stored reading needs none of this, so the costly parts wait until they are asked for. */
function addEvidence(workbook: Workbook, sheets: Sheet[], { known }: ReadChoices): void {
  let inputs: ReturnType<typeof findInputs> | undefined;
  const hasFormulas = sheets.some(({ formulas }) => formulas.length > 0);
  for (const sheet of sheets)
    sheet.evidence = {
      tables: tablePartsOf(workbook.archive, sheet.part).map(
        ({ name, hasTotals, top, left, bottom, right }) => ({
          name,
          hasTotals,
          area: { top, left, bottom, right },
        }),
      ),
      inputs: hasFormulas ? () => (inputs ??= findInputs(workbook, sheets))(sheet.name) : undefined,
      earlier:
        known &&
        (() => {
          const records = earlierSheet(known, sheet.name)?.records;
          return records && { name: sheet.name, records };
        }),
    };
}

export function open(bytes: Buffer, choices: ReadChoices = {}): { workbook: Workbook; sheets: Sheet[] } {
  const workbook = openWorkbook(openArchive(bytes));
  workbook.shortNumbers = readsShort('shortNumbers', choices);
  if (workbook.dateKinds.includes('clock') && !readsShort('shortTimes', choices))
    workbook.dateKinds = workbook.dateKinds.map((kind) => (kind === 'clock' ? 'date' : kind));
  let cells = 0;
  const sheets = workbook.sheets.map((entry) => {
    const sheet = readSheet(workbook, entry);
    checkSize((cells += sheet.records.reduce((sum, record) => sum + record.length + 1, 0)), 1);
    return sheet;
  });
  if (fillsResults(choices)) fillUnsavedResults(workbook, sheets);
  addEvidence(workbook, sheets, choices);
  return { workbook, sheets };
}

export type OpenWorkbook = ReturnType<typeof open>;

export const sheetText = ({ name, records, marks, formulas, merges, evidence }: Sheet): SheetText => ({
  name,
  records,
  formulas,
  merges,
  ...evidence,
  markOf: (record) => marks.get(record),
});

export function gridsOf(sheet: Sheet, choices: ReadChoices): Grid[] {
  const { known } = choices;
  const earlierState = ({ table }: Grid): [Sheet, Grid] | undefined => {
    const old = earlierSheet(known!, sheet.name);
    const grid =
      old?.records.length && gridsOf(old, known!.reading).find((own) => own.table.part === table.part);
    return grid ? [old, grid] : undefined;
  };
  return readRegions(sheetText(sheet), choices).map((grid) =>
    withKeptNames(sheet, grid, choices, known && (() => earlierState(grid))),
  );
}
