import { refuse, withPlace } from '../base/problems';
import type { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber } from '../formulas/results';
import { parseFormula, type Node } from '../syntax/parse';
import { onFreshCells } from '../targets/fresh';

const partsOf = (node: Node): Node[] =>
  node.kind === 'operation' && node.operator === 'and' ? node.args.flatMap(partsOf) : [node];

/** Says whether all of a tuning's constraints hold, and the slack of each comparison of two numbers in them. */
export function evaluateConstraints(
  book: Book,
  constraints: readonly string[],
  values: Readonly<Record<string, number>>,
) {
  const variables = new Map(Object.entries(values).map(([name, value]) => [name, () => value]));
  const evaluate = (node: Node) =>
    onFreshCells(book, () => compileFormula(node, { book, variables }).evaluate());
  const weighed = constraints.flatMap((constraint) =>
    withPlace(constraint, () =>
      partsOf(parseFormula(constraint)).map((node) => {
        const holds = evaluate(node);
        if (typeof holds === 'number' || typeof holds === 'string') refuse('notAConstraint');
        if (node.kind !== 'operation' || !/^[<>]=?$/.test(node.operator))
          return { constraint, holds: holds === true };
        const [left, right] = node.args.map((side) => toNumber(evaluate(side)));
        const gap = typeof left === 'number' && typeof right === 'number' ? right - left : NaN;
        return { constraint, holds: holds === true, slack: node.operator.startsWith('<') ? gap : -gap };
      }),
    ),
  );
  return {
    holds: weighed.every(({ holds }) => holds),
    slacks: weighed.flatMap(({ constraint, slack }) =>
      slack === undefined ? [] : { limit: { constraint }, slack },
    ),
  };
}
