// Targets, rules, studies, and the tuner's answer to one of those.
import { cardTables, isOffensive } from './cards.ts';
import { round } from './rows.ts';

const G1_TARGET = 'G1 cards add 80–120% DPS';
const G1_OFFENCE = 'CardList[where e_Grade = "G1" and Offensive].f_Value';
/** What `steelyard tune example:deckbuilder g1-build` finds. */
const G1_FACTOR = 0.4;

const target = (name: string, scenario: string, metric: string, min?: number, max?: number) => ({
  name,
  scenario,
  metric,
  min,
  max,
});

export const targets = [
  target('Fight within 30 s', 'fight', 'clearSeconds', undefined, 30),
  target('Node within 30 s', 'node-guarded', 'clearSeconds', undefined, 30),
  target('Unguarded boss is hard but fair', 'boss-10001-unguarded', 'win', 0.25, 0.45),
  target('Five cards mostly beat 10002', 'boss-10002-5-cards', 'win', 0.7),
  target('One sub-map gives level 7–9', 'sub-map', 'level', 7, 9),
  target('A run’s fights within 30 s', 'run', 'slowestNodeSeconds', undefined, 30),
  target('An early run takes 3–5 min', 'run', 'runSeconds', 180, 300),
  {
    ...target('A middle run takes 5–10 min', 'campaign', 'stage.7.runSeconds', 300, 600),
    params: { stages: '7' },
  },
  {
    ...target('A late run takes 10–20 min', 'campaign', 'stage.17.runSeconds', 600, 1200),
    params: { stages: '17' },
  },
  {
    ...target('G1 cards alone clear the intro', 'campaign', 'band.Intro.clear', 0.5),
    params: { stages: '1,2', grades: 'G1' },
  },
  target(G1_TARGET, 'growth', 'gain.cards', 0.8, 1.2),
  target('Sets add 60–80% DPS', 'growth', 'gain.sets', 0.6, 0.8),
  target('Awakening adds 40–60% DPS', 'growth', 'gain.awakening', 0.4, 0.6),
  target('Evolution adds 30–50% DPS', 'growth', 'gain.evolution', 0.3, 0.5),
  target('Equipment adds 20–40% DPS', 'growth', 'gain.equipment', 0.2, 0.4),
  target('Seals add 15–30% DPS', 'growth', 'gain.seals', 0.15, 0.3),
  {
    name: 'Cards outweigh permanent growth',
    formula: 'growth.gain.cards - growth.gain.loadout',
    unit: 'share',
    min: 0,
  },
];

const warning = (name: string, table: string, kind: string, value: string, more: object = {}) => ({
  name,
  kind,
  severity: 'warning',
  table,
  value,
  ...more,
});

export const rules = [
  { name: 'Attack range in order', kind: 'formula', table: 'MonsterList', value: 'n_AtkMin <= n_AtkMax' },
  {
    name: 'Known monster types',
    kind: 'allowed',
    table: 'MonsterList',
    value: 'e_Type',
    values: ['Normal_Melee', 'Normal_Range', 'Boss_Melee', 'Boss_Range'],
  },
  warning('Boss durability jumps', 'WorldMapConfig', 'jump', 'BossDurability', { amount: '1.5' }),
  warning('Reused boss', 'ApprearBossPattern', 'overused', 'n_Boss', { amount: '2' }),
  warning(
    'Stage is much shorter than the last',
    'WorldMapConfig',
    'formula',
    'SubMaps >= prev(SubMaps, 0) - 1',
  ),
  warning('Stage is very long', 'WorldMapConfig', 'range', 'SubMaps', { max: '8' }),
  warning(
    'Stage has three bosses',
    'WorldMapConfig',
    'range',
    'count(ApprearBossPattern where ApprearBossPattern.Stage = n_ID)',
    { max: '2' },
  ),
];

const sweep = (name: string, en: string, ko: string, scenario: string, knobs: object[]) => ({
  name,
  description: { en, ko },
  kind: 'sweep',
  scenario,
  metric: 'win',
  knobs,
});

export const studies = [
  {
    name: 'g1-build',
    description: {
      en: 'Brings the G1 build into its band, with one factor on the values of its offensive cards.',
      ko: 'G1 공격 카드의 수치에 같은 배율을 곱해 풀빌드를 목표 범위로 맞춥니다.',
    },
    knobs: [{ address: G1_OFFENCE, min: 0.1, max: 1 }],
    targets: [G1_TARGET],
    aim: 'middle',
  },
  sweep(
    'touch-defence',
    'How much the reading of touch defence matters: the share of hits that are guarded, against its cooldown.',
    '터치 방어를 어떻게 해석하느냐에 따른 차이: 방어 비율과 쿨타임.',
    'fight',
    [
      { address: '@guard', min: 0, max: 1, step: 0.1 },
      { address: '@guardCooldown', min: 0, max: 5, step: 0.5 },
    ],
  ),
  sweep(
    'cards-against-10002',
    'The win rate against boss 10002, from no G1 card to eight.',
    'G1 카드 0~8장일 때 보스 10002 승률.',
    'boss-10002-5-cards',
    [{ address: '@cards', min: 0, max: 8, step: 1 }],
  ),
];

export const proposals = [
  {
    name: 'G1 build within its band',
    rationale: {
      en: `The answer of the study g1-build: offensive G1 cards keep ${round(G1_FACTOR * 100)}% of their value. No card changes its type.`,
      ko: `분석 g1-build의 결과입니다. G1 공격 카드의 수치를 ${round(G1_FACTOR * 100)}%로 낮춥니다. 카드 효과의 종류는 바꾸지 않습니다.`,
    },
    lines: cardTables.CardList.filter((card) => card.e_Grade === 'G1' && isOffensive(card)).map(
      ({ n_ID, f_Value }) => ({
        address: `CardList[${n_ID}].f_Value`,
        before: `${f_Value}`,
        after: `${round(Number(f_Value) * G1_FACTOR, 4)}`,
      }),
    ),
  },
];
