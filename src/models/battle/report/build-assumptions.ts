// The rules of cards, growth, rows and runs, in a designer's words.
import { joined, percent, say, type Text } from 'steelyard/model';
import { PAPER_FIGHT } from '../cards/worth';
import { nameOf, params as declared, rulesOf, type BattleSetup } from '../declaration';
import { fightAssumptions } from './fight-assumptions';

type Chosen = 'policy' | 'stacking' | 'reach' | 'heroReach' | 'advance';

function setting({ params }: BattleSetup, name: Chosen): Text {
  const { label, options } = declared[name];
  return joined([label, (options as Record<string, Text>)[params[name]]!], ': ');
}

export function draftAssumptions(setup: BattleSetup): Text[] {
  const { inputs, params } = setup;
  if (inputs.card.length === 0) return [];
  const { offers } = rulesOf(setup);
  const grades = params.grades.join(', ');
  return [
    joined([setting(setup, 'policy'), ...params.archetype.map((key) => ` (${key})`), '.'], ''),
    say(
      `Each of an offer’s ${offers} slots rolls a grade by its weight, and then any card of that grade. A card can be taken again.${grades && ` Only ${grades} can come up.`}`,
      `선택지 ${offers}칸은 각각 가중치로 등급을 정한 뒤 그 등급의 카드를 고릅니다. 같은 카드를 또 뽑을 수 있습니다.${grades && ` ${grades}만 등장합니다.`}`,
    ),
    ...(params.policy === 'power' && params.synergy === 'played' ? [PAPER_FIGHT] : []),
  ];
}

function effectAssumptions({ inputs, params: { synergy, depth } }: BattleSetup): Text[] {
  if (inputs.card.length === 0) return [];
  if (synergy === 'linear')
    return [
      say(
        'Card effects are not simulated: their worth on paper is used instead.',
        '카드 효과를 발동시키지 않고 손계산 값으로 대신합니다.',
      ),
      PAPER_FIGHT,
    ];
  return [
    say(
      `Card effects are played out, up to ${depth} in a row. Their damage is a multiple of the hero’s mean attack, and cannot be dodged.`,
      `카드 효과는 실제로 발동하며 ${depth}단계까지 이어집니다. 효과 피해는 영웅 평균 공격력의 배수이고 회피할 수 없습니다.`,
    ),
  ];
}

function growthAssumptions(setup: BattleSetup): Text[] {
  const { inputs, params } = setup;
  if (inputs.loadout.length === 0) return [];
  const row = inputs.loadout.find(({ key }) => key === params.loadout[0]);
  const otherwise =
    inputs.stage.length > 0 ? say('what the stage expects', '스테이지의 기대 세팅') : say('none', '없음');
  const rule =
    params.stacking === 'add'
      ? say(
          'For each stat, the ratios of all sources add up, those of cards too. Different stats, such as attack and speed, still multiply in DPS.',
          '능력치마다 카드를 포함한 모든 성장 요소의 비율을 더합니다. 공격력과 속도처럼 서로 다른 능력치는 DPS에서 곱해집니다.',
        )
      : say(
          'Ratios add up within a source, and the sources multiply. Cards are one source.',
          '같은 요소 안에서는 비율을 더하고 요소끼리는 곱합니다. 카드는 하나의 요소입니다.',
        );
  return [joined([joined([declared.loadout.label, row ? nameOf(row) : otherwise], ': '), rule], '. ')];
}

function potions(setup: BattleSetup): Text[] {
  const { potions: count, potionHeal, potionBelow } = rulesOf(setup);
  const [heal, below] = [percent(potionHeal), percent(potionBelow)];
  if (count === 0) return [];
  return [
    say(
      `The hero has ${count} potions for each sub-map or single fight. One is drunk below ${below} of HP, and heals ${heal}.`,
      `물약은 서브맵(또는 단일 전투)마다 ${count}개입니다. 체력이 ${below} 미만이면 마시고 ${heal}를 회복합니다.`,
    ),
  ];
}

function runAssumptions(setup: BattleSetup): Text[] {
  const { restHeal, levelHeal, shieldRefills } = rulesOf(setup);
  const [rest, level] = [percent(restHeal), percent(levelHeal)];
  const mode = setup.inputs.difficulty[0];
  if (setup.inputs.stage.length === 0) return [];
  return [
    say(
      `A run is a stage’s sub-maps in order, each a line of random nodes with no choice of path. HP, EXP and cards are carried along, and the shield ${shieldRefills ? 'is reset after each fight' : 'too'}. A won fight heals ${rest}, and a level-up ${level}.`,
      `런은 스테이지의 서브맵을 차례로 돌며, 노드는 갈림길 없이 무작위로 정해집니다. 체력·경험치·카드는 이어지고 보호막${shieldRefills ? '은 전투마다 초기화됩니다' : '도 이어집니다'}. 전투에서 이기면 ${rest}, 레벨업하면 ${level}를 회복합니다.`,
    ),
    ...(mode ? [joined([joined([declared.difficulty.label, mode.key], ': '), ''], '.')] : []),
  ];
}

export function buildAssumptions(setup: BattleSetup, own: Text[] = []): Text[] {
  const { inputs, params } = setup;
  const waiting = say(
    'Monsters in the waiting row neither attack nor can be hurt.',
    '대기열은 공격하지도 공격받지도 않습니다.',
  );
  const rows = [setting(setup, 'reach'), setting(setup, 'heroReach'), setting(setup, 'advance'), waiting];
  const fighters = inputs.stage.length > 0 ? inputs.hero : [...inputs.hero, ...inputs.monster];
  return fightAssumptions(setup, fighters, [
    ...own,
    ...runAssumptions(setup),
    ...draftAssumptions(setup),
    ...effectAssumptions(setup),
    ...growthAssumptions(setup),
    ...potions(setup),
    ...(params.play === 'matchups' ? [] : [joined(rows, '. ')]),
  ]);
}
