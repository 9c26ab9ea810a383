// Permanent growth, and what it costs.
import { numbers, round, rowsOf } from './rows.ts';

const PRICE = 'n_Gold s_Goods n_Amount';

/** Odd steps add attack, and even ones HP. */
const ladder = (
  key: string,
  steps: number,
  attack: number,
  hp: number,
  price: (step: number) => (string | number)[],
) =>
  rowsOf(
    `${key} e_Stat f_Value ${PRICE}`,
    numbers(steps).map((step) => [
      step,
      ...(step % 2 ? ['AttackRatio', attack] : ['HpRatio', hp]),
      ...price(step),
    ]),
  );

const SETS = ['', 'Knight', 'Dragon'];
const SLOTS = [
  ['Sword', 'AttackRatio', 0.07],
  ['Armour', 'HpRatio', 0.1],
  ['Gloves', 'Speed', 0.03],
  ['Charm', 'Defence', 0.03],
] as const;
const gear = (...tiers: number[]) => tiers.map((tier, slot) => tier * 100 + slot + 1);
const GOODS = [
  ['AwakenStone', 'Awakening stone', 10, 600],
  ['EvolutionCrystal', 'Evolution crystal', 5, 900],
  ['SealDust', 'Seal dust', 20, 800],
] as const;

export const growthTables = {
  PCLevelUp: ladder('n_Level', 30, 0.01, 0.02, (level) => [40 * level, '', 0]),
  PcLevelUpEvolution: rowsOf(
    'n_Star n_LevelCap',
    numbers(6).map((star) => [star, Math.min(30, 6 + 5 * star)]),
  ),
  SkillTree: rowsOf('n_ID s_Name n_Tier', [
    [1, 'Footwork', 1],
    [2, 'Haggling', 1],
    [3, 'Second wind', 2],
  ]),
  SkillTier: rowsOf('n_Tier n_NeedLevel', [
    [1, 5],
    [2, 15],
  ]),
  AwakenList: ladder('n_Step', 10, 0.1, 0.08, (step) => [200 * step, 'AwakenStone', 4 * step]),
  EvolutionList: ladder('n_Star', 6, 0.13, 0.1, (star) => [500 * star, 'EvolutionCrystal', 3 * star]),
  EquipmentList: rowsOf(
    'n_ID s_Name s_Set e_Stat f_Value n_Gold',
    numbers(3).flatMap((tier) =>
      SLOTS.map(([name, stat, value], slot) => [
        tier * 100 + slot + 1,
        `${SETS[tier - 1] || 'Plain'} ${name.toLowerCase()}`,
        SETS[tier - 1]!,
        stat,
        round(value * tier, 2),
        300 * tier ** 2,
      ]),
    ),
  ),
  SetEquipmentList: rowsOf('n_ID s_Set n_Pieces e_Stat f_Value', [
    [1, 'Knight', 2, 'HpRatio', 0.1],
    [2, 'Knight', 4, 'AttackRatio', 0.3],
    [3, 'Dragon', 2, 'HpRatio', 0.2],
    [4, 'Dragon', 4, 'AttackRatio', 0.7],
  ]),
  FunctionalityList: rowsOf(
    `n_ID s_Name e_Stat f_Value ${PRICE}`,
    numbers(5).flatMap((star) => [
      [
        10 + star,
        `Seal of might ${star}★`,
        'AttackRatio',
        round(0.045 * star, 3),
        400 * star,
        'SealDust',
        4 * star ** 2,
      ],
      [
        20 + star,
        `Seal of life ${star}★`,
        'HpRatio',
        round(0.04 * star, 2),
        400 * star,
        'SealDust',
        4 * star ** 2,
      ],
    ]),
  ),
  LoadoutConfig: rowsOf('s_ID s_Name s_Level s_Awaken s_Evolution Equipment Seals', [
    ['fresh', 'No growth', '', '', '', [], []],
    ['early', 'First upgrades', '4', '', '', gear(1), []],
    ['growing', 'Some growth', '10', '2', '1', gear(1, 1), []],
    ['awakened', 'Awakened', '16', '6', '2', gear(1, 1, 1, 1), []],
    ['geared', 'Knight set', '24', '10', '4', gear(2, 2, 2, 2), []],
    ['complete', 'Sets and seals', '30', '10', '6', gear(3, 3, 3, 3), [15, 25]],
  ]),
  GoodsList: rowsOf(
    's_ID s_Name',
    GOODS.map(([id, name]) => [id, name]),
  ),
  StoreGoods: rowsOf(
    'n_ID n_Shop s_Goods n_Amount n_Price',
    GOODS.map(([id, , amount, price], at) => [at + 1, 1, id, amount, price]),
  ),
  RewardList: rowsOf(
    'n_ID n_Stage s_Goods n_Amount n_Gold f_Chance',
    numbers(21).flatMap((stage) => [
      [stage * 10 + 1, stage, 'AwakenStone', 1 + Math.floor(stage / 3), 100 * stage, 1],
      [stage * 10 + 2, stage, stage < 13 ? 'EvolutionCrystal' : 'SealDust', Math.ceil(stage / 4), 0, 0.5],
    ]),
  ),
  ShopConfig: rowsOf('n_ID s_Name n_RefreshHours', [
    [1, 'General store', 24],
    [2, 'Packages', 168],
  ]),
  PackageConfig: rowsOf(
    'n_ID n_Shop s_Name s_Goods n_Amount f_Dollars',
    GOODS.map(([id, name, amount], at) => [at + 1, 2, `${name} chest`, id, amount * 10, 4.99]),
  ),
  SeasonPassConfig: rowsOf(
    'n_Step n_NeedStars n_FreeGold s_PaidGoods n_PaidAmount',
    numbers(10).map((step) => [step, 6 * step, 200 * step, GOODS[step % 3]![0], 2 * step]),
  ),
};
