// What a timeline's items are called in a sentence.
import type { MixEntry, Wave } from '../../../sdk';
import type { Translator } from '../../i18n/translator';
import { scheduleFor, type TimelineItem } from './items';
import { formatClock, type Timeline } from './timeline';

const MAX_NAMED_ENEMIES = 3;

export const enemyLabel = ({ enemies }: Timeline, name: string): string =>
  enemies.find((enemy) => enemy.name === name)?.label ?? name;

export function nameMix(timeline: Timeline, mix: readonly MixEntry[], { t }: Translator): string {
  const labels = [...new Set(mix.map(({ name }) => enemyLabel(timeline, name)))].filter(Boolean);
  const listed = labels.slice(0, MAX_NAMED_ENEMIES).join(' / ');
  return labels.length > MAX_NAMED_ENEMIES ? `${listed} …` : listed || t('itemName.unnamed');
}

/** The number that the game gives a wave, or else its position. Sentences add the word "wave" themselves. */
export const waveNumberOf = ({ planned, number }: Wave): string =>
  planned.values.number.replace(/^(?:wave|웨이브)[\s_#-]*(?=\d)|(?<=\d)\s*(?:wave|웨이브)$/i, '') ||
  String(number);

export function nameItem(timeline: Timeline, item: TimelineItem, words: Translator): string {
  const [{ t }, time] = [words, formatClock(item.time)];
  if (item.kind === 'wave') return t('itemName.wave', { number: waveNumberOf(item.wave) });
  if (item.kind === 'phase') return t('itemName.phase', { name: String(item.values.name || time) });
  if (item.kind === 'keyframe') return t(`itemName.${item.part}`, { time });
  const [enemy, wave] = [
    nameMix(timeline, item.group.mix, words),
    scheduleFor(timeline).waves[item.group.wave],
  ];
  return wave
    ? t('itemName.inWave', { enemy, number: waveNumberOf(wave) })
    : t('itemName.atTime', { enemy, time });
}

/** Who an item brings, if it says. */
export function mixOf({ plan }: Pick<Timeline, 'plan'>, item: TimelineItem): readonly MixEntry[] {
  if (item.kind === 'group') return item.group.mix;
  const isMixed = item.part === 'mixKeys' || (item.part === 'rates' && plan.mixKeys.length === 0);
  return (isMixed && plan[item.part as 'rates' | 'mixKeys'].find(({ row }) => row === item.row)?.mix) || [];
}
