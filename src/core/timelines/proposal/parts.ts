// Proposes the fields of each of a timeline's tables.
import { COUNT_PREFIX, type TimelineInput } from '../../../sdk';
import { meansNone, splitAmount, splitItems } from '../../spawns/lists';
import { spellName } from '../../syntax/tokens';
import { listsEnemies } from '../../usages/enemy-names';
import { EVIDENT } from '../../vocabulary/spawn-names';
import { namesEnemies } from './enemy-table';
import { flatTiming } from './flat-timing';
import { hpFactorOf, valueOf } from './kinds';
import { linkOf, waveListOf } from './links';
import type { Roles, RolesOf } from './roles';
import type { Tables } from './structure';
import { best, type SurveyedColumn, type SurveyedTable } from './survey';
import { nestedTiming, QUEUE, timeFields, type Fields, type Part } from './timing';

export type PartFields = Partial<Record<TimelineInput, Fields>>;

const fixed = (constant: string) => ({ constant });

/** Whether the numbers in lists such as `bat:5` are counts. Weights are shares, or total 100, or say so in their name. */
function hasCounts(column: SurveyedColumn | undefined): boolean {
  const rows = (column?.texts ?? [])
    .filter(Boolean)
    .map((text) => splitItems(text).map((item) => Number(splitAmount(item).amount ?? 0)));
  const areWeights =
    column?.has('pool', 'weight', 'chance') ||
    rows.every((amounts) => amounts.reduce((a, b) => a + b, 0) === 100);
  return !areWeights && rows.flat().some(Boolean) && rows.flat().every(Number.isInteger);
}

const hasBareNames = ({ texts }: SurveyedColumn): boolean =>
  texts.flatMap(splitItems).some((item) => !meansNone(item) && splitAmount(item).amount === undefined);

/** Who comes: a column of enemies with any weights, or else a table of mixes. */
function whoOf(
  { enemy, weight, firstShare, group }: Roles,
  table: SurveyedTable,
  mix?: SurveyedTable,
): Fields {
  if (!enemy) return mix && !mix.ancestors.includes(table) ? { mixId: group } : {};
  if (!enemy.isLists) return { enemyType: enemy };
  return { enemyType: enemy, ...(weight?.isNumberLists ? { weights: weight } : { firstShare }) };
}

/** How many come. `fills` says whether something paces the group and something ends it. */
function amountOf(roles: Roles, fills: boolean): Fields {
  const { enemy, count, counts, batch, repeats, pairs = [] } = roles;
  const further = pairs.flatMap((pair, at) => [
    [`enemyType${at + 2}`, pair.enemy],
    [`density${at + 2}`, pair.count],
  ]);
  if (further.length > 0) return { density: count, ...Object.fromEntries(further), batch };
  if (counts)
    return {
      ...Object.fromEntries([...counts].map(([name, column]) => [COUNT_PREFIX + name, column])),
      batch,
    };
  if (count?.isNumberLists && enemy) return { counts: count, batch };
  // With nothing else to count them, a list such as `bat:5, rat:3` or `bat, bat, rat` is all that comes.
  if (!count && !repeats && (hasCounts(enemy) || (enemy?.isLists && !batch && !fills)))
    return { listMeans: fixed('each'), density: !batch && hasBareNames(enemy!) ? fixed('1') : undefined };
  if (count && repeats && !batch) return { batch: count, repeats };
  return { density: count, batch, repeats: count ? undefined : repeats };
}

/** The stage's list of enemies, in one of its columns or spread over the rows of a table under it. */
function rosterOf(stage: SurveyedTable, taken: readonly (SurveyedTable | undefined)[]) {
  const isRoster = (column: SurveyedColumn) =>
    column.score('enemy') > 0 && !column.isFlag && namesEnemies(column);
  const own = stage.columns.find((column) => isRoster(column) && column.isLists);
  if (own) return { source: own, column: own };
  const column = stage.children
    .filter((child) => !taken.includes(child) && !child.has('boss'))
    .flatMap(({ columns }) => columns)
    .find(isRoster);
  const path = column?.table.head.parent!.field.split('.').map(spellName).join('.');
  return column && { source: { formula: `${path}.${column.formula}` }, column };
}

export interface PartsSetting {
  tables: Tables;
  rolesOf: RolesOf;
  stageOf: (table: SurveyedTable) => SurveyedColumn[];
  /** Whether the user has said that there are waves, or that there are none. */
  hasWaves?: boolean;
  /** Whether the user has given the stage a length. */
  hasLength: boolean;
}

function wavesAndGroups(
  { tables, rolesOf, stageOf, hasWaves }: PartsSetting,
  hasLength: boolean,
): PartFields {
  const { triggers, waves, mix } = tables;
  if (!triggers) return {};
  const partOf = (table: SurveyedTable): Part => ({ table, roles: rolesOf(table), stage: stageOf(table) });
  const isApart = waves !== undefined && waves !== triggers;
  const link = isApart && !triggers.ancestors.includes(waves) ? linkOf(triggers, waves, rolesOf) : undefined;
  const groups = partOf(triggers);
  const timing = isApart
    ? nestedTiming(partOf(waves), groups, link?.from, hasLength)
    : flatTiming(groups, hasLength, hasWaves);
  const { interval, rate, durationSec, endSec } = timing.triggers;
  const fills = Boolean(
    (interval ?? rate ?? timing.waves?.interval) &&
    (durationSec ?? endSec ?? timing.waves?.durationSec ?? timing.waves?.startSec),
  );
  const own: Fields = {
    ...timing.triggers,
    ...whoOf(groups.roles, triggers, mix),
    ...amountOf(groups.roles, fills),
    wave: link?.from,
  };
  if (!timing.waves) return { triggers: { ...own, enemyType: groups.roles.enemy ?? groups.roles.bosses } };
  const top = waves ?? triggers;
  const { wave, name, elites, bosses } = rolesOf(top);
  // A table with a row for each wave needs no number, and one that does not tell its rows apart would merge them.
  const number =
    link && !link.isList
      ? link.to
      : (isApart || timing.isRowEach) &&
          wave &&
          top.split([...stageOf(top), wave]).length < top.rows.length &&
          !link
        ? undefined
        : wave;
  // A list with a name for each spawn is played from first to last.
  const order =
    own.listMeans && own.density && (interval ?? rate ?? timing.waves.interval) ? QUEUE : undefined;
  return {
    triggers: own,
    waves: {
      number,
      name,
      order,
      ...timing.waves,
      groupIds: link?.isList ? link.to : undefined,
      elites,
      bosses,
    },
  };
}

/** `named` are the columns that name enemies. */
export function fieldsOfParts(setting: PartsSetting): { parts: PartFields; named: SurveyedColumn[] } {
  const { tables, rolesOf } = setting;
  const { stage, rates, mixKeys, hpKeys, bosses, mix, phases } = tables;
  const length =
    stage &&
    best(stage.columns, (column) => {
      const score = Math.max(column.score('duration'), column.meanings.join() === 'time' ? EVIDENT + 0.1 : 0);
      return score > EVIDENT &&
        !column.has('wave', 'spawn') &&
        column.values.length === stage.rows.length &&
        column.values.every((value) => value > 0)
        ? score
        : 0;
    });
  const hasLength = setting.hasLength || length !== undefined;
  const parts = wavesAndGroups(setting, hasLength);
  const timed = (table: SurveyedTable, field = 'startSec') =>
    timeFields(field, rolesOf(table).time, hasLength);
  // A curve is drawn through its keyframes, and a plain table's row holds until the next.
  const keyed = (table: SurveyedTable) => ({
    ...timed(table),
    between: table.has('keyframe') || timed(table).atShare ? undefined : fixed('step'),
  });
  const byPosition = (roles: Roles): Fields =>
    !roles.enemy && roles.weight?.isNumberLists ? { weights: roles.weight } : {};
  if (rates) {
    const roles = rolesOf(rates);
    const [value, isInterval] = [
      roles.rate || roles.interval ? undefined : valueOf(rates),
      rates.has('interval'),
    ];
    const rate = roles.rate ?? (isInterval ? undefined : value);
    const isPerEnemy =
      roles.enemy && rates.split([...setting.stageOf(rates), roles.time]).length < rates.rows.length;
    parts.rates = {
      ...keyed(rates),
      rate,
      interval: rate ? undefined : (roles.interval ?? value),
      batch: roles.batch,
      ...(mixKeys ? {} : { ...whoOf(roles, rates, mix), ...byPosition(roles) }),
      streams: isPerEnemy ? fixed('perEnemy') : undefined,
    };
  }
  if (mixKeys)
    parts.mixKeys = {
      ...keyed(mixKeys),
      ...whoOf(rolesOf(mixKeys), mixKeys, mix),
      ...byPosition(rolesOf(mixKeys)),
    };
  if (hpKeys) {
    const factors = hpFactorOf(hpKeys);
    const hasZero = factors?.texts.some((text) => splitItems(text).some((item) => Number(item) === 0));
    parts.hpKeys = {
      ...keyed(hpKeys),
      factors,
      factorMeans: hasZero || factors?.has('bonus') ? fixed('bonus') : undefined,
    };
  }
  if (bosses)
    parts.bosses = {
      ...timed(bosses, 'triggerSec'),
      enemyType: rolesOf(bosses).bosses ?? rolesOf(bosses).enemy,
      density: rolesOf(bosses).count,
    };
  if (mix) {
    const { enemy, weight, rate, group } = rolesOf(mix);
    parts.mix = {
      mixId: mix.ancestors.includes(mixKeys ?? rates ?? tables.triggers!) ? undefined : group,
      enemyType: enemy,
      weight: weight ?? rate,
    };
  }
  if (phases) {
    const diffMult = best(phases.columns, (column) =>
      column.isNumbers && column.score('difficulty') > EVIDENT ? column.score('difficulty') : 0,
    );
    parts.phases = { name: rolesOf(phases).name, startSec: rolesOf(phases).time, diffMult };
  }
  const needsRoster =
    [parts.rates, parts.mixKeys].some((part) => part?.weights && !part.enemyType) ||
    (hpKeys && hpFactorOf(hpKeys)?.isNumberLists);
  const roster = stage && needsRoster ? rosterOf(stage, Object.values(tables)) : undefined;
  if (stage) {
    const boss = rolesOf(stage).bosses;
    // A stage's boss is already among its spawns, if its waves name bosses.
    const finalBoss =
      boss &&
      !parts.waves?.bosses &&
      !boss.has('mini') &&
      (boss.has('final') || rates || !boss.has('wave')) &&
      hasLength
        ? boss
        : undefined;
    const waves = tables.waves ?? tables.triggers;
    const waveIds =
      parts.waves && !waves!.ancestors.includes(stage) ? waveListOf(stage, waves!, rolesOf) : undefined;
    if (waveIds && waves!.key)
      parts.waves!.number = parts.triggers!.wave && !parts.waves!.groupIds ? waves!.key : undefined;
    parts.stage = { waveIds, durationSec: length, roster: roster?.source, finalBoss };
  }
  const naming = Object.values(parts).flatMap((fields) =>
    Object.entries(fields).flatMap(([field, source]) => (listsEnemies('triggers', field) ? [source] : [])),
  );
  return {
    parts,
    named: [...naming, roster?.column].filter(
      (source): source is SurveyedColumn => source !== undefined && 'texts' in source,
    ),
  };
}
