import { expect, test } from 'vitest';
import { changed, plan } from '../../../tests/support/memory';
import { codeOf, projectOf, textsOf } from '../../../tests/support/sheets';
import { fromIdRanges } from '../project/source';
import { queries } from '.';

const project = projectOf({
  T: 'n_Id,n_HP,f_Rate,s_Name\n1,200,5%,orc10\n2,TBD,0.5,Orc2\n3,15,,elf\n4,,0.25,orc2 (x)',
});
const ask = (name, input) =>
  queries[name].answer(project, queries[name].schema.parse({ table: 1, ...input }));
const areas = (column) => [{ rows: {}, columns: [column] }];

test.each([
  ['n_HP', '*1.1', undefined, '220,TBD,17,'],
  ['n_HP', '+5', undefined, '205,TBD,20,'],
  ['n_HP', '-=5', undefined, '195,TBD,10,'],
  ['n_HP', '+10%', undefined, '220,TBD,17,'],
  ['n_HP', '', 25, '200,TBD,25,'],
  ['n_HP', '=value + n_Id', undefined, '201,TBD,18,'],
  ['f_Rate', '+10%', undefined, '15%,0.55,,0.275'],
  ['f_Rate', '/2', 0.1, '0%,0.3,,0.1'],
])('%s adjusted by %j in steps of %s is %s', (name, formula, step, wanted) => {
  const input = { table: 1, areas: areas(name === 'n_HP' ? 1 : 2), formula, step };
  expect(textsOf(changed(project, 'adjustCells', input), `T.${name}`).join()).toBe(wanted);
});

test('weights are scaled to a total exactly, and the largest remainders get what is left', () => {
  const pool = projectOf({ T: 'n_Id,n_Weight,f_Share\n1,1,0.5\n2,2,1.5\n3,4,3\n4,TBD,' });
  const scaled = (column, more) =>
    textsOf(
      changed(pool, 'adjustCells', { table: 1, areas: areas(column), formula: '', ...more }),
      column === 1 ? 'T.n_Weight' : 'T.f_Share',
    ).join();
  // 14.29, 28.57 and 57.14.
  expect(scaled(1, { total: 100 })).toBe('14,29,57,TBD');
  expect(scaled(1, { total: 100, step: 5 })).toBe('15,30,55,TBD');
  expect(scaled(1, { total: 100, formula: '+1' })).toBe('20,30,50,TBD');
  expect(scaled(2, { total: 1 })).toBe('0.1,0.3,0.6,');
  expect(codeOf(() => scaled(1, { total: 100, step: 3 }))).toBe('totalOffStep');
  expect(codeOf(() => scaled(1, { total: 100, formula: '*0' }))).toBe('nothingToScale');
});

test('arithmetic says what it rounded and skipped, and changes nothing if it fails', () => {
  const adjust = (formula) => plan(project, 'adjustCells', { table: 1, areas: areas(1), formula });
  expect(adjust('*1.1').result.warnings).toMatchObject([
    { code: 'roundedToWhole', details: { cells: 1 } },
    { code: 'notAdjusted', details: { cells: 1 } },
  ]);
  expect(codeOf(() => adjust('/0'))).toBe('adjustFails');
});

test('a fill upwards continues the series from below', () => {
  const area = { rows: [1, 2, 4, 3], columns: [0] };
  const filled = changed(project, 'fillCells', { table: 1, area, direction: 'up', seeds: 2, mode: 'series' });
  expect(textsOf(filled, 'T.n_Id')).toEqual(['6', '5', '3', '4']);
});

test.each([
  [{ sort: [{ column: 1, descending: false }] }, [3, 1, 2, 4]],
  [{ sort: [{ column: 1, descending: true }] }, [1, 3, 2, 4]],
  [{ sort: [{ column: 3, descending: false }] }, [3, 2, 4, 1]],
  [{ filters: [{ column: 1, condition: '>= 15' }] }, [1, 3]],
  [{ filters: [{ column: 1, condition: '< 100' }] }, [3]],
  [
    {
      filters: [
        { column: 3, condition: 'ORC' },
        { column: 1, values: ['', '15', '200'] },
      ],
    },
    [1, 4],
  ],
])('the view %j shows the rows %j', (view, ids) => expect(fromIdRanges(ask('viewRows', view))).toEqual(ids));

test('a summary leaves out what is empty or unknown, and says so', () => {
  expect(ask('summarise', { areas: [...areas(1), ...areas(1)] })).toEqual({
    filled: 3,
    unknown: 1,
    figures: { sum: 215, mean: 107.5, min: 15, max: 200 },
  });
});

test('searching and replacing take their texts literally', () => {
  expect(ask('search', { tables: [1], text: 'orc2', matchCase: true }).hits).toMatchObject([
    { address: 'T[4].s_Name' },
  ]);
  const replaced = changed(project, 'replaceText', { tables: [1], text: '(x)', by: '$&' });
  expect(textsOf(replaced, 'T.s_Name')[3]).toBe('orc2 $&');
});
