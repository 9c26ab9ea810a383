import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { isLess } from '../fighters/compare';
import type { Fighter } from '../fighters/fighter';
import { NEVER } from '../fighters/time';

const OPENING_TURNS = 128;
export const LATER_TURNS = 16;

export interface Turn {
  attacker: Fighter;
  /** In milliseconds. */
  time: number;
  /** Null at the end of a block. */
  next: Turn | null;
}

function emptyBlock(attacker: Fighter, length: number): Turn {
  return { attacker, time: NaN, next: length > 1 ? emptyBlock(attacker, length - 1) : null };
}

/**
 * The order of attacks, computed one block of turns at a time. It does not depend on rolls, so every fight reuses the
 * same opening block unless first hits are random. A fighter that dies keeps its turns in the block, and callers skip
 * them.
 */
export class Schedule {
  /** The order of this list breaks ties between simultaneous attacks. */
  private readonly fighters: readonly Fighter[];
  /** When each of them attacks next, after the block last filled. */
  private readonly timers: Float64Array;
  private readonly openingRolls: Stream | null;
  private readonly block: Turn;
  private readonly opening: Turn;
  private readonly timersAfterOpening: Float64Array;
  private inOpening = false;

  constructor(
    fighters: readonly Fighter[],
    firstHit: BattleParams['firstHit'],
    stream: (name: string) => Stream,
  ) {
    this.fighters = fighters;
    this.timers = Float64Array.from(fighters, ({ cooldown }) => (firstHit === 'immediate' ? 0 : cooldown));
    this.openingRolls = firstHit === 'random' ? stream('first hit') : null;
    this.block = emptyBlock(fighters[0]!, LATER_TURNS);
    this.opening = this.fill(emptyBlock(fighters[0]!, OPENING_TURNS));
    this.timersAfterOpening = this.timers.slice();
  }

  start(): Turn {
    const { fighters, openingRolls } = this;
    this.inOpening = openingRolls === null;
    if (openingRolls === null) return this.opening;
    for (let slot = 0; slot < fighters.length; slot++) {
      this.timers[slot] = openingRolls.next() * fighters[slot]!.cooldown;
    }
    return this.fill(this.block);
  }

  nextBlock(): Turn {
    const { fighters, timers } = this;
    if (this.inOpening) timers.set(this.timersAfterOpening);
    this.inOpening = false;
    for (let slot = 0; slot < fighters.length; slot++) {
      if (fighters[slot]!.health === 0) timers[slot] = NEVER;
    }
    return this.fill(this.block);
  }

  private fill(block: Turn): Turn {
    const { fighters, timers } = this;
    for (let turn: Turn | null = block; turn !== null; turn = turn.next) {
      let first = 0;
      for (let slot = 1; slot < timers.length; slot++) {
        if (isLess(timers[slot]!, timers[first]!)) first = slot;
      }
      turn.attacker = fighters[first]!;
      turn.time = timers[first]!;
      timers[first] = turn.time + turn.attacker.cooldown;
    }
    return block;
  }
}
