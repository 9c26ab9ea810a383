import { joined, percent, say, type Text } from 'steelyard/model';
import { params as declared, type BattleParams, type BattleSetup, type FighterRow } from '../declaration';
import { isRanged, rollsWholeNumbers } from '../fighters/fighter';
import { formulaMatters } from '../fighters/formulas';

const FIRST_HIT: Record<BattleParams['firstHit'], Text> = {
  cooldown: say(
    'Everyone waits one cooldown before their first hit.',
    '모두 쿨타임이 한 번 지난 뒤 첫 공격을 합니다.',
  ),
  immediate: say('Everyone strikes as the fight starts.', '모두 전투 시작과 동시에 공격합니다.'),
  random: say(
    'Everyone’s first hit comes at a random moment within their cooldown.',
    '첫 공격은 각자의 쿨타임 안에서 무작위 시점에 나갑니다.',
  ),
};

const TARGETING: Record<BattleParams['targeting'], Text> = {
  listed: say('The hero kills the monsters in listed order.', '영웅은 나열된 순서대로 몬스터를 처치합니다.'),
  weakest: say(
    'The hero kills the monster with the least HP first.',
    '영웅은 체력이 가장 낮은 몬스터부터 처치합니다.',
  ),
  strongest: say(
    'The hero kills the monster with the most DPS first.',
    '영웅은 DPS가 가장 높은 몬스터부터 처치합니다.',
  ),
  random: say('The hero kills the monsters in random order.', '영웅은 무작위 순서로 몬스터를 처치합니다.'),
};

const TIES: Record<BattleParams['ties'], Text> = {
  hero: say('At the same instant, the hero strikes first.', '동시에 공격하면 영웅이 먼저 때립니다.'),
  monsters: say('At the same instant, monsters strike first.', '동시에 공격하면 몬스터가 먼저 때립니다.'),
};

function guardAssumption({ guard, guardReduction, guardCooldown, defenceOrder }: BattleParams): Text {
  if (guard === 0) return say('The player guards no hits.', '플레이어는 터치 방어를 쓰지 않습니다.');
  const [share, reduction] = [percent(guard), percent(guardReduction)];
  const pause =
    guardCooldown > 0
      ? say(
          `The guard then rests for ${guardCooldown} s.`,
          `막은 뒤 ${guardCooldown}초 동안은 쓸 수 없습니다.`,
        )
      : say('Guarding has no cooldown.', '쿨타임은 없습니다.');
  const hits =
    defenceOrder === 'dodgeFirst'
      ? say('the hits that are not dodged', '회피하지 못한 공격')
      : say('all hits, dodged or not', '회피 여부와 상관없이 모든 공격');
  return say(
    `The player guards (touch defence) ${share} of ${hits.en}, which takes ${reduction} off each. ${pause.en}`,
    `터치 방어는 ${hits.ko}의 ${share}를 막아 피해를 ${reduction} 줄입니다. ${pause.ko}`,
  );
}

const listKeys = (rows: readonly FighterRow[]) => [...new Set(rows.map(({ key }) => key))].join(', ');

function damageRollAssumptions(rows: readonly FighterRow[]): Text[] {
  const fractional = listKeys(rows.filter((row) => !rollsWholeNumbers(row)));
  const whole = say(
    'Damage is a whole number from minimum to maximum, all equally likely. Criticals and guards are not rounded.',
    '피해는 최소~최대 사이의 정수를 같은 확률로 뽑습니다. 치명타와 방어 적용 후에는 반올림하지 않습니다.',
  );
  const exception = say(
    `The attack of ${fractional} has decimals, so any value in its range can come up.`,
    `${fractional}의 공격력에는 소수가 있어 범위 안의 모든 값이 나올 수 있습니다.`,
  );
  return fractional ? [whole, exception] : [whole];
}

/** Lists who is ranged, but only if some fighter dodges melee and ranged attacks differently. */
function reach(rows: readonly FighterRow[]): Text[] {
  if (rows.every(({ dodgeMelee, dodgeRanged }) => dodgeMelee === dodgeRanged)) return [];
  const ranged = listKeys(rows.filter(isRanged));
  return [
    say(
      `Ranged, by the word "range" in the attack type: ${ranged || 'nobody'}. Everyone else is melee.`,
      `공격 타입에 "range"나 "원거리"가 있어 원거리로 본 대상: ${ranged || '없음'}. 나머지는 근접입니다.`,
    ),
  ];
}

function formulaAssumptions(setup: BattleSetup): Text[] {
  return (['damage', 'hitChance', 'statAtLevel'] as const)
    .filter((rule) => formulaMatters(setup, rule))
    .map((rule) => joined([declared[rule].label, `${setup.params[rule].text}.`], ' = '));
}

function party({ inputs, params }: BattleSetup): Text[] {
  if (inputs.hero.length === 1 || params.play !== 'fight') return [];
  const { label, options } = declared.monsterTargeting;
  return [
    say(
      'The heroes all attack one monster, and share one guard. The fight is lost when the last of them falls.',
      '영웅은 모두 같은 몬스터를 공격하고 터치 방어를 함께 씁니다. 마지막 영웅이 쓰러지면 패배입니다.',
    ),
    joined([label, joined([options[params.monsterTargeting], '.'], '')], ': '),
  ];
}

/** The assumptions of any fight. `own` adds those specific to the chosen play. */
export function fightAssumptions(setup: BattleSetup, rows: readonly FighterRow[], own: Text[]): Text[] {
  const { params } = setup;
  return [
    ...formulaAssumptions(setup),
    guardAssumption(params),
    ...own,
    ...party(setup),
    TARGETING[params.targeting],
    FIRST_HIT[params.firstHit],
    TIES[params.ties],
    ...damageRollAssumptions(rows),
    ...reach(rows),
    say(
      `A fight still undecided after ${params.timeLimit} s is a time-out, not a win.`,
      `${params.timeLimit}초가 지나도 끝나지 않은 전투는 승리가 아니라 시간 초과로 셉니다.`,
    ),
  ];
}
