// The stages that a timeline's tables hold. A stage is the values of the parameters that choose it.
import { withGroupsFilled } from '../../binding/groups';
import { filterParams, requiredValues } from '../../binding/row-filter';
import type { Book, Sheet } from '../../formulas/book';
import type { Binding, Params } from '../../project/settings';
import { ancestorsOf } from '../../tables/family';
import { textOf, type Row } from '../../tables/table';

export type StageParams = Record<string, string>;

/** Stands for a parameter in a filter. No cell holds it. */
const MARK = '\0';

/** The table of stages, if choosing another of its rows gives other spawns. It may only hold each timeline's length. */
export function stageSheetOf(book: Book, binding: Binding): Sheet | undefined {
  const sheet = book.named(binding.stage?.table);
  if (!sheet) return undefined;
  const { roster, finalBoss } = binding.stage!.fields;
  const scales = Object.values(binding.enemies?.fields ?? {}).some(
    (source) => typeof source === 'object' && 'formula' in source && /\bstage\./i.test(source.formula),
  );
  const hasChildren = Object.values(binding).some(({ table }) => {
    const head = book.named(table)?.head;
    return head && ancestorsOf(book.snapshot, head).some(({ id }) => id === sheet.head.id);
  });
  return roster || finalBoss || scales || hasChildren || filterParams(binding).has('stage')
    ? sheet
    : undefined;
}

/** Returns a function that gives the parameters that a stage must have in order to read a row of this table. */
export function stageParamsReader(binding: Binding, sheet: Sheet): (row: Row) => StageParams {
  const marks = Object.fromEntries([...filterParams(binding).keys()].map((name) => [name, MARK + name]));
  const compared = Object.values(binding)
    .filter(({ table }) => table === sheet.head.name)
    .flatMap((bound) => [...requiredValues(bound, marks)])
    .flatMap(([name, value]) => {
      const column = sheet.head.columns.find((any) => any.name === name);
      return column && value.startsWith(MARK) ? { param: value.slice(1), column } : [];
    });
  const columns = compared.map(({ column }) => column);
  const rows = columns.length > 0 ? withGroupsFilled(sheet.head, sheet.rows, columns) : [];
  const filled = new Map(rows.map((row) => [row.id, row]));
  const isOfStages = stageSheetOf(sheet.book, binding) === sheet;
  return (row) => ({
    ...Object.fromEntries(
      compared.map(({ param, column }) => [param, textOf(filled.get(row.id)!, column).trim()]),
    ),
    ...(isOfStages && { stage: sheet.nameOf(row) }),
  });
}

/** A text that is the same for two stages that agree on these parameters. */
export const stageIdentity = (stage: StageParams, params = Object.keys(stage)): string =>
  JSON.stringify(params.toSorted().map((name) => [name, stage[name]]));

/** Every stage, in the tables' order. Tables that hold only one give one stage with no parameters. */
export function listStages(book: Book, binding: Binding): StageParams[] {
  const tables = [binding.stage, binding.waves, binding.triggers, ...Object.values(binding)];
  const sheets = new Set(tables.flatMap((bound) => book.named(bound?.table) ?? []));
  const wanted = new Set([
    ...filterParams(binding).keys(),
    ...(stageSheetOf(book, binding) ? ['stage'] : []),
  ]);
  let stages: StageParams[] = [{}];
  for (const sheet of sheets) {
    const known = Object.keys(stages[0] ?? {});
    if (known.length === wanted.size) break;
    const found = sheet.rows
      .map(stageParamsReader(binding, sheet))
      .filter((own) => !Object.values(own).includes(''));
    const params = Object.keys(found[0] ?? {});
    const shared = params.filter((name) => known.includes(name));
    if (shared.length === params.length) continue;
    const distinct = new Map(found.map((own) => [stageIdentity(own), own])).values();
    const byShared = Map.groupBy(distinct, (own) => stageIdentity(own, shared));
    stages = stages.flatMap((stage) =>
      (byShared.get(stageIdentity(stage, shared)) ?? []).map((own) => ({ ...stage, ...own })),
    );
  }
  return stages;
}

/** Which of the stages these parameters choose, or -1. With no row named, it is the first. */
export const indexOfStage = (stages: readonly StageParams[], params: Params): number =>
  stages.findIndex((stage) =>
    Object.entries(stage).every(
      ([name, value]) => String(params[name] ?? '') === value || (params[name] ?? '') === '',
    ),
  );

export const nameStage = (stage: StageParams): string => Object.values(stage).join(' · ');
