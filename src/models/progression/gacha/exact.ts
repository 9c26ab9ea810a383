import { say, type Figures, type Sheet, type Text } from 'steelyard/model';
import { itemName, type ProgressionSetup } from '../declaration';
import { CURRENCIES, type Currency } from '../declaration/common';
import type { Banner, Drop } from './banner';
import { Chain, PERCENTILES } from './chain';
import { gradeName, termsOf } from './terms';

/** Something to pull for. Its metric is named `pullsTo` followed by `name`. */
export interface Goal {
  name: string;
  label: Text;
  isMet(drop: Drop): boolean;
}

export const pricedIn = ({ ticket }: Banner) =>
  (Object.keys(CURRENCIES) as Currency[]).filter((currency) => ticket[currency] > 0);

/** The cost of this many pulls. A partly used ticket costs its full price. */
export const spendFor = ({ ticket }: Banner, pulls: number, currency: Currency): number =>
  Math.ceil(pulls / ticket.pulls) * ticket[currency];

/** The pull on which the top grade is guaranteed, or 0 if it never is. */
export function hardPityOf({ tiers, top }: Banner): number {
  const limits = tiers.filter(({ rank }) => rank === top).map(({ pulls }) => pulls);
  return limits.length > 0 ? Math.min(...limits) : 0;
}

export function dropName({ inputs }: ProgressionSetup, { item, key }: Drop): Text {
  const row = inputs.item.find((other) => other.key === item);
  return row ? itemName(row) : item || key;
}

const share = (value: number) => ({ value, unit: 'share' }) as const;

function oddsSheet(
  setup: ProgressionSetup,
  banner: Banner,
  rateOf: (isOne: (drop: Drop) => boolean) => number,
): Sheet {
  const total = banner.drops.reduce((sum, { weight }) => sum + weight, 0);
  const rows = banner.grades.flatMap((grade, rank) => [
    [
      gradeName(grade, setup),
      say('All', '전체'),
      share(banner.baseOdds[rank]!),
      share(rateOf((drop) => drop.rank === rank)),
    ],
    ...banner.drops
      .filter((drop) => drop.rank === rank)
      .map((drop) => [
        '',
        dropName(setup, drop),
        share(drop.weight / total),
        share(rateOf((other) => other === drop)),
      ]),
  ]);
  return {
    name: 'odds',
    label: say('Gacha odds', '뽑기 확률표'),
    isPublic: true,
    columns: [
      say('Grade', '등급'),
      say('Item', '아이템'),
      say('Base rate', '기본 확률'),
      say('Effective rate', '종합 확률'),
    ],
    rows,
    notes: [
      say(
        'The base rate is that of a pull with no guarantee. The effective rate is the long-run share of all pulls, guarantees included. Figures are rounded.',
        '기본 확률은 보장이 없는 뽑기 1회의 확률이고, 종합 확률은 보장을 포함한 장기 평균입니다. 수치는 반올림했습니다.',
      ),
      ...termsOf(banner, setup),
    ],
  };
}

/** Returns undefined if the banner is too large to solve exactly. */
export function exactOdds(setup: ProgressionSetup, banner: Banner, goals: readonly Goal[]) {
  return Chain.solve(banner, (chain) => {
    const rates = chain.longRunRates();
    const rateOf = (isOne: (drop: Drop) => boolean) =>
      chain.sharesOf(isOne).reduce((sum, part, outcome) => sum + part * rates[outcome]!, 0);
    const passages = goals.map((goal) => ({
      goal,
      ...chain.passage(chain.sharesOf(goal.isMet), hardPityOf(banner)),
    }));
    const currencies = pricedIn(banner);
    const figures: Figures = Object.fromEntries([
      ['topRate', banner.absentTop ? 0 : rateOf(({ rank }) => rank === banner.top)],
      ['hardPity', passages[0]!.reaches],
      ...banner.grades.map((grade, rank) => [`rate.G${grade}`, rateOf((drop) => drop.rank === rank)]),
      ...passages.flatMap(({ goal, mean, tickets, percentiles }) => [
        [`pullsTo${goal.name}`, mean],
        ...currencies.map((currency) => [`${currency}To${goal.name}`, tickets * banner.ticket[currency]]),
        ...Object.keys(PERCENTILES).flatMap((name, at) => [
          [`pullsTo${goal.name}.${name}`, percentiles[at]],
          ...currencies.map((currency) => [
            `${currency}To${goal.name}.${name}`,
            spendFor(banner, percentiles[at]!, currency),
          ]),
        ]),
      ]),
    ]);
    const cost: Sheet = {
      name: 'cost',
      label: say('Exact pulls and spend', '정확한 뽑기 횟수와 비용'),
      columns: [
        say('To get', '목표'),
        say('In', '단위'),
        say('Mean', '평균'),
        say('Median', '중앙값'),
        say('90th percentile', '90 백분위'),
        say('99th percentile', '99 백분위'),
      ],
      rows: passages.flatMap(({ goal, mean, tickets, percentiles: [, ...percentiles] }) => [
        [goal.label, say('Pulls', '횟수'), ...[mean, ...percentiles].map((value) => ({ value }))],
        ...currencies.map((currency) => [
          '',
          CURRENCIES[currency],
          ...[
            tickets * banner.ticket[currency],
            ...percentiles.map((pulls) => spendFor(banner, pulls, currency)),
          ].map((value) => ({ value })),
        ]),
      ]),
    };
    return { figures, sheets: [cost, oddsSheet(setup, banner, rateOf)] };
  });
}
