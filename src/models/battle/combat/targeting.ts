import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { damagePerSecond, type Fighter } from './fighter';

/** Picks the hero's next target, who is then attacked until dead. Null when nobody is left. */
export type Targeting = () => Fighter | null;

/** The order of the kills, where chance has no part in it. Equals keep their listed order. */
export function killOrder(
  monsters: readonly Fighter[],
  order: BattleParams['targeting'],
): readonly Fighter[] {
  if (order === 'weakest') return monsters.toSorted((a, b) => a.fullHealth - b.fullHealth);
  if (order === 'strongest')
    return monsters.toSorted((a, b) => damagePerSecond(b.row) - damagePerSecond(a.row));
  return monsters;
}

const isOpen = ({ health, isInReach }: Fighter) => health > 0 && isInReach === true;

export function targeting(
  monsters: readonly Fighter[],
  order: BattleParams['targeting'],
  stream: (name: string) => Stream,
): Targeting {
  const queue = killOrder(monsters, order);
  const living = (skip: number) => {
    for (let index = 0; index < queue.length; index++) {
      if (isOpen(queue[index]!) && skip-- === 0) return queue[index]!;
    }
    return null;
  };
  if (order !== 'random') return () => living(0);
  const rolls = stream('targeting');
  return () => {
    let alive = 0;
    for (let index = 0; index < queue.length; index++) alive += Number(isOpen(queue[index]!));
    return living(rolls.below(alive));
  };
}
