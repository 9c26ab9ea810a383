import { inTable, say, type Sheet, type Text } from 'steelyard/model';
import type { Catalog } from '../account/catalog';
import type { AccountSimulation } from '../account/simulation';
import type { ProgressionSetup } from '../declaration';

const MAX_LEVELS_MARKED = 20;
const TABLE = say('Days to each milestone', '마일스톤까지 걸리는 일수');
const DAYS = say('Days', '일수');

/** Every fifth level, or fewer where there are many, and the last. */
function markedLevels({ levels }: Catalog): number[] {
  const step = 5 * Math.ceil(levels.length / 5 / MAX_LEVELS_MARKED);
  return levels.map(({ level }) => level).filter((level) => level % step === 0 || level === levels.length);
}

const starFor = ({ stars }: Catalog, level: number) => stars.findIndex(({ levelCap }) => levelCap >= level);

export function costSheet(catalog: Catalog): Sheet {
  const sumOf = (steps: readonly { cost: number }[], count: number) =>
    steps.slice(0, count).reduce((sum, { cost }) => sum + cost, 0);
  const rows = markedLevels(catalog).map((level) => {
    const [star, levels] = [starFor(catalog, level), sumOf(catalog.levels, level)];
    const gate =
      catalog.stars.length === 0
        ? ['', { value: levels }]
        : star < 0
          ? [say('No star allows it', '도달 불가'), '']
          : [`★${star}`, { value: levels + sumOf(catalog.stars, star) }];
    return [{ value: level }, { value: catalog.levels[level - 1]!.cost }, { value: levels }, ...gate];
  });
  const columns = [
    say('Level', '레벨'),
    say('This step', '이 단계 비용'),
    say('All levels so far', '누적 비용'),
    say('Needs', '필요 성급'),
    say('With promotions', '승급 포함'),
  ];
  return { name: 'levelCost', label: say('Gold to each level', '레벨별 필요 골드'), columns, rows };
}

/** Declares the day on which each milestone is reached, and the share of accounts that reach it at all. */
export function milestones({ outputs }: ProgressionSetup, simulation: AccountSimulation) {
  const { account } = simulation;
  const { catalog } = account;
  const mark = (name: string, row: Text, isReached: () => boolean) => ({
    isReached,
    day: -1,
    days: outputs.distribution(`days.${name}`, inTable(TABLE, row, DAYS, { showsSpread: true })),
    share: outputs.share(`reached.${name}`, inTable(TABLE, row, say('Reach it', '도달률'))),
  });
  const levels = markedLevels(catalog);
  const ladders = [
    levels.map((level) =>
      mark(`level${level}`, say(`Level ${level}`, `레벨 ${level}`), () => account.level >= level),
    ),
    catalog.stars.slice(1).map(({ star }) => mark(`star${star}`, `★${star}`, () => account.star >= star)),
    simulation.banner
      ? [mark('topGrade', say('First top grade', '첫 최고 등급'), () => simulation.hasTopGrade)]
      : [],
    [mark('allBought', say('Nothing left to buy', '더 살 것이 없음'), () => simulation.hasBoughtAll)],
  ].map((marks) => ({ marks, next: 0 }));
  const chart = { kind: 'line', x: say('Hero level', '영웅레벨'), bySegment: true } as const;
  const charted = levels.map((level) => {
    const star = starFor(catalog, level);
    const place = inTable(
      say('Days to each level, with its promotion gate', '레벨별 도달 일수와 승급 관문'),
      `${level}`,
      DAYS,
      { chart, stretch: star < 0 ? undefined : `★${star}` },
    );
    return outputs.distribution(`pace.level${level}`, { ...place, keeps: 'mean' });
  });

  return {
    /** Notes the milestones reached by this day. Day 0 starts a new trial. */
    checkDay(day: number): void {
      for (const ladder of ladders) {
        if (day === 0) ladder.next = 0;
        while (ladder.next < ladder.marks.length && ladder.marks[ladder.next]!.isReached())
          ladder.marks[ladder.next++]!.day = day;
      }
    },
    record(): void {
      for (const { marks, next } of ladders) {
        marks.forEach(({ days, share, day }, at) => {
          share.record(at < next);
          if (at < next) days.record(day);
        });
      }
      for (let at = 0; at < ladders[0]!.next; at++) charted[at]!.record(ladders[0]!.marks[at]!.day);
    },
  };
}
