// Computes an account's stats and power. No other code does.
import { say, type BoundFormula } from 'steelyard/model';
import type { ProgressionSetup } from '../declaration';
import { POWER_VARIABLES } from '../declaration/params';
import type { Account } from './account';
import type { Catalog } from './catalog';

/** In the order in which a breakdown adds them. */
export const LAYERS = {
  base: say('Base', '기본'),
  level: say('Hero level', '영웅레벨'),
  equipment: say('Equipment', '장비'),
  upgrades: say('Item upgrades', '장비 강화'),
  promotion: say('Promotion', '승급'),
  options: say('Gacha options', '가챠 옵션'),
  mastery: say('Mastery', '마스터리'),
};
const [LEVEL, EQUIPMENT, UPGRADES, PROMOTION, OPTIONS, MASTERY] = [1, 2, 3, 4, 5, 6];

const VARIABLES = Object.keys(POWER_VARIABLES);
const [ATTACK, HP, REDUCTION, SKILL] = [0, 1, 2, 3];

const finalStat = (base: number, flat: number, ratio: number): number => (base + flat) * (1 + ratio);

export function reductionOf(inRun: number, permanent: number, cap: number, isShared: boolean): number {
  return isShared ? Math.min(cap, inRun + permanent) : 1 - (1 - Math.min(cap, inRun)) * (1 - permanent);
}

/** Measures accounts. Its fields describe the account last passed to `measure`. */
export class Stats {
  /** The values of the power formula's variables: its own four, and then the stats that the tables name. */
  readonly values: Float64Array;
  /** The defence that promotion gives. */
  defence = NaN;
  private readonly catalog: Catalog;
  private readonly formula: BoundFormula;
  private readonly refuse: ProgressionSetup['refuse'];
  private readonly isShared: boolean;
  private readonly runDefence: number;
  private readonly strongestFirst: number[];

  constructor({ inputs, params, refuse, warn }: ProgressionSetup, catalog: Catalog) {
    const placeOf = (stat: string) => {
      const input = (['upgrade', 'option', 'mastery'] as const).find((name) =>
        inputs[name].some((row) => row.stat === stat),
      )!;
      return { input, key: inputs[input].find((row) => row.stat === stat)!.key, field: 'stat' };
    };
    const taken = catalog.stats.find((stat) => VARIABLES.includes(stat));
    if (taken)
      refuse(
        placeOf(taken),
        say(
          `The name ${taken} is taken by the power formula. Give the stat its layer’s prefix.`,
          `${taken}은(는) 전투력 수식이 쓰는 이름입니다. 능력치 키에 층 접두사를 붙이세요.`,
        ),
      );
    this.catalog = catalog;
    this.refuse = refuse;
    this.formula = params.power.over([...VARIABLES, ...catalog.stats]);
    this.values = new Float64Array(VARIABLES.length + catalog.stats.length);
    this.isShared = params.clamp === 'shared';
    this.runDefence = params.runDefence;
    this.strongestFirst = catalog.skills
      .map((_, at) => at)
      .sort((a, b) => catalog.skills[b]!.damage - catalog.skills[a]!.damage);
    const idle = catalog.stats.filter((stat) => !this.formula.uses.has(stat));
    if (idle.length > 0)
      warn(
        placeOf(idle[0]!),
        say(
          `These stats are not in the power formula, and so count for nothing: ${idle.join(', ')}.`,
          `다음 능력치는 전투력 수식에 없어 아무 영향이 없습니다: ${idle.join(', ')}.`,
        ),
      );
  }

  get attack(): number {
    return this.values[ATTACK]!;
  }

  get hp(): number {
    return this.values[HP]!;
  }

  get reduction(): number {
    return this.values[REDUCTION]!;
  }

  /** What active skills' damage is multiplied by. */
  get skillScale(): number {
    return this.attack / this.catalog.rules.baselineAttack;
  }

  /** Levels raise `skillScale` and unlocks raise the skill's own damage, and the two multiply. */
  get skillDamage(): number {
    return this.values[SKILL]! * this.skillScale;
  }

  /** The value of a stat that the tables name, by its index in the catalog's `stats`. */
  stat(at: number): number {
    return this.values[VARIABLES.length + at]!;
  }

  /** Returns the account's power, counting the layers up to and including `last`. */
  measure(account: Account, last = MASTERY): number {
    const { values } = this;
    const { rules, levels, stars, items, options, masteries } = this.catalog;
    for (let at = VARIABLES.length; at < values.length; at++) values[at] = 0;
    const level = last >= LEVEL && account.level > 0 ? levels[account.level - 1]! : null;
    let attack = level === null ? 0 : level.attack;
    let hp = level === null ? 0 : level.hp;
    for (let slot = 0; last >= EQUIPMENT && slot < account.equipped.length; slot++) {
      const worn = account.equipped[slot]!;
      if (worn < 0) continue;
      const { row, upgrades } = items[worn]!;
      attack += row.attack;
      hp += row.hp;
      if (last >= OPTIONS && account.options[worn]! >= 0) this.add(options[account.options[worn]!]!);
      if (last < UPGRADES || account.itemLevels[worn] === 0) continue;
      const upgrade = upgrades[account.itemLevels[worn]! - 1]!;
      attack += upgrade.attack;
      hp += upgrade.hp;
      this.add(upgrade);
    }
    for (let node = 0; last >= MASTERY && node < masteries.length; node++) {
      if (account.masteries[node]! > 0) this.add(masteries[node]!.levels[account.masteries[node]! - 1]!);
    }
    const star = last >= PROMOTION && stars.length > 0 ? stars[account.star]! : null;
    this.defence = star === null ? 0 : star.defence;
    values[ATTACK] = finalStat(rules.baseAttack, attack, star === null ? 0 : star.attackRatio);
    values[HP] = finalStat(rules.baseHp, hp, star === null ? 0 : star.hpRatio);
    if (this.attack < 0) this.refuseLoss(account, 'attack');
    if (this.hp <= 0) this.refuseLoss(account, 'hp');
    values[REDUCTION] = reductionOf(this.runDefence, this.defence, rules.defenceCap, this.isShared);
    values[SKILL] = this.bestSkill(account, last >= MASTERY);
    return this.formula.evaluate(values);
  }

  /** Refuses the row that lowers the stat most. Otherwise a negative attack times a negative HP would count as power. */
  private refuseLoss({ level, equipped, itemLevels }: Account, field: 'attack' | 'hp'): never {
    const { levels, items } = this.catalog;
    const rows = [
      { input: 'heroLevel', row: levels[level - 1] },
      ...[...equipped].flatMap((worn) => [
        { input: 'item', row: items[worn]?.row },
        { input: 'upgrade', row: items[worn]?.upgrades[itemLevels[worn]! - 1] },
      ]),
    ];
    const { input, row } = rows.reduce((a, b) => ((b.row?.[field] ?? 0) < (a.row?.[field] ?? 0) ? b : a));
    const { en, ko } = POWER_VARIABLES[field];
    return this.refuse(
      { input, key: row?.key, field },
      say(
        `${en} comes to ${this[field]} with this value, which cannot be simulated.`,
        `이 값 때문에 ${ko}이(가) ${this[field]}이(가) 되어 시뮬레이션할 수 없습니다.`,
      ),
    );
  }

  private add({ at, value }: { at: number; value: number }): void {
    if (at >= 0) this.values[VARIABLES.length + at]! += value;
  }

  /** The mean damage of the best active skill in an offer of distinct cards. Unlocking a weak skill lowers it. */
  private bestSkill({ unlocked }: Account, countsBought: boolean): number {
    const { strongestFirst } = this;
    const { skills, rules } = this.catalog;
    let left = rules.passiveCards;
    for (let at = 0; at < skills.length; at++)
      if (unlocked[at] === 1 && (countsBought || skills[at]!.cost === 0)) left++;
    let mean = 0;
    let noneYet = 1;
    for (let rank = 0; rank < skills.length; rank++) {
      const { damage, cost } = skills[strongestFirst[rank]!]!;
      if (unlocked[strongestFirst[rank]!] === 0 || (!countsBought && cost > 0)) continue;
      const isOffered = Math.min(1, rules.offers / left--);
      mean += noneYet * isOffered * damage;
      noneYet *= 1 - isOffered;
    }
    return mean;
  }
}
