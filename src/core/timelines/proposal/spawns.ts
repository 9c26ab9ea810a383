// Proposes how a timeline reads a game's waves, from any one of their tables and from what the user has already said.
import { COUNT_PREFIX, type ModelInfo, type TimelineInput } from '../../../sdk';
import { problem, unlessRefused, type Details, type ProblemCode } from '../../base/problems';
import { pickEntries } from '../../base/records';
import type { OpenQuestion, ScenarioDraft } from '../../binding/questions';
import { ALL_ROWS, filterOf, filterRows, withFilter } from '../../binding/row-filter';
import { Book } from '../../formulas/book';
import type { Binding, Params } from '../../project/settings';
import { nameRow } from '../../tables/address';
import { ancestorColumns } from '../../tables/family';
import { EVIDENT } from '../../vocabulary/spawn-names';
import { enemyFigures, figureIn } from './enemy-figures';
import { findEnemyTable, idColumnOf } from './enemy-table';
import { bindPart, isPart, rolesIn } from './given';
import { isAboutSpawns } from './kinds';
import { stagesNamedBy } from './links';
import { fieldsOfParts, type PartFields } from './parts';
import type { RolesOf } from './roles';
import { choiceIn, isOneStage, stageColumns, withStageFilter } from './stages';
import { findCore, findTables, type Tables } from './structure';
import { SurveyedColumn, type Survey, type SurveyedTable } from './survey';

export interface TimelineDraft extends ScenarioDraft {
  /** Any one table of the game's waves. */
  table?: string;
  /** The inputs that are to have no table. A field is left unbound through its input's `keepsDefault`. */
  declined?: readonly string[];
}

const doubtAbout = (
  input: string,
  field: string | undefined,
  code: ProblemCode,
  details: Details,
): OpenQuestion => ({
  input,
  field,
  problem: problem(code, details, { place: field ? `${input}.${field}` : input }),
  answers: [],
});

const entriesOf = (tables: Tables) => Object.entries(tables) as [TimelineInput, SurveyedTable][];

class SpawnProposal {
  readonly doubts: OpenQuestion[] = [];
  readonly #model: ModelInfo;
  readonly #draft: TimelineDraft;
  readonly #rolesOf: RolesOf;
  /** The table of spawns, or else of rates. */
  readonly #core: SurveyedTable;
  readonly #tables: Tables;
  #hpSuspects: SurveyedColumn[] = [];

  constructor(model: ModelInfo, draft: TimelineDraft, rolesOf: RolesOf, core: SurveyedTable, found: Tables) {
    [this.#model, this.#draft, this.#rolesOf, this.#core] = [model, draft, rolesOf, core];
    this.#tables = pickEntries(
      found,
      (input) => found[input as TimelineInput] !== undefined && this.#isWanted(input),
    );
  }

  #isWanted(input: string): boolean {
    return !this.#draft.declined?.includes(input);
  }

  /** The columns that name a table's stage. One that is nested in the stages needs none. */
  #stageOf = (table: SurveyedTable): SurveyedColumn[] =>
    this.#isUnderStage(table) ? [] : stageColumns(table, this.#rolesOf(table));

  #isUnderStage(table: SurveyedTable): boolean {
    return table.ancestors.includes(this.#tables.stage!);
  }

  /** What the user's filter on a table says about the stage. */
  #choiceIn(table: SurveyedTable) {
    const bound = Object.values(this.#draft.binding).find(
      (one) => one.table === table.name && filterOf(one) !== undefined,
    );
    const depth = this.#tables.stage?.ancestors.length ?? 0;
    const columns = this.#isUnderStage(table)
      ? ancestorColumns(table.head).slice(0, depth + 1)
      : this.#stageOf(table);
    return choiceIn(
      table,
      bound,
      columns.map(({ name }) => name),
    );
  }

  /** Finds the table of stages that a column names. There is none while the user's filter takes in several stages. */
  findStages(chosen: SurveyedTable): void {
    const tables = this.#tables;
    const top = tables.waves ?? this.#core;
    const [column, other] = this.#stageOf(top);
    const isChosen = chosen.key && chosen.has('stage', 'level') && !Object.values(tables).includes(chosen);
    if (column && !other && this.#isWanted('stage'))
      tables.stage ??= isChosen ? chosen : stagesNamedBy(column);
    if (!tables.stage || (this.#choiceIn(top)?.isFree && !this.#draft.binding.stage)) delete tables.stage;
  }

  /** The table of enemies and its fields. Where there is none, a row of spawns may give its own enemy's HP. */
  #enemies(parts: PartFields, named: SurveyedColumn[]): void {
    const [tables, core] = [this.#tables, this.#core];
    const counted = [...(this.#rolesOf(core).counts?.keys() ?? [])];
    const names = [...new Set([...named.flatMap((column) => column.names), ...counted])];
    const own = tables.triggers &&
      figureIn(core, 'hp', EVIDENT) && { table: core, id: this.#rolesOf(core).enemy };
    const found = tables.enemies
      ? { table: tables.enemies, id: idColumnOf(tables.enemies, names) }
      : (findEnemyTable(
          core,
          names,
          named.map(({ column }) => column.references),
        ) ?? own);
    if (!found && counted.length > 0 && parts.triggers?.[COUNT_PREFIX + counted[0]])
      this.doubts.push(
        doubtAbout('triggers', COUNT_PREFIX + counted[0], 'countsAssumed', {
          table: core.name,
          names: counted.join(', '),
        }),
      );
    if (!found) return;
    const [{ triggers: group, waves: wave, stage }, used] = [
      tables,
      [...this.#stageOf(core), ...Object.values(parts.hpKeys ?? {})].filter(
        (one) => one instanceof SurveyedColumn,
      ),
    ];
    const hasOthers = Boolean(
      tables.bosses ??
      tables.rates ??
      parts.stage?.finalBoss ??
      (wave !== group ? (parts.waves?.elites ?? parts.waves?.bosses) : undefined),
    );
    // Where one row is both a wave and its only group, `wave` is the plainer name for it.
    const number = this.#rolesOf(core).wave;
    const isOneRow =
      wave === group && (!number || core.split([number, ...this.#stageOf(core)]).length === core.rows.length);
    const { fields, doubts, suspects } = enemyFigures(
      found.table,
      isOneRow ? { wave, group, stage } : { group, wave, stage },
      used,
      hasOthers,
    );
    [tables.enemies, parts.enemies] = [
      found.table,
      { id: found.id === found.table.key ? undefined : found.id, ...fields },
    ];
    if (this.#draft.binding.enemies?.fields.hp) return;
    this.doubts.push(...doubts);
    this.#hpSuspects = suspects;
  }

  /** Waves whose tables hold no times at all would be drawn in one instant. */
  #assumePace(binding: Binding): void {
    const { waves, triggers } = binding;
    const timing = /^(?:startSec|atShare|durationSec|pause|interval|rate|triggerSec|endSec)/;
    const fields = [waves, triggers].flatMap((bound) =>
      Object.keys({ ...bound?.fields, ...bound?.keepsDefault }),
    );
    if (!waves || !triggers || fields.some((field) => timing.test(field))) return;
    waves.fields = { order: { constant: 'sequential' }, pauseAfter: { constant: '5' }, ...waves.fields };
    triggers.fields = { ...triggers.fields, interval: { constant: '1' } };
    this.doubts.push(doubtAbout('triggers', 'interval', 'paceAssumed', { table: triggers.table }));
  }

  bind(): Binding {
    const [tables, { binding: given, params }] = [this.#tables, this.#draft];
    const hasOwnTimes = given.triggers?.fields.triggerSec !== undefined && !this.#rolesOf(this.#core).wave;
    const hasNone = !this.#isWanted('waves') || (!tables.waves && (hasOwnTimes || given.phases));
    const { parts, named } = fieldsOfParts({
      tables,
      rolesOf: this.#rolesOf,
      stageOf: this.#stageOf,
      hasWaves: given.waves ? true : hasNone ? false : undefined,
      hasLength: Boolean(params.lengthSec ?? given.stage?.fields.durationSec),
    });
    if (parts.waves) tables.waves ??= tables.triggers;
    if (this.#isWanted('enemies')) this.#enemies(parts, named);
    const binding = { ...given };
    for (const [input, table] of entriesOf(tables)) {
      const { bound, doubts } = bindPart(input, table, parts[input] ?? {}, given[input]);
      binding[input] = bound;
      this.doubts.push(...doubts);
    }
    const mayScaleHp = this.#hpSuspects.flatMap(({ table, name: column }) => {
      const input = (['enemies', 'waves', 'triggers', 'stage'] as const).find((any) => tables[any] === table);
      return input ? { input, column } : [];
    });
    if (mayScaleHp.length > 0) binding.enemies = { ...binding.enemies!, mayScaleHp };
    this.#assumePace(binding);
    return binding;
  }

  /** Narrows each input to one stage, and returns the parameters that pick it. */
  narrow(binding: Binding): Params {
    const tables = this.#tables;
    const { waves, triggers, stage } = tables;
    // The rows of one table are filtered once, as waves if it has them.
    if (waves && waves === triggers && filterOf(binding.waves!) === undefined)
      [binding.waves, binding.triggers] = [
        withFilter(binding.waves!, filterOf(binding.triggers!)),
        withFilter(binding.triggers!, undefined),
      ];
    const chosen = this.#choiceIn(waves ?? this.#core);
    let params: Params = {};
    for (const [input, table] of chosen?.isFree ? [] : entriesOf(tables)) {
      const isInWaves = input === 'triggers' && waves && (table === waves || table.ancestors.includes(waves));
      if (
        ['stage', 'enemies', 'mix'].includes(input) ||
        isInWaves ||
        (input === 'waves' && binding.stage?.fields.waveIds)
      )
        continue;
      // A filter that only names a stage gives way to the parameter, so that the stage's own row goes with it.
      const choice = this.#choiceIn(table);
      const givesWay = stage && choice?.isOnlyStage && choice.stage === chosen?.stage;
      if (givesWay) binding[input] = withFilter(binding[input]!, undefined);
      const isLink = (column: SurveyedColumn) =>
        input === 'triggers' && column.name === binding.triggers!.fields.wave;
      const columns = choice && !givesWay ? [] : this.#stageOf(table).filter((column) => !isLink(column));
      const bound = binding[input]!;
      if (
        columns.length === 0 &&
        filterOf(bound) === undefined &&
        !this.#isUnderStage(table) &&
        isOneStage(table, this.#rolesOf(table), bound)
      )
        binding[input] = withFilter(bound, ALL_ROWS);
      if (columns.length === 0) continue;
      const narrowed = withStageFilter(this.#model, binding[input]!, columns);
      [binding[input], params] = [narrowed.bound, { ...narrowed.params, ...params }];
    }
    if (chosen?.stage !== undefined && (stage || 'stage' in params))
      return { ...params, stage: chosen.stage };
    const isTied =
      stage &&
      (this.#isUnderStage(waves ?? this.#core) || binding.stage!.fields.waveIds || filterOf(binding.stage!));
    const sheet = isTied && new Book(stage.survey.snapshot).sheet(stage.name);
    const [first] =
      (sheet && unlessRefused(() => filterRows(sheet, binding.stage!, this.#draft.params))) || [];
    return first === undefined || !sheet
      ? params
      : { ...params, stage: nameRow(sheet.head, sheet.rows[first]!, first) };
  }
}

/** Completes the draft's binding of the timeline's own inputs. It is returned as it is if it leads to no spawns. */
export function proposeSpawns(
  survey: Survey,
  model: ModelInfo,
  draft: TimelineDraft,
): ScenarioDraft & { doubts: OpenQuestion[] } {
  const { binding: given, table } = draft;
  const pinned: Tables = Object.fromEntries(
    Object.entries(given).flatMap(([input, bound]) =>
      isPart(input) ? [[input, survey.table(bound.table)]] : [],
    ),
  );
  const rolesOf = rolesIn(survey, given);
  const chosen =
    table === undefined
      ? (pinned.triggers ?? pinned.rates ?? pinned.waves ?? pinned.stage)
      : survey.table(table);
  const found = chosen && findCore(chosen, rolesOf);
  const known =
    pinned.triggers ?? pinned.rates ?? (found && isAboutSpawns(found, rolesOf(found)) ? found : undefined);
  // A table whose names say nothing is still the user's choice. They then say what its columns are.
  const core = known ?? (table === undefined ? pinned.waves : chosen);
  if (!core || !chosen) return { binding: given, params: draft.params, doubts: [] };

  const proposal = new SpawnProposal(model, draft, rolesOf, core, findTables(core, chosen, pinned, rolesOf));
  proposal.findStages(chosen);
  const binding = proposal.bind();
  const params = proposal.narrow(binding);
  const typed = pickEntries(draft.params, (name) => draft.params[name] !== '' || !(name in params));
  const doubts = known
    ? proposal.doubts
    : [doubtAbout('triggers', undefined, 'noSpawnsFound', { table: core.name })];
  return { binding, params: { ...params, ...typed }, doubts };
}
