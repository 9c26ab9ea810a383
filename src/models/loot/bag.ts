import type { Stream } from 'steelyard/model';
import type { Entry, LootTable } from './tables';

/** The items that a player has collected, and how many of the set are missing. */
export class Bag {
  /** The amount held, by item index. */
  readonly held: Float64Array;
  /** How many of the set's items the player still needs more of. */
  missing = 0;
  onDrop: ((item: number, amount: number) => void) | null = null;
  private readonly wanted: Float64Array;
  private readonly setSize: number;
  private readonly rolls: Stream;

  constructor(wanted: readonly number[], rolls: Stream) {
    this.wanted = Float64Array.from(wanted);
    this.held = new Float64Array(wanted.length);
    this.setSize = wanted.filter(Boolean).length;
    this.rolls = rolls;
  }

  empty(): void {
    this.held.fill(0);
    this.missing = this.setSize;
  }

  roll({ drawn, rolled }: LootTable, times: number): void {
    for (let time = 0; time < times; time++) {
      if (drawn.items.length > 0) this.take(drawn.pick(this.rolls.next()));
      for (let at = 0; at < rolled.length; at++) this.take(rolled[at]!);
    }
  }

  private take({ item, table, chance, min, max }: Entry): void {
    const { rolls, held, wanted } = this;
    if (chance < 1 && !rolls.chance(chance)) return;
    const amount = max > min ? min + rolls.below(max - min + 1) : min;
    if (table !== null) return this.roll(table, amount);
    if (item < 0 || amount === 0) return;
    if (held[item]! < wanted[item]! && held[item]! + amount >= wanted[item]!) this.missing--;
    held[item]! += amount;
    this.onDrop?.(item, amount);
  }
}
