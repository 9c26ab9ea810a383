import { say, type Stream } from 'steelyard/model';
import type { BattleSetup, FighterRow } from '../declaration';
import { blowRulesOf, type DamageRule, type HitRule } from './formulas';
import { NEVER, toMilliseconds } from './time';

/** A damage formula is averaged over this many attacks from the range, or over all where there are fewer. */
const ATTACKS_AVERAGED = 1024;

export const meanAttack = (row: FighterRow): number => (row.attackMin + row.attackMax) / 2;

export const critFactor = (row: FighterRow): number => 1 + row.critChance * (row.critMultiplier - 1);

export const damagePerSecond = (row: FighterRow): number =>
  (meanAttack(row) * critFactor(row)) / row.cooldown;

/** `Boss_Range` and `LongRange` count as ranged, but `Orange` does not. */
export const isRanged = ({ attackType }: FighterRow): boolean =>
  /(?<![A-Za-z])(?:range|RANGE)|Range|원거리/.test(attackType);

const isBoss = ({ attackType }: FighterRow): boolean =>
  /(?<![A-Za-z])(?:boss|BOSS)|Boss|보스/.test(attackType);

export const rollsWholeNumbers = (row: FighterRow): boolean =>
  Number.isInteger(row.attackMin) && Number.isInteger(row.attackMax);

const NO_DAMAGES = new Float64Array(0);

/**
 * A hero or monster compiled for play. One roll from 0 to 1 decides each attack: the lowest interval is a dodge, the
 * next a critical and the rest a plain hit. The roll's position within its interval gives the damage.
 */
export class Fighter {
  readonly row: FighterRow;
  /** Its index among all fighters: the heroes first, then the monsters, as listed. */
  readonly index: number;
  readonly isHero: boolean;
  readonly rolls: Stream;
  readonly ranged: boolean;
  readonly isBoss: boolean;
  private readonly wholeRolls: boolean;
  private readonly damageRule: DamageRule | null;
  private readonly hitRule: HitRule | null;

  // Starting as NaN tells V8 from the first fighter on that these hold decimals, which makes a fight faster.
  /** HP plus shield. The shield absorbs first, so the two act as one pool. */
  health = NaN;
  readonly fullHealth: number = NaN;
  /** Health at or below this is death. It is just above 0, so that ten blows of 0.1 finish 1 HP despite rounding. */
  readonly fatalHealth: number = NaN;
  dodgedBelow = NaN;
  criticalBelow = NaN;
  private readonly spread: number = NaN;
  private spreadPerRoll = NaN;
  /** The share of its damage that its target's damage reduction lets through. */
  private unreduced = NaN;
  target: Fighter = this;

  // These start with the row's values. Cards and growth change them for a hero.
  cooldown = NaN;
  attackMin = NaN;
  /** A factor on the attack that is rolled. */
  power = NaN;
  critChance = NaN;
  critMultiplier = NaN;
  dodgeMelee = NaN;
  dodgeRanged = NaN;

  /** The damage table for its current target. Only `Fight` sets it. */
  damages: Float64Array = NO_DAMAGES;

  // Only an encounter changes these.
  /** When it attacks next. */
  timer = NEVER;
  stunnedUntil = NaN;
  /** 0 is the front row, 1 the middle and 2 the waiting row. */
  formationRow = 0;
  isInReach = true;

  constructor(row: FighterRow, side: 'hero' | 'monster', index: number, setup: BattleSetup) {
    this.row = row;
    this.index = index;
    this.cooldown = toMilliseconds(row.cooldown);
    this.isHero = side === 'hero';
    this.rolls = setup.stream(`attack ${index}`);
    ({ damage: this.damageRule, hit: this.hitRule } = blowRulesOf(setup));
    this.ranged = isRanged(row);
    this.isBoss = isBoss(row);
    // Past 2^31, where `| 0` would wrap, whole and fractional rolls cannot be told apart anyway.
    this.wholeRolls = rollsWholeNumbers(row) && row.attackMax - row.attackMin < 2 ** 31 - 1;
    this.health = this.fullHealth = row.hp + row.shield;
    if (this.fullHealth === Infinity)
      setup.refuse(
        { input: side, key: row.key, field: row.hp < row.shield ? 'shield' : 'hp' },
        say(
          'HP and shield come to more than the largest number, about 1.8e308.',
          '체력과 보호막의 합이 계산할 수 있는 최댓값(약 1.8e308)을 넘습니다.',
        ),
      );
    // As long as a double can count single points of HP, the last point must not be taken for rounding error.
    this.fatalHealth = Math.min(this.fullHealth * 1e-12, this.fullHealth < 2 ** 53 ? 0.5 : Infinity);
    this.attackMin = row.attackMin;
    this.power = side === 'hero' ? 1 : (setup.inputs.difficulty[0]?.monsterAttack ?? 1);
    this.critChance = row.critChance;
    this.critMultiplier = row.critMultiplier;
    this.dodgeMelee = row.dodgeMelee;
    this.dodgeRanged = row.dodgeRanged;
    this.spread = row.attackMax - row.attackMin + Number(this.wholeRolls);
  }

  aimAt(target: Fighter): void {
    this.target = target;
    this.unreduced = 1 - target.row.damageReduction;
    const dodge = this.ranged === true ? target.dodgeRanged : target.dodgeMelee;
    this.dodgedBelow = this.hitRule === null ? dodge : this.hitRule.missChance(dodge, this.row, target.row);
    this.criticalBelow = this.dodgedBelow + (1 - this.dodgedBelow) * this.critChance;
    this.spreadPerRoll = this.spread / (1 - this.criticalBelow);
  }

  /** The estimated DPS from its average attack after armour, ignoring dodge. */
  damagePerSecondOn({ row: target }: Fighter): number {
    const { row } = this;
    const attack = this.damageRule?.after(meanAttack(row), row, target) ?? meanAttack(row);
    return (attack * (1 - target.damageReduction) * critFactor(row)) / row.cooldown;
  }

  /** The mean damage of one attack, with misses, armour and criticals. */
  meanDamageOn(target: Fighter): number {
    this.aimAt(target);
    const { row, spread } = this;
    const isEach = this.wholeRolls && spread <= ATTACKS_AVERAGED;
    const count = isEach ? spread : ATTACKS_AVERAGED;
    let total = 0;
    for (let at = 0; at < count; at++) {
      const attack = row.attackMin + (isEach ? at : ((at + 0.5) / count) * (row.attackMax - row.attackMin));
      total += this.damageRule?.after(attack, row, target.row) ?? attack;
    }
    return (total / count) * (1 - this.dodgedBelow) * this.unreduced * critFactor(row);
  }

  damageOf(roll: number): number {
    if (roll < this.dodgedBelow) return 0;
    const attack = (this.attackMin + this.aboveMinimum(roll)) * this.power;
    const afterArmour =
      this.damageRule === null ? attack : this.damageRule.after(attack, this.row, this.target.row);
    const damage = afterArmour * this.unreduced;
    return roll < this.criticalBelow ? damage * this.critMultiplier : damage;
  }

  /** Whether all rolls from `low` to `high` deal the same damage. */
  dealsSameDamage(low: number, high: number): boolean {
    if (low < this.dodgedBelow) return high < this.dodgedBelow;
    return (
      low < this.criticalBelow === high < this.criticalBelow &&
      this.aboveMinimum(low) === this.aboveMinimum(high)
    );
  }

  private aboveMinimum(roll: number): number {
    const { dodgedBelow, criticalBelow } = this;
    const above =
      roll >= criticalBelow
        ? (roll - criticalBelow) * this.spreadPerRoll
        : ((roll - dodgedBelow) / (criticalBelow - dodgedBelow)) * this.spread;
    return this.wholeRolls === true ? above | 0 : above;
  }
}
