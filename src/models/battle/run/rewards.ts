import { outcome, type RareOutcome, type Stream } from 'steelyard/model';
import type { BattleSetup, RowOf } from '../declaration';
import type { Run } from './run';
import type { Stage } from './stage';

/** What runs of one stage bring in. A lost run keeps the gold that it found, and gets no reward. */
export class Rewards {
  gold = NaN;
  /** In the order of the goods' rows. */
  readonly goods: Float64Array;
  private readonly rows: (RowOf<'reward'> & { at: number })[];
  private readonly goldFactor: number;
  private readonly rolls: Stream;

  constructor({ inputs, stream }: BattleSetup, { row }: Stage) {
    this.goods = new Float64Array(inputs.goods.length);
    this.rows = inputs.reward
      .filter(({ stage }) => stage === row.key)
      .map((reward) => ({ ...reward, at: inputs.goods.findIndex(({ key }) => key === reward.goods) }));
    this.goldFactor = inputs.difficulty[0]?.gold ?? 1;
    this.rolls = stream(`rewards ${row.key}`);
  }

  /** The rewards as rare outcomes, in gold or in the goods at this index. Even a certain one is rare if clears are. */
  rare(goods?: number): RareOutcome[] {
    return this.rows
      .filter(({ at }) => goods === undefined || goods === at)
      .map(({ amount, gold, chance }) =>
        outcome(goods === undefined ? gold * this.goldFactor : amount, chance),
      );
  }

  empty(): this {
    this.gold = 0;
    this.goods.fill(0);
    return this;
  }

  collect({ player, ending }: Run): this {
    this.gold += player.hero.gold;
    for (const { at, amount, gold, chance } of this.rows) {
      if (!this.rolls.chance(chance) || ending !== 'won') continue;
      this.gold += gold * this.goldFactor;
      if (at >= 0) this.goods[at]! += amount;
    }
    return this;
  }
}
