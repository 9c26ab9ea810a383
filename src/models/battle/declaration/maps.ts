import { say, type Input } from 'steelyard/model';
import { chance, gold, IN_RUNS, name, optionalText, seconds, weight, WITH_CARDS } from './common';
import { starters } from './starters';

const count = { kind: 'number', whole: true, min: 0, max: 200 } as const;
const factor = { kind: 'number', unit: 'multiplier', usualMax: 50, min: 0, default: 1 } as const;
const runLength = { ...seconds, usualMax: 10_800 } as const;
const monsters = { kind: 'list', rowOf: 'monster', default: '' } as const;
const group = { ...optionalText, isGroup: true, label: say('Group', '그룹'), aliases: ['그룹'] } as const;

export const ruleFields = {
  offers: { ...count, min: 1, default: 3, label: say('Cards in an offer', '선택지 수') },
  pickSeconds: { ...seconds, label: say('Time to pick a card', '카드 선택 시간') },
  nodeSeconds: { ...seconds, usualMax: 1800, label: say('Longest intended fight', '목표 전투 시간 상한') },
  levelHeal: { ...chance, label: say('Healing at a level-up', '레벨업 회복량') },
  restHeal: { ...chance, label: say('Healing after a fight', '전투 후 회복량') },
  shieldRefills: {
    kind: 'boolean',
    default: true,
    label: say('The shield is reset after each fight', '전투마다 보호막 충전'),
  },
  potions: { ...count, default: 0, label: say('Potions in a sub-map', '서브맵당 물약 수') },
  potionHeal: { ...chance, default: 0.5, label: say('Healing of a potion', '물약 회복량') },
  potionBelow: { ...chance, default: 0.3, label: say('HP at which a potion is drunk', '물약을 마시는 체력') },
  maxDefence: { ...chance, default: 0.8, label: say('Cap on defence and on added dodge', '방어·회피 상한') },
  twoStars: { ...count, max: 3, default: 1, label: say('Conditions for ★2', '★2에 필요한 조건 수') },
  threeStars: {
    ...count,
    max: 3,
    default: 2,
    notBelow: 'twoStars',
    label: say('Conditions for ★3', '★3에 필요한 조건 수'),
  },
} as const;

const MEASURES = {
  hpLeft: say('Share of HP left', '남은 체력 비율'),
  lowestHp: say('Lowest share of HP', '최저 체력 비율'),
  guarded: say('Share of hits guarded', '터치 방어 비율'),
  potions: say('Potions drunk', '마신 물약 수'),
  nodeSeconds: say('Mean time of a fight', '평균 전투 시간'),
  bossSeconds: say('Time of the last boss', '마지막 보스 처치 시간'),
  archetypeCards: say('Cards of one archetype', '한 아키타입의 카드 수'),
};

export const mapInputs = {
  rules: {
    label: say('Game rules', '공통 설정'),
    aliases: ['globalValue', 'settings'],
    when: WITH_CARDS,
    optional: true,
    settings: true,
    fields: ruleFields,
  },
  level: {
    label: say('Level in a run', '런 레벨'),
    help: say('A row for each level-up, in order.', '레벨업 한 번이 한 행이며, 순서대로 적습니다.'),
    aliases: ['battleLevelUp'],
    when: IN_RUNS,
    optional: true,
    fields: {
      exp: {
        kind: 'number',
        label: say('EXP to the next level', '다음 레벨까지 경험치'),
        above: 0,
        aliases: ['needExp', '경험치'],
      },
    },
  },
  stage: {
    starter: starters.stage,
    label: say('Stage', '스테이지'),
    aliases: ['worldMapConfig', '스테이지'],
    when: IN_RUNS,
    fields: {
      band: { ...optionalText, label: say('Difficulty band', '난이도 구간') },
      loadout: { ...optionalText, label: say('Expected loadout', '기대 세팅'), rowOf: 'loadout' },
      star: {
        ...optionalText,
        label: say('Second star condition', '슬롯 2 조건'),
        rowOf: 'star',
        aliases: ['starSlot2'],
      },
      goldFactor: { ...factor, label: say('Gold factor', '골드 배율') },
      minSeconds: { ...runLength, label: say('Shortest intended run', '목표 최소 시간') },
      maxSeconds: {
        ...runLength,
        label: say('Longest intended run', '목표 최대 시간'),
        notBelow: 'minSeconds',
      },
    },
  },
  subMap: {
    starter: starters.subMap,
    label: say('Sub-map', '서브맵'),
    aliases: ['map', 'createMapConfig', '서브맵'],
    when: IN_RUNS,
    fields: {
      stage: { kind: 'text', label: say('Stage', '스테이지'), rowOf: 'stage' },
      nodesMin: { ...count, min: 1, label: say('Fewest nodes', '최소 노드 수'), aliases: ['nodeMin'] },
      nodesMax: {
        ...count,
        label: say('Most nodes', '최대 노드 수'),
        defaultFrom: 'nodesMin',
        notBelow: 'nodesMin',
        aliases: ['nodeMax'],
      },
      fightsMin: { ...count, default: 0, label: say('Fewest fights', '최소 전투 수'), aliases: ['fightMin'] },
      fightsMax: {
        ...count,
        default: 200,
        label: say('Most fights', '최대 전투 수'),
        notBelow: 'fightsMin',
        aliases: ['fightMax'],
      },
      nodeGroup: { ...group, aliases: [], label: say('Group of node odds', '노드 확률 그룹') },
      patternGroup: { ...group, aliases: [], label: say('Group of patterns', '몬스터 패턴 그룹') },
    },
  },
  nodeType: {
    starter: starters.nodeType,
    label: say('Node type', '노드 종류'),
    aliases: ['nodeTypeConfig'],
    when: IN_RUNS,
    fields: {
      kind: {
        kind: 'choice',
        label: say('Kind', '종류'),
        options: { fight: say('Fight', '전투'), camp: say('Camp', '캠프'), event: say('Event', '이벤트') },
      },
      heal: { ...chance, mayBeEmpty: true, label: say('Healing', '회복량') },
      gold,
      seconds: { ...seconds, label: say('Time beside any fight', '전투 외 소요 시간') },
    },
  },
  nodeOdds: {
    starter: starters.nodeOdds,
    label: say('Node odds', '노드 확률'),
    aliases: ['randomPatternConfig'],
    when: IN_RUNS,
    fields: {
      group,
      nodeType: { kind: 'text', label: say('Node type', '노드 종류'), rowOf: 'nodeType' },
      weight,
    },
  },
  pattern: {
    starter: starters.pattern,
    label: say('Monster pattern', '몬스터 패턴'),
    aliases: ['monsterPattern'],
    when: IN_RUNS,
    fields: {
      front: { kind: 'list', rowOf: 'monster', label: say('Front row', '전열') },
      middle: { ...monsters, label: say('Middle row', '중열') },
      waiting: { ...monsters, label: say('Waiting row', '대기열') },
    },
  },
  patternOdds: {
    starter: starters.patternOdds,
    label: say('Pattern odds', '패턴 확률'),
    aliases: ['apprearMonsterPattern', 'appearMonsterPattern'],
    when: IN_RUNS,
    fields: {
      group,
      pattern: { kind: 'text', label: say('Monster pattern', '몬스터 패턴'), rowOf: 'pattern' },
      weight,
    },
  },
  boss: {
    label: say('Boss of a sub-map', '서브맵 보스'),
    aliases: ['apprearBossPattern', 'appearBossPattern'],
    when: IN_RUNS,
    optional: true,
    fields: {
      subMap: {
        kind: 'text',
        isGroup: true,
        label: say('Sub-map', '서브맵'),
        rowOf: 'subMap',
        aliases: ['map', 'mapId'],
      },
      monster: { kind: 'text', label: say('Boss', '보스'), rowOf: 'monster', aliases: ['boss'] },
      escort: { ...monsters, label: say('Middle row', '중열') },
      gold,
    },
  },
  difficulty: {
    label: say('Difficulty mode', '난이도 모드'),
    aliases: ['difficultyConfig', '난이도'],
    when: IN_RUNS,
    optional: true,
    fields: {
      monsterHp: {
        ...factor,
        above: 0,
        label: say('Factor on monsters’ HP', '몬스터 체력 배율'),
      },
      monsterAttack: {
        ...factor,
        label: say('Factor on monsters’ damage', '몬스터 피해 배율'),
        aliases: ['monsterAtk'],
      },
      healing: { ...factor, label: say('Factor on healing', '회복량 배율') },
      exp: { ...factor, label: say('Factor on EXP', '경험치 배율') },
      gold: { ...factor, label: say('Factor on gold', '골드 배율') },
    },
  },
  star: {
    label: say('Star condition', '★ 조건'),
    aliases: ['starCondition', 'starConditionConfig'],
    when: IN_RUNS,
    optional: true,
    fields: {
      name,
      measure: { kind: 'choice', label: say('Measure', '측정값'), options: MEASURES },
      test: {
        kind: 'choice',
        label: say('Test', '비교'),
        options: { atLeast: say('At least', '이상'), atMost: say('At most', '이하') },
      },
      bound: { kind: 'number', label: say('Bound', '기준값') },
      weight: { ...weight, default: 1 },
    },
  },
} as const satisfies Record<string, Input>;
