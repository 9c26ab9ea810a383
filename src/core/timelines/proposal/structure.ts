// From any one table of a game's waves, finds the others.
import type { TimelineInput } from '../../../sdk';
import { kindOf } from './kinds';
import { idOf, leadsTo, linkOf, waveListOf } from './links';
import type { RolesOf } from './roles';
import { best, type SurveyedTable } from './survey';

export type Tables = Partial<Record<TimelineInput, SurveyedTable>>;

const mentions = (table: SurveyedTable, ...meanings: string[]) =>
  table.has(...meanings) || table.columns.some((column) => column.has(...meanings));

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
