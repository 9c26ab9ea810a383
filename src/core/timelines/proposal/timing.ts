// Reads from the values how a game keeps time: when its waves start, and how their groups are paced.
import { timelineInputs } from '../../../sdk';
import { medianOf } from '../../tables/numbers';
import { spellKey } from '../../syntax/tokens';
import { simplify } from '../../tables/names';
import { rises, type Roles } from './roles';
import type { SurveyedColumn, SurveyedTable } from './survey';

/** For each field, a column, a fixed value or a formula. Those that are undefined stay unbound. */
export type Fields = Record<string, SurveyedColumn | { constant: string } | { formula: string } | undefined>;

/** A delay that is usually longer than this is a pause, and not the time between two enemies. */
export const LONGEST_SPACING = 3;
/** A time that is usually above this many seconds is taken to be in milliseconds. */
const LONGEST_PAUSE = 100;

export const usual = ({ values }: SurveyedColumn) => {
  const median = medianOf(values.filter(Boolean).concat(values.some(Boolean) ? [] : 0));
  return median > LONGEST_PAUSE ? median / 1000 : median;
};

/** A row's own time: in seconds, or as a share of the stage if no time is above 1 and the stage has a length. */
export function timeFields(field: string, time: SurveyedColumn | undefined, hasLength: boolean): Fields {
  const isWithin = time?.values.every((value) => value <= 1) && time.values.some((value) => value > 0);
  const isShare =
    time?.has('percent', 'progress') ||
    (isWithin && !time!.has('sec') && (hasLength || time!.table.has('keyframe')));
  return { [isShare ? 'atShare' : field]: time };
}

const ORDERS: Record<string, RegExp> = {
  together: /^(?:together|parallel|simultaneous(?:ly)?|concurrent|동시|同時|同时)$/,
  sequential: /^(?:sequential|sequence|serial|ordered|inorder|queue|순차|순서|順番|顺序)$/,
  alternating: /^(?:alternating|alternate|interleaved?|roundrobin|교대|交互|交替)$/,
  random: /^(?:random|shuffled?|랜덤|무작위|ランダム|随机)$/,
};

/** A column whose words all say in which order groups come. Words other than the field's own are translated. */
export function orderOf(table: SurveyedTable): Fields[string] {
  const optionOf = (word: string) =>
    Object.keys(ORDERS).find((option) => ORDERS[option]!.test(simplify(word)));
  // A column that always says `random` is as likely to be about where enemies appear.
  const isOrder = (one: SurveyedColumn) =>
    one.names.length > 0 &&
    one.names.every(optionOf) &&
    (one.has('index', 'method') || one.names.some((word) => optionOf(word) !== 'random'));
  const column = table.columns.find(isOrder);
  if (!column || column.names.every((word) => simplify(word) in timelineInputs.waves.fields.order.options))
    return column;
  const cases = column.names.map((word) => `${column.formula} = ${spellKey(word)}, "${optionOf(word)}"`);
  return { formula: `if(${cases.join(', ')}, ${column.formula})` };
}

/** A bare `delay` comes before its wave, unless the last one shows that nothing follows it. */
export function pauseFields(delay: SurveyedColumn | undefined, runs: number[][]): Fields {
  if (!delay) return {};
  const lasts = runs.filter((run) => run.length > 2).map((run) => delay.numbers[run.at(-1)!] ?? 0);
  const isOdd = (last: number) => last === 0 || last > 20 * medianOf(delay.values);
  const isAfter = lasts.length > 0 && lasts.every(isOdd) && delay.values[0] !== 0;
  return { [isAfter ? 'pauseAfter' : 'pauseBefore']: delay };
}

export const given = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, source]) => source));

/** The timing of a table with a row for each wave. `runs` are its rows, stage by stage. */
export function waveTiming(roles: Roles, runs: number[][], needsInterval: boolean, hasLength: boolean) {
  let { time, duration, interval, delay } = roles;
  // Times that do not rise from wave to wave are no starts.
  if (time && !rises(time, runs) && !time.has('start')) {
    if (usual(time) <= LONGEST_SPACING && needsInterval) interval ??= time;
    else duration ??= time;
    time = undefined;
  } else if (time && !rises(time, runs) && new Set(time.values).size < time.values.length)
    [delay, time] = [delay ?? time, undefined];
  if (
    duration &&
    !time &&
    duration.has('wave') &&
    !duration.has('duration') &&
    runs.every((run) => duration!.numbers[run[0]!] === 0)
  )
    [time, duration] = [duration, undefined];
  if (delay && needsInterval && !interval && usual(delay) <= LONGEST_SPACING)
    [interval, delay] = [delay, undefined];
  if (interval && !needsInterval && !delay && !roles.pause && !interval.has('spawn', 'enemy'))
    return {
      waves: given({
        ...timeFields('startSec', time, hasLength),
        durationSec: duration,
        pauseAfter: time ? undefined : interval,
      }),
    };
  const pauses = {
    ...pauseFields(delay, runs),
    ...given({ pauseBefore: roles.lead, pauseAfter: roles.pause }),
  };
  const end =
    time && roles.end && !duration ? { formula: `${roles.end.formula} - ${time.formula}` } : undefined;
  return {
    waves: given({
      ...(time ? timeFields('startSec', time, hasLength) : pauses),
      durationSec: duration ?? end,
    }),
    interval,
  };
}

/** Whether a group's `delay` is the time between its enemies, for want of another column that says so. */
export const isSpacing = ({ delay, interval, rate, count, counts }: Roles) =>
  delay !== undefined &&
  !interval &&
  !rate &&
  usual(delay) <= LONGEST_SPACING &&
  delay.values.filter(Boolean).length * 3 > delay.values.length * 2 &&
  (counts !== undefined || Boolean(count?.values.some((value) => value > 1)) || count?.isNumbers === false);

/** Delays that nearly always grow down a wave count from its start, whatever their name. Gaps would go up and down. */
function mostlyGrows({ numbers }: SurveyedColumn, runs: number[][]): boolean {
  const grown = runs.flatMap((run) =>
    run.slice(1).map((row, at) => (numbers[row] ?? 0) > (numbers[run[at]!] ?? 0)),
  );
  return grown.length > 1 && grown.filter(Boolean).length >= 0.75 * grown.length;
}

/** The timing of groups within their waves. `runs` are their rows, wave by wave. */
export function groupTiming(table: SurveyedTable, roles: Roles, runs: number[][]) {
  const spaces = isSpacing(roles);
  const [interval, delay] = spaces ? [roles.delay, undefined] : [roles.interval, roles.delay];
  const offset = roles.time ?? roles.lead ?? delay;
  const isRelative =
    offset !== undefined &&
    !roles.time &&
    !mostlyGrows(offset, runs) &&
    (offset === delay ? !rises(offset, runs) : offset.has('before'));
  const isCounted = Boolean(roles.count ?? roles.repeats ?? roles.counts) || !(interval ?? roles.rate);
  // A list of groups with no times is most often played by one loop, and so in turn.
  const isQueue =
    table.head.parent?.kind !== 'map' &&
    isCounted &&
    (isRelative || !offset) &&
    ((roles.counts ?? roles.pairs) !== undefined || runs.some((run) => run.length > 1));
  return {
    isQueue,
    triggers: given({
      triggerSec: offset,
      interval,
      rate: interval ? undefined : roles.rate,
      durationSec: roles.duration,
      endSec: roles.duration ? undefined : roles.end,
    }),
  };
}

export interface Timing {
  /** It is undefined where the spawns have times of their own, and no waves. */
  waves?: Fields;
  triggers: Fields;
  /** Whether each row is a wave, even where several rows have one wave's number. */
  isRowEach?: boolean;
}

export const QUEUE = { constant: 'sequential' };
/** A timer that fills a wave's duration nearly always waits before its first spawn. */
export const firstSpawnOf = (waves: Fields, { count, counts, repeats }: Roles, isPaced: unknown): Fields =>
  waves.durationSec && isPaced && !count && !counts && !repeats
    ? { firstSpawn: { constant: 'afterInterval' } }
    : {};

export interface Part {
  table: SurveyedTable;
  roles: Roles;
  /** The columns that name its stage. */
  stage: SurveyedColumn[];
}

/** The timing of waves and groups that are in two tables. `link` is the groups' column that names their wave. */
export function nestedTiming(
  waves: Part,
  groups: Part,
  link: SurveyedColumn | undefined,
  hasLength: boolean,
): Timing {
  const { isQueue, triggers } = groupTiming(
    groups.table,
    groups.roles,
    groups.table.split([...groups.stage, link]),
  );
  const needsInterval = !triggers.interval && !triggers.rate && !(triggers.triggerSec && !groups.roles.count);
  const timing = waveTiming(waves.roles, waves.table.split(waves.stage), needsInterval, hasLength);
  const { rate } = waves.roles;
  const interval = needsInterval
    ? (timing.interval ?? (rate && { formula: `1 / ${rate.formula}` }))
    : undefined;
  const order = orderOf(waves.table) ?? (isQueue || (interval && !triggers.triggerSec) ? QUEUE : undefined);
  const own = given({ ...timing.waves, interval, order });
  return {
    waves: own,
    triggers: { ...triggers, ...firstSpawnOf(own, groups.roles, interval ?? triggers.interval) },
  };
}
