// Arranges the items of one lane, so that each can be seen and picked.
import { SAME_TIME } from '../../../../sdk';

interface Stretch {
  time: number;
  end: number;
}

export interface Placed<Item> {
  item: Item;
  /** Its row from the top, and the number of rows that the items around it need. */
  row: number;
  rows: number;
  /** When the next item starts that a caption beside it would run into. */
  until: number;
}

/** Gives items that overlap a row each. They must be in order of time. An item that is alone has the whole lane. */
export function stack<Item extends Stretch>(items: readonly Item[]): Placed<Item>[] {
  const placed: Placed<Item>[] = [];
  let [lasts, clusterStart]: [Placed<Item>[], number] = [[], 0];
  const closeCluster = (next: number) => {
    for (const last of lasts) last.until = next;
    for (; clusterStart < placed.length; clusterStart++) placed[clusterStart]!.rows = lasts.length;
    lasts = [];
  };
  for (const item of items) {
    const isClear = ({ item: { time, end } }: Placed<Item>) =>
      end <= item.time + SAME_TIME && time < item.time - SAME_TIME;
    if (lasts.every(isClear)) closeCluster(item.time);
    const free = lasts.findIndex(isClear);
    const row = free < 0 ? lasts.length : free;
    if (free >= 0) lasts[row]!.until = item.time;
    lasts[row] = { item, row, rows: 1, until: Infinity };
    placed.push(lasts[row]);
  }
  closeCluster(Infinity);
  return placed;
}

export const rowsOf = (items: readonly Stretch[]): number =>
  stack(items).reduce((most, { rows }) => Math.max(most, rows), 1);

export interface View {
  start: number;
  end: number;
  /** Pixels to a second. */
  scale: number;
}

/** A marker and its label reach about this far from their time. */
const REACH_PIXELS = 40;
const [NARROW_PIXELS, NEAR_PIXELS] = [7, 4];
/** A few tiny items cost nothing to draw one by one. */
const FEW = 8;

/** Leaves out what is not in view, and sets apart the crowd of items that are too small to be drawn one by one. */
export function inView<Item extends Stretch>(
  placed: readonly Placed<Item>[],
  { start, end, scale }: View,
  standsOut: (item: Item) => boolean,
): { single: Placed<Item>[]; crowd: Placed<Item>[] } {
  const reach = REACH_PIXELS / scale;
  const seen = placed.filter(({ item }) => item.end >= start - reach && item.time <= end + reach);
  const isNear = (item: Item, other?: Placed<Item>) =>
    other !== undefined && Math.abs(other.item.time - item.time) * scale < NEAR_PIXELS;
  const isTiny = seen.map(({ item }, at) => {
    if (standsOut(item)) return false;
    if (item.end > item.time) return (item.end - item.time) * scale < NARROW_PIXELS;
    return isNear(item, seen[at - 1]) || isNear(item, seen[at + 1]);
  });
  const crowd = seen.filter((_, at) => isTiny[at]);
  return crowd.length > FEW
    ? { single: seen.filter((_, at) => !isTiny[at]), crowd }
    : { single: seen, crowd: [] };
}

/** The top and the height of an item's row, in a lane of this height. */
export function rowBox({ row, rows }: Pick<Placed<unknown>, 'row' | 'rows'>, laneHeight: number) {
  const height = (laneHeight - 2) / rows;
  return { top: 1 + row * height, height };
}
