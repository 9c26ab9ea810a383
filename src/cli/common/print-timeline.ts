// Prints one stage of a timeline: what comes when, and its totals.
import { findNamed } from '../../core/base/problems';
import type { Params } from '../../core/project/settings';
import { roundTo } from '../../core/tables/numbers';
import { waveNumberOf } from '../../core/timelines/view/item-names';
import {
  cutOffIn,
  itemsOf,
  itemsOfKind,
  scheduleFor,
  type ItemOf,
  type TimelineItem,
} from '../../core/timelines/view/items';
import { formatClock, rowIdOf, type Part, type Timeline } from '../../core/timelines/view/timeline';
import type { Api } from '../../main/api';
import { hasEstimatedTimes, totalsOf, type MixEntry, type SpawnGroup } from '../../sdk';
import type { JsonOption } from './options';
import { english, print, printable, printJson, printTable, printWarnings } from './output';

/** A total is null where the tables do not give its figure, and while some of their rows cannot be read. */
function totals(timeline: Timeline, groups?: SpawnGroup[]) {
  const { count, ...amounts } = totalsOf(scheduleFor(timeline), groups);
  const isWhole = timeline.problems.length === 0;
  const known = (name: keyof typeof amounts) => (isWhole && timeline.plan.has[name] ? amounts[name] : null);
  return {
    spawned: isWhole ? count : null,
    spawnedHp: known('hp'),
    spawnedExp: known('exp'),
    spawnedGold: known('gold'),
  };
}

/** A row's key, the fields that its model adds, and those of the timeline's own that its table gives. */
function fieldsOf({ tables }: Timeline, { part, values }: TimelineItem, always: string[] = []) {
  const { columns, fixed, modelFields } = tables[part]!;
  const isShown = ([field, value]: [string, unknown]) =>
    ['key', ...always, ...modelFields].includes(field) ||
    (value !== '' && (field in columns || field in fixed));
  return Object.fromEntries(Object.entries(values).filter(isShown));
}

const sharesOf = (mix: readonly MixEntry[]) => mix.map(({ name, share }) => ({ enemyType: name, share }));

function groupOf(timeline: Timeline, item: ItemOf<'group'>) {
  const { mix, count, countBy, role, wave, first, last, planned } = item.group;
  const own =
    item.part === 'triggers' || item.part === 'bosses'
      ? fieldsOf(timeline, item, ['triggerSec', 'enemyType', 'density'])
      : {};
  return {
    ...own,
    triggerSec: item.time,
    enemyType: mix.length === 1 ? mix[0]!.name : planned.values.enemyType,
    density: countBy === 'count' ? planned.values.density : mix.length && count,
    ...(mix.length > 1 && { mix: sharesOf(mix) }),
    ...(role !== 'normal' && { role }),
    ...(wave >= 0 && { wave: wave + 1 }),
    ...(last > item.time && { firstSec: first, lastSec: last }),
  };
}

function jsonOf(timeline: Timeline) {
  const { lengthSec, waves } = scheduleFor(timeline);
  const groups = itemsOfKind(timeline, 'group');
  const isBoss = ({ group }: ItemOf<'group'>) => group.role === 'boss';
  const keyframes = <Key extends { row: number }>(part: Part, keys: Key[], more: (key: Key) => object) =>
    itemsOfKind(timeline, 'keyframe').flatMap((item) =>
      item.part === part
        ? {
            ...fieldsOf(timeline, item),
            startSec: item.time,
            ...more(keys.find(({ row }) => row === item.row)!),
          }
        : [],
    );
  const { rates, mixKeys, hpKeys } = timeline.plan;
  return {
    name: timeline.scenario,
    mode: timeline.mode,
    durationSec: lengthSec,
    ...(hasEstimatedTimes(timeline.plan) && { hasEstimatedTimes: true }),
    phases: itemsOfKind(timeline, 'phase').map((item) =>
      fieldsOf(timeline, item, ['name', 'startSec', 'diffMult']),
    ),
    triggers: groups.filter((item) => !isBoss(item)).map((item) => groupOf(timeline, item)),
    ...totals(timeline),
    cutOff: timeline.problems.length === 0 ? cutOffIn(scheduleFor(timeline)) : null,
    illustrative: timeline.illustrative.length > 0,
    bosses: groups.filter(isBoss).map((item) => groupOf(timeline, item)),
    waves: waves.map((wave) => {
      const { number, start, end, groups: own } = wave;
      const { spawned, spawnedHp } = totals(timeline, own);
      return { number, label: waveNumberOf(wave), start, end, spawned, spawnedHp };
    }),
    keyframes: {
      rates: keyframes('rates', rates, () => ({})),
      mix: keyframes('mixKeys', mixKeys, ({ mix }) => ({ mix: sharesOf(mix) })),
      hp: keyframes('hpKeys', hpKeys, ({ factors }) => ({ factors })),
    },
  };
}

const figure = (value: number | null) => (value === null ? '' : roundTo(value, 0.01).toLocaleString('en'));

function printWaves(timeline: Timeline): void {
  const labels = new Map(timeline.enemies.map(({ name, label }) => [name, label]));
  const rows = scheduleFor(timeline).waves.map((wave) => {
    const { start, end, groups } = wave;
    const { spawned, spawnedHp } = totals(timeline, groups);
    const names = new Set(groups.flatMap(({ mix }) => mix.map(({ name }) => labels.get(name) ?? name)));
    return [
      waveNumberOf(wave),
      formatClock(start),
      formatClock(end),
      figure(spawned),
      figure(spawnedHp),
      [...names].join(', '),
    ];
  });
  print('');
  printTable(['Wave', 'Start', 'End', 'Enemies', 'HP', 'Who'], rows);
}

function printText(timeline: Timeline): void {
  const { lengthSec, waves } = scheduleFor(timeline);
  const about = hasEstimatedTimes(timeline.plan) ? 'about ' : '';
  print(printable(`${timeline.scenario} (${timeline.mode}), ${about}${formatClock(lengthSec)}`));
  if (about) print(english.t('timelineTotal.estimated'));
  if (waves.length > 0) printWaves(timeline);
  const outside = itemsOf(timeline).filter(
    (item) => item.kind !== 'wave' && (item.kind !== 'group' || item.group.wave < 0),
  );
  const byPart = Map.groupBy(
    new Map(outside.map((item) => [rowIdOf(item), item])).values(),
    ({ part }) => part,
  );
  for (const [part, items] of byPart) {
    const columns = Object.entries(timeline.tables[part]!.columns).filter(
      ([field]) => part !== 'stage' || field === 'finalBoss',
    );
    print('');
    printTable(
      ['Time', ...columns.map(([, { name }]) => name)],
      items.map((item) => [
        formatClock(item.time),
        ...columns.map(([field]) => timeline.texts[rowIdOf(item)]![field]!),
      ]),
    );
  }
  const { spawned, spawnedHp, spawnedExp, spawnedGold } = totals(timeline);
  const sums = Object.entries({ enemies: spawned, HP: spawnedHp, EXP: spawnedExp, gold: spawnedGold });
  const known = sums.flatMap(([name, value]) => (value === null ? [] : `${figure(value)} ${name}`));
  print(
    `\n${known.length > 0 ? `In all: ${known.join(', ')}.` : 'There are no totals until every row can be read.'}`,
  );
  const cutOff = cutOffIn(scheduleFor(timeline));
  if (cutOff > 0)
    print(`Not counted: ${figure(cutOff)} more, due after the stage ends at ${formatClock(lengthSec)}.`);
}

/** `params` are used in place of the scenario's own, as to choose another stage. */
export async function printTimeline(
  api: Api,
  scenario: string,
  { json }: JsonOption,
  params: Params = {},
): Promise<void> {
  let timeline = await api.readTimeline({ scenario });
  if (Object.keys(params).length > 0) {
    const saved = findNamed((await api.describeProject())!.scenarios, scenario, 'unknownScenario');
    timeline = await api.readTimeline({
      scenario,
      unsaved: { ...saved, params: { ...saved.params, ...params } },
    });
  }
  printWarnings([...timeline.problems, ...timeline.illustrative]);
  if (timeline.hpDoubts.length > 0 && !json)
    print(printable(english.t('timelineTotal.hpDoubt', { names: timeline.hpDoubts.join(', ') })));
  if (json) printJson(jsonOf(timeline));
  else printText(timeline);
}
