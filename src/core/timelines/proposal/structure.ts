// From any one table of a game's waves, finds the others, and says which part of a timeline each is.
import type { TimelineInput } from '../../../sdk';
import { EVIDENT, scales } from '../../vocabulary/spawn-names';
import type { Roles } from './roles';
import { best, coverage, type SurveyedColumn, type SurveyedTable } from './survey';

export type Tables = Partial<Record<TimelineInput, SurveyedTable>>;
export type RolesOf = (table: SurveyedTable) => Roles;

/** The parts that hold rows with times, of which a timeline needs `triggers` or `rates`. */
export type Kind = 'triggers' | 'rates' | 'mixKeys' | 'hpKeys' | 'bosses' | 'mix';

export const hpFactorOf = (table: SurveyedTable): SurveyedColumn | undefined =>
  table.columns.find(
    (column) =>
      scales([...column.meanings, ...(table.has('hp') ? table.meanings : [])], 'hp') &&
      column.score('time') === 0,
  );

/** A keyframe's `value` means what the name of its table says. */
export const valueOf = (table: SurveyedTable): SurveyedColumn | undefined =>
  table.columns.find((column) => column.meanings.length === 0 && column.isNumbers);

export function kindOf(table: SurveyedTable, rolesOf: RolesOf): Kind | undefined {
  const {
    time,
    enemy,
    bosses,
    count,
    counts,
    batch,
    repeats,
    interval,
    rate,
    weight,
    wave,
    end,
    duration,
    delay,
    lead,
  } = rolesOf(table);
  const amount = count ?? counts ?? repeats;
  if (
    time &&
    (table.has('boss') || !enemy) &&
    (enemy ?? bosses) &&
    !interval &&
    !rate &&
    !counts &&
    (table.has('boss') || !amount)
  )
    return 'bosses';
  if (time && !amount && !wave && !end && !duration) {
    const isCurve = table.has('keyframe') || !enemy;
    if (isCurve ? (rate ?? interval) : rate && !weight) return 'rates';
    if (!enemy && table.has('rate', 'interval') && !table.has('hp') && valueOf(table)) return 'rates';
    if (weight && !rate && !interval && !batch) return 'mixKeys';
    if (!enemy && hpFactorOf(table)) return 'hpKeys';
  }
  if (enemy && (weight ?? rate) && !amount && !time && !interval && !batch && !duration && !wave)
    return 'mix';
  // Enemies that each have a pace, and nothing that counts or ends it, are a pool that the game's code draws from.
  const isPool =
    (interval ?? rate) && !(amount ?? time ?? wave ?? duration ?? end) && !table.parent && enemy?.isUnique;
  if (isPool) return undefined;
  if (counts || (enemy && (amount ?? batch ?? interval ?? rate ?? time ?? delay ?? lead ?? wave)))
    return 'triggers';
  if (enemy && (table.has('wave') || table.parent?.has('wave'))) return 'triggers';
  const isWave = wave !== undefined || table.has('wave', 'spawn') || Boolean(table.parent?.has('wave'));
  return (isWave && (amount ?? batch ?? rate)) ||
    (isWave && interval && duration) ||
    (time && amount && interval)
    ? 'triggers'
    : undefined;
}

/** Whether a column's values are those by which another table's column names its rows. */
const leadsTo = (column: SurveyedColumn | undefined, target: SurveyedColumn | undefined) =>
  column !== undefined && target !== undefined && coverage(column.names, target) >= 0.8;

const mentions = (table: SurveyedTable, ...meanings: string[]) =>
  table.has(...meanings) || table.columns.some((column) => column.has(...meanings));

/** The column by which a table of waves or stages is named from elsewhere. */
export const idOf = (table: SurveyedTable, own: SurveyedColumn | undefined): SurveyedColumn | undefined =>
  own ?? table.key ?? table.columns.find((column) => column.meanings.join() === 'id');

export interface WaveLink {
  waves: SurveyedTable;
  /** The spawns' column. */
  from: SurveyedColumn;
  /** The waves' column. It lists groups if `isList`, and otherwise numbers the wave. */
  to: SurveyedColumn;
  isList: boolean;
}

/** How rows of spawns that are not nested in their waves name them, or are named by them. */
export function linkOf(
  triggers: SurveyedTable,
  waves: SurveyedTable,
  rolesOf: RolesOf,
): WaveLink | undefined {
  const [own, theirs] = [rolesOf(triggers), rolesOf(waves)];
  // Two tables that both count their waves' enemies are two sets of waves.
  if (theirs.count && own.count && !own.enemy) return undefined;
  const from =
    own.wave ?? triggers.columns.find(({ column }) => column.references === waves.name && !own.stage);
  const to = [waves.key, theirs.wave].find((column) => leadsTo(from, column));
  if (from && to && (waves.has('wave') || to === theirs.wave)) return { waves, from, to, isList: false };
  const id = idOf(triggers, own.group);
  const list = waves.columns.find(
    (column) =>
      (column.score('group') > EVIDENT ||
        column.column.references === triggers.name ||
        column.meanings.join() === 'spawn') &&
      leadsTo(column, id),
  );
  return list && (waves.has('wave') || theirs.wave)
    ? { waves, from: id!, to: list, isList: true }
    : undefined;
}

/** A table of stages that a column of another table names. */
export function stagesNamedBy(column: SurveyedColumn): SurveyedTable | undefined {
  const { table } = column;
  const isOwn = (other: SurveyedTable) =>
    other !== table && !other.parent && other.key && !other.has('wave', 'spawn');
  const scoreOf = (other: SurveyedTable) => {
    const isNamed =
      other.meanings.length === 1 &&
      other.has(
        ...(column.has('level') ? ['stage', 'level'] : ['stage', ...(column.isNumbers ? [] : ['level'])]),
      );
    const isReferred = column.column.references === other.name;
    if (
      (!isNamed && !isReferred) ||
      !isOwn(other) ||
      other.isStarter ||
      coverage(column.names, other.key!) < 1
    )
      return 0;
    // A table of levels with the EXP that each needs is about the player.
    if (other.has('level') && other.columns.some((one) => one.has('exp') && !one.has('reward', 'clear')))
      return 0;
    return 1 + Number(isNamed) + table.nearness(other);
  };
  return best(table.survey.tables, scoreOf);
}

/** The columns of a table of stages that list its waves. */
export const waveListOf = (
  stages: SurveyedTable,
  waves: SurveyedTable,
  rolesOf: RolesOf,
): SurveyedColumn | undefined =>
  stages.columns.find(
    (column) =>
      column !== stages.key &&
      (column.column.references === waves.name ||
        (column.has('wave') && !column.has('count', 'num') && column.score('wave') > 0)) &&
      (!column.isNumbers || column.has('id')) &&
      column !== rolesOf(stages).count &&
      leadsTo(column, waves.key ?? rolesOf(waves).wave),
  );

/** The table of spawns or of rates that goes with the chosen one. */
export function findCore(chosen: SurveyedTable, rolesOf: RolesOf): SurveyedTable | undefined {
  const strength = (table: SurveyedTable) => {
    const [kind, roles] = [kindOf(table, rolesOf), rolesOf(table)];
    if (kind !== 'triggers' && kind !== 'rates') return 0;
    const says = [
      roles.enemy ?? roles.counts,
      roles.count ?? roles.counts ?? roles.batch ?? roles.rate,
    ].filter(Boolean).length;
    // A wave that has a count of its own takes only its enemies from the table below it.
    const isMix =
      !roles.count &&
      !roles.counts &&
      !roles.time &&
      !roles.interval &&
      table.parent &&
      rolesOf(table.parent).count;
    return isMix ? 0 : 1 + says + (kind === 'rates' ? 1 : 0) + table.ancestors.length / 100;
  };
  for (const top of [chosen, ...chosen.ancestors]) {
    const found = best([top, ...top.descendants], strength);
    if (found && (found !== chosen || strength(found) > 2 || !linkedCore(chosen))) return found;
    if (found) break;
  }
  return linkedCore(chosen) ?? (kindOf(chosen, rolesOf) === 'bosses' ? chosen : undefined);

  function linkedCore(from: SurveyedTable, depth = 0): SurveyedTable | undefined {
    const others = from.survey.tables.filter(
      (table) => table !== from && mentions(table, 'wave', 'spawn', 'enemy'),
    );
    const isLinked = (table: SurveyedTable) => {
      const { stage, level, group } = rolesOf(table);
      const named = stage ?? level;
      const isMixed = kindOf(from, rolesOf) === 'mix' && leadsTo(group, rolesOf(from).group);
      return (
        isMixed ||
        linkOf(table, from, rolesOf) ||
        waveListOf(from, table, rolesOf) ||
        (named && !from.has('wave') && leadsTo(named, idOf(from, rolesOf(from).stage)))
      );
    };
    const cores = others
      .filter(isLinked)
      .flatMap(
        (table) =>
          best([table, ...table.descendants], strength) ??
          (depth === 0 && table.has('wave') ? (linkedCore(table, 1) ?? []) : []),
      );
    return best(cores, (table) => strength(table) + from.nearness(table));
  }
}

function parentWaves(triggers: SurveyedTable, rolesOf: RolesOf): SurveyedTable | undefined {
  const [own, { parent }] = [rolesOf(triggers), triggers];
  if (!parent || own.wave || triggers.meanings.join() === 'wave') return undefined;
  const named = triggers.ancestors.find((table) => table.meanings.at(-1) === 'wave' || rolesOf(table).wave);
  if (named || triggers.has('wave') || parent.has('stage', 'level')) return named;
  const { time, delay, lead, pause, interval } = rolesOf(parent);
  return parent.has('wave') || parent.parent || (time ?? delay ?? lead ?? pause ?? interval) || !own.time
    ? parent
    : undefined;
}

/** Completes `given`, the tables that the user has chosen, from the table of spawns or of rates. */
export function findTables(
  core: SurveyedTable,
  chosen: SurveyedTable,
  given: Tables,
  rolesOf: RolesOf,
): Tables {
  const isRates = given.rates === core || (given.triggers !== core && kindOf(core, rolesOf) === 'rates');
  const tables: Tables = { [isRates ? 'rates' : 'triggers']: core, ...given };
  const { triggers } = tables;
  if (triggers) {
    const isWaves = (table: SurveyedTable) =>
      table !== triggers &&
      mentions(table, 'wave') &&
      !rolesOf(table).enemy &&
      !rolesOf(table).counts &&
      !table.descendants.some((below) => below !== triggers && kindOf(below, rolesOf) === 'triggers') &&
      linkOf(triggers, table, rolesOf);
    tables.waves ??=
      parentWaves(triggers, rolesOf) ??
      best(
        core.survey.tables.filter(isWaves),
        (table) => Number(table === chosen) + Number(table.has('wave')) + core.nearness(table),
      );
  }
  const top = tables.waves ?? core;
  tables.stage ??= top.parent;
  if (!tables.stage) {
    const { stage, level } = rolesOf(top);
    const lists = (table: SurveyedTable) =>
      table !== top &&
      (table === chosen || table.has('stage', 'level')) &&
      !Object.values(tables).includes(table) &&
      waveListOf(table, top, rolesOf);
    tables.stage =
      stage || level
        ? undefined
        : best(
            core.survey.tables.filter(lists),
            (table) => 1 + Number(table === chosen) + top.nearness(table),
          );
  }
  // Keyframes and bosses lie beside the spawns: under the same stage, or in the same file.
  const beside =
    top.parent?.children ??
    core.survey.tables.filter(
      (table) =>
        !table.parent &&
        (table === chosen || (table.head.source && table.head.source.source === top.head.source?.source)),
    );
  for (const table of beside.filter((one) => !Object.values(tables).includes(one))) {
    const kind = kindOf(table, rolesOf);
    const isKeys = kind === 'mixKeys' && tables.rates;
    if (kind === 'bosses' || kind === 'hpKeys' || isKeys || (kind === 'rates' && top.parent))
      tables[kind] ??= table;
    else if (kind === 'triggers' && isRates && top.parent && rolesOf(table).time) tables.triggers ??= table;
  }
  const mixed = tables.mixKeys ?? core;
  if (!rolesOf(mixed).enemy && !rolesOf(mixed).counts) {
    const isNamed = (table: SurveyedTable) =>
      table.columns.some((column) => column.has('enemy')) &&
      kindOf(table, rolesOf) === 'mix' &&
      leadsTo(rolesOf(mixed).group, rolesOf(table).group);
    tables.mix ??=
      mixed.children.find((table) => rolesOf(table).enemy && !table.has('boss', 'elite')) ??
      best(core.survey.tables.filter(isNamed), (table) => 1 + core.nearness(table));
  }
  return tables;
}
