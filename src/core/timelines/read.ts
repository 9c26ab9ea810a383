import type { ModelInfo } from '../../sdk';
import { UserError, refuse } from '../base/problems';
import { pickEntries } from '../base/records';
import { readInputs } from '../binding/binding';
import { findModel, resolveParams } from '../binding/field-values';
import { ALL_ROWS, filterOf, spellFilter, withFilterParams } from '../binding/row-filter';
import { findColumnSource } from '../binding/value-sources';
import { Book } from '../formulas/book';
import type { Scenario } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { StaysWhole } from '../project/whole-columns';
import { findColumn } from '../tables/address';
import { keyOf, textOf } from '../tables/table';
import {
  isTimeline,
  TIME_FIELDS,
  type TimelineItem,
  type Part,
  type PartTable,
  type Spelling,
  type Timeline,
} from './timeline';

export function timelineScenario(snapshot: Snapshot, name: string) {
  const scenario = snapshot.scenario(name);
  return isTimeline(scenario) ? scenario : refuse('notATimeline', { name });
}

/** Reads only the named inputs, so that a fault in another, such as the enemies, does not hide the timeline. */
export function readNamedInputs(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  scenario: Pick<Scenario, 'model' | 'binding' | 'params'>,
  names: string[],
) {
  const model = withFilterParams(findModel(models, scenario.model), scenario.binding);
  const isNamed = (name: string) => names.includes(name);
  const params = resolveParams(model, [scenario.params]);
  return readInputs(
    snapshot,
    { ...model, inputs: pickEntries(model.inputs, isNamed) },
    pickEntries(scenario.binding, isNamed),
    params,
  );
}

export function spellingOf(
  book: Book,
  model: ModelInfo,
  { binding, params }: Scenario,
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

/** Reads a scenario as a timeline. An editor passes `staysWhole` to learn which columns need dragged values rounded. */
export function readTimeline(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  name: string,
  staysWhole?: StaysWhole,
): Timeline {
  const scenario = timelineScenario(snapshot, name);
  const { inputs, rows, cells, problems } = readNamedInputs(snapshot, models, scenario, [
    'stage',
    'phases',
    'triggers',
    'director',
  ]);
  const [stage, director] = [inputs.stage?.[0], inputs.director?.[0]];
  if (typeof stage?.durationSec !== 'number' || !inputs.phases || !inputs.triggers)
    throw new UserError(problems);

  const [book, model] = [new Book(snapshot), findModel(models, scenario.model)];

  function readPart<P extends Part>(
    part: P,
  ): { about: PartTable; items: TimelineItem<P>[]; unplaced: number } {
    const bound = scenario.binding[part]!;
    const { table: tableName, fields } = bound;
    const table = snapshot.table(tableName);
    const columns = Object.entries(fields).flatMap(([field, source]) =>
      typeof source === 'string' ? [[field, findColumn(table, source)] as const] : [],
    );
    const items = inputs[part]!.flatMap((values, index) => {
      const [row, time] = [table.rows[rows[part]![index]!]!, values[TIME_FIELDS[part]]];
      const texts = Object.fromEntries(columns.map(([field, column]) => [field, textOf(row, column)]));
      return typeof time === 'number'
        ? ({ ...values, part, row: row.id, time, texts } as TimelineItem<P>)
        : [];
    });
    const described = columns.map(([field, column]) => [
      field,
      {
        id: column.id,
        isWhole: field === 'maxEnemyCount' || Boolean(staysWhole?.(snapshot.head(table.id), column)),
        ...spellingOf(book, model, scenario, part, field),
      },
    ]);
    const filter = filterOf(bound) === ALL_ROWS ? undefined : spellFilter(bound, scenario.params);
    const about = { table: table.id, columns: Object.fromEntries(described), filter };
    return {
      about,
      items: items.sort((a, b) => a.time - b.time),
      unplaced: inputs[part]!.length - items.length,
    };
  }

  const [phases, triggers] = [readPart('phases'), readPart('triggers')];
  const enemies = snapshot.all('tables').find((head) => head.name === scenario.binding.enemies?.table);
  const known = enemies ? snapshot.table(enemies.id).rows.map((row) => keyOf(enemies, row).join()) : [];
  const cellOf = (input: string, field: string) => {
    const read = cells.find((cell) => cell.input === input && cell.field === field);
    const isColumn = read && typeof scenario.binding[input]?.fields[field] !== 'object';
    return isColumn ? { ...read.cell, ...spellingOf(book, model, scenario, input, field) } : undefined;
  };
  const stageTable = snapshot.table(scenario.binding.stage!.table);
  const stageRow = stageTable.rows.find(({ id }) => id === cellOf('stage', 'durationSec')?.row);
  return {
    scenario: scenario.name,
    mode: (stageRow && keyOf(stageTable, stageRow).join()) || scenario.name,
    durationSec: stage.durationSec,
    phases: phases.items,
    triggers: triggers.items,
    unplaced: phases.unplaced + triggers.unplaced,
    tables: { phases: phases.about, triggers: triggers.about },
    enemyTypes: [...new Set([...known, ...triggers.items.map(({ enemyType }) => enemyType ?? '')])].filter(
      Boolean,
    ),
    hardCap: Number(director?.hardCap ?? 0),
    boostSec: Number(director?.boostSec ?? 0),
    cells: {
      durationSec: cellOf('stage', 'durationSec'),
      hardCap: cellOf('director', 'hardCap'),
      boostSec: cellOf('director', 'boostSec'),
    },
  };
}
