// An enemy's figure as a base and a list of steps. It is saved as an ordinary formula, and read back from one.
import { unlessRefused } from '../../base/problems';
import { parseFormula, type Node } from '../../syntax/parse';

/**
 * Each step as a formula: X is the figure so far, and A and B are what the user chooses. The numbers are those that A
 * and B start with, which change nothing.
 */
export const STEPS = {
  plus: ['X + A', '0'],
  plusEach: ['X + A * B', '0', '1'],
  times: ['X * A', '1'],
  timesSum: ['X * (A + B)', '1', '0'],
  timesEach: ['X * (1 + A * B)', '0', '1'],
  timesPercent: ['X * (1 + A / 100)', '0'],
  timesEveryWave: ['X * A ^ (waveNumber - 1)', '1'],
  over: ['X / A', '1'],
  floor: ['floor(X)'],
  round: ['round(X)'],
} as const;
export type StepKind = keyof typeof STEPS;

/** The operands that say where in its stage an enemy spawns. */
export const PLACES = {
  waveNumber: 'waveNumber',
  wavesBefore: '(waveNumber - 1)',
  seconds: 'waveStart',
  minutes: '(waveStart / 60)',
} as const;

export interface Step {
  kind: StepKind;
  /** Each is a number, a name, the sum of a child table's column or one of `PLACES`, as a formula writes it. */
  operands: string[];
}

export interface Recipe {
  /** One operand, or two for an expected value over a child table: what each row gives, and its chance. */
  base: string[];
  steps: Step[];
}

const EXPECTED = 'sum(A * B)';

export const newStep = (kind: StepKind): Step => ({ kind, operands: STEPS[kind].slice(1) });

/** `spell` gives the text of each operand, so that a worked example can put numbers in their place. */
export function writeRecipe({ base, steps }: Recipe, spell = (operand: string) => operand): string {
  const fill = (template: string, [A, B]: string[], X = '') =>
    template.replace(/\b[XAB]\b|\(waveNumber - 1\)/g, (hole) =>
      hole === 'X' ? X : spell({ A, B }[hole] ?? hole),
    );
  let formula = base.length === 1 ? spell(base[0]!) : spell(`sum(${base.join(' * ')})`);
  let isSum = false;
  for (const { kind, operands } of steps) {
    const [template] = STEPS[kind];
    formula = fill(template, operands, isSum && /^X [*/]/.test(template) ? `(${formula})` : formula);
    isSum = template.startsWith('X +');
  }
  return formula;
}

type Holes = Record<string, Node>;

/** Whether a formula has the template's shape. What stands in each of the template's holes is put in `holes`. */
function matches(template: Node, node: Node, holes: Holes = {}): boolean {
  if (template.kind === 'literal') return node.kind === 'literal' && node.value === template.value;
  if (template.kind === 'path') {
    const { text } = template.names[0]!;
    if (/^[XAB]$/.test(text)) return Boolean((holes[text] = node));
    return node.kind === 'path' && !node.from && node.names.map((name) => name.text).join('.') === text;
  }
  const headOf = (any: Node) =>
    any.kind === 'operation'
      ? any.operator
      : any.kind === 'call' && !any.where && any.name.text.toLowerCase();
  return (
    'args' in template &&
    'args' in node &&
    headOf(template) === headOf(node) &&
    template.args.length === node.args.length &&
    template.args.every((arg, at) => matches(arg, node.args[at]!, holes))
  );
}

/** Returns undefined for a formula that the steps cannot express. */
export function readRecipe(formula: string): Recipe | undefined {
  const operandOf = (node: Node): string | undefined => {
    const bare = node.kind === 'operation' && node.operator === 'negate' ? node.args[0]! : node;
    const isNumber = bare.kind === 'literal' && typeof bare.value === 'number';
    if (isNumber || (node.kind === 'path' && !node.from)) return formula.slice(node.start, node.end);
    const holes: Holes = {};
    for (const name of ['sum', 'max'])
      if (matches(parseFormula(`${name}(A)`), node, holes) && holes.A!.kind === 'path')
        return `${name}(${formula.slice(holes.A!.start, holes.A!.end)})`;
    return Object.values(PLACES).find((place) => matches(parseFormula(place), node));
  };
  const take = (template: string, node: Node) => {
    const holes: Holes = {};
    if (!matches(parseFormula(template), node, holes)) return undefined;
    const operands = [holes.A, holes.B].flatMap((hole) => (hole ? [operandOf(hole)] : []));
    return operands.every((operand) => operand !== undefined) ? { operands, rest: holes.X! } : undefined;
  };
  const read = (node: Node): Recipe | undefined => {
    const base = take('A', node) ?? take(EXPECTED, node);
    if (base) return { base: base.operands, steps: [] };
    for (const kind of Object.keys(STEPS) as StepKind[]) {
      const step = take(STEPS[kind][0], node);
      if (!step) continue;
      const before = read(step.rest);
      return before && { ...before, steps: [...before.steps, { kind, operands: step.operands }] };
    }
    return undefined;
  };
  const tree = unlessRefused(() => parseFormula(formula));
  return tree && read(tree);
}
