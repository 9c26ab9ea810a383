import { inTable, joined, say, type Simulation, type Text } from 'steelyard/model';
import type { ProgressionSetup } from '../declaration';
import { CURRENCIES } from '../declaration/common';
import { Banner, type Drop } from './banner';
import { dropName, exactOdds, hardPityOf, pricedIn, spendFor, type Goal } from './exact';
import { gradeName, poolPlayed, termsOf } from './terms';

const MAX_PULLS = 1_000_000;
const PULLS = say('pulls', '뽑기');
const SAMPLED = say('Pulls and spend', '뽑기 횟수와 비용');

/** The goals to measure. The first is always the best grade that can be pulled. */
function goalsOf(setup: ProgressionSetup, banner: Banner): Goal[] {
  const { top, grades, drops, featured } = banner;
  const { wanted } = setup.params;
  const isWanted = (drop: Drop) =>
    wanted ? (drop.item || drop.key) === wanted : featured.items.includes(drop);
  const first = drops.find(isWanted);
  if (wanted && !first)
    setup.refuse(
      { param: 'wanted' },
      say(`The item ${wanted} cannot be pulled here.`, `아이템 ${wanted}은(는) 여기서 뽑을 수 없습니다.`),
    );
  const ofGrade = (grade: number): Goal => ({
    name: `G${grade}`,
    label: joined([gradeName(grade, setup), say('or better', '이상')], ' '),
    isMet: (drop) => drop.grade >= grade,
  });
  const topGrade: Goal = {
    name: 'Top',
    label: say('The top grade', '최고 등급'),
    isMet: ({ rank }) => rank === top,
  };
  const goals = [banner.absentTop ? ofGrade(grades[top]!) : topGrade];
  if (first) {
    const label = wanted ? dropName(setup, first) : say('A featured item', '픽업 아이템');
    goals.push({ name: 'Item', label, isMet: isWanted });
  }
  return [...goals, ...grades.slice(1, -1).map(ofGrade)];
}

/** Declares a goal's metrics, and returns a function that records how many pulls it took. */
function goalMetrics(
  { outputs }: ProgressionSetup,
  banner: Banner,
  name: string,
  goal: Text,
  headline?: Text,
) {
  const place = (column: Text) => inTable(SAMPLED, goal, column, { showsSpread: true });
  const pulls = outputs.distribution(
    `pullsTo${name}`,
    headline ? { label: headline } : place(say('Pulls', '횟수')),
  );
  const spends = pricedIn(banner).map((currency) => ({
    currency,
    spend: outputs.distribution(`${currency}To${name}`, place(CURRENCIES[currency])),
  }));
  return (count: number) => {
    pulls.record(count);
    for (const { currency, spend } of spends) spend.record(spendFor(banner, count, currency));
  };
}

/** A trial is one new player, who pulls until every goal is met. */
export function gacha(setup: ProgressionSetup): Simulation {
  const { outputs, params } = setup;
  if (setup.inputs.pool.length === 0)
    setup.refuse(
      { param: 'play' },
      say(
        'This needs a pool. Edit the scenario, and choose its table.',
        '가챠 풀이 필요합니다. 시나리오를 편집해 테이블을 고르세요.',
      ),
    );
  const banner = new Banner(setup);
  const { top, grades, drops, absentTop, ticket } = banner;
  if (absentTop)
    setup.warn(
      { input: 'pool', key: absentTop.key, field: 'weight' },
      say(
        `Grade ${absentTop.grade} has a weight of 0, so the top grade is never pulled.`,
        `${absentTop.grade}등급의 가중치가 0이어서 최고 등급은 나오지 않습니다.`,
      ),
    );
  for (const field of pricedIn(banner).filter((currency) => ticket[currency] * MAX_PULLS === Infinity))
    setup.refuse(
      { input: 'ticket', field },
      say('This price is too large to add up.', '가격이 너무 커서 합산할 수 없습니다.'),
    );
  const rolls = setup.stream('pulls');
  const goals = goalsOf(setup, banner);
  const hardPity = hardPityOf(banner);
  const exact = exactOdds(setup, banner, goals);
  if (!exact)
    setup.warn(
      { input: 'pity' },
      say(
        'This banner has too many states, or odds too small, to calculate exactly. It is only simulated.',
        '상태가 너무 많거나 확률이 너무 낮아 정확히 계산할 수 없습니다. 시뮬레이션 결과만 보여 줍니다.',
      ),
    );

  const topRate = outputs.share('topRate', {
    label: say('Effective top rate', '최고 등급 종합 확률'),
    of: PULLS,
  });
  const reachesPity =
    hardPity > 0
      ? outputs.share('hardPity', {
          label: say('Reach hard pity', '천장 도달률'),
          outcomes: [say('Reached hard pity', '천장 도달'), say('Got it before hard pity', '천장 전에 획득')],
        })
      : null;
  const rates = grades.map((grade) =>
    outputs.share(`rate.G${grade}`, {
      ...inTable(say('Effective rates', '등급별 종합 확률'), gradeName(grade, setup), say('Rate', '확률')),
      of: PULLS,
    }),
  );
  const gaveUp = outputs.share('gaveUp', {
    label: say('Gave up', '포기'),
    alert: say(
      'Some players had not met every goal after a million pulls. They are left out of its figures.',
      '백만 회를 뽑고도 목표를 채우지 못한 플레이어가 있습니다. 그 목표의 수치에서는 빠집니다.',
    ),
  });
  const headlineOf = ({ name, label }: Goal) =>
    name === 'Top'
      ? say('Pulls to the top grade', '최고 등급까지 뽑기 횟수')
      : name === 'Item'
        ? joined([label, say('pulls', '뽑기 횟수')], ': ')
        : undefined;
  const trackedGoals = goals.map((goal) => ({
    meets: drops.map(goal.isMet),
    isMet: false,
    record: goalMetrics(setup, banner, goal.name, goal.label, headlineOf(goal)),
  }));
  const recordAll = params.collection
    ? goalMetrics(
        setup,
        banner,
        'All',
        say('The whole collection', '전 종류 수집'),
        say('Pulls to the whole collection', '전 종류 수집까지 뽑기 횟수'),
      )
    : null;
  const log = outputs.events('pulls', {
    label: say('Pull by pull', '뽑기 기록'),
    x: { label: say('Pull', '회차') },
    columns: [say('Grade', '등급'), say('Item', '아이템')],
  });
  // An item may be listed in several rows.
  const kinds = drops.map((drop) =>
    drops.findIndex((other) => (other.item || other.key) === (drop.item || drop.key)),
  );
  const isOwned = new Uint8Array(drops.length);
  const kindCount = params.collection ? new Set(kinds).size : 0;

  return {
    trial(traced) {
      banner.start();
      isOwned.fill(0);
      for (const goal of trackedGoals) goal.isMet = false;
      let open = trackedGoals.length;
      let lacking = kindCount;
      let toTop = 0;
      // Count rates until the banner is back in its starting state, so that they equal the long-run rates.
      let isCounting = true;
      for (let pull = 1; (open > 0 || lacking > 0 || isCounting) && pull <= MAX_PULLS; pull++) {
        const drop = banner.pull(rolls);
        const { rank, index } = drop;
        if (traced) log.record(pull, [gradeName(drop.grade, setup), dropName(setup, drop)]);
        if (isCounting) {
          topRate.record(rank === top && !absentTop);
          for (let at = 0; at <= top; at++) rates[at]!.record(rank === at);
          isCounting = rank < top || !banner.isBetweenTickets;
        }
        if (toTop === 0 && rank === top) toTop = pull;
        for (let at = 0; open > 0 && at < trackedGoals.length; at++) {
          const goal = trackedGoals[at]!;
          if (goal.isMet || !goal.meets[index]) continue;
          goal.isMet = true;
          goal.record(pull);
          open--;
        }
        if (lacking === 0 || isOwned[kinds[index]!] === 1) continue;
        isOwned[kinds[index]!] = 1;
        if (--lacking === 0) recordAll!(pull);
      }
      reachesPity?.record(toTop >= hardPity);
      gaveUp.record(open > 0 || lacking > 0);
      return -(toTop || MAX_PULLS);
    },
    trialsPerChunk: Math.ceil(
      Math.min(2048, 60_000 / ticket.pulls / (exact?.figures[`pullsTo${goals[0]!.name}`] ?? 60_000)),
    ),
    assumptions: [
      ...poolPlayed(setup),
      ...termsOf(banner, setup),
      say(
        'Every counter starts at 0, and the pull that brings what is wanted is counted.',
        '모든 카운터는 0에서 시작하며, 원하는 것이 나온 뽑기도 횟수에 넣습니다.',
      ),
      pricedIn(banner).length > 0
        ? say(
            'A ticket is always bought whole, even if some of its pulls are not needed.',
            '뽑기권은 남는 횟수가 있어도 한 장 단위로 삽니다.',
          )
        : say('No ticket has a price, so the cost is unknown.', '뽑기권 가격이 없어 비용은 알 수 없습니다.'),
    ],
    exact: exact?.figures,
    sheets: exact?.sheets,
  };
}
