import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { damagePerSecond, type Fighter } from './fighter';

/** Picks a side's next target. Null when nobody is left. */
export type Targeting = () => Fighter | null;

type Order = BattleParams['monsterTargeting'];

/** Sorts fighters into the order in which they are attacked. Ties and random targeting keep the listed order. */
export function killOrder(fighters: readonly Fighter[], order: Order): readonly Fighter[] {
  if (order === 'weakest') return fighters.toSorted((a, b) => a.fullHealth - b.fullHealth);
  if (order === 'strongest')
    return fighters.toSorted((a, b) => damagePerSecond(b.row) - damagePerSecond(a.row));
  return fighters;
}

const isTargetable = ({ health, isInReach }: Fighter) => health > 0 && isInReach === true;

export function targeting(fighters: readonly Fighter[], order: Order, createStream: () => Stream): Targeting {
  const queue = killOrder(fighters, order);
  const living = (skip: number) => {
    for (let index = 0; index < queue.length; index++) {
      if (isTargetable(queue[index]!) && skip-- === 0) return queue[index]!;
    }
    return null;
  };
  if (order !== 'random' && order !== 'spread') return () => living(0);
  const rolls = createStream();
  return () => {
    let alive = 0;
    for (let index = 0; index < queue.length; index++) alive += Number(isTargetable(queue[index]!));
    return living(rolls.below(alive));
  };
}
