import type { BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import type { PlayerState } from './player-state';

/** Levels within a run. Each brings a card at once, even in the middle of a fight. */
export class Levels {
  readonly expFactor: number;
  level = 1;
  /** The total EXP for the next level. */
  nextAt = NaN;
  /** Cards picked since the start. */
  picks = 0;
  /** The total EXP for each level from 1, and then infinity. */
  private readonly totals = [0];
  private readonly player: PlayerState;

  constructor({ inputs }: BattleSetup, player: PlayerState) {
    this.player = player;
    this.expFactor = inputs.difficulty[0]?.exp ?? 1;
    for (const { exp } of inputs.level) this.totals.push(this.totals.at(-1)! + exp);
    this.totals.push(Infinity);
  }

  /** Resets the level. Each card drafted beforehand counts as one level already gained. */
  start(): void {
    this.level = Math.min(1 + this.player.drafted, this.totals.length - 1);
    this.player.hero.exp = this.totals[this.level - 1]!;
    this.nextAt = this.totals[this.level]!;
    this.picks = 0;
  }

  /** How many levels this much EXP completes or begins, counting from level 1. */
  levelsCoveredBy(exp: number): number {
    return this.totals.slice(0, -2).filter((total) => total < exp).length;
  }

  applyLevelUps(): void {
    const { player } = this;
    const { hero, encounter } = player;
    while (this.nextAt < Infinity && !isLess(hero.exp, this.nextAt)) {
      this.nextAt = this.totals[++this.level]!;
      const card = player.draft.isEmpty ? null : player.pick(encounter.now);
      if (card !== null) this.picks++;
      hero.heal(hero.rules.levelHeal);
      encounter.observer?.levelUp(encounter.now, this.level, card);
    }
    encounter.effects.findNextDue();
  }
}
