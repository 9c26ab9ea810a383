// Binds a scenario whose model plays a timeline: the stage's spawns, and the model's other inputs.
import { timelineInputs, type ModelInfo, type TimelineInput } from '../../sdk';
import { pickEntries } from '../base/records';
import {
  bindInputs,
  pickRows,
  readInputs,
  resolveSources,
  type CheckedInput,
  type PlayLink,
} from '../binding/binding';
import { describeReading } from '../binding/describe-reading';
import { ReadReport } from '../binding/read-rows';
import { RowFilter, spellFilter } from '../binding/row-filter';
import { warnOfUnread } from '../binding/unread';
import { explain } from '../i18n/explain';
import { inEveryLanguage } from '../i18n/translator';
import type { Binding, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { nameRow } from '../tables/address';
import { InputRows, type AnyRows, type TimelineRows } from './input-rows';
import { PlanReader } from './plan';
import { remember } from './remember';

const isTimelineInput = (name: string): name is TimelineInput => Object.hasOwn(timelineInputs, name);

function narrowed(
  model: ModelInfo,
  binding: Binding,
  isKept: (name: string) => boolean,
): [ModelInfo, Binding] {
  return [{ ...model, inputs: pickEntries(model.inputs, isKept) }, pickEntries(binding, isKept)];
}

/** An enemy is read again for each group, so its cells and their problems are met many times. */
const distinct = <T>(items: readonly T[], identify: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [identify(item), item])).values(),
];

/** The index of the stage's row. Its name is looked up first, since searching for each of many stages is slow. */
function stageRowOf(
  model: ModelInfo,
  { passing, table }: InputRows<'stage'>,
  params: Params,
): number | undefined {
  const byName = remember(passing, 'stages', () =>
    Map.groupBy(passing, (at) => nameRow(table, table.rows[at]!, at)),
  );
  const named = passing.length === table.rows.length ? byName.get(String(params.stage)) : undefined;
  return (named?.length === 1 ? named : pickRows(model, 'stage', table, passing, params))[0];
}

/** Prepares a binding once, and returns a function that reads the stage that its parameters choose. */
export function stageReader(snapshot: Snapshot, model: ModelInfo, binding: Binding, usual: Params) {
  const common = new ReadReport();
  const inputs = resolveSources(snapshot, ...narrowed(model, binding, isTimelineInput), usual, common).map(
    (input) => ({ input, filter: new RowFilter(input.sheet, input.bound) }),
  );
  return (params: Params) => {
    const report = new ReadReport();
    report.problems.push(...common.problems);
    report.assumed.push(...common.assumed);
    const rows: TimelineRows = Object.fromEntries(
      inputs.map(({ input, filter }) => [input.name, new InputRows(input, filter, params, report)]),
    );
    const stage = rows.stage && report.attempt(() => stageRowOf(model, rows.stage!, params));
    const ownLength = stage === undefined ? undefined : rows.stage!.read(stage).durationSec;

    const { input: scaleInput, field = '' } = model.timeline?.countTimes ?? {};
    const scale =
      scaleInput &&
      readInputs(snapshot, ...narrowed(model, binding, (name) => name === scaleInput), params).inputs[
        scaleInput
      ];
    const countTimes = Number((scale && scale[0]?.[field]) ?? 1);
    const lengthSec = Number(params.lengthSec) || ownLength || null;
    const tailSec = Number(params.tailSec ?? 0);
    const plan = new PlanReader(rows, { stage, lengthSec, tailSec, countTimes }, report).read();
    return { plan, rows, stage, report };
  };
}

/** Reads as much of a stage as it can, and lists the problems of the rest. */
export const readStage = (snapshot: Snapshot, model: ModelInfo, binding: Binding, params: Params) =>
  stageReader(snapshot, model, binding, params)(params);

export const problemsOfStage = ({ report }: { report: ReadReport }) =>
  distinct(report.problems, ({ code, place, details }) => JSON.stringify([code, place, details]));

/** Reads and checks all of a scenario's input, or refuses with every problem that it found. */
export function bindScenario(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  playLink?: PlayLink,
): CheckedInput {
  if (!model.timeline) return bindInputs(snapshot, model, binding, params, playLink);
  const { plan, rows, report } = readStage(snapshot, model, binding, params);
  if (model.timeline.readsAllEnemies)
    for (const index of rows.enemies?.passing ?? []) rows.enemies!.read(index);
  const own = report.attempt(() =>
    bindInputs(snapshot, ...narrowed(model, binding, (name) => !isTimelineInput(name)), params, playLink),
  );
  report.problems.splice(0, Infinity, ...problemsOfStage({ report }));
  report.throwAny();

  const indexesOf = (input?: AnyRows) => [...(input?.values.keys() ?? [])].sort((a, b) => a - b);
  const read = Object.keys(timelineInputs).map((name) => {
    const input: AnyRows | undefined = rows[name as TimelineInput];
    return [name, indexesOf(input).map((index) => input!.read(index))];
  });
  const notes = Object.values(rows).flatMap((input: AnyRows) => {
    const { bound, sources, input: declared } = input.resolved;
    return describeReading(
      input.table,
      declared,
      sources,
      indexesOf(input),
      spellFilter(bound, params),
      input.passing.length,
    );
  });
  const unread = warnOfUnread(snapshot, model, binding).map((warning) =>
    inEveryLanguage((words) => explain(warning, words)),
  );
  const cells = distinct(
    report.cells,
    ({ address, input, row, field }) => `${address}\0${input}\0${row}\0${field}`,
  );
  return {
    ...own!,
    plan,
    inputs: { ...own!.inputs, ...Object.fromEntries(read) },
    cells: [...cells, ...own!.cells],
    assumed: [...report.assumed, ...own!.assumed],
    notes: [...unread, ...notes, ...own!.notes],
  };
}
