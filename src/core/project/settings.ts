import { z } from 'zod';
import { withParentheses } from '../syntax/parse';

export const MAX_TRIALS = 2_000_000_000;
const DEFAULT_TRIALS = 100_000;

export const nameSchema = z.string().trim().min(1).max(200);
export const formulaSchema = z.string().overwrite(withParentheses);
export const trialsSchema = z.int().min(1).max(MAX_TRIALS);
export const seedSchema = z.int();

export const paramsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Params = z.infer<typeof paramsSchema>;

/** The units that a column's bare numbers can be in. `plain` confirms that `25%` is meant as the amount 0.25. */
export const COLUMN_UNITS = [
  'seconds',
  'ms',
  'minutes',
  'frames60',
  'frames30',
  'perSecond',
  'perMinute',
  'fraction',
  'percent',
  'per1000',
  'per10000',
  'times',
  'plain',
] as const;
export type ColumnUnit = (typeof COLUMN_UNITS)[number];

/** For each input of a model, its table, and for each field a column's name, a constant or a formula. */
export const bindingSchema = z.record(
  z.string(),
  z.strictObject({
    table: z.string(),
    /** Links another scenario, whose metrics this input's formulas may then name. Its `params` are formulas. */
    from: z
      .strictObject({
        scenario: z.string(),
        segment: z.string().optional(),
        params: z.record(z.string(), formulaSchema).optional(),
      })
      .optional(),
    fields: z.record(
      z.string(),
      z.union([
        z.string(),
        z.strictObject({ constant: z.string() }),
        z.strictObject({ formula: formulaSchema }),
      ]),
    ),
    /** For each field, the unit of its column, where the table itself does not say it. */
    units: z.record(z.string(), z.enum(COLUMN_UNITS)).optional(),
    /** The fields that were left unbound on purpose, whatever columns the table has. */
    keepsDefault: z.record(z.string(), z.literal(true)).optional(),
    /** For a timeline's enemies: the columns that seem to change their HP, until the user dismisses them. */
    mayScaleHp: z.array(z.strictObject({ input: z.string(), column: z.string() })).optional(),
  }),
);
/** The name of the input that a binding keeps its table of observed plays under. That input's fields are metrics. */
export const OBSERVED = 'observed';
/** The name of the field that a bound input keeps its row filter under. */
export const ROW_FILTER = '@where';

export type Binding = z.infer<typeof bindingSchema>;
export type BoundInput = Binding[string];
export type Link = NonNullable<BoundInput['from']>;
export type FieldSource = BoundInput['fields'][string];

export const textSchema = z.union([
  z.string(),
  z.strictObject({ en: z.string(), ko: z.string().optional() }),
]);

export const scenarioSchema = z.strictObject({
  name: nameSchema,
  description: textSchema.optional(),
  model: z.string(),
  binding: bindingSchema,
  params: paramsSchema.default({}),
  /** The segment that plays when a run names none. */
  segment: z.string().optional(),
  trials: trialsSchema.default(DEFAULT_TRIALS),
  seed: seedSchema.default(1),
});
export type Scenario = z.infer<typeof scenarioSchema>;

export const segmentSchema = z.strictObject({
  name: nameSchema,
  description: textSchema.optional(),
  model: z.string(),
  params: paramsSchema,
});
export type Segment = z.infer<typeof segmentSchema>;

export const PERCENTILES = { p10: 0.1, p50: 0.5, p90: 0.9, p99: 0.99 };
export type Percentile = keyof typeof PERCENTILES;
export const STATISTICS = ['mean', 'p10', 'p50', 'p90', 'p99'] as const;
export type Statistic = (typeof STATISTICS)[number];

/** An end of a target's band: a number, or a formula over tables and constants. */
const amountSchema = z.union([z.number(), formulaSchema.trim().min(1)]);
const boundSchema = amountSchema.nullable().default(null);

export const targetSchema = z.strictObject({
  name: nameSchema,
  scenario: z.string().optional(),
  metric: z.string().optional(),
  /** Stands in place of `scenario` and `metric`: a formula over tables, or metrics named as `scenario.metric`. */
  formula: formulaSchema.trim().min(1).optional(),
  /** Stands in their place too: the address of a cell or a column. The band's formulas are then those of each row. */
  cells: z.string().trim().min(1).optional(),
  /** The unit of the formula's result. */
  unit: z.enum(['share', 'seconds']).optional(),
  statistic: z.enum(STATISTICS).default('mean'),
  /** Where set, the target holds only for runs of this segment. */
  segment: z.string().optional(),
  /** Where set, the target holds only for runs with these parameters. */
  params: paramsSchema.optional(),
  /** Trials stop once the interval's half-width is this small, even if the verdict is still unsure. */
  precision: z.number().positive().optional(),
  min: boundSchema,
  max: boundSchema,
  /** Stands in place of `min` and `max`: the one value that is wanted. */
  goal: amountSchema.optional(),
  /** How far the figure may lie from the goal: an amount, or a share of the goal such as `5%`. */
  tolerance: z.string().trim().min(1).optional(),
});
export type SavedTarget = z.infer<typeof targetSchema>;
export type Target = Omit<SavedTarget, 'min' | 'max'> & { min: number | null; max: number | null };

/** A new value for a cell or a `@parameter`. A parameter is set in `segment` if one is given, or else in `scenario`. */
export const newValueSchema = z.strictObject({
  address: z.string(),
  value: z.string(),
  scenario: z.string().optional(),
  segment: z.string().optional(),
});
export type NewValue = z.infer<typeof newValueSchema>;
