// The operators + - * / ^. A model may work a formula out millions of times, so each run of these operators becomes one
// loop over an array of doubles. A closure for each operator would box every number, which is several times as slow.
import type { Node } from '../syntax/parse';
import { tidy } from '../tables/numbers';
import { EXACT, exactly, type Exact } from './exact';
import { ERRORS, finite, UnknownValue, toNumber, type Evaluate, type Result } from './results';

const SIGNS = ['+', '-', '*', '/', '^'];
const [ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER] = [0, 1, 2, 3, 4];
const EXACT_OPERATORS = [EXACT.add, EXACT.subtract, EXACT.multiply, EXACT.divide, EXACT.power];

/** Whether a value is a double that still has all of its whole digits. */
export const isOrdinary = (value: Result): value is number =>
  typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;

/** As in Excel, numbers that agree in 15 digits differ by zero. Rounding is slow, so only close ones are rounded. */
export const difference = (a: number, b: number) =>
  Math.abs(a - b) <= Math.abs(a) * 1e-13 && tidy(a) === tidy(b) ? 0 : a - b;

function calculate(operator: number, a: number, b: number): number {
  if (operator === ADD) return a + b;
  if (operator === MULTIPLY) return a * b;
  if (operator === DIVIDE) return a / b;
  return operator === SUBTRACT ? difference(a, b) : a ** b;
}

/** The result that doubles gave, or the result of `exact` where doubles may have lost digits. */
export function withAllDigits(
  rough: number | UnknownValue,
  exact: Exact | undefined,
  operands: Result[],
  numbers: number[],
): Result {
  const result = rough instanceof UnknownValue ? rough : finite(rough);
  return exact && !(result instanceof UnknownValue)
    ? exactly((all) => exact(...all), operands, numbers, result)
    : result;
}

/** Applies an operator to any two values: empty cells, errors, amounts and long numbers included. */
function operate(operator: number, first: Result, second: Result): Result {
  const [a, b] = [toNumber(first), toNumber(second)];
  if (typeof a !== 'number' || typeof b !== 'number')
    return a instanceof UnknownValue ? a : b instanceof UnknownValue ? b : null;
  const rough = operator === DIVIDE && b === 0 ? ERRORS.division : calculate(operator, a, b);
  return withAllDigits(rough, EXACT_OPERATORS[operator], [first, second], [a, b]);
}

export const add = (a: Result, b: Result): Result => operate(ADD, a, b);
export const power = (a: Result, b: Result): Result => operate(POWER, a, b);

export const isArithmetic = (node: Node): boolean =>
  node.kind === 'operation' && SIGNS.includes(node.operator);

/** Holds the values of all of a formula's number variables. Its owner replaces them before each evaluation. */
export interface NumberFrame {
  values: ArrayLike<number>;
}

type Operand = Evaluate & { frame?: NumberFrame; index?: number };

/** A variable that arithmetic copies straight from its frame, with no call and no boxing. */
export const numberVariable = (frame: NumberFrame, index: number): Evaluate =>
  Object.assign(() => frame.values[index]!, { frame, index });

export function compileArithmetic(formula: Node, compile: (node: Node) => Operand): Evaluate {
  /** Each operand and result has a slot. One that is no number is kept here, and is NaN in `numbers`. */
  const others: Result[] = [];
  const computed: { slot: number; evaluate: Evaluate }[] = [];
  let frame: NumberFrame = { values: [] };
  /** Two numbers for each variable: its slot, and its index in the frame. */
  const variables: number[] = [];
  /** Four numbers for each step: its operator, the slots of its two operands, and the slot of its result. */
  const program: number[] = [];

  function assignSlot(node: Node): number {
    if (node.kind === 'operation' && isArithmetic(node)) {
      program.push(SIGNS.indexOf(node.operator), ...node.args.map(assignSlot), others.length);
      return others.push(null) - 1;
    }
    const [slot, evaluate] = [others.length, compile(node)];
    others.push(node.kind === 'literal' ? evaluate() : null);
    frame = evaluate.frame ?? frame;
    if (evaluate.frame) variables.push(slot, evaluate.index!);
    else if (node.kind !== 'literal') computed.push({ slot, evaluate });
    return slot;
  }

  const last = assignSlot(formula);
  const [steps, copies] = [Int32Array.from(program), Int32Array.from(variables)];
  const numbers = Float64Array.from(others, (value) => (typeof value === 'number' ? value : NaN));
  const read = (slot: number) => (Number.isNaN(numbers[slot]) ? others[slot]! : numbers[slot]!);
  const store = (slot: number, value: Result) => {
    numbers[slot] = typeof value === 'number' ? value : NaN;
    if (Number.isNaN(numbers[slot])) others[slot] = value;
  };

  return () => {
    const { values } = frame;
    for (let at = 0; at < copies.length; at += 2) numbers[copies[at]!] = values[copies[at + 1]!]!;
    for (const { slot, evaluate } of computed) store(slot, evaluate());
    for (let at = 0; at < steps.length; at += 4) {
      const a = numbers[steps[at + 1]!]!;
      const value = calculate(steps[at]!, a, numbers[steps[at + 2]!]!);
      // NaN spreads through every operator, except that NaN ** 0 is 1.
      if (isOrdinary(value) && !Number.isNaN(a)) numbers[steps[at + 3]!] = value;
      else store(steps[at + 3]!, operate(steps[at]!, read(steps[at + 1]!), read(steps[at + 2]!)));
    }
    return read(last);
  };
}
