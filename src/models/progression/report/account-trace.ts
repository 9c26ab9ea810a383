import { joined, say, type Text } from 'steelyard/model';
import type { AccountObserver, AccountSimulation } from '../account/simulation';
import { LAYERS, type Stats } from '../account/stats';
import { itemName, type ProgressionSetup } from '../declaration';
import { CURRENCIES } from '../declaration/common';
import { KINDS } from '../declaration/params';
import { POWER, SKILL_DAMAGE } from './account-stats';

const MAX_POINTS = 180;
const DAY = { label: say('Day', '일차') };

/** The curves and the log of a traced account. */
export function accountTracer(
  { outputs, params }: ProgressionSetup,
  simulation: AccountSimulation,
  stats: Stats,
) {
  const { account } = simulation;
  const step = Math.max(1, Math.ceil(params.days / MAX_POINTS));
  const curve = (name: string, label: Text, y: Text, lines: Text[]) =>
    outputs.series(name, {
      label,
      x: DAY,
      y: { label: y },
      lines,
      isSmooth: true,
      grid: { end: params.days, step },
    });
  const layers = Object.values(LAYERS).map((layer, at) => (at === 0 ? layer : joined(['+', layer], ' ')));
  const power = curve('powerByLayer', say('Power by layer', '층별 전투력'), POWER, layers);
  const flows = simulation.wallets.map(({ currency }) =>
    curve(
      `${currency}Flow`,
      joined([CURRENCIES[currency], say('income against spending', '수입과 지출')], ': '),
      say('So far', '누적'),
      [say('Earned', '수입'), say('Spent', '지출')],
    ),
  );
  const skills = curve(
    'skills',
    say('Levels and unlocks multiply', '레벨과 해금의 이중 증폭'),
    say('Times day 0', '0일차 대비 배수'),
    [say('Attack', '공격력'), SKILL_DAMAGE],
  );
  const track = outputs.tracks('growth', {
    label: say('This account’s power', '이 계정의 전투력'),
    x: DAY,
    y: { label: POWER },
    lines: [POWER],
  });
  const log = outputs.events('diary', {
    label: say('Day by day', '일별 기록'),
    x: DAY,
    columns: [say('What', '종류'), say('Result', '결과'), say('Price', '가격')],
  });
  let [today, firstAttack, firstSkill] = [0, NaN, NaN];

  const observer: AccountObserver = {
    bought: (offer, price) => log.record(today, [KINDS[offer.kind], offer.describe(), price]),
    pulled: (item, isNew) =>
      isNew && log.record(today, [say('New from the gacha', '가챠 신규 획득'), itemName(item.row), '']),
  };
  const onFusion: typeof simulation.inventory.onFusion = ({ row }, hasFailed) =>
    log.record(today, [
      hasFailed ? say('Failed fusion', '융합 실패') : say('Fusion', '융합'),
      itemName(row),
      '',
    ]);

  return {
    follow(isTraced: boolean): void {
      simulation.observer = isTraced ? observer : null;
      simulation.inventory.onFusion = isTraced ? onFusion : null;
    },
    endDay(day: number): void {
      today = day + 1;
      if (day % step > 0 && day < params.days) return;
      layers.forEach((_, last) => power.record(last, day, stats.measure(account, last)));
      track.record(0, day, stats.measure(account));
      if (day === 0) [firstAttack, firstSkill] = [stats.attack, stats.skillDamage];
      skills.record(0, day, stats.attack / firstAttack);
      skills.record(1, day, firstSkill > 0 ? stats.skillDamage / firstSkill : NaN);
      simulation.wallets.forEach(({ earned, spent }, at) => {
        flows[at]!.record(0, day, earned);
        flows[at]!.record(1, day, spent);
      });
    },
  };
}
