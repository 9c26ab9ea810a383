// Proposes how a timeline reads a game's waves, from any one of their tables and from what the user has already said.
import { COUNT_PREFIX, timelineInputs, type ModelInfo, type TimelineInput } from '../../../sdk';
import { problem } from '../../base/problems';
import { columnsReadBy } from '../../binding/field-sources';
import type { OpenQuestion, ScenarioDraft } from '../../binding/questions';
import { filterOf, withFilter } from '../../binding/row-filter';
import type { Binding, BoundInput, Params } from '../../project/settings';
import { nameRow } from '../../tables/address';
import type { Role } from '../../vocabulary/spawn-names';
import { enemyFigures, figureIn } from './enemy-figures';
import { findEnemyTable, idColumnOf } from './enemy-table';
import { fieldsOfParts, type PartFields } from './parts';
import { assignRoles, type Roles } from './roles';
import { stageColumns, stageFilter } from './stages';
import { findCore, findTables, stagesNamedBy, type RolesOf, type Tables } from './structure';
import { SurveyedColumn, type Survey, type SurveyedTable } from './survey';
import type { Fields } from './timing';
import { likelyUnits } from './units';

export interface TimelineDraft extends ScenarioDraft {
  /** Any one table of the game's waves. */
  table?: string;
  /** The inputs that are to have no table. A field is left unbound through its input's `keepsDefault`. */
  declined?: readonly string[];
}

/** The role that a column has, if the user binds it to one of these fields. */
const ROLE_OF: Record<string, Role> = {
  triggerSec: 'time',
  startSec: 'time',
  atShare: 'time',
  endSec: 'end',
  durationSec: 'duration',
  enemyType: 'enemy',
  density: 'count',
  counts: 'count',
  batch: 'batch',
  repeats: 'repeats',
  interval: 'interval',
  rate: 'rate',
  number: 'wave',
};

/** Fields that say the same thing in different ways. Once the user gives one, the others are not proposed. */
const RIVALS = [
  ['triggerSec', 'startSec', 'atShare'],
  ['interval', 'rate'],
  ['density', 'counts', 'repeats'],
  ['durationSec', 'endSec'],
  ['weights', 'firstShare'],
];

const isPart = (input: string): input is TimelineInput => Object.hasOwn(timelineInputs, input);

/** The roles of each table's columns, around those that the user has bound. */
export function rolesIn(survey: Survey, given: Binding = {}): RolesOf {
  const known = new Map<SurveyedTable, Roles>();
  return (table) => {
    if (known.has(table)) return known.get(table)!;
    const bound = Object.entries(given).filter(
      ([input, one]) => isPart(input) && input !== 'enemies' && one.table === table.name,
    );
    const sources = bound.flatMap(([, { fields }]) => Object.entries(fields));
    const pinned = sources.flatMap(([field, source]) =>
      ROLE_OF[field] && table.column(source) ? [[ROLE_OF[field], table.column(source)]] : [],
    );
    const read = bound.flatMap(([, one]) => columnsReadBy(survey.snapshot, withFilter(one, undefined)));
    known.set(
      table,
      assignRoles(
        table,
        Object.fromEntries(pinned),
        table.columns.filter(({ column }) => read.includes(column.id)),
      ),
    );
    return known.get(table)!;
  };
}

/** The proposed fields under the user's own, in the order in which the input declares them. */
function bindPart(
  input: TimelineInput,
  table: SurveyedTable,
  proposed: Fields,
  given: BoundInput | undefined,
) {
  const isSettled = (field: string) =>
    given?.keepsDefault?.[field] ||
    (field.startsWith(COUNT_PREFIX) && (given?.fields.enemyType ?? given?.fields.density)) ||
    (RIVALS.find((rivals) => rivals.includes(field)) ?? [field]).some(
      (rival) => given?.fields[rival] !== undefined,
    );
  const open = Object.entries(proposed).filter(([field, source]) => source && !isSettled(field));
  const columns = Object.fromEntries(
    open.flatMap(([field, source]) => (source instanceof SurveyedColumn ? [[field, source]] : [])),
  );
  const fields = Object.fromEntries(
    open.map(([field, source]) => [field, source instanceof SurveyedColumn ? source.source : source!]),
  );
  const likely = likelyUnits(timelineInputs[input], columns);
  const units = { ...likely, ...given?.units };
  const bound: BoundInput = {
    ...given,
    table: table.name,
    fields: { ...fields, ...given?.fields },
    ...(Object.keys(units).length > 0 && { units }),
  };
  const doubts = Object.keys(likely)
    .filter((field) => units[field] === 'ms' && !given?.units?.[field])
    .map((field): OpenQuestion => ({
      input,
      field,
      problem: problem(
        'readAsMs',
        { name: columns[field]!.name, value: Math.max(...columns[field]!.values) },
        { place: `${input}.${field}` },
      ),
      answers: [],
    }));
  return { bound, doubts };
}

/** The table of enemies and its fields. Where there is none, a row of spawns may give its own enemy's HP. */
function proposeEnemies(tables: Tables, parts: PartFields, named: SurveyedColumn[], used: SurveyedColumn[]) {
  const counted = Object.keys(parts.triggers ?? {}).filter((field) => field.startsWith(COUNT_PREFIX));
  const names = [
    ...new Set([
      ...named.flatMap((column) => column.names),
      ...counted.map((field) => field.slice(COUNT_PREFIX.length)),
    ]),
  ];
  const core = (tables.triggers ?? tables.rates)!;
  const found = tables.enemies
    ? { table: tables.enemies, id: idColumnOf(tables.enemies, names) }
    : findEnemyTable(
        core,
        names,
        named.map(({ column }) => column.references),
      );
  if (!found) return undefined;
  const scopes = {
    group: tables.triggers,
    wave: parts.waves && (tables.waves ?? tables.triggers),
    stage: tables.stage,
  };
  // Where one row is both a wave and its only group, `wave` is the plainer name for it.
  const isOneRow =
    scopes.wave === scopes.group &&
    core.split([parts.waves?.number as SurveyedColumn, ...used]).length === core.rows.length;
  const { fields, doubts } = enemyFigures(
    found.table,
    isOneRow ? { wave: scopes.wave, group: scopes.group, stage: scopes.stage } : scopes,
    used,
  );
  return {
    table: found.table,
    fields: { id: found.id === found.table.key ? undefined : found.id, ...fields },
    doubts,
  };
}

/** Completes the draft's binding of the timeline's own inputs. It is returned as it is if it leads to no spawns. */
export function proposeSpawns(survey: Survey, model: ModelInfo, draft: TimelineDraft) {
  const { binding: given, declined = [] } = draft;
  const pinned: Tables = Object.fromEntries(
    Object.entries(given).flatMap(([input, { table }]) =>
      isPart(input) ? [[input, survey.table(table)]] : [],
    ),
  );
  const rolesOf = rolesIn(survey, given);
  const chosen =
    draft.table === undefined
      ? (pinned.triggers ?? pinned.rates ?? pinned.waves ?? pinned.stage)
      : survey.table(draft.table);
  // A table whose names say nothing is still the user's choice. They then say what its columns are.
  const fallback = chosen === pinned.stage ? undefined : chosen;
  const core = pinned.triggers ?? pinned.rates ?? (chosen && findCore(chosen, rolesOf)) ?? fallback;
  if (!core) return { binding: given, params: draft.params, doubts: [] as OpenQuestion[] };

  const found = findTables(core, chosen ?? core, pinned, rolesOf);
  const tables: Tables = Object.fromEntries(
    Object.entries(found).filter(([input, table]) => table && !declined.includes(input)),
  );
  const stageOf = (table: SurveyedTable) =>
    tables.stage && table.ancestors.includes(tables.stage) ? [] : stageColumns(table, rolesOf(table));
  const top = tables.waves ?? core;
  const [own, other] = stageOf(top);
  if (
    own &&
    !other &&
    !declined.includes('stage') &&
    !filterOf(given.waves ?? given.triggers ?? { table: '', fields: {} })?.match(/^(?!.*@stage\b)/s)
  )
    tables.stage ??=
      chosen?.key &&
      chosen !== top &&
      chosen !== core &&
      !Object.values(tables).includes(chosen) &&
      chosen.has('stage', 'level')
        ? chosen
        : stagesNamedBy(own);
  if (!tables.stage) delete tables.stage;

  const hasOwnTimes = given.triggers?.fields.triggerSec !== undefined && !rolesOf(core).wave;
  const hasWaves = pinned.waves
    ? true
    : declined.includes('waves') || (hasOwnTimes && !tables.waves) || pinned.phases
      ? false
      : undefined;
  const { parts, named } = fieldsOfParts({
    tables,
    rolesOf,
    stageOf,
    hasWaves,
    hasLength: Boolean(draft.params.lengthSec),
  });
  if (parts.waves) tables.waves ??= tables.triggers;
  const enemies = declined.includes('enemies')
    ? undefined
    : proposeEnemies(tables, parts, named, stageOf(core));
  if (enemies) [tables.enemies, parts.enemies] = [enemies.table, enemies.fields];

  const [binding, doubts] = [{ ...given }, given.enemies?.fields.hp ? [] : [...(enemies?.doubts ?? [])]];
  let params: Params = {};
  for (const [input, table] of Object.entries(tables) as [TimelineInput, SurveyedTable][]) {
    const { bound, doubts: more } = bindPart(input, table, parts[input] ?? {}, given[input]);
    doubts.push(...more);
    binding[input] = bound;
  }
  // The rows of one table are filtered once, as waves if it has them.
  if (
    tables.waves &&
    tables.waves === tables.triggers &&
    filterOf(binding.triggers!) !== undefined &&
    filterOf(binding.waves!) === undefined
  )
    [binding.waves, binding.triggers] = [
      withFilter(binding.waves!, filterOf(binding.triggers!)),
      withFilter(binding.triggers!, undefined),
    ];
  for (const [input, table] of Object.entries(tables) as [TimelineInput, SurveyedTable][]) {
    const isNarrowed =
      ['stage', 'enemies', 'mix'].includes(input) ||
      (input === 'triggers' &&
        tables.waves &&
        (table === tables.waves || table.ancestors.includes(tables.waves)));
    const columns =
      isNarrowed || filterOf(binding[input]!) !== undefined
        ? []
        : stageOf(table).filter(
            (column) => input !== 'triggers' || !tables.waves || column !== rolesOf(table).group,
          );
    if (columns.length === 0) continue;
    const filter = stageFilter(model, columns);
    [binding[input], params] = [withFilter(binding[input]!, filter.formula), { ...filter.params, ...params }];
  }
  const { stage } = tables;
  if (stage?.rows[0] && top.ancestors.includes(stage)) params.stage = nameRow(stage.head, stage.rows[0], 0);
  const chosenParams = Object.entries(draft.params).filter(
    ([name, value]) => value !== '' || !(name in params),
  );
  return { binding, params: { ...params, ...Object.fromEntries(chosenParams) }, doubts };
}
