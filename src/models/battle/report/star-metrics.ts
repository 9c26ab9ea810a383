import { inTable, say, type TablePlace, type Text } from 'steelyard/model';
import { nameOf, rulesOf, type BattleSetup } from '../declaration';
import type { Run } from '../run/run';
import type { Stage } from '../run/stage';
import { isMet, Stars } from '../run/stars';

const COUNTS = [1, 2, 3];

export function starRule(setup: BattleSetup): Text[] {
  const { twoStars, threeStars } = rulesOf(setup);
  if (setup.inputs.star.length === 0) return [];
  return [
    say(
      `A clear is ★1. Meeting ${twoStars} of three conditions makes it ★2, and meeting ${threeStars} makes it ★3. The stage fixes the second condition, and the others are drawn for each run. The player does not try to meet them.`,
      `클리어하면 ★1이고, 조건 3개 중 ${twoStars}개를 채우면 ★2, ${threeStars}개를 채우면 ★3입니다. 슬롯 2는 스테이지마다 고정이고 나머지는 런마다 뽑습니다. 플레이어가 조건을 노리고 플레이하지는 않습니다.`,
    ),
  ];
}

/** Declares the share of all runs that end with each number of stars. Returns a function that records a run. */
export function starShares(
  setup: BattleSetup,
  stage: Stage,
  prefix: string,
  place: (stars: string) => { label: Text; table: TablePlace },
) {
  const stars = new Stars(setup, stage);
  const shares = (setup.inputs.star.length > 0 ? COUNTS : []).map((count) =>
    setup.outputs.share(`${prefix}stars.${count}`, place(`★${count}`)),
  );
  return (run: Run) => {
    const won = run.ending === 'won' && shares.length > 0 ? stars.award(run) : 0;
    for (let at = 0; at < shares.length; at++) shares[at]!.record(won === at + 1);
  };
}

/** Declares the star shares of a single stage, and how often each condition is met. */
export function starMetrics(setup: BattleSetup, stage: Stage) {
  const chart = { kind: 'bars', x: say('Stars', '별') } as const;
  const recordShares = starShares(setup, stage, '', (stars) =>
    inTable(say('Stars won', '획득한 별'), stars, say('Share of runs', '런 비율'), { chart }),
  );
  const conditions = setup.inputs.star.map((row) => ({
    row,
    proved: setup.outputs.share(`proved.${row.key}`, {
      ...inTable(say('Star conditions', '★ 조건'), nameOf(row), say('Met in a clear', '클리어 시 달성률')),
      about: { input: 'star', key: row.key },
    }),
  }));
  return (run: Run) => {
    recordShares(run);
    if (run.ending === 'won') for (const { row, proved } of conditions) proved.record(isMet(row, run));
  };
}
