import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inputsBehind, traceCell } from '../../src/core/formulas/trace';
import { applyWhatIf } from '../../src/core/scenarios/request';
import { openFile } from '../support/files';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { Checker } from '../../src/core/rules/checker';

const f = (formula, result) => ({ formula, result });
const xlsx = async (...made) => openFile('a.xlsx', await workbookOf(...made));

/** Illustrative weapons. `dps` reads a rate on another sheet, which also sums them up. */
const armoury = () =>
  xlsx({
    Weapons: [
      ['id', 'damage', 'delay', 'dps'],
      ['axe', 12, 2, f('B2/C2*Rules!$B$2', 12)],
      ['bow', 9, 3, f('B3/C3*Rules!$B$2', 6)],
      ['club', 8, 1, f('B4/C4*Rules!$B$2', 16)],
    ],
    Rules: [
      ['name', 'value'],
      ['rate', 2],
      ['all', f('SUM(Weapons!D2:D4)', 34)],
      ['bow', f('VLOOKUP("bow",Weapons!A:D,4,FALSE)', 6)],
    ],
  });

const column = (file, at, name) => file.values(name).map((row) => row[at]);
const savedIn = async (file, sheet, ...cells) => {
  const { worksheets } = await loadWorkbook(file.bytes());
  return cells.map((cell) => worksheets[sheet].getCell(cell).value);
};
const cellOf = (file, name, row, at) => {
  const { id, rows, columns } = file.table(name);
  return { table: id, row: rows[row].id, column: columns[at].id };
};

describe('an edit', () => {
  test('reaches every result that depends on it, in the tables and in the written file', async () => {
    const file = (await armoury()).set('T[bow].damage=10');
    expect([column(file, 3), column(file, 1, 'T2')]).toEqual([
      [12, expect.closeTo(20 / 3, 12), 16],
      [2, expect.closeTo(104 / 3, 12), expect.closeTo(20 / 3, 12)],
    ]);
    expect(file.types()[3]).toBe('decimal');
    const [dps, other] = await savedIn(file, 0, 'D3', 'D4');
    expect([dps, other]).toEqual([f('B3/C3*Rules!$B$2', 20 / 3), f('B4/C4*Rules!$B$2', 16)]);
    expect((await savedIn(file, 1, 'B3'))[0].result).toBeCloseTo(104 / 3, 12);
  });

  test('that is taken back leaves the tables and the file as they were', async () => {
    const file = await armoury();
    const [before, bytes] = [file.snapshot().hash, file.bytes()];
    file.set('T2[rate].value=3').set('T2[rate].value=2');
    expect([file.snapshot().hash, file.bytes().equals(bytes)]).toEqual([before, true]);
  });

  test('goes from the results when its table is deleted, as the sheet then stays as it is', async () => {
    const file = (await armoury()).set('T2[rate].value=3').change('deleteTable', { table: 2 });
    expect(column(file, 3)).toEqual([12, 6, 16]);
  });

  test('can give an error, which is stored as one and goes again', async () => {
    const file = (await armoury()).set('T[axe].delay=0');
    expect([file.rows()[0][3], file.rows('T2')[1][1]]).toEqual(['#DIV/0!', '#DIV/0!']);
    expect((await savedIn(file, 0, 'D2'))[0].result).toEqual({ error: '#DIV/0!' });
    expect(column(file.set('T[axe].delay=4'), 1, 'T2')).toEqual([2, 28, 6]);
  });

  test('passes through both kinds of formula, in both directions', async () => {
    const file = await armoury();
    file.change('editColumn', { column: 1, formula: 'delay * 10' });
    file.change('addColumn', { name: 'twice', formula: 'dps * 2' });
    expect([column(file.set('T2[rate].value=3'), 4), column(file, 1, 'T2')]).toEqual([
      [60, 60, 60],
      [3, 90, 30],
    ]);
  });

  test('in a what-if changes nothing else, whatever was tried before', async () => {
    const file = await armoury();
    const total = (...assignments) =>
      applyWhatIf(file.snapshot(), [], { assignments }).snapshot.table('T2').rows[1].cells[1];
    expect([total('T[axe].damage=1'), total('T[club].dps=0'), total('T2[rate].value=0.5'), total()]).toEqual([
      '23',
      '18',
      '8.5',
      '34',
    ]);
  });
});

describe('a value that is typed over a formula', () => {
  test('stays, even if it is the result that the file had, until the cell is emptied', async () => {
    const file = (await armoury()).set('T[axe].damage=20').overwrite('T[axe].dps=12').set('T2[rate].value=1');
    expect([column(file, 3), await savedIn(file, 0, 'D2')]).toEqual([[12, 3, 8], [12]]);
    file.set('T[axe].dps=');
    expect([column(file, 3), await savedIn(file, 0, 'D2')]).toEqual([
      [10, 3, 8],
      [f('B2/C2*Rules!$B$2', 10)],
    ]);
  });

  test('stays if it is the very result that the formula gives', async () => {
    const file = await armoury();
    expect(await savedIn(file.set('T[axe].dps=12'), 0, 'D2')).toEqual([f('B2/C2*Rules!$B$2', 12)]);
    expect(await savedIn(file.overwrite('T[axe].dps=12'), 0, 'D2')).toEqual([12]);
    expect(column(file.set('T2[rate].value=1'), 3)).toEqual([12, 3, 8]);
  });

  test('can be nothing', async () => {
    const file = (await armoury()).overwrite('T[axe].dps=');
    expect([column(file, 1, 'T2')[1], await savedIn(file, 0, 'D2')]).toEqual([22, [null]]);
    expect(column(file.set('T[axe].dps='), 1, 'T2')[1]).toBe(34);
  });

  test('is all that a copy of the table has', async () => {
    const file = (await armoury()).change('duplicateTable', { name: 'Copy' });
    file.set('Copy[axe].damage=1', 'Copy[bow].dps=5').change('duplicateRows', { table: 3, rows: [1] });
    expect(column(file, 3, 'Copy')).toEqual([12, 12, 5, 16]);
  });
});

test('after any edits to rows and cells, the tables and the written file have the results worked out here', async () => {
  const step = fc.tuple(
    fc.constantFrom('set', 'rate', 'add', 'copy', 'delete', 'move'),
    fc.nat(9),
    fc.integer({ min: 1, max: 40 }),
  );
  const check = async (steps) => {
    const file = await armoury();
    for (const [nth, [kind, at, value]] of steps.entries()) {
      const { rows } = file.table();
      const row = at % rows.length;
      if (kind === 'set') file.setAt(row, 1, `${value}`);
      if (kind === 'rate') file.set(`T2[rate].value=${value}`);
      if (kind === 'add') file.addRow([`new${nth}`, `${value}`, '4'], row);
      if (kind === 'copy') file.change('duplicateRows', { rows: [rows[row].id] });
      if (kind === 'delete' && rows[row].cells[0] !== 'bow' && rows.length > 2) file.deleteRow(row);
      if (kind === 'move') file.change('moveRows', { rows: [rows[row].id], to: value % rows.length });
    }
    const rate = file.values('T2')[0][1];
    const dps = file.values().map(([, damage, delay]) => (damage / delay) * rate);
    const wanted = [...dps, dps.reduce((sum, one) => sum + one), dps[column(file, 0).indexOf('bow')]];
    const saved = [
      ...(await savedIn(file, 0, ...dps.map((_, at) => `D${at + 2}`))),
      ...(await savedIn(file, 1, 'B3', 'B4')),
    ];
    const close = wanted.map((value) => expect.closeTo(value, 9));
    expect([
      [...column(file, 3), ...column(file, 1, 'T2').slice(1)],
      saved.map(({ result }) => result),
    ]).toEqual([close, close]);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 7 }), check), { seed: 24, numRuns: 30 });
});

test('a series whose start is deleted goes on from the result that its second row has now', async () => {
  const rows = [
    ['level', 'xp'],
    [1, 100],
    [2, f('B2*2', 200)],
    [3, f('B3*2', 400)],
    [4, f('B4*2', 800)],
  ];
  const file = (await xlsx({ S: rows })).set('T[1].xp=10').deleteRow(0);
  expect([column(file, 1), await savedIn(file, 0, 'B2', 'B3')]).toEqual([
    [20, 40, 80],
    [20, f('B2*2', 40)],
  ]);
  expect(column(file.set('T[2].xp=1'), 1)).toEqual([1, 2, 4]);
});

test('among numbers, a dash or a formula’s own text is no problem, but an error or a slip is', async () => {
  const rows = [
    ['id', 'hp', 'half'],
    ...[1, 2, 3, 4, 5, 6, 7, 8].map((id) => [id, 4, f(`B${id + 1}/2`, 2)]),
    [9, '-', f('IFERROR(B10/2,"none")', 'none')],
    [10, '3O', f('B11/2', { error: '#VALUE!' })],
  ];
  const findings = new Checker()
    .check((await xlsx({ S: rows })).snapshot())
    .flatMap((group) => group.findings);
  expect(findings.map(({ problem }) => [problem.code, problem.details.text])).toEqual([
    ['notOfType', '3O'],
    ['excelError', '#VALUE!'],
  ]);
});

test('a running total whose steps are typed into its formulas takes in a new row', async () => {
  const rows = [
    ['id', 'points'],
    [1, 5],
    [2, f('B2+9', 14)],
    [3, f('B3+11', 25)],
    [4, f('B4+2', 27)],
    [5, f('B5+7', 34)],
  ];
  const file = await xlsx({ S: rows });
  expect(column(file.addRow(['9'], 2), 1)).toEqual([5, 14, 25, 36, 38, 45]);
  expect(column(file.deleteRow(1), 1)).toEqual([5, 16, 27, 29, 36]);
});

test('a result that is merged down over several rows follows in each of them', async () => {
  const rows = [
    ['id', 'gold', 'both'],
    [1, 5, f('B2+B3', 11)],
    [2, 6],
  ];
  const file = (await xlsx({ S: rows }, (sheet) => sheet.mergeCells('C2:C3'))).set('T[2].gold=10');
  expect([column(file, 2), openFile('a.xlsx', file.bytes()).rows()]).toEqual([
    [15, 15],
    [
      ['1', '5', '15'],
      ['2', '10', '15'],
    ],
  ]);
});

test('a result that is formatted as a time is shown as one', async () => {
  const rows = [
    ['id', 'minutes', 'time'],
    [1, 90, f('B2/1440', 0.0625)],
  ];
  const file = await xlsx({ S: rows }, (sheet) => (sheet.getCell('C2').numFmt = '[h]:mm:ss'));
  expect(file.set('T[1].minutes=1510').rows()[0][2]).toBe('25:10:00');
});

describe('a formula that is not calculated', () => {
  const rows = [
    ['id', 'base', 'odd', 'after', 'plain'],
    [1, 5, f('STUDIO_CURVE(B2)', 50), f('C2+1', 51), f('B2*2', 10)],
    [2, 6, f('B3*3', 99), f('C3+1', 100), f('B3*2', 12)],
  ];

  test('is named at import, and is stale with all that reads it once its inputs change', async () => {
    const file = await xlsx({ S: rows });
    expect([file.remarks, file.computed('T', true)]).toEqual([['notCalculated', 'notCalculated'], []]);
    expect(file.set('T[2].base=7').computed('T', true)).toEqual(['2.odd', '2.after']);
    expect(file.values()[1]).toEqual([2, 7, 99, 100, 14]);
    expect(await savedIn(file, 0, 'C2', 'C3', 'E3')).toEqual([
      f('STUDIO_CURVE(B2)', 50),
      { formula: 'B3*3' },
      f('B3*2', 14),
    ]);
    expect(file.set('T[2].base=6').computed('T', true)).toEqual([]);
  });

  test('is stale in a copy of its row, and no longer matters once it is typed over', async () => {
    const file = (await xlsx({ S: rows })).change('duplicateRows', { rows: [1] });
    expect(file.computed('T', true)).toEqual(['3.odd', '3.after']);
    expect([file.overwrite('T[3].odd=8').computed('T', true), file.values()[1]]).toEqual([
      [],
      [3, 5, 8, 9, 10],
    ]);
  });
});

test('formulas without saved results are calculated, and any that cannot be are empty and stale', async () => {
  const file = await xlsx({
    S: [
      ['id', 'half', 'odd'],
      [1, f('A2/2'), f('STUDIO_CURVE(A2)')],
    ],
  });
  expect([file.values(), file.remarks, file.computed('T', true)]).toEqual([
    [[1, 0.5, null]],
    ['noSavedResult'],
    ['1.odd'],
  ]);
  expect(await savedIn(file.set('T[1].id=3'), 0, 'B2')).toEqual([f('A2/2', 1.5)]);
});

test('a trace lists what a formula reads, and the inputs behind it are only those that it uses', async () => {
  const file = await armoury();
  const { formula, inputs } = traceCell(file.snapshot(), cellOf(file, 'T', 1, 3));
  expect([formula, inputs.map(({ address }) => address)]).toEqual([
    'B3/C3*Rules!$B$2',
    ['T[bow].damage', 'T[bow].delay', 'T2[rate].value'],
  ]);
  const behind = inputsBehind(file.snapshot(), cellOf(file, 'T2', 2, 1)).map(
    (cell) => traceCell(file.snapshot(), cell).address,
  );
  expect(behind.filter((address) => !address.endsWith('.id')).sort()).toEqual([
    'T2[rate].value',
    'T[bow].damage',
    'T[bow].delay',
  ]);
});
