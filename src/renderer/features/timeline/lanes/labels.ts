// The words on lanes and items.
import { formatExact } from '../../../../core/i18n/figures';
import { scheduleFor, type ItemOf } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { hasEstimatedTimes } from '../../../../sdk';
import { t, text, words } from '../../../state/words.svelte';
import { enemyOf } from '../state/contents';
import type { Lane } from '../state/layout';

export function labelOf(timeline: Timeline, lane: Lane): string {
  if ('label' in lane) return text(lane.label);
  if (lane.kind === 'fold' && lane.name === 'amounts' && hasEstimatedTimes(timeline.plan))
    return t('amountLane.estimates');
  if (lane.kind === 'amount' || lane.kind === 'fold') return t(`amountLane.${lane.name}`);
  if (lane.kind === 'enemy') return enemyOf(timeline, lane.name).label || t('laneName.anyEnemy');
  const isByInterval = lane.name === 'rates' && scheduleFor(timeline).streams[0]?.byInterval;
  return t(`laneName.${isByInterval ? 'intervals' : lane.name}`);
}

export const spellNumber = (value: number): string =>
  formatExact(Number.isInteger(value) ? value : Number(value.toPrecision(4)), undefined, words);

export const spellShare = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

/** About how wide a label is, in pixels. Measuring each one would cost a layout on every frame of a drag. */
export function widthOf(label: string): number {
  let width = 0;
  for (let at = 0; at < label.length; at++) width += label.charCodeAt(at) > 0x2000 ? 11 : 6.5;
  return width;
}

/** The first of the labels that fits. */
export const fitting = (width: number, labels: readonly string[]): string =>
  labels.find((label) => widthOf(label) <= width) ?? '';

/** How a group shares one queue with others of its wave, if it does. */
export function queueOf(
  timeline: Timeline,
  { group, part }: ItemOf<'group'>,
): 'alternating' | 'random' | undefined {
  const wave = scheduleFor(timeline).waves[group.wave];
  const order = wave?.planned.values.order;
  if (part !== 'triggers' || (order !== 'alternating' && order !== 'random')) return undefined;
  return wave!.groups.some((other) => other !== group && other.planned.part === part && other.count > 0)
    ? order
    : undefined;
}

export const isRepeating = ({ group }: ItemOf<'group'>): boolean => group.last > group.first;
