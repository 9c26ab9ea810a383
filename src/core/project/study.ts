// What is saved of a study or a proposal. Both name cells by address, so they can stand in a bundle.
import { z } from 'zod';
import {
  formulaSchema,
  nameSchema,
  newValueSchema,
  paramsSchema,
  STATISTICS,
  textSchema,
  trialsSchema,
} from './settings';

/** `address` is a cell, a `@parameter`, or `Table[*].column` or `Table[where …].column` for one factor on many cells. */
export const knobSchema = z.strictObject({
  address: z.string().trim().min(1),
  /** Without bounds, the knob moves by up to a tenth of its value either way. */
  min: z.number().optional(),
  max: z.number().optional(),
  step: z.number().optional(),
  /** The name by which the tuner's constraints refer to this knob. */
  name: nameSchema.optional(),
});
export type KnobSpec = z.infer<typeof knobSchema>;

const sideSchema = z.strictObject({
  version: z.string().optional(),
  segment: z.string().optional(),
  params: paramsSchema.optional(),
});

const STUDY_KINDS = ['tune', 'sweep', 'sensitivity', 'compare'] as const;
export type StudyKind = (typeof STUDY_KINDS)[number];

const DEFAULT_BUDGET = 40;
export const BUDGETS = { min: 1, max: 10_000 };

export const tuningSchema = z.strictObject({
  knobs: z.array(knobSchema).default([]),
  /** The names of the targets to meet. An empty list means all targets. */
  targets: z.array(z.string()).default([]),
  /** Formulas that have to be true, over the knobs' names and the tables. */
  constraints: z.array(formulaSchema.trim().min(1)).default([]),
  aim: z.enum(['nearest', 'middle']).default('nearest'),
  /** How many trials the search may spend, counted in full runs of its scenarios. */
  budget: z.number().min(BUDGETS.min).max(BUDGETS.max).default(DEFAULT_BUDGET),
});

export const studySchema = tuningSchema.extend({
  name: nameSchema,
  description: textSchema.optional(),
  kind: z.enum(STUDY_KINDS).default('tune'),
  trials: trialsSchema.optional(),
  /** The scenario to run. A tuning has none, because its targets name their own. */
  scenario: z.string().optional(),
  /** Stands in place of `scenario`: the address of the cell or the column that is watched. */
  cells: z.string().optional(),
  segment: z.string().optional(),
  metric: z.string().optional(),
  statistic: z.enum(STATISTICS).optional(),
  sides: z.strictObject({ before: sideSchema, after: sideSchema }).optional(),
});
export type Study = z.infer<typeof studySchema>;

export const STATUSES = ['open', 'accepted', 'rejected'] as const;

export const LINE_SIDES = ['before', 'after'] as const;
export type LineSide = (typeof LINE_SIDES)[number];

export const lineSchema = newValueSchema.omit({ value: true }).extend({
  before: z.string(),
  after: z.string(),
  reason: z.string().max(10_000).optional(),
  status: z.enum(STATUSES).optional(),
  /**
   * What the line changes. With no kind, it is a cell or a parameter. Otherwise it is a column's `formula`, the source
   * of a scenario's `field`, or a whole `row`. `before` or `after` is empty where that does not exist.
   */
  kind: z.enum(['formula', 'field', 'row']).optional(),
  /** For a cell: the side on which it holds its column's formula result, and not a typed value. */
  computed: z.enum(LINE_SIDES).optional(),
  /** For a formula that comes or goes: whether some of the column's cells are typed over it. */
  hasOverrides: z.boolean().optional(),
  row: z
    .strictObject({
      cells: z.array(z.strictObject({ column: z.string(), text: z.string() })),
      /** The row's position, from 1, on the side that has the row. */
      position: z.int().min(1),
      /** A row with no key is recognised by its cells. This counts the other rows that have the same cells. */
      twins: z.int().min(1).optional(),
    })
    .optional(),
});
/** One line of a proposal: the current value, the proposed one, and the reason. */
export type ProposalLine = z.infer<typeof lineSchema>;

export const proposalSchema = z.strictObject({
  name: nameSchema,
  rationale: textSchema.default(''),
  lines: z.array(lineSchema),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const valuesOf = (lines: readonly ProposalLine[], side: LineSide) =>
  lines.map((line) => ({
    address: line.address,
    value: line[side],
    scenario: line.scenario,
    segment: line.segment,
  }));

/** Gives one reason to the lines at these positions, or with none chosen, to all that have no reason yet. */
export const withReason = (
  lines: readonly ProposalLine[],
  reason: string,
  chosen: readonly number[],
): ProposalLine[] =>
  lines.map((line, at) =>
    (chosen.length > 0 ? chosen.includes(at) : !line.reason)
      ? { ...line, reason: reason.trim() || undefined }
      : line,
  );

/** A line's address with its segment or scenario, such as `@guard (novice)`. */
export const placeOf = ({
  address,
  scenario,
  segment,
}: Pick<ProposalLine, 'address' | 'scenario' | 'segment'>): string =>
  (segment ?? scenario) === undefined ? address : `${address} (${segment ?? scenario})`;
