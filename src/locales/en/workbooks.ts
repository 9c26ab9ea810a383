export const workbooks = {
  distrust: {
    differs: 'it does not give the result that Excel saved',
    function: 'it uses {{name}}, which Steelyard does not know',
    volatile: 'it uses {{name}}, which gives another result each time',
    circular: 'it depends on its own result',
    otherWorkbook: 'it reads another workbook',
    unreadable: 'it is of a kind that Steelyard cannot read',
  },
};

export const workbookProblems = {
  notCalculated:
    'Steelyard cannot calculate the formula here, as {{reason}}. Its saved result holds until you change a cell that it reads. Formulas like this on the sheet: {{cells}}.',
  staleResult:
    'This result is stale. It rests on the formula in {{formula}}, which Steelyard cannot calculate, as {{reason}}. Undo the edit to its inputs, or write back, save the workbook in Excel and pull it.',
  headingChanged:
    'The heading of the column {{name}} is an Excel formula, which now gives “{{text}}”. The column keeps its name.',
  excelError: 'Excel’s formula gives {{text}} here.',
  resultsShifted:
    'This only moved or renamed something, but it changed results of Excel’s formulas ({{cells}}), here from {{before}} to {{after}}. They may depend on the order of rows, or on a name or an address in quotes. If you did not mean that, undo it.',
  resultsFrozen:
    'This cell has lost its Excel formula, and keeps its result as a plain value. Cells like this: {{cells}}.',
  formulasBroken:
    'Excel’s formulas ({{cells}}) read what you deleted, and now give #REF!, as ={{formula}} does here. Undo it to have them back.',
  resultsCopied:
    '{{name}} has the results of Excel’s formulas as plain values, which will not be recalculated.',
  resultNotRestored:
    'This cell holds the result of an Excel formula, so it has no value of its own to restore. Restore its inputs, or the whole version if the formula was another then.',
  notRecalculated: 'This result is stale, and will be recalculated with the next edit to its workbook.',
  resultNotWritten:
    'Writing would leave this result empty until the workbook is saved in Excel. It rests on the formula in {{formula}}, which Steelyard cannot calculate, as {{reason}}.',
  mergeLosesResults:
    'The merged workbook would lack some formula results ({{cells}}) until it is saved in Excel. To accept that, merge it again with --prefer.',
  formulasReplaced:
    'The formula of {{name}} takes the place of Excel’s formulas in that column, also in the workbook.',
};
