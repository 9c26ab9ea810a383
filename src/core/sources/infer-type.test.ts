import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decideMarks } from './decimal-mark';
import { inferNotation, typicalNumbers } from './infer-type';

test("a column's typical number gives the mark and the type that all its cells give", () => {
  const cell = fc.constantFrom(
    '0',
    '12',
    '-7',
    '0.5',
    '-1.25',
    '1.250',
    '007',
    '1,5',
    '3000000000',
    '1.',
    '',
  );
  const read = (texts: string[], delimiter: string) => {
    const marks = decideMarks([texts, ['2,5']], delimiter);
    return { marks, notation: inferNotation(texts, marks[0]!.decimalComma) };
  };
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 4 }), fc.constantFrom(',', ';'), (texts, delimiter) => {
      const [typical] = typicalNumbers(
        texts.map((text) => [text]),
        1,
      );
      if (typical) expect(read([typical], delimiter)).toEqual(read(texts, delimiter));
    }),
    { numRuns: 1000 },
  );
});
