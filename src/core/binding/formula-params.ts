// Compiles formula parameters, with which a scenario replaces one of a model's own calculations.
import type { BoundFormula, FormulaParam } from '../../sdk';
import { withPlace, refuse } from '../base/problems';
import { numberVariable, type NumberFrame } from '../formulas/arithmetic';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber, writeResult, type Evaluate } from '../formulas/results';
import { Snapshot } from '../project/snapshot';
import { parseFormula } from '../syntax/parse';
import type { Objects } from '../project/objects';

/** A formula parameter cannot read tables, so that a model's input holds everything that a run depends on. */
const NO_TABLES = new Book(Snapshot.empty({} as Objects));

/** Records which variables a formula uses. */
class Variables extends Map<string, Evaluate> {
  readonly used = new Set<string>();

  override get(name: string): Evaluate | undefined {
    if (this.has(name)) this.used.add(name);
    return super.get(name);
  }
}

/** The result evaluates the formula from named values. Its `over` compiles it again for a list of variables. */
export function compileParam(name: string, param: FormulaParam, text: string) {
  const place = `@${name}`;
  const over = (names: readonly string[]): BoundFormula => {
    const frame: NumberFrame = { values: [] };
    const variables = new Variables(names.map((variable, at) => [variable, numberVariable(frame, at)]));
    const { evaluate } = withPlace(place, () => compileFormula(text, { book: NO_TABLES, variables }));
    return {
      uses: variables.used,
      evaluate(values) {
        frame.values = values;
        const result = evaluate();
        const number = toNumber(result);
        if (typeof number === 'number') return number;
        const inputs = names.map((variable, at) => `${variable} = ${values[at]}`);
        const details = { label: param.label, text: writeResult(result), values: inputs.join(', ') };
        return refuse('formulaParamFails', details, { place });
      },
    };
  };
  const declared = Object.keys(param.variables);
  // With `takesMore`, the model adds variables from its tables later, so only the syntax can be checked now.
  if (param.takesMore) withPlace(place, () => parseFormula(text));
  let own = param.takesMore ? undefined : over(declared);
  const byName = (values: Readonly<Record<string, number>>) =>
    (own ??= over(declared)).evaluate(declared.map((variable) => values[variable]!));
  return Object.assign(byName, { over, text });
}
