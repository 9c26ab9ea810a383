import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf } from '../../../tests/support/memory';
import { numberVariable } from './arithmetic';
import { Book } from './book';
import { compileFormula } from './compile';
import { ERRORS, UnknownValue } from './results';

const book = new Book(snapshotOf());
const compile = (text, variables) =>
  compileFormula(text, { book, variables: new Map(Object.entries(variables)) }).evaluate;

const PLAIN = {
  '+': (a, b) => a + b,
  '-': (a, b) => (a.toPrecision(15) === b.toPrecision(15) ? 0 : a - b),
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => a ** b,
  min: Math.min,
  MAX: Math.max,
  sqrt: Math.sqrt,
};

/** A formula's text, and its value in plain JavaScript, which is NaN after any step that gives no number. */
const step = (name, ...parts) => ({
  text:
    name.length === 1
      ? `(${parts[0].text} ${name} ${parts[1].text})`
      : `${name}(${parts.map(({ text }) => text).join(', ')})`,
  value(x, y) {
    const operands = parts.map((part) => part.value(x, y));
    const value = PLAIN[name](...operands);
    // Whole numbers of 16 to 30 digits are worked out exactly, which plain JavaScript cannot check.
    fc.pre(!(Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e30));
    return [value, ...operands].every(Number.isFinite) ? value : NaN;
  },
});

const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    fc
      .constantFrom('x', 'y', '0', '0.1', '0.3', '2')
      .map((text) => ({ text, value: (x, y) => ({ x, y })[text] ?? Number(text) })),
    fc
      .tuple(fc.constantFrom(...'+-*/^', 'min', 'MAX'), tie('formula'), tie('formula'))
      .map((parts) => step(...parts)),
    tie('formula').map((inner) => step('sqrt', inner)),
  ),
}));

test('arithmetic gives what plain JavaScript does, and an error where that gives no number', async () => {
  const number = fc.constantFrom(0, 0.2, -1.5, 3, 1e200);
  await fc.assert(
    fc.property(formula, number, number, ({ text, value }, x, y) => {
      const result = compile(text, { x: numberVariable({ values: [x] }, 0), y: () => y })();
      expect(result instanceof UnknownValue ? NaN : result + 0).toBe(value(x, y) + 0);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('one compiled formula takes numbers, empty cells, errors and long numbers in any order', () => {
  let x;
  const evaluate = compile('x ^ 0 + x * 2 - 1', { x: () => x });
  const given = [3, null, ERRORS.noRow, '9007199254740993', 'sword', 4];
  const results = given.map((value) => ((x = value), evaluate()));
  expect(results).toEqual([6, null, ERRORS.noRow, '18014398509481986', ERRORS.value, 8]);
});
