import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAdjustment } from '../edits/adjust';
import { columnSpeller } from './column-style';
import { parseCell } from './values';

const [WHOLE, DECIMAL] = [{ type: 'integer' }, { type: 'decimal' }];
const COMMA = { type: 'decimal', decimalComma: true };
const IDS = { type: 'list', separator: ';', item: 'integer' };
const WORDS = { type: 'list', separator: '|', item: 'text' };

test.each([
  [WHOLE, ['5', '2500'], '1,200', '1200'],
  [WHOLE, ['5'], ' 15 ', '15'],
  [WHOLE, ['5'], '２０', '20'],
  [WHOLE, ['5'], '\u00a01\u202f200\u200b', '1200'],
  [WHOLE, ['5'], '−7', '-7'],
  [WHOLE, ['5'], '–7', '-7'],
  [WHOLE, ['5'], '+007.0', '7'],
  [WHOLE, ['5'], '1.2E+07', '12000000'],
  [WHOLE, ['5'], '200%', '2'],
  [WHOLE, ['5'], '9,007,199,254,740,993', '9007199254740993'],
  [WHOLE, ['5', '1,500'], '1234567', '1,234,567'],
  [WHOLE, ['5', "1'500"], '1,200', "1'200"],
  [WHOLE, ['2500', '1,500'], '1,200', '1200'],
  [WHOLE, ['001', '120'], '7', '007'],
  [{ ...WHOLE, padded: true }, [' 5'], '15 ', ' 15'],
  [WHOLE, ['5'], '3O', '3O'],
  [WHOLE, ['5'], '10²', '10²'],
  [WHOLE, ['5'], '1,20', '1,20'],
  [WHOLE, ['5'], ' TBD(kim) ', 'TBD(kim)'],
  [WHOLE, ['5'], '\u3000', ''],
  [DECIMAL, ['0.5'], '150%', '1.5'],
  [DECIMAL, ['0.5'], '２．６％', '0.026'],
  [DECIMAL, ['0.5'], '1.50', '1.50'],
  [DECIMAL, ['0.5'], '.5', '0.5'],
  [DECIMAL, ['0.5'], '1e300', '1e300'],
  [DECIMAL, ['5%', '0'], '0.07', '7%'],
  [DECIMAL, ['5%'], '12.5 %', '12.5%'],
  [DECIMAL, ['5%', '100'], '7%', '7%'],
  [DECIMAL, ['5%', '100'], '7', '7'],
  [COMMA, ['1,5'], '2.5', '2,5'],
  [COMMA, ['1,5'], '1,200.5', '1200,5'],
  [COMMA, ['1,5'], '12,5%', '0,125'],
  [COMMA, ['1.000,5'], '1200,5', '1.200,5'],
  [{ type: 'boolean' }, ['TRUE'], ' no ', 'FALSE'],
  [{ type: 'boolean' }, ['yes', 'no'], 'ＴＲＵＥ', 'yes'],
  [{ type: 'boolean' }, ['true'], '거짓', 'false'],
  [{ type: 'boolean' }, ['true'], 'maybe', 'maybe'],
  [{ type: 'reference', item: 'integer' }, ['10001'], '10,002', '10002'],
  [{ type: 'reference', item: 'text' }, ['orc'], ' 007\u00a0', '007'],
  [{ type: 'enum' }, ['Melee'], 'Range ', 'Range'],
  [IDS, ['1;2'], '101,102', '101;102'],
  [IDS, ['1;2'], '１０１； 102', '101;102'],
  [IDS, ['1;2'], '[3, 4]', '3;4'],
  [IDS, ['1;2'], '3|4', '3;4'],
  [IDS, ['1;2'], '1,200', '1200'],
  [IDS, ['1; 2'], '3;4', '3; 4'],
  [WORDS, ['a|b'], 'c;d', 'c|d'],
  [WORDS, ['a|b'], 'Hello, you', 'Hello, you'],
  [WORDS, ['gem;2|gold;5'], 'ore;3', 'ore;3'],
  [{ type: 'list' }, ['[1,2]'], '101;102', '[101,102]'],
  [{ type: 'list' }, ['[1,2]'], '3,4', '[3,4]'],
  [{ type: 'list' }, ['["a", "b"]'], 'c;7', '["c", "7"]'],
  [{ type: 'list' }, ['[[1,2]]'], '[3,4],[5,6]', '[[3,4],[5,6]]'],
])('in %j holding %j, %j is stored as %j', (notation, texts, typed, stored) => {
  expect(columnSpeller(notation, texts)(typed)).toBe(stored);
});

test('a number keeps its value in any style, and is not respelled a second time', () => {
  const styles = [
    [DECIMAL, ['1']],
    [DECIMAL, ['1,000']],
    [DECIMAL, ['5%']],
    [COMMA, ['1 000,5']],
    [COMMA, ['1.000,5%']],
  ];
  const numbers = fc.tuple(fc.integer(), fc.integer({ min: -12, max: 5 }));
  const property = fc.property(fc.constantFrom(...styles), numbers, ([notation, texts], [digits, power]) => {
    const spell = columnSpeller(notation, texts);
    const stored = spell(`${digits}e${power}`);
    expect(Number(parseCell(stored, notation).value)).toBe(Number(`${digits}e${power}`));
    expect(spell(stored)).toBe(stored);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['-10%', undefined, true],
  ['−10％', undefined, true],
  ['-10%', '200', true],
  ['-10%', '5%', false],
  ['-10%', '', false],
  ['-5', undefined, false],
  ['+10%', '5%', true],
])('%j typed over %j is arithmetic: %j', (typed, replaced, expected) => {
  expect(isAdjustment(typed, replaced)).toBe(expected);
});
