import type { Card } from '../cards/card';
import type { Fighter } from '../fighters/fighter';
import type { Blow } from './fight';

/** Receives the events of a traced fight. Times are milliseconds from its start. */
export interface FightObserver {
  blow(blow: Blow): void;
  effect(time: number, card: Card, target: Fighter, amount: number): void;
  potion(time: number, healed: number): void;
  /** `card` is the card drafted at this level, or null if the game has no cards. */
  levelUp(time: number, level: number, card: Card | null): void;
}
