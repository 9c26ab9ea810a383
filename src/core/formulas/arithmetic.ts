// A short cut for formulas that are plain arithmetic over variables, which a model may work out millions of times.
// It is several times as fast as closures, as no number is boxed. Whatever it cannot do is left to those.
import type { Node } from '../syntax/parse';
import { difference } from './functions';

const [ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, MIN, MAX, SQRT] = [0, 1, 2, 3, 4, 5, 6, 7];
const CODES = new Map([
  ['+', ADD],
  ['-', SUBTRACT],
  ['*', MULTIPLY],
  ['/', DIVIDE],
  ['^', POWER],
  ['min', MIN],
  ['max', MAX],
  ['sqrt', SQRT],
]);

/** For a formula that compiles. Undefined if it is more than arithmetic. The answer is NaN where a step gives no number. */
export function compileArithmetic(
  formula: Node,
  variables: readonly string[],
): ((values: ArrayLike<number>) => number) | undefined {
  const initial = variables.map(() => 0);
  /** Each step is a code, the places of its two operands, and that of its result. */
  const steps: number[] = [];

  function place(node: Node): number | undefined {
    if (node.kind === 'literal')
      return typeof node.value === 'number' ? initial.push(node.value) - 1 : undefined;
    if (node.kind === 'index' || (node.kind === 'call' && node.where)) return undefined;
    if (node.kind === 'path') {
      const at = node.from ? -1 : variables.indexOf(node.names.map(({ text }) => text).join('.'));
      return at < 0 ? undefined : at;
    }
    const code = CODES.get(node.kind === 'call' ? node.name.text.toLowerCase() : node.operator);
    const operands = node.args.map(place);
    if (code === undefined || operands.includes(undefined) || operands.length !== (code === SQRT ? 1 : 2))
      return undefined;
    steps.push(code, operands[0]!, operands.at(-1)!, initial.push(0) - 1);
    return initial.length - 1;
  }

  const result = place(formula);
  if (result === undefined) return undefined;
  const [program, numbers, count] = [Int32Array.from(steps), Float64Array.from(initial), variables.length];
  return (values) => {
    for (let at = 0; at < count; at++) numbers[at] = values[at]!;
    for (let at = 0; at < program.length; at += 4) {
      const code = program[at]!;
      const a = numbers[program[at + 1]!]!;
      const b = numbers[program[at + 2]!]!;
      let value: number;
      if (code === ADD) value = a + b;
      else if (code === MULTIPLY) value = a * b;
      else if (code === DIVIDE) value = a / b;
      else if (code === SUBTRACT) value = difference(a, b);
      else if (code === SQRT) value = Math.sqrt(a);
      else value = code === POWER ? a ** b : code === MIN ? Math.min(a, b) : Math.max(a, b);
      if (!Number.isFinite(value)) return NaN;
      numbers[program[at + 3]!] = value;
    }
    return numbers[result]!;
  };
}
