import type { Card } from '../cards/card';
import type { Fighter } from '../fighters/fighter';
import type { Blow } from './fight';

/** Hears all that happens in a traced fight. Times are milliseconds into it. */
export interface Watcher {
  blow(blow: Blow): void;
  effect(time: number, card: Card, target: Fighter, amount: number): void;
  potion(time: number, healed: number): void;
  /** The card that was drafted, where there are any. */
  levelUp(time: number, level: number, card: Card | null): void;
}
