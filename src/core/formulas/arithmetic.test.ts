import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf } from '../../../tests/support/memory';
import { parseFormula } from '../syntax/parse';
import { compileArithmetic } from './arithmetic';
import { Book } from './book';
import { compileFormula } from './compile';

const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    fc.constantFrom('x', 'y', '0', '0.1', '0.3', '2'),
    fc
      .tuple(tie('formula'), fc.constantFrom(...'+-*/^'), tie('formula'))
      .map((parts) => `(${parts.join(' ')})`),
    fc
      .tuple(fc.constantFrom('min', 'MAX'), tie('formula'), tie('formula'))
      .map(([name, a, b]) => `${name}(${a}, ${b})`),
    tie('formula').map((inner) => `sqrt(${inner})`),
  ),
}));

test('the short cut gives what the language does, and NaN where that is an error', async () => {
  const book = new Book(snapshotOf());
  const number = fc.constantFrom(0, 0.2, -1.5, 3, 1e200);
  await fc.assert(
    fc.property(formula, number, number, (text, x, y) => {
      const variables = new Map(Object.entries({ x: () => x, y: () => y }));
      const slow = compileFormula(text, { book, variables }).evaluate();
      const quick = compileArithmetic(parseFormula(text), ['x', 'y'])([x, y]);
      expect(quick + 0).toBe(typeof slow === 'number' ? slow + 0 : NaN);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test.each(['if(x > 1, 2, 3)', 'max(x, -x)', 'max(x, 1, 2)', 'x & "a"', 'round(x)'])(
  '%s is left to the language',
  (text) => {
    expect(compileArithmetic(parseFormula(text), ['x'])).toBeUndefined();
  },
);
