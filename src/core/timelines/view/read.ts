import type { ModelInfo, SpawnPlan } from '../../../sdk';
import { UserError, refuse } from '../../base/problems';
import { pickEntries } from '../../base/records';
import { readInputs } from '../../binding/binding';
import { findModel, resolveParams } from '../../binding/field-values';
import { modelAsBound } from '../../binding/row-filter';
import { bindsTimelineField } from '../../binding/timeline-fields';
import { findColumnSource } from '../../binding/value-sources';
import { Book } from '../../formulas/book';
import type { Params, Scenario } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import type { StaysWhole } from '../../project/whole-columns';
import { askWhichPace } from '../../binding/ask-pace';
import { problemsOfStage, readStage } from '../../spawns/bind';
import { Enemies, enemyNameAt } from '../../spawns/enemies';
import type { AnyRows, TimelineRows } from '../../spawns/input-rows';
import { nameFinder } from '../../spawns/names';
import { labelColumn } from '../../tables/label-column';
import { isResult, keyOf, textOf, type Column } from '../../tables/table';
import { openHpDoubts } from './hp-doubts';
import { warnOfIllustrativeTotals } from './illustrative';
import { describeTables } from './tables';
import { isTimeline, type Part, type Spelling, type Timeline } from './timeline';

/** A scenario as far as a timeline needs it. It need not be saved. */
export type TimelineSource = Pick<Scenario, 'name' | 'model' | 'binding' | 'params'>;

/** A table with more enemies than this offers only those that the stage has. */
const MAX_OFFERED_ENEMIES = 500;

/** `params` stand in for the scenario's own, such as to choose another stage. */
export function timelineScenario(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  name: string,
  params?: Params,
) {
  const scenario = snapshot.scenario(name);
  if (!isTimeline(models, scenario)) refuse('notATimeline', { name });
  return params ? { ...scenario, params: { ...scenario.params, ...params } } : scenario;
}

function spellingOf(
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

/** The column of the enemies' names. A "Label" that is the same for most rows is passed over, as it names their kind. */
function nameColumnOf({ head, rows }: AnyRows['sheet']): Column | undefined {
  const tellsApart = (column: Column) => {
    if (column.type !== 'text' && column.type !== 'enum') return false;
    const texts = rows.map((row) => textOf(row, column)).filter(Boolean);
    return new Set(texts).size >= Math.sqrt(texts.length) && texts.length > rows.length / 2;
  };
  const columns = head.columns.filter((column) => head.key.includes(column.id) || tellsApart(column));
  return labelColumn({ ...head, columns }, rows);
}

function enemiesOf(plan: SpawnPlan, { enemies: rows, triggers }: TimelineRows): Timeline['enemies'] {
  const mixed = [
    ...plan.waves.flatMap(({ groups }) => groups),
    ...plan.groups,
    ...(plan.mixKeys.length > 0 ? plan.mixKeys : plan.rates),
  ];
  const column = rows && nameColumnOf(rows.sheet);
  const labels = new Map(
    rows?.passing.map((index) => [enemyNameAt(rows, index), column && textOf(rows.row(index), column)]),
  );
  const find = nameFinder([...labels.keys()], String);
  const rowNameOf = (name: string) => find(name)[0] ?? name;
  const spawned = mixed.flatMap(({ mix }) => mix).map(({ name }) => name);
  const used = new Set(spawned.map(rowNameOf));
  // The game knows an enemy by the spelling of its spawns, in this stage or another, so that is what gestures write.
  const elsewhere =
    rows && typeof triggers?.resolved.bound.fields.enemyType === 'string'
      ? triggers.sheet.rows.map((_, index) => triggers.link(index, 'enemyType'))
      : [];
  const spellings = Map.groupBy(new Set([...spawned, ...elsewhere]), rowNameOf);
  const spell = (name: string) =>
    spellings.get(name)?.includes(name) ? name : (spellings.get(name)?.[0] ?? name);
  const finder = new Enemies(rows);
  const figuresOf = (name: string) =>
    rows && finder.has(name) ? finder.named(name, rows, 0, 'id') : undefined;
  // The table's own order keeps each lane in its place while enemies are added and removed.
  return [...new Set([...labels.keys(), ...used])]
    .filter((name) => labels.size <= MAX_OFFERED_ENEMIES || used.has(name))
    .map((name) => ({
      name: spell(name),
      label: labels.get(name) || spell(name),
      isUsed: used.has(name),
      figures: figuresOf(name),
    }));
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
  const { plan, rows, stage } = read;
  const problems = [
    ...problemsOfStage(read),
    ...askWhichPace(snapshot, model, binding).map(({ problem }) => problem),
  ];
  if (!rows.triggers && !rows.waves && !rows.rates && problems.length > 0) throw new UserError(problems);

  // This comes before the enemies that the stage does not spawn are read.
  const illustrative = warnOfIllustrativeTotals(snapshot, plan, read.report.cells);
  const book = new Book(snapshot);
  const spelling = (part: Part, field: string) => spellingOf(book, model, scenario, part, field);
  const described = describeTables(rows, params, spelling, staysWhole);

  const isDirector = (name: string) => name === 'director';
  const director = readInputs(
    snapshot,
    { ...model, inputs: pickEntries(model.inputs, isDirector) },
    pickEntries(binding, isDirector),
    params,
  );
  // A director that names no cap has a new director's, as long as it plays only a length and single triggers.
  const hasEnd = plan.lengthSec !== null || Boolean(plan.tailSec);
  const isPlain = binding.director && hasEnd && !bindsTimelineField(model, binding);
  const usualCap = (isPlain && model.inputs.director?.starter?.rows[0]?.hardCap) || 0;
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
    illustrative,
    ...described,
    enemies: enemiesOf(plan, rows),
    hpDoubts: openHpDoubts(binding).map(({ name }) => name),
    params,
    hasFormulas: Object.values(rows).some(hasFormula),
    hardCap: Number(director.inputs.director?.[0]?.hardCap || usualCap),
    boostSec: Number(director.inputs.director?.[0]?.boostSec ?? 0),
    cells: {
      durationSec: params.lengthSec ? undefined : cellOf('stage', 'durationSec'),
      hardCap: cellOf('director', 'hardCap'),
      boostSec: cellOf('director', 'boostSec'),
    },
  };
}
