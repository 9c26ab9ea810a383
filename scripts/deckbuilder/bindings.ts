import type { Binding } from '../../src/core/project/settings.ts';

const bind = (table: string, fields: Record<string, string> = {}) => ({ table, fields });

const fighter = {
  hp: 'n_HP',
  shield: 'n_Shield',
  attackMin: 'n_AtkMin',
  attackMax: 'n_AtkMax',
  cooldown: 'f_Cooldown',
  attackType: 'e_Type',
};
const bonus = { stat: 'e_Stat', value: 'f_Value' };
const priced = { ...bonus, gold: 'n_Gold', goods: 's_Goods', amount: 'n_Amount' };

export const hero: Binding = {
  hero: bind('PCList', {
    ...fighter,
    critChance: 'f_CritRate',
    critMultiplier: 'f_CritDamage',
    dodgeMelee: 'f_DodgeMelee',
    dodgeRanged: 'f_DodgeRange',
  }),
};

export const fighters: Binding = { ...hero, monster: bind('MonsterList', { ...fighter, exp: 'n_Exp' }) };

export const cards: Binding = {
  grade: bind('CardGradeConfig', { weight: 'n_Weight' }),
  archetype: bind('CardPoolConfig', { name: 's_Name' }),
  card: bind('CardList', {
    ...bonus,
    name: 's_Name',
    grade: 'e_Grade',
    archetype: 'e_Archetype',
    trigger: 'e_Trigger',
    every: 'f_Interval',
    condition: 'e_Condition',
    threshold: 'f_Threshold',
    chance: 'f_Chance',
    action: 'e_CardType',
    count: 'n_Count',
  }),
};

export const rules: Binding = { rules: bind('GlobalValue') };

export const growth: Binding = {
  loadout: bind('LoadoutConfig', {
    name: 's_Name',
    heroLevel: 's_Level',
    awakening: 's_Awaken',
    evolution: 's_Evolution',
    equipment: 'Equipment',
    seals: 'Seals',
  }),
  heroLevel: bind('PCLevelUp', priced),
  awakening: bind('AwakenList', priced),
  evolution: bind('EvolutionList', priced),
  equipment: bind('EquipmentList', { ...bonus, gold: 'n_Gold', set: 's_Set' }),
  setBonus: bind('SetEquipmentList', { ...bonus, set: 's_Set', pieces: 'n_Pieces' }),
  seal: bind('FunctionalityList', priced),
};

export const everything: Binding = {
  ...fighters,
  ...cards,
  ...rules,
  level: bind('BattleLevelUp', { exp: 'n_NeedExp' }),
  stage: bind('WorldMapConfig', {
    band: 'e_Band',
    loadout: 's_Loadout',
    star: 's_StarSlot2',
    goldFactor: 'f_GoldFactor',
    minSeconds: 'n_MinSeconds',
    maxSeconds: 'n_MaxSeconds',
  }),
  subMap: bind('CreateMapConfig', {
    stage: 'n_Stage',
    nodesMin: 'n_NodeMin',
    nodesMax: 'n_NodeMax',
    fightsMin: 'n_FightMin',
    fightsMax: 'n_FightMax',
    nodeGroup: 's_NodeGroup',
    patternGroup: 'n_PatternGroup',
  }),
  nodeType: bind('NodeTypeConfig', { kind: 'e_Kind', heal: 'f_Heal', gold: 'n_Gold', seconds: 'f_Seconds' }),
  nodeOdds: bind('RandomPatternConfig', { group: 's_Group', nodeType: 'e_NodeType', weight: 'n_Weight' }),
  pattern: bind('MonsterPatternList', { front: 'Front', middle: 'Middle', waiting: 'Waiting' }),
  patternOdds: bind('ApprearMonsterPattern', { group: 'n_Group', pattern: 'n_Pattern', weight: 'n_Weight' }),
  boss: bind('ApprearBossPattern', { subMap: 's_MapID', monster: 'n_Boss', gold: 'n_Gold' }),
  difficulty: bind('DifficultyConfig', {
    monsterHp: 'f_MonsterHP',
    monsterAttack: 'f_MonsterAtk',
    healing: 'f_Healing',
    exp: 'f_Exp',
    gold: 'f_Gold',
  }),
  star: bind('StarConditionConfig', {
    name: 's_Name',
    measure: 'e_Measure',
    test: 'e_Test',
    bound: 'f_Bound',
  }),
  ...growth,
  goods: bind('GoodsList', { name: 's_Name' }),
  reward: {
    ...bind('RewardList', {
      stage: 'n_Stage',
      goods: 's_Goods',
      amount: 'n_Amount',
      gold: 'n_Gold',
      chance: 'f_Chance',
    }),
    units: { chance: 'fraction' },
  },
  shop: bind('StoreGoods', { goods: 's_Goods', amount: 'n_Amount', price: 'n_Price' }),
};
