// Puts a timeline's changes into sentences. They say what happens in the game, where the table's diff says which cells changed.
import { SAME_TIME, type MixEntry } from '../../sdk';
import { formatExact } from '../i18n/figures';
import type { Translator } from '../i18n/translator';
import { enemyLabel, mixOf, nameItem, nameMix } from '../timelines/view/item-names';
import { itemsOf, scheduleFor, type TimelineItem } from '../timelines/view/items';
import { formatClock, rowIdOf, TIME_FIELDS, type Timeline } from '../timelines/view/timeline';
import type { TimelineChange } from './changes';

export interface TimelineSentence {
  text: string;
  /** The stretch of time that shows the change, in seconds. */
  from: number;
  to: number;
}

type Pair = [before: TimelineItem, after: TimelineItem];

const FIGURES = ['hp', 'speed', 'exp', 'gold'] as const;
/** Other sentences tell what follows from these fields. */
const TOLD = {
  wave: ['number', 'atShare', 'durationSec', 'elites', 'bosses', 'groupIds', 'interval'],
  group: ['atShare', 'enemyType', 'density', 'counts', 'interval', 'wave'],
  keyframe: ['atShare', 'enemyType', 'weights', 'factors'],
  phase: [],
} as Record<TimelineItem['kind'], string[]>;

const differs = (a: number, b: number) => Math.abs(a - b) > SAME_TIME;

function about(text: string, ...items: TimelineItem[]): TimelineSentence {
  const from = items.reduce((least, { time }) => Math.min(least, time), Infinity);
  return { text, from, to: items.reduce((most, { end }) => Math.max(most, end), from) };
}

class Comparison {
  readonly #sides: [Timeline, Timeline];
  readonly #words: Translator;
  readonly #pairs: Pair[];

  constructor({ before, after }: TimelineChange, words: Translator) {
    [this.#sides, this.#words] = [[before, after], words];
    const earlier = new Map(itemsOf(before).map((item) => [item.id, item]));
    this.#pairs = itemsOf(after).flatMap((item): Pair[] =>
      earlier.has(item.id) ? [[earlier.get(item.id)!, item]] : [],
    );
  }

  #name = (item: TimelineItem, side: 0 | 1 = 1) => nameItem(this.#sides[side], item, this.#words);
  #number = (value: number) => formatExact(value, undefined, this.#words);
  #seconds = (value: number) => formatExact(Math.abs(value), 'seconds', this.#words);

  #waveOf(item: TimelineItem, side: 0 | 1) {
    return item.kind === 'group' ? scheduleFor(this.#sides[side]).waves[item.group.wave] : undefined;
  }

  /** A group that came or went with its wave is not told apart from it. */
  cameOrWent(side: 0 | 1): TimelineSentence[] {
    const kept = new Set(this.#pairs.map(([{ id }]) => id));
    return itemsOf(this.#sides[side]).flatMap((item) => {
      const wave = this.#waveOf(item, side);
      if (kept.has(item.id) || (wave && !kept.has(rowIdOf({ part: 'waves', row: wave.planned.row }))))
        return [];
      const details = { item: this.#name(item, side) };
      return about(this.#words.t(side === 0 ? 'timelineDiff.removed' : 'timelineDiff.added', details), item);
    });
  }

  /** Items in a row that moved by the same time make one sentence. A group's move is measured within its wave. */
  moves(): TimelineSentence[] {
    const shiftOf = (pair: Pair) => {
      const [was, now] = ([0, 1] as const).map(
        (side) => pair[side].time - (this.#waveOf(pair[side], side)?.start ?? 0),
      );
      return now! - was!;
    };
    const lines = Map.groupBy(
      this.#pairs,
      ([, item]) => `${item.kind === 'group' ? item.group.wave : item.part}`,
    );
    return [...lines.values()].flatMap((pairs) => {
      const runs: Pair[][] = [];
      for (const pair of pairs)
        if (runs.length > 0 && !differs(shiftOf(runs.at(-1)![0]!), shiftOf(pair))) runs.at(-1)!.push(pair);
        else runs.push([pair]);
      return runs.flatMap(([first, ...others]) => {
        const [by, [old, item], { t }] = [shiftOf(first!), first!, this.#words];
        if (!differs(by, 0)) return [];
        const verb = item.kind === 'wave' || item.kind === 'phase' ? 'starts' : 'comes';
        // An item that is named by its time is named as it was.
        const name = item.kind === 'wave' || this.#waveOf(item, 1) ? this.#name(item) : this.#name(old, 0);
        const move = t(`timelineDiff.${verb}${by > 0 ? 'Later' : 'Earlier'}`, {
          item: name,
          time: this.#seconds(by),
        });
        const follow = item.kind === 'wave' ? 'timelineDiff.wavesFollow' : 'timelineDiff.othersFollow';
        return about(others.length > 0 ? t(follow, { move, count: others.length }) : move, old, item);
      });
    });
  }

  #shares(mix: readonly MixEntry[], side: 0 | 1): string {
    const timeline = this.#sides[side];
    if (mix.length < 2) return nameMix(timeline, mix, this.#words);
    const share = (value: number) => formatExact(Math.round(value * 1000) / 1000, 'share', this.#words);
    return mix.map(({ name, share: own }) => `${enemyLabel(timeline, name)} ${share(own)}`).join(', ');
  }

  /** What an item has, by the words for each thing. */
  #facets(item: TimelineItem, side: 0 | 1): Record<string, string> {
    const [timeline, { t }] = [this.#sides[side], this.#words];
    const timeField = TIME_FIELDS[item.part as keyof typeof TIME_FIELDS];
    const isOwnRow = item.kind !== 'group' || item.part === 'triggers' || item.part === 'bosses';
    const cells = Object.entries(isOwnRow ? (timeline.tables[item.part]?.columns ?? {}) : {})
      .filter(([field]) => field !== timeField && field in item.values && !TOLD[item.kind].includes(field))
      .filter(([field]) => field !== (item.kind === 'group' && item.group.planned.countField))
      .map(([field, { name }]) => [name, String(item.values[field] ?? '') || '–']);
    const facets: Record<string, string> = Object.fromEntries(cells);
    facets[t('timelineDiff.who')] = this.#shares(mixOf(timeline, item), side);
    if (item.kind === 'wave') facets[t('timelineDiff.lasts')] = this.#seconds(item.end - item.time);
    // An interval that a wave gives all of its groups is told once, with the wave.
    const shared =
      (item.kind === 'wave' ? item.wave : this.#waveOf(item, side))?.planned.values.interval ?? '';
    if (item.kind === 'wave')
      facets[t('timelineDiff.interval')] = shared === '' ? '–' : this.#seconds(shared);
    if (item.kind === 'group') {
      const isShared = shared !== '' && item.values.interval === '' && !item.values.rate;
      facets[t('timelineDiff.count')] = this.#number(item.group.count);
      facets[t('timelineDiff.interval')] = isShared ? '–' : this.#seconds(item.group.interval);
    }
    if (item.part === 'hpKeys') {
      const { factors } = timeline.plan.hpKeys.find(({ row }) => row === item.row)!;
      facets[t('timelineDiff.factors')] = (typeof factors === 'number' ? [factors] : Object.values(factors))
        .map((factor) => formatExact(factor, 'multiplier', this.#words))
        .join(', ');
    }
    return facets;
  }

  alterations(): TimelineSentence[] {
    return this.#pairs.flatMap(([old, item]) => {
      const [was, now] = [this.#facets(old, 0), this.#facets(item, 1)];
      const parts = Object.entries(now)
        .filter(([name, value]) => (was[name] ?? value) !== value)
        .map(([name, value]) => `${name} ${was[name]} → ${value}`);
      return parts.length > 0 ? about(`${this.#name(item)}: ${parts.join('; ')}`, old, item) : [];
    });
  }

  /** One sentence for each figure of each enemy, with the values of the first spawn that it changes. */
  enemies(): TimelineSentence[] {
    const found = this.#pairs.flatMap(([old, item]) => {
      const earlier = new Map(mixOf(this.#sides[0], old).map(({ name, enemy }) => [name, enemy]));
      return mixOf(this.#sides[1], item).flatMap(({ name, enemy }) =>
        FIGURES.flatMap((figure) => {
          const [was, now] = [earlier.get(name)?.[figure], enemy[figure]];
          return was === undefined || was === now ? [] : { name, figure, was, now, item };
        }),
      );
    });
    const { t } = this.#words;
    const spell = (value: number | '') => (value === '' ? '–' : this.#number(value));
    return [...Map.groupBy(found, ({ name, figure }) => `${figure} ${name}`).values()].map((alike) => {
      const { name, figure, was, now, item } = alike[0]!;
      const change = `${t(`timelineTotal.${figure}Each`)} ${spell(was)} → ${spell(now)}`;
      const isOnce = alike.length === 1 && item.kind === 'group' && item.group.mix.length === 1;
      const text = `${isOnce ? this.#name(item) : enemyLabel(this.#sides[1], name)}: ${change}`;
      const isEven = alike.every((other) => other.was === was && other.now === now);
      const told = isEven ? text : t('timelineDiff.unevenly', { change: text, count: alike.length - 1 });
      return about(told, item, alike.at(-1)!.item);
    });
  }

  /** A length that only follows from the spawns is no change of its own. */
  length(): TimelineSentence[] {
    const [was, now] = this.#sides.map((side) => scheduleFor(side).lengthSec) as [number, number];
    if (!differs(was, now) || this.#sides.every(({ plan }) => plan.lengthSec === null)) return [];
    const text = this.#words.t('timelineDiff.length', { before: formatClock(was), after: formatClock(now) });
    return [{ text, from: Math.min(was, now), to: Math.max(was, now) }];
  }
}

/** The changes in order of time. */
export function describeTimelineChange(change: TimelineChange, words: Translator): TimelineSentence[] {
  if (change.state !== 'changed') return [];
  const compared = new Comparison(change, words);
  return [
    ...compared.cameOrWent(0),
    ...compared.cameOrWent(1),
    ...compared.moves(),
    ...compared.alterations(),
    ...compared.enemies(),
    ...compared.length(),
  ].sort((a, b) => a.from - b.from);
}
