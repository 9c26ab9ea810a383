import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaName, cellName } from '../../src/core/excel/addresses';
import { brokenRules } from '../support/sound-workbook';
import { bookOf, contentOf, readingOf, tablesIn, written } from './region-edits';

const upTo = (count) => [...Array(count).keys()];
const touches = (a, b) =>
  a.top <= b.bottom + 1 && b.top <= a.bottom + 1 && a.left <= b.right + 1 && b.left <= a.right + 1;

const shapes = fc.record({
  layout: fc.constantFrom('rows', 'rows', 'columns', 'pairs', 'cell'),
  top: fc.nat(11),
  left: fc.nat(9),
  records: fc.integer({ min: 2, max: 7 }),
  fields: fc.integer({ min: 3, max: 6 }),
  extras: fc.subarray(['title', 'total', 'remark']),
  /** Each is a kind of edit, and two positions. */
  edits: fc.array(fc.tuple(fc.nat(8), fc.nat(20), fc.nat(20)), { maxLength: 4 }),
});

/** Where a table's cell is. Its header is the record -1. */
function placeOf({ layout, top, left }, record, field) {
  const line = record + Number(layout !== 'pairs');
  return layout === 'columns' ? [top + field, left + line] : [top + line, left + field];
}

function areaOf(table, records, fields) {
  const [bottom, right] = placeOf(table, records - 1, fields - 1);
  return { top: table.top, left: table.left, bottom, right };
}

/** Lays out those shapes that find room. The second field has numbers, and the third doubles them. */
function sheetOf(wanted, hasFormulas) {
  const [rows, taken, tables, loose] = [[], [], [], []];
  const put = ([row, column], cell) => ((rows[row] ??= [])[column] = cell);
  wanted.forEach((shape, id) => {
    const isPairs = shape.layout === 'pairs';
    const table = { ...shape, id: `t${id}`, top: shape.top + 1, fields: isPairs ? 2 : shape.fields };
    const { top, left, records, fields } = table;
    const has = (extra) => Number(shape.extras.includes(extra) && (!isPairs || extra !== 'total'));
    const around =
      shape.layout === 'cell'
        ? { top, left, bottom: top, right: left + 1 }
        : areaOf(table, records + has('total'), fields + has('remark'));
    around.top -= has('title');
    if (taken.some((other) => touches(other, around))) return;
    taken.push(around);
    const putLoose = (place, text) => loose.push(put(place, text));
    if (shape.layout === 'cell')
      return [putLoose([top, left], `label ${id}`), putLoose([top, left + 1], 9000 + id)];
    const name = (record, field) => cellName(...placeOf(table, record, field));
    for (const field of isPairs ? [] : upTo(fields)) put(placeOf(table, -1, field), `${table.id}f${field}`);
    table.values = upTo(records).map((record) => id * 100 + record + 1);
    table.values.forEach((value, record) => {
      const cells = [`${table.id}r${record}`, value, hasFormulas ? `=${name(record, 1)}*2` : 1, 4, 5, 6];
      for (const field of upTo(fields)) put(placeOf(table, record, field), cells[field]);
    });
    const sum = `SUM(${name(0, 1)}:${name(records - 1, 1)})`;
    if (has('title')) putLoose([top - 1, left], `title ${id}`);
    if (has('remark')) putLoose(placeOf(table, 1, fields), `remark ${id}`);
    if (has('total')) putLoose(placeOf(table, records, 0), `Total ${id}`);
    if (has('total')) put(placeOf(table, records, 1), hasFormulas ? `=${sum}` : 7);
    const reads = [`=${sum.replace('(', '(S!')}`, ...upTo(records).map((record) => `=S!${name(record, 1)}`)];
    tables.push({ ...table, hasTotal: has('total'), reads });
  });
  return { rows, tables, loose };
}

/** The key and the numbers are never deleted, and one record always stays. */
function changeOf({ id, layout, records, fields, edits }) {
  const [rows, columns, names] = [upTo(records), upTo(fields), {}];
  const move = (list, from, to) => list.splice(to % list.length, 0, ...list.splice(from % list.length, 1));
  edits.forEach(([kind, a, b], step) => {
    if (kind <= 1) rows.splice(a % (rows.length + 1), 0, [`${id}n${step}`, `${5000 + b}`]);
    if (kind === 2 && rows.length > 1) rows.splice(a % rows.length, 1);
    if (kind === 3) move(rows, a, b);
    if (kind === 4) rows.reverse();
    if (layout === 'pairs') return;
    if (kind === 5) columns.splice(a % (columns.length + 1), 0, `${id}g${step}`);
    if (kind === 6 && columns[a % columns.length] > 2) columns.splice(a % columns.length, 1);
    if (kind === 7) move(columns, a, b);
    if (kind === 8) names[`${id}f${a % fields}`] = `${id}h${step}`;
  });
  return { rows, columns, names, cells: edits.length % 2 ? [[0, columns.indexOf(1), '77']] : [] };
}

const csvOf = (rows) => Buffer.from(Array.from(rows, (row = []) => Array.from(row).join(',')).join('\n'));
const regionsOf = (tables, areas) =>
  Object.fromEntries(tables.map(({ id, layout }, at) => [id, `${areaName(areas[at])} ${layout}`]));

async function check(wanted, extension) {
  const isBook = extension === 'xlsx';
  const { rows, tables, loose } = sheetOf(wanted, isBook);
  fc.pre(tables.length > 0);
  const before = isBook ? await bookOf({ S: rows, F: tables.map(({ reads }) => reads) }) : csvOf(rows);
  const areas = tables.map((table) => areaOf(table, table.records, table.fields));
  const changes = Object.fromEntries(tables.map((table) => [table.id, changeOf(table)]));
  const { bytes, edits } = written(
    before,
    extension,
    readingOf(extension, regionsOf(tables, areas)),
    changes,
  );
  const content = isBook
    ? contentOf(bytes)
    : {
        S: String(bytes)
          .split('\n')
          .map((line) => line.split(',')),
      };
  const find = (text) => {
    const found = content.S.flatMap((cells, top) =>
      cells.flatMap((cell, left) => (cell === `${text}` ? { top, left } : [])),
    );
    expect(found, `${text}`).toHaveLength(1);
    return found[0];
  };
  loose.forEach(find);

  const moved = tables.map((table, at) => {
    const { columns, rows: own } = edits[at].table;
    return { ...table, ...find(table.layout === 'pairs' ? own[0].cells[0] : columns[0].name) };
  });
  const after = moved.map((table, at) =>
    areaOf(table, edits[at].table.rows.length, edits[at].table.columns.length),
  );
  after.forEach((area, at) => expect(after.slice(0, at).filter((other) => touches(other, area))).toEqual([]));
  const read = tablesIn(bytes, extension, readingOf(extension, regionsOf(tables, after)));
  moved.forEach((table, at) => {
    const { table: edited, columnOrigins, rowOrigins } = edits[at];
    const [numbers, doubled] = [1, 2].map((field) => columnOrigins.indexOf(field));
    const typed = (cells) => cells.filter((_, field) => !isBook || field !== doubled);
    expect(read[table.id].columns.map(({ name }) => name)).toEqual(edited.columns.map(({ name }) => name));
    expect(read[table.id].rows.map(typed)).toEqual(edited.rows.map(({ cells }) => typed(cells)));
    const values = edited.rows.map(({ cells }) => Number(cells[numbers]));
    const [row, column] = placeOf(table, values.length, columnOrigins.indexOf(0));
    if (table.hasTotal) expect(content.S[row][column]).toMatch(/^Total/);
    if (!isBook) return;

    const valueAt = (record, field) => content.values[`S!${cellName(...placeOf(table, record, field))}`];
    const sum = values.reduce((a, b) => a + b);
    if (table.hasTotal) expect(valueAt(values.length, numbers)).toBe(sum);
    if (doubled >= 0)
      expect(values.map((_, record) => valueAt(record, doubled))).toEqual(values.map((one) => one * 2));
    expect(table.reads.map((_, field) => content.values[`F!${cellName(at, field)}`])).toEqual([
      sum,
      ...upTo(table.records).map((record) => values[rowOrigins.indexOf(record)] ?? { error: '#REF!' }),
    ]);
  });
  if (isBook) expect(brokenRules(bytes)).toEqual([]);
}

test.each([
  ['csv', 250],
  ['xlsx', 30],
])('in %s, any edits to any regions give those tables, and harm nothing else', async (extension, numRuns) => {
  const property = fc.asyncProperty(fc.array(shapes, { minLength: 8, maxLength: 14 }), (wanted) =>
    check(wanted, extension),
  );
  await fc.assert(property, { seed: 61, numRuns });
});
