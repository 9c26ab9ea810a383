// A formula that a scenario gives a model in place of one of its rules.
import type { BoundFormula, FormulaParam } from '../../sdk';
import { withPlace, refuse } from '../base/problems';
import { numberVariable, type NumberFrame } from '../formulas/arithmetic';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber, writeResult, type Evaluate } from '../formulas/results';
import { Snapshot } from '../project/snapshot';
import { parseFormula } from '../syntax/parse';

/** It sees only its variables, so that all that a run reads stays in its input. */
const NO_TABLES = new Book(Snapshot.empty({ get: () => undefined as never, put: () => '' }));

/** Notes which of its names a formula asks for. */
class Variables extends Map<string, Evaluate> {
  readonly used = new Set<string>();

  override get(name: string): Evaluate | undefined {
    if (this.has(name)) this.used.add(name);
    return super.get(name);
  }
}

function compileOver(
  place: string,
  { label }: FormulaParam,
  text: string,
  names: readonly string[],
): BoundFormula {
  const frame: NumberFrame = { values: [] };
  const variables = new Variables(names.map((name, position) => [name, numberVariable(frame, position)]));
  const { evaluate } = compileFormula(text, { book: NO_TABLES, variables });
  return {
    uses: variables.used,
    evaluate(values) {
      frame.values = values;
      const result = evaluate();
      const number = toNumber(result);
      if (typeof number === 'number') return number;
      const inputs = names.map((name, position) => `${name} = ${values[position]}`);
      return refuse(
        'formulaParamFails',
        { label, text: writeResult(result), values: inputs.join(', ') },
        { place },
      );
    },
  };
}

export function compileParam(name: string, param: FormulaParam, text: string) {
  const over = (names: readonly string[]) =>
    withPlace(`@${name}`, () => compileOver(`@${name}`, param, text, names));
  const declared = Object.keys(param.variables);
  // The names that tables add are not known yet.
  if (param.takesMore) withPlace(`@${name}`, () => parseFormula(text));
  let own = param.takesMore ? undefined : over(declared);
  const byName = (values: Readonly<Record<string, number>>) =>
    (own ??= over(declared)).evaluate(declared.map((variable) => values[variable]!));
  return Object.assign(byName, { over, text });
}
