// The exact figures of all of a timeline's stages, side by side.
import {
  amountsBetween,
  peakDamagesOf,
  scheduleOf,
  totalsOf,
  type ModelInfo,
  type SpawnPlan,
} from '../../../sdk';
import { ifRefused, problem, type Problem } from '../../base/problems';
import { findModel, resolveParams } from '../../binding/field-values';
import { modelAsBound } from '../../binding/row-filter';
import { Book } from '../../formulas/book';
import type { Snapshot } from '../../project/snapshot';
import { problemsOfStage, stageReader } from '../../spawns/bind';
import { warnOfIllustrativeTotals } from './illustrative';
import { cutOffIn } from './items';
import { outliersOf } from './outliers';
import { timelineScenario } from './read';
import { listStages, nameStage, type StageParams } from './stage-list';

export type StageFigure = 'hp' | 'count' | 'damageNeeded' | 'exp' | 'gold';

export interface StageAmount {
  /** The stage's total. For the damage needed, it is the peak. */
  value: number;
  /** The amount a second in each of `SLICES` equal parts of the stage, or the peak in each. */
  slices: number[];
  /** If the stage stands out: how many times its value is of what its neighbours suggest. */
  outlier?: number;
  /** Whether it stands out as a steep step up that lasts. */
  isStep?: boolean;
}

export interface StageSummary {
  name: string;
  params: StageParams;
  lengthSec?: number;
  /** How many enemies are due after its end, and so are in no figure. */
  cutOff?: number;
  /** The warning that its figures rest on illustrative cells, if they do. */
  illustrative?: Problem[];
  /** A stage that has problems has no figures, since they would be incomplete. */
  amounts: Partial<Record<StageFigure, StageAmount>>;
  problems: Problem[];
}

export const SLICES = 20;
const MAX_PROBLEMS = 3;

function figuresIn({ has }: SpawnPlan): StageFigure[] {
  const known = { hp: has.hp, count: true, damageNeeded: has.hp, exp: has.exp, gold: has.gold };
  return (Object.keys(known) as StageFigure[]).filter((figure) => known[figure]);
}

function summarize(plan: SpawnPlan, clearSec: number): Omit<StageSummary, 'name' | 'params'> {
  const schedule = scheduleOf(plan);
  const [{ lengthSec }, totals] = [schedule, totalsOf(schedule)];
  if (![lengthSec, ...Object.values(totals)].every(Number.isFinite))
    return { amounts: {}, problems: [problem('figureOverflows')] };
  const edges = Array.from({ length: SLICES + 1 }, (_, at) => (lengthSec * at) / SLICES);
  const sums = amountsBetween(schedule, edges.with(SLICES, Infinity));
  const amountOf = (figure: StageFigure): StageAmount => {
    if (figure !== 'damageNeeded')
      return { value: totals[figure], slices: Array.from(sums[figure], (sum) => sum / (edges[1] || 1)) };
    const spans = edges.slice(1).map((to, at) => ({ from: edges[at]!, to }));
    const [peak, ...slices] = peakDamagesOf(schedule, clearSec, spans).map(({ value }) => value);
    return { value: peak!, slices };
  };
  const amounts = Object.fromEntries(figuresIn(plan).map((figure) => [figure, amountOf(figure)]));
  return { lengthSec, cutOff: cutOffIn(schedule), amounts, problems: [] };
}

/** `figures` are those that the tables give. */
export function readStages(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  name: string,
): { figures: StageFigure[]; stages: StageSummary[] } {
  const { binding, ...scenario } = timelineScenario(snapshot, models, name);
  const model = modelAsBound(findModel(models, scenario.model), binding);
  const usual = resolveParams(model, [scenario.params]);
  const read = stageReader(snapshot, model, binding, usual);
  const stages = listStages(new Book(snapshot), binding).map((params): StageSummary => {
    const failed = (problems: Problem[]) => ({ amounts: {}, problems: problems.slice(0, MAX_PROBLEMS) });
    const summary = ifRefused(() => {
      const stage = read({ ...usual, ...params });
      const problems = problemsOfStage(stage);
      if (problems.length > 0) return failed(problems);
      const illustrative = warnOfIllustrativeTotals(snapshot, stage.plan, stage.report.cells);
      return { ...summarize(stage.plan, Number(usual.clearSec)), illustrative };
    }, failed);
    return { name: nameStage(params) || name, params, ...summary };
  });
  const figures = Object.keys(
    stages.find(({ problems }) => problems.length === 0)?.amounts ?? {},
  ) as StageFigure[];
  for (const figure of figures)
    outliersOf(stages.map(({ amounts }) => amounts[figure]?.value)).forEach((found, at) => {
      if (found) Object.assign(stages[at]!.amounts[figure]!, { outlier: found.ratio, isStep: found.isStep });
    });
  return { figures, stages };
}
