import type { ModelInfo, SpawnPlan } from '../../../sdk';
import { UserError, refuse } from '../../base/problems';
import { pickEntries } from '../../base/records';
import { readInputs } from '../../binding/binding';
import { findModel, resolveParams } from '../../binding/field-values';
import { ALL_ROWS, filterOf, modelAsBound, spellFilter } from '../../binding/row-filter';
import { findColumnSource } from '../../binding/value-sources';
import { Book } from '../../formulas/book';
import { ROW_FILTER, type Scenario } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import type { StaysWhole } from '../../project/whole-columns';
import { problemsOfStage, readStage } from '../../spawns/bind';
import { enemyNameAt } from '../../spawns/enemies';
import type { AnyRows } from '../../spawns/input-rows';
import { labelColumn } from '../../tables/label-column';
import { isResult, keyOf, textOf } from '../../tables/table';
import { isTimeline, rowIdOf, type Part, type PartTable, type Spelling, type Timeline } from './timeline';

/** A scenario as far as a timeline needs it. It need not be saved. */
export type TimelineSource = Pick<Scenario, 'name' | 'model' | 'binding' | 'params'>;

/** A table with more enemies than this offers only those that the stage has. */
const MAX_OFFERED_ENEMIES = 500;

export function timelineScenario(snapshot: Snapshot, models: readonly ModelInfo[], name: string) {
  const scenario = snapshot.scenario(name);
  return isTimeline(models, scenario) ? scenario : refuse('notATimeline', { name });
}

export function spellingOf(
  book: Book,
  model: ModelInfo,
  { binding, params }: Pick<Scenario, 'binding' | 'params'>,
  name: string,
  fieldName: string,
): Spelling {
  const [bound, input] = [binding[name]!, model.inputs[name]!];
  const [sheet, field] = [book.sheet(bound.table), input.fields[fieldName]];
  const { column, unit } = (field && findColumnSource({ sheet, input, bound, params }, fieldName)) ?? {};
  const isTime = field?.kind === 'number' && field.unit === 'seconds';
  const saysUnit = isTime && column?.type === 'text' && sheet.holdsQuantities(column);
  return { decimalComma: column?.decimalComma, unit, saysUnit };
}

function enemiesOf(plan: SpawnPlan, rows: AnyRows | undefined): Timeline['enemies'] {
  const mixed = [
    ...plan.waves.flatMap(({ groups }) => groups),
    ...plan.groups,
    ...plan.rates,
    ...plan.mixKeys,
  ];
  const used = new Set(mixed.flatMap(({ mix }) => mix).map(({ name }) => name));
  const column = rows && labelColumn(rows.sheet.head, rows.sheet.rows);
  const labels = new Map(
    rows?.passing.map((index) => [enemyNameAt(rows, index), column && textOf(rows.row(index), column)]),
  );
  // The table's own order keeps each lane in its place while enemies are added and removed.
  return [...new Set([...labels.keys(), ...used])]
    .filter((name) => labels.size <= MAX_OFFERED_ENEMIES || used.has(name))
    .map((name) => ({ name, label: labels.get(name) || name, isUsed: used.has(name) }));
}

/** Reads a scenario as a timeline. An editor passes `staysWhole` to learn which columns need dragged values rounded. */
export function readTimeline(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  source: string | TimelineSource,
  staysWhole?: StaysWhole,
): Timeline {
  const scenario = typeof source === 'string' ? timelineScenario(snapshot, models, source) : source;
  const { binding } = scenario;
  const model = modelAsBound(findModel(models, scenario.model), binding);
  const params = resolveParams(model, [scenario.params]);
  const read = readStage(snapshot, model, binding, params);
  const [{ plan, rows, stage }, problems] = [read, problemsOfStage(read)];
  if (!rows.triggers && !rows.waves && !rows.rates && problems.length > 0) throw new UserError(problems);

  const book = new Book(snapshot);
  const [tables, texts]: [Timeline['tables'], Timeline['texts']] = [{}, {}];
  for (const [part, input] of Object.entries(rows) as [Part, AnyRows][]) {
    const { sources, bound, input: declared } = input.resolved;
    const { head } = input.sheet;
    const columns = [...sources].flatMap(([field, from]) =>
      'column' in from && !from.path ? { field, ...from } : [],
    );
    const described = columns.map(({ field, column }) => {
      const own = declared.fields[field]!;
      const isWhole = (own.kind === 'number' && own.whole) || Boolean(staysWhole?.(head, column));
      return [
        field,
        { id: column.id, name: column.name, isWhole, ...spellingOf(book, model, scenario, part, field) },
      ];
    });
    tables[part] = {
      table: head.id,
      columns: Object.fromEntries(described),
      fixed: pickEntries(
        bound.fields,
        (field) => field !== ROW_FILTER && typeof bound.fields[field] === 'object',
      ) as PartTable['fixed'],
      filter: filterOf(bound) === ALL_ROWS ? undefined : spellFilter(bound, params),
    };
    for (const row of [...input.values.keys()].map((index) => input.row(index)))
      texts[rowIdOf({ part, row: row.id })] = Object.fromEntries(
        columns.map(({ field, column }) => [field, textOf(row, column)]),
      );
  }

  const isDirector = (name: string) => name === 'director';
  const director = readInputs(
    snapshot,
    { ...model, inputs: pickEntries(model.inputs, isDirector) },
    pickEntries(binding, isDirector),
    params,
  );
  const cellOf = (input: string, field: string) => {
    const found = [...read.report.cells, ...director.cells].find(
      (cell) => cell.input === input && cell.field === field,
    );
    const isColumn = found && typeof binding[input]?.fields[field] !== 'object';
    return isColumn ? { ...found.cell, ...spellingOf(book, model, scenario, input, field) } : undefined;
  };
  const hasFormula = ({ resolved, sheet }: AnyRows) =>
    [...resolved.sources.values()].some(
      (from) =>
        'formula' in from ||
        ('column' in from &&
          sheet.rows.some((row) => isResult(row, from.column) || row.tags?.[from.column.id]?.calculated)),
    );
  return {
    scenario: scenario.name,
    model: model.name,
    mode:
      (stage !== undefined && keyOf(rows.stage!.sheet.head, rows.stage!.row(stage)).join()) || scenario.name,
    plan,
    problems,
    tables,
    texts,
    enemies: enemiesOf(plan, rows.enemies),
    params,
    hasFormulas: Object.values(rows).some(hasFormula),
    hardCap: Number(director.inputs.director?.[0]?.hardCap ?? 0),
    boostSec: Number(director.inputs.director?.[0]?.boostSec ?? 0),
    cells: {
      durationSec: params.lengthSec ? undefined : cellOf('stage', 'durationSec'),
      hardCap: cellOf('director', 'hardCap'),
      boostSec: cellOf('director', 'boostSec'),
    },
  };
}

// TEMPORARY, so that the build passes while the callers are ported. Delete it once nothing uses it.
export function readNamedInputs(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  scenario: Pick<Scenario, 'model' | 'binding' | 'params'>,
  names: string[],
) {
  const model = modelAsBound(findModel(models, scenario.model), scenario.binding);
  const isNamed = (name: string) => names.includes(name);
  return readInputs(
    snapshot,
    { ...model, inputs: pickEntries(model.inputs, isNamed) },
    pickEntries(scenario.binding, isNamed),
    resolveParams(model, [scenario.params]),
  );
}
