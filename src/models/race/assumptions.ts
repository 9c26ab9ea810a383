import { say, type Text } from 'steelyard/model';
import type { Inputs, Params } from './declaration';
import type { Rules } from './rules';

export function assumptions(
  { racers }: Inputs,
  { field, collisions }: Params,
  { hasPhases, settings }: Rules,
): Text[] {
  const [first, second] = [settings.positioningLapEnd, settings.formationHoldLapEnd];
  return [
    hasPhases
      ? say(
          `Racers take up position until lap ${first}, hold formation until lap ${second}, and then run their type’s strategy.`,
          `${first}바퀴까지 포지셔닝, ${second}바퀴까지 대형 유지, 이후에는 타입별 전략으로 달립니다.`,
        )
      : say(
          'The one-lap logic holds for the whole race: save or chase by place, and then spurt.',
          '레이스 내내 1바퀴 로직을 씁니다. 순위에 따라 보존하거나 추격하다가 스퍼트합니다.',
        ),
    field === racers.length
      ? say(
          'Every racer starts, and the order in which they move is shuffled for each race.',
          '모든 레이서가 출전하며, 이동 순서는 레이스마다 섞습니다.',
        )
      : say(
          `Each race has ${field} starters, drawn evenly from the ${racers.length} racers.`,
          `레이스마다 레이서 ${racers.length}명 중에서 고르게 ${field}명이 출전합니다.`,
        ),
    say(
      'Effort buys speed only through the boost, which peaks and then falls as HP is spent. HP never comes back.',
      'HP 소모는 부스트를 통해서만 속도가 되며, 부스트는 피크를 지나면 떨어집니다. HP는 회복되지 않습니다.',
    ),
    collisions
      ? say(
          'A collision slows both racers, and the one behind then gets a slingshot.',
          '충돌하면 둘 다 감속하고, 뒤에 있던 쪽이 이어서 슬링샷을 받습니다.',
        )
      : say('Racers never collide.', '레이서끼리 충돌하지 않습니다.'),
    say('The track is neutral, and no racer has a good or a bad day.', '트랙 보정과 컨디션은 없습니다.'),
  ];
}
