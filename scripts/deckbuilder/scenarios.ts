import type { Binding, Params } from '../../src/core/project/settings.ts';
import { cards, everything, fighters, growth, hero, rules } from './bindings.ts';

const NODE = '11001,11002,11007,14003';
const PLAYER = { guard: 0.5, policy: 'highest' };

const scenario = (
  name: string,
  en: string,
  ko: string,
  binding: Binding,
  params: Params,
  trials?: number,
) => ({
  name,
  description: { en, ko },
  model: 'battle',
  binding,
  params,
  trials,
});

const fight = (name: string, en: string, ko: string, monsters: string, guard: number, more: Params = {}) =>
  scenario(name, en, ko, fighters, { hero: '6001', monsters, guard, ...more });

const withCards = (count: number) =>
  scenario(
    `boss-10002-${count}-cards`,
    `Do ${count} random G1 cards beat the melee boss? Every hit is guarded, and there are no potions. The cards are illustrative.`,
    `무작위 G1 카드 ${count}장으로 근접 보스를 이길 수 있을까요? 모든 공격을 방어하고 물약은 없습니다. 카드는 예시입니다.`,
    { ...fighters, ...cards },
    { play: 'node', monsters: '10002', guard: 1, cards: count, grades: 'G1' },
    20_000,
  );

export const scenarios = [
  fight(
    'fight',
    'Any fight you like. It starts as a node of four monsters with half of the hits guarded (illustrative).',
    '원하는 전투를 자유롭게 구성하세요. 처음에는 몬스터 4마리 노드에서 공격의 절반을 막는 설정(예시)입니다.',
    NODE,
    0.5,
  ),
  fight(
    'one-monster',
    'One normal monster, with no touch defence.',
    '일반 몬스터 1마리, 터치 방어 없음.',
    '11001',
    0,
  ),
  fight(
    'node',
    'Two melee and two ranged monsters (an illustrative roster), with no touch defence.',
    '근접 2마리와 원거리 2마리(예시 구성), 터치 방어 없음.',
    NODE,
    0,
  ),
  fight(
    'node-guarded',
    'The same four monsters, with touch defence read as held: every hit is halved.',
    '같은 몬스터 4마리. 터치 방어를 누르는 동안 계속 적용되는 것으로 보아 모든 공격이 절반이 됩니다.',
    NODE,
    1,
  ),
  fight(
    'node-next-hit',
    'The same again, with touch defence read as halving only the next hit, and then resting for 3 s (illustrative).',
    '같은 몬스터 4마리. 터치 방어가 다음 공격 1회만 줄이고 3초(예시) 쉬는 것으로 봅니다.',
    NODE,
    1,
    { guardCooldown: 3 },
  ),
  fight(
    'boss-10001',
    'The ranged boss, with every hit guarded.',
    '원거리 보스, 모든 공격을 터치 방어.',
    '10001',
    1,
  ),
  fight(
    'boss-10001-unguarded',
    'The ranged boss with no touch defence, which on paper cannot be won. The band of its target is illustrative.',
    '터치 방어 없이 싸우는 원거리 보스. 손계산으로는 이길 수 없는 전투입니다. 목표 범위는 예시입니다.',
    '10001',
    0,
  ),
  fight(
    'boss-10002',
    'The melee boss, with every hit guarded and no cards.',
    '근접 보스, 카드 없이 모든 공격을 터치 방어.',
    '10002',
    1,
  ),
  withCards(5),
  withCards(6),
  scenario(
    'matchups',
    'Each hero against the strongest monsters of the first stages. All but 6001, 14014, 10001 and 10002 are illustrative.',
    '영웅마다 초반 스테이지의 강한 몬스터와 1대1로 싸웁니다. 6001·14014·10001·10002 외에는 예시입니다.',
    fighters,
    { play: 'matchups', monsters: '14014,20003,20004,10001,10003,10005,10002', guard: 0.25 },
    5000,
  ),
  scenario(
    'draft',
    'What players hold after 19 picks of one in three. Change how they pick.',
    '3택 1을 19번 한 뒤 가진 카드. 선택 방식을 바꿔 보세요.',
    { ...hero, ...cards, ...rules },
    { play: 'draft', policy: 'random' },
  ),
  scenario(
    'sub-map',
    'What level does one sub-map really give? The design expects 7 to 9.',
    '서브맵 하나로 실제 몇 레벨이 될까요? 기획서의 예상은 7~9입니다.',
    everything,
    { play: 'run', stage: '1', subMaps: 1, ...PLAYER },
    10_000,
  ),
  scenario(
    'run',
    'A whole run through one stage. Maps, cards and healing are illustrative.',
    '스테이지 하나를 끝까지 도는 런. 맵·카드·회복량은 예시입니다.',
    everything,
    { play: 'run', stage: '1', ...PLAYER },
    5000,
  ),
  scenario(
    'campaign',
    'All 21 stages, each with the loadout that it expects. Where are the walls? All but the first stage’s monsters are illustrative.',
    '21개 스테이지를 각각의 기대 세팅으로 플레이합니다. 벽은 어디일까요? 첫 스테이지 외의 몬스터는 예시입니다.',
    everything,
    { play: 'campaign', ...PLAYER },
    400,
  ),
  scenario(
    'cards',
    'Which cards are dead, and which dominate? Two sub-maps of stage 5, with little growth. The cards are illustrative.',
    '어떤 카드가 사장되고 어떤 카드가 과강일까요? 성장이 적은 상태로 스테이지 5의 서브맵 두 개를 돕니다. 카드는 예시입니다.',
    everything,
    { play: 'cards', stage: '5', subMaps: 2, loadout: 'early', guard: 0.8, policy: 'power' },
    5000,
  ),
  scenario(
    'growth',
    'What 19 G1 cards and each source of growth add to DPS, against the design’s bands. The values are illustrative.',
    'G1 카드 19장과 성장 요소별 DPS 기여도를 기획 목표와 비교합니다. 수치는 예시입니다.',
    { ...fighters, ...cards, ...growth },
    { play: 'growth', monsters: NODE, frontRow: 2, grades: 'G1', loadout: 'complete' },
    4000,
  ),
  scenario(
    'rewards',
    'How many runs of a stage does each loadout cost? Rewards and prices are illustrative.',
    '세팅마다 스테이지를 몇 번 돌아야 할까요? 보상과 가격은 예시입니다.',
    everything,
    { play: 'rewards', stage: '4', ...PLAYER },
    100,
  ),
];

export const segments = (
  [
    [
      'novice',
      'Never guards, picks at random, and has not grown (illustrative).',
      '방어하지 않고 무작위로 고르며 성장이 없음(예시).',
      0,
      'random',
      'fresh',
    ],
    [
      'average',
      'Guards half of the hits, picks the highest grade, and is awakened (illustrative).',
      '공격의 절반을 막고 높은 등급을 고르며 각성한 상태(예시).',
      0.5,
      'highest',
      'awakened',
    ],
    [
      'expert',
      'Guards every hit, picks for power, and has everything (illustrative).',
      '모든 공격을 막고 전투력 위주로 고르며 모든 성장을 마침(예시).',
      1,
      'power',
      'complete',
    ],
  ] as const
).map(([name, en, ko, guard, policy, loadout]) => ({
  name,
  description: { en, ko },
  model: 'battle',
  params: { guard, policy, loadout },
}));
