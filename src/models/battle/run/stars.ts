import { Weighted, type Stream } from 'steelyard/model';
import { rulesOf, type BattleSetup, type RowOf, type Rules } from '../declaration';
import { isLess } from '../fighters/compare';
import type { Run } from './run';
import type { Stage } from './stage';

type Condition = RowOf<'star'>;

const SLOTS = 3;

const MEASURE: Record<Condition['measure'], (run: Run) => number> = {
  hpLeft: ({ hpLeft }) => hpLeft,
  lowestHp: ({ tally }) => tally.lowestHp,
  guarded: ({ tally: { hitsGuarded, hitsTaken } }) => (hitsTaken === 0 ? 1 : hitsGuarded / hitsTaken),
  potions: ({ tally }) => tally.potionsDrunk,
  nodeSeconds: ({ fightSeconds, fights }) => fightSeconds / (fights || 1),
  bossSeconds: ({ bossSeconds }) => bossSeconds,
  archetypeCards: ({ player }) => player.hero.deck.largestArchetypeCount,
};

export function isMet({ measure, test, bound }: Condition, run: Run): boolean {
  const value = MEASURE[measure](run);
  // A stage without a boss has no time for one.
  if (Number.isNaN(value)) return false;
  return test === 'atLeast' ? !isLess(value, bound) : !isLess(bound, value);
}

/** Three conditions for each run. The stage fixes the second, and the others are drawn by weight, none twice. */
export class Stars {
  private readonly fixed: Condition | undefined;
  private readonly others: readonly Condition[];
  private readonly rules: Rules;
  private readonly rolls: Stream;

  constructor(setup: BattleSetup, { row }: Stage) {
    this.fixed = setup.inputs.star.find(({ key }) => key === row.star);
    this.others = setup.inputs.star.filter((condition) => condition !== this.fixed);
    this.rules = rulesOf(setup);
    this.rolls = setup.stream(`stars ${row.key}`);
  }

  /** Returns the number of stars for a run that cleared the stage. */
  award(run: Run): number {
    const slots = this.fixed ? [this.fixed] : [];
    while (slots.length < SLOTS) {
      const open = new Weighted(this.others, (condition) =>
        slots.includes(condition) ? 0 : condition.weight,
      );
      if (open.items.length === 0) break;
      slots.push(open.pick(this.rolls.next()));
    }
    const proved = slots.filter((condition) => isMet(condition, run)).length;
    return 1 + Number(proved >= this.rules.twoStars) + Number(proved >= this.rules.threeStars);
  }
}
