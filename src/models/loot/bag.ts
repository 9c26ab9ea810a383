import type { Stream } from 'steelyard/model';
import type { Entry, LootTable } from './tables';

/** All that a player has had from the tables, and how far that is from the set. */
export class Bag {
  /** By an item's number. */
  readonly held: Float64Array;
  /** How many of the set's items are still short. */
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
