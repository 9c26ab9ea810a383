// Reads how a game keeps time where one table is all that it has.
import { namesEnemies } from './enemy-table';
import { rises } from './roles';
import type { SurveyedColumn } from './survey';
import {
  firstSpawnOf,
  given,
  groupTiming,
  isSpacing,
  LONGEST_SPACING,
  orderOf,
  pauseFields,
  QUEUE,
  timeFields,
  usual,
  waveTiming,
  type Part,
  type Timing,
} from './timing';

/** The timing of a table that is both the waves and their groups, or that has no waves. */
export function flatTiming({ table, roles, stage }: Part, hasLength: boolean, hasWaves?: boolean): Timing {
  const [stages, { wave, count, counts, repeats }] = [table.split(stage), roles];
  const runs = wave ? table.split([...stage, wave]) : stages.flat().map((at) => [at]);
  const isMerged = runs.some((run) => run.length > 1);
  const isShared = (column?: SurveyedColumn) =>
    column !== undefined &&
    runs.every((run) => new Set(run.map((at) => column.texts[at]).filter(Boolean)).size <= 1);
  const isClock = (column?: SurveyedColumn) =>
    column && table.rows.length > 3 && rises(column, stages, true) && !isSpacing(roles) ? column : undefined;
  const ownLead = roles.lead?.has('before') ? undefined : roles.lead;
  const time = roles.time ?? (wave ? undefined : (isClock(ownLead) ?? isClock(roles.delay)));
  const isOpenEnded =
    !count &&
    !counts &&
    !repeats &&
    !roles.end &&
    !roles.duration &&
    (roles.interval ?? roles.rate) !== undefined;
  // Rows that spawn until the next one starts are waves, and so are numbered rows that share a start.
  const takesOver = isOpenEnded && time !== undefined && rises(time, stages, true);
  const isRestarted =
    wave !== undefined &&
    time !== undefined &&
    !rises(time, stages) &&
    (isMerged || !time.has('start')) &&
    !(table.rows.length > 1 && !isMerged && time.isUnique && usual(time) > LONGEST_SPACING);
  if (hasWaves === false || (time && !takesOver && !isRestarted && hasWaves !== true)) {
    const { triggers } = groupTiming(table, { ...roles, time }, stages);
    // Only a wave brings a boss besides its group, so each row becomes one.
    const hasBosses = [roles.bosses, roles.elites].some((column) => column && namesEnemies(column));
    if (hasWaves !== false && hasBosses && (roles.enemy ?? counts) && !triggers.endSec && !isOpenEnded)
      return {
        waves: timeFields('startSec', time, hasLength),
        triggers: { ...triggers, triggerSec: undefined },
        isRowEach: true,
      };
    return {
      triggers: {
        ...triggers,
        triggerSec: undefined,
        ...timeFields('triggerSec', time ?? (triggers.triggerSec as SurveyedColumn), hasLength),
      },
    };
  }
  if (!isMerged) {
    const needsInterval =
      !roles.rate && (count ?? counts ?? repeats ?? roles.batch ?? roles.interval) !== undefined;
    const { waves, interval } = waveTiming(
      roles,
      stages,
      needsInterval ||
        (roles.enemy?.isNumbers === false && roles.enemy.texts.some((text) => /[:,;|&]/.test(text))),
      hasLength,
    );
    const order =
      orderOf(table) ??
      (counts ||
      roles.pairs ||
      count?.isNumberLists ||
      /[:*×]/.test(roles.enemy?.texts.join() ?? '') ||
      (!count && !roles.batch && !isOpenEnded && !waves.durationSec)
        ? QUEUE
        : undefined);
    const triggers = given({
      interval,
      rate: interval ? undefined : roles.rate,
      ...firstSpawnOf(waves, roles, interval ?? roles.rate),
    });
    return { waves: given({ ...waves, order: interval || roles.rate ? order : undefined }), triggers };
  }
  // A column belongs to the wave if its rows agree on it, and its name does not give it to the group.
  const ofWave = (column?: SurveyedColumn) =>
    isShared(column) && !column!.has('group', 'spawn') ? column : undefined;
  const [start, duration] = [time && !isRestarted ? time : undefined, ofWave(roles.duration)];
  const lead = roles.lead?.has('wave', 'before') ? ofWave(roles.lead) : undefined;
  const delay = roles.delay?.has('wave') || !isSpacing(roles) ? ofWave(roles.delay) : undefined;
  const left = {
    ...roles,
    time: start ? undefined : time,
    duration: duration ? undefined : roles.duration,
    lead: lead ? undefined : roles.lead,
    delay: delay ? undefined : roles.delay,
  };
  const { isQueue, triggers } = groupTiming(table, left, runs);
  const pauses = {
    ...pauseFields(delay, stages),
    ...given({ pauseBefore: lead, pauseAfter: ofWave(roles.pause) }),
  };
  const waves = given({
    ...(start ? { startSec: start } : pauses),
    durationSec: duration,
    order: orderOf(table) ?? (isQueue && !duration ? QUEUE : undefined),
  });
  return {
    waves,
    triggers: { ...triggers, ...firstSpawnOf(waves, roles, triggers.interval ?? triggers.rate) },
  };
}
