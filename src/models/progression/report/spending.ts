import { inTable, say, type Text } from 'steelyard/model';
import type { AccountSimulation } from '../account/simulation';
import type { ProgressionSetup } from '../declaration';
import { CURRENCIES } from '../declaration/common';

const MAX_PERIODS = 26;

/** Where the currency went, and the stretches in which nothing was bought. */
export function spending({ outputs, params }: ProgressionSetup, simulation: AccountSimulation) {
  const { inventory } = simulation;
  const mean = (name: string, place: ReturnType<typeof inTable>, read: () => number) => ({
    read,
    metric: outputs.distribution(name, { ...place, keeps: 'mean' }),
  });
  const counts = say('Pulls and fusions', '뽑기와 융합');
  const tally = (name: string, row: Text, read: () => number) =>
    mean(name, { ...inTable(counts, row, say('Mean', '평균')), label: row }, read);
  const totals = [
    ...simulation.wallets.flatMap((wallet) => {
      const place = (column: Text) =>
        inTable(say('Income against spending', '수입과 지출'), CURRENCIES[wallet.currency], column);
      return [
        mean(`${wallet.currency}.earned`, place(say('Earned', '수입')), () => wallet.earned),
        mean(`${wallet.currency}.spent`, place(say('Spent', '지출')), () => wallet.spent),
        mean(`${wallet.currency}.held`, place(say('Held', '보유')), () => wallet.free + wallet.forPulls),
      ];
    }),
    tally('pulls', say('Pulls', '뽑기'), () => simulation.pulls),
    tally('fusions', say('Fusions', '융합'), () => inventory.fusions),
    tally('failedFusions', say('Of those, failed', '그중 실패'), () => inventory.failures),
    tally(
      'orphanedGold',
      say('Gold lost with fused upgrades', '융합으로 사라진 강화 골드'),
      () => inventory.orphanedGold,
    ),
  ];
  const longestWait = outputs.distribution('longestWait', {
    label: say('Most days in a row with no purchase', '구매 없이 지나는 최장 일수'),
  });
  const length = 7 * Math.ceil(params.days / 7 / MAX_PERIODS);
  const chart = { kind: 'line', x: say('Up to day', '일차'), bySegment: true } as const;
  const periods = Array.from({ length: Math.ceil(params.days / (length || 1)) }, (_, at) => {
    const last = Math.min(params.days, (at + 1) * length);
    const place = inTable(
      say('Days on which nothing can be bought', '아무것도 살 수 없는 날'),
      `${last}`,
      say('Share of days', '비율'),
      { chart },
    );
    return outputs.distribution(`idle.day${last}`, { ...place, unit: 'share', keeps: 'mean' });
  });
  let [wait, longest, idle] = [0, 0, 0];

  return {
    endDay(day: number, hasBought: boolean): void {
      wait = hasBought || simulation.hasBoughtAll ? 0 : wait + 1;
      longest = Math.max(longest, wait);
      if (!hasBought) idle++;
      if (day % length > 0 && day < params.days) return;
      periods[Math.ceil(day / length) - 1]!.record(idle / (day % length || length));
      idle = 0;
    },
    record(): void {
      for (const { metric, read } of totals) metric.record(read());
      longestWait.record(longest);
      wait = longest = 0;
    },
  };
}
