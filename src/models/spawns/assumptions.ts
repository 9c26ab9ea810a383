import { say, SAME_TIME, type Schedule, type Text } from 'steelyard/model';

export function assumptionsOf({ plan, groups, streams, lengthSec }: Schedule, clearSec: number): Text[] {
  const isDrawn = streams.length > 0 || groups.some(({ mix }) => mix.length > 1);
  const cut = groups.filter(({ count, last }) => count > 0 && last > lengthSec + SAME_TIME).length;
  return [
    plan.has.hp &&
      say(
        `The damage needed is the HP that came in the last ${clearSec} s, divided by that time. Batches that repeat count as an even flow.`,
        `필요 DPS는 직전 ${clearSec}초 동안 나온 체력을 그 시간으로 나눈 값입니다. 반복해서 나오는 적은 간격에 고르게 나누어 셉니다.`,
      ),
    say(
      'Enemies and HP a second spread each batch over its interval, and leave out elites and bosses.',
      '초당 적 수와 체력은 한 번에 나오는 적을 그 간격에 고르게 나눈 값이며, 엘리트와 보스는 뺍니다.',
    ),
    isDrawn &&
      say(
        'Where enemies are drawn from a mix or come at a rate, the figures are averages over all possible draws.',
        '적을 조합에서 뽑거나 일정 속도로 내보내는 경우, 수치는 가능한 모든 경우의 평균입니다.',
      ),
    (plan.has.exp || plan.has.gold) &&
      say(
        'An enemy’s reward counts from the moment that it spawns, as if every enemy were killed.',
        '보상은 모든 적을 처치한다고 보고, 적이 나오는 순간부터 셉니다.',
      ),
    cut > 0 &&
      say(
        `Enemies that are due after the stage ends are not counted. Groups that are cut short: ${cut}.`,
        `스테이지가 끝난 뒤에 나올 적은 세지 않습니다. 중간에 끊기는 그룹: ${cut}개.`,
      ),
  ].filter((line) => line !== false);
}
