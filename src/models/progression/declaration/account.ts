import { say, type Input } from 'steelyard/model';
import { amount, grade, item, name, OVER_TIME, prices, share, whole, WITH_ACCOUNTS } from './common';

const layer = { when: WITH_ACCOUNTS, optional: true } as const;
const flat = { kind: 'number', default: 0, mayBeEmpty: true } as const;
const bonus = { ...amount, unit: 'share', usualMax: 5 } as const;
const attack = { ...flat, label: say('Attack', '공격력') } as const;
const hp = { ...flat, label: say('HP', '체력') } as const;
const level = { ...whole, label: say('Level', '레벨') } as const;
const cost = { kind: 'number', min: 0, label: say('Cost in gold', '골드 비용') } as const;
const stat = { kind: 'text', label: say('Stat key', '능력치 키'), aliases: ['statKey'] } as const;
const value = { kind: 'number', label: say('Value', '수치') } as const;
const ofItem = { ...item, rowOf: 'item' } as const;

export const accountInputs = {
  rules: {
    label: say('Constants', '상수'),
    aliases: ['constant', 'survivalMetaConstant', 'settings'],
    starter: { name: 'Constants', key: 'name', rows: [{ baseAttack: 20, baseHp: 100 }] },
    when: WITH_ACCOUNTS,
    settings: true,
    fields: {
      baseAttack: { kind: 'number', above: 0, label: say('Base attack', '기본 공격력') },
      baseHp: { kind: 'number', above: 0, label: say('Base HP', '기본 체력') },
      baselineAttack: {
        kind: 'number',
        above: 0,
        defaultFrom: 'baseAttack',
        label: say('Attack at which skills deal their own damage', '스킬 기준 공격력'),
      },
      defenceCap: {
        ...share,
        max: 0.99,
        default: 0.8,
        label: say('Cap on damage reduction', '피해 감소 상한'),
        aliases: ['defenseCap'],
      },
      fuseCount: { ...whole, min: 2, default: 3, label: say('Copies for a fusion', '융합 재료 수') },
      offers: { ...whole, min: 1, default: 3, label: say('Cards in an offer', '선택지 수') },
      passiveCards: {
        ...whole,
        default: 0,
        label: say('Passive cards in the draft', '드래프트의 패시브 카드 수'),
      },
    },
  },
  heroLevel: {
    label: say('Hero level', '영웅레벨'),
    aliases: ['survivalMetaHeroLevel', 'level', '영웅레벨'],
    starter: {
      name: 'HeroLevels',
      key: 'level',
      rows: Array.from({ length: 21 }, (_, at) => ({
        level: at,
        cost: 50 * at * at,
        attack: 2 * at,
        hp: 8 * at,
      })),
    },
    when: WITH_ACCOUNTS,
    fields: {
      level,
      cost: { ...cost, aliases: ['requireCost'] },
      attack: { ...attack, aliases: ['attackBudget'] },
      hp: { ...hp, aliases: ['hpBudget'] },
    },
  },
  promotion: {
    ...layer,
    label: say('Promotion', '승급'),
    aliases: ['survivalMetaPromotion', '승급'],
    fields: {
      star: { ...whole, label: say('Star', '성급') },
      quality: { ...whole, default: 1, label: say('Quality', '품질') },
      cost: { ...cost, label: say('Gold to the next star', '다음 성급 비용'), aliases: ['goldCost'] },
      levelCap: { ...whole, label: say('Level cap', '레벨 상한') },
      attackRatio: { ...bonus, label: say('Attack bonus', '공격력 보너스'), aliases: ['attackBonusRatio'] },
      hpRatio: { ...bonus, label: say('HP bonus', '체력 보너스'), aliases: ['hpBonusRatio'] },
      defence: {
        ...share,
        max: 0.99,
        label: say('Defence bonus', '방어 보너스'),
        aliases: ['promoDefenseAddRatio', 'defense'],
      },
    },
  },
  item: {
    label: say('Item', '아이템'),
    aliases: ['itemCatalog', 'survivalItemCatalog', 'equipment', '아이템'],
    optional: true,
    fields: {
      name,
      nameKo: { ...name, label: say('Name in Korean', '한국어 이름'), aliases: [] },
      slot: { kind: 'text', label: say('Slot', '부위'), when: WITH_ACCOUNTS },
      grade: { ...grade, default: 1, when: WITH_ACCOUNTS },
      attack: { ...attack, when: WITH_ACCOUNTS },
      hp: { ...hp, when: WITH_ACCOUNTS },
      fusesInto: {
        ...ofItem,
        aliases: [],
        default: '',
        label: say('Fuses into', '융합 결과'),
        when: OVER_TIME,
      },
      forgeFailure: {
        ...share,
        mayBeEmpty: true,
        label: say('Chance that forging fails', '단조 실패 확률'),
        when: OVER_TIME,
      },
    },
  },
  upgrade: {
    ...layer,
    label: say('Item upgrade', '장비 강화'),
    aliases: ['equipUpgrade', 'survivalMetaEquipUpgrade'],
    fields: {
      item: ofItem,
      level,
      attack: { ...attack, aliases: ['equipAttackAdd'] },
      hp: { ...hp, aliases: ['equipHpAdd'] },
      stat: { ...stat, default: '', aliases: ['secondaryStatKey'] },
      value: { ...flat, label: value.label, aliases: ['secondaryValue'] },
      cost,
    },
  },
  option: {
    label: say('Gacha option', '가챠 옵션'),
    aliases: ['gachaOption', 'survivalMetaGachaOption'],
    ...layer,
    fields: { stat, grade, value },
  },
  mastery: {
    ...layer,
    label: say('Mastery', '마스터리'),
    aliases: ['skillMastery', 'survivalMetaSkillMastery'],
    fields: {
      node: { kind: 'text', label: say('Node', '노드'), aliases: ['nodeId'] },
      level: { ...level, aliases: ['grade'] },
      stat,
      value,
      cost,
    },
  },
  skill: {
    ...layer,
    label: say('Active skill', '액티브 스킬'),
    aliases: ['activeSkill', 'survivalActiveSkill'],
    fields: {
      name,
      damage: {
        kind: 'number',
        unit: 'multiplier',
        usualMax: 50,
        min: 0,
        label: say('Damage, as a multiple of the hero’s own', '영웅 피해 대비 배율'),
      },
      cost: { ...amount, label: say('Gold to unlock', '해금 비용'), aliases: ['unlockCost'] },
    },
  },
  shop: {
    label: say('Shop', '상점'),
    aliases: ['shopCatalog', 'survivalShopCatalog', '상점'],
    when: OVER_TIME,
    optional: true,
    fields: {
      item: ofItem,
      count: {
        ...whole,
        min: 1,
        max: 100_000,
        default: 1,
        mayBeEmpty: true,
        label: say('Count', '수량'),
        aliases: ['itemCount'],
      },
      ...prices,
    },
  },
  income: {
    label: say('Daily income', '일일 수입'),
    aliases: ['dailyIncome', 'survivalDailyIncome', '수입'],
    starter: { name: 'DailyIncome', key: 'player', rows: [{ player: 'Default', gold: 2000 }] },
    when: OVER_TIME,
    fields: {
      gold: { kind: 'number', min: 0, label: say('Gold a day', '하루 골드') },
      goldPerLevel: { ...amount, label: say('More for each hero level', '영웅레벨당 추가 골드') },
      gems: { ...amount, label: say('Gems a day', '하루 젬') },
      spread: { ...share, label: say('Varies either way by', '일별 편차') },
      playChance: { ...share, default: 1, label: say('Share of days played', '접속 비율') },
    },
  },
  preset: {
    ...layer,
    label: say('Given account', '예시 계정'),
    aliases: ['account', 'sampleAccount', 'survivalSampleAccount'],
    fields: {
      name,
      level: { ...level, default: 0, aliases: ['heroLevel'] },
      star: { ...whole, default: 0, label: say('Star', '성급') },
      equipment: { kind: 'list', rowOf: 'item', default: '', label: say('Equipment', '장비') },
      equipLevel: { ...whole, default: 0, label: say('Level of each item', '장비 강화 단계') },
      masteryLevel: { ...whole, default: 0, label: say('Level of each mastery', '마스터리 단계') },
    },
  },
} as const satisfies Record<string, Input>;
