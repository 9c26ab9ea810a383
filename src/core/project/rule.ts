// The schema of a rule. The form and the checks learn from `OPERANDS` what each kind takes.
import { z } from 'zod';
import { problem, type Problem } from '../base/problems';
import { parseNumber } from '../tables/numbers';
import { formulaSchema, nameSchema } from './settings';

const formula = formulaSchema.trim().min(1);

const operands = {
  /** Groups the rows: those for which this formula gives the same result are checked together. */
  per: formula.optional(),
  min: formula.optional(),
  max: formula.optional(),
  /** The rule's number. Depending on its kind, it is a total, a step, a ratio, a distance or a count. */
  amount: formula.optional(),
  values: z.array(z.string()).min(1).optional(),
  pattern: z.string().min(1).max(1000).optional(),
  /** For a rising or falling column: whether two equal values in a row also break the rule. */
  strict: z.boolean().optional(),
  other: z.strictObject({ table: z.string(), value: formula }).optional(),
};
export type Operand = keyof typeof operands;

/** For each kind of rule: the operands that it `takes`, and those of which it `needs` at least one. */
export const OPERANDS = {
  range: { takes: ['min', 'max'], needs: ['min', 'max'] },
  required: { takes: [], needs: [] },
  unique: { takes: ['per'], needs: [] },
  allowed: { takes: ['values'], needs: ['values'] },
  pattern: { takes: ['pattern'], needs: ['pattern'] },
  sum: { takes: ['amount', 'per'], needs: ['amount'] },
  rising: { takes: ['strict', 'per'], needs: [] },
  falling: { takes: ['strict', 'per'], needs: [] },
  gaps: { takes: ['amount', 'per'], needs: [] },
  jump: { takes: ['amount', 'per'], needs: ['amount'] },
  outlier: { takes: ['amount', 'per'], needs: [] },
  overused: { takes: ['amount', 'per'], needs: ['amount'] },
  disjoint: { takes: ['other'], needs: ['other'] },
  consumed: { takes: ['values', 'other'], needs: ['values', 'other'] },
  formula: { takes: [], needs: [] },
} satisfies Record<string, { takes: Operand[]; needs: Operand[] }>;

export type RuleKind = keyof typeof OPERANDS;
export const RULE_KINDS = Object.keys(OPERANDS) as RuleKind[];

/** The checks that need no setting up. */
export const BUILT_IN_RULES = [
  'type',
  'duplicate-key',
  'blank-key',
  'reference',
  'formula-error',
  'tbd',
  'description-row',
] as const;
export type BuiltInRule = (typeof BUILT_IN_RULES)[number];

export const SEVERITIES = ['error', 'warning'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const ruleSchema = z.strictObject({
  name: nameSchema,
  kind: z.enum(RULE_KINDS),
  severity: z.enum(SEVERITIES).default('error'),
  table: z.string(),
  /** What is checked: a column's name, or any formula. */
  value: formula,
  /** A formula that picks the rows to check. */
  where: formula.optional(),
  ...operands,
});
export type Rule = z.infer<typeof ruleSchema>;

/** The parts of a rule that are formulas over its table. */
export const RULE_FORMULAS = ['value', 'where', 'per', 'min', 'max', 'amount'] as const;

export const takes = (kind: RuleKind, operand: Operand): boolean =>
  (OPERANDS[kind].takes as Operand[]).includes(operand);

/** Reports a minimum above the maximum. Bounds that are formulas are left to the check of each row. */
export function rangeProblem(rule: Rule): Problem | undefined {
  const [min, max] = [rule.min, rule.max].map((bound) => parseNumber(bound ?? '') ?? NaN);
  return takes(rule.kind, 'min') && min! > max! ? problem('boundsReversed', { min, max }) : undefined;
}

export const withOwnOperands = (rule: Rule): Rule =>
  Object.fromEntries(
    Object.entries(rule).filter(([part]) => !(part in operands) || takes(rule.kind, part as Operand)),
  ) as Rule;

/** Silences one finding until its values change. With no row, it silences a rule in a whole table or column. */
export const waiverSchema = z.strictObject({
  rule: z.union([z.enum(BUILT_IN_RULES), z.int()]),
  table: z.int(),
  row: z.int().optional(),
  column: z.int().optional(),
  /** The text that the cell held when the finding was waived. */
  text: z.string().optional(),
  /** For a rule that the user made: the values that broke it at this cell, which may come from other cells. */
  found: z.array(z.string()).optional(),
  reason: z.string().trim().min(1).max(2000),
});
export type Waiver = z.infer<typeof waiverSchema>;
