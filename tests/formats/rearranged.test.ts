import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyOperations } from '../../src/core/project/operations';
import { Snapshot } from '../../src/core/project/snapshot';
import { readBundle } from '../../src/main/bundles/read-bundle';
import { planBundle } from '../../src/main/bundles/write-bundle';
import { writeFiles } from '../../src/main/disk/write-files';
import { writeBack } from '../../src/main/sources/write-back';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';
import { objectsWithBytes } from '../support/memory';
import { rearrange } from './rearrange';

const NAMES = ['id', 'hp', 'name', 'mp'];
const ROWS = [1, 2, 3, 4, 5].map((id) => [id, id * 10, `unit ${id}`, id + 0.5]);
const TYPES = ['int', 'int', 'string', 'float'];
const LABELS = ['번호', '체력', '이름', '마나'];
const GRID = [NAMES, TYPES, LABELS, ...ROWS.slice(0, 2), [], ['# bosses', '', '', ''], ...ROWS.slice(2)];

const delimited = (grid, delimiter) => grid.map((cells) => cells.join(delimiter)).join('\r\n');
const record = (row) => `{${NAMES.map((name, at) => `"${name}": ${JSON.stringify(row[at])}`).join(', ')}}`;
const commented = (row) =>
  `\n  // above\n  {${NAMES.map((name, at) => `\n    "${name}": ${JSON.stringify(row[at])}, // ${name}`).join('')}\n  }`;

/** Any order, with up to one left out and up to one new. */
const order = (count, added) => fc.shuffledSubarray([...Array(count).keys(), added], { minLength: count });

const changes = (canDescribe) =>
  fc
    .record({
      rows: order(ROWS.length, ['9', '90', 'new, "one"', '9.5']),
      columns: order(NAMES.length, 'extra'),
      names: fc.constantFrom({}, { hp: 'mp', mp: 'hp' }, { id: 'unitId', name: 'full_name' }),
      descriptions: fc.constantFrom(
        {},
        ...(canDescribe ? [{ id: '순번', hp: '생명, 처음', name: '명칭', mp: '기력', extra: '기타' }] : []),
      ),
      edits: fc.array(fc.tuple(fc.nat(ROWS.length - 1), fc.nat(NAMES.length - 1), fc.nat(999).map(String)), {
        maxLength: 3,
      }),
    })
    .map(({ edits, ...change }) => ({ ...change, cells: edits, describe: true }));

test.each([
  ['a.csv', true, () => delimited(GRID, ',')],
  ['a.tsv', true, () => delimited([NAMES, ...ROWS], '\t')],
  ['a.json', false, () => `{"units": [${ROWS.map(commented).join(', // end')} /* last */]}`],
  ['a.jsonl', false, () => ROWS.map(record).join(' // end\n')],
  ['a.xlsx', true, () => workbookOf({ S: GRID })],
])('%s reads back as the table after any moves, renames and edits', async (name, canDescribe, make) => {
  const content = await make();
  const property = fc.property(changes(canDescribe), (change) => {
    const file = rearrange(name, content, change);
    expect(file.readBack()).toEqual(file.table);
  });
  await fc.assert(property, { seed: 51, numRuns: 150 });
});

test('a bundle of a rearranged table exports the same file, whether or not its columns are described', async () => {
  const folder = workspace().at('bundle');
  const property = fc.property(changes(true), (change) => {
    const file = rearrange('a.csv', delimited([NAMES, ...ROWS], ','), { ...change, describe: false });
    writeFiles(planBundle(file.snapshot, file.objects, { folder, overwrite: true, seen: [] }));
    const objects = objectsWithBytes();
    const reopened = applyOperations(Snapshot.empty(objects), readBundle(objects, folder).operations);
    expect(String(writeBack(reopened, objects, reopened.all('sources')[0]))).toBe(file.text);
  });
  await fc.assert(property, { seed: 54, numRuns: 20 });
});

test('exceljs finds every cell of a rearranged sheet in its place', async () => {
  const bytes = await workbookOf({ S: [NAMES, ...ROWS] });
  const property = fc.asyncProperty(changes(true), async (change) => {
    const { bytes: exported, table } = rearrange('a.xlsx', bytes, change);
    const [sheet] = (await loadWorkbook(exported)).worksheets;
    const cells = sheet
      .getRows(1, sheet.rowCount)
      .map((row) => table.names.map((_, at) => row.getCell(at + 1).text));
    expect(cells).toEqual([
      table.names,
      ...(table.descriptions[0] ? [table.descriptions] : []),
      ...table.rows,
    ]);
  });
  await fc.assert(property, { seed: 52, numRuns: 40 });
});

test('a range keeps its rows while they are together, and keeps its result only if they are as they were', async () => {
  const ranges = ROWS.flatMap((_, first) => ROWS.slice(first).map((_, more) => [first, first + more]));
  const bytes = await workbookOf({
    S: [NAMES, ...ROWS],
    F: ranges.map(([first, last]) => [{ formula: `SUM(S!B${first + 2}:B${last + 2})`, result: 1 }]),
  });
  const property = fc.asyncProperty(
    fc.shuffledSubarray([...ROWS.keys()], { minLength: ROWS.length }),
    async (rows) => {
      const sums = (await loadWorkbook(rearrange('a.xlsx', bytes, { rows }).bytes)).worksheets[1];
      ranges.forEach(([first, last], at) => {
        const { formula, result } = sums.getCell(at + 1, 1);
        const [top, bottom] = formula.match(/\d+/g).map(Number);
        const covered = rows.slice(top - 2, bottom - 1);
        const wanted = [...ROWS.keys()].slice(first, last + 1);
        const places = wanted.map((row) => rows.indexOf(row));
        if (Math.max(...places) - Math.min(...places) === last - first)
          expect(covered.toSorted()).toEqual(wanted);
        expect(result).toBe(covered.join() === wanted.join() ? 1 : undefined);
      });
    },
  );
  await fc.assert(property, { seed: 53, numRuns: 40 });
});
