import { inTable, onlyTheFirst, say, type Simulation, type Text } from 'steelyard/model';
import { Bag } from './bag';
import type { LootSetup } from './declaration';
import { atLeastOnce, workPerRoll, oddsOf, rareAmong } from './exact';
import { compileTables } from './tables';

const ROLLS_PER_CHUNK = 400_000;
/** This many rolls take about ten seconds, and a run has thousands of trials. */
const MAX_ROLLS_IN_A_TRIAL = 1e9;
const RUNS = { label: say('Runs', '런 수') };
const YIELD = say('The yield of a run', '런당 획득량');

function setOf({ params, refuse }: LootSetup, items: string[]): string[] {
  const named = params.set.split(',').flatMap((item) => item.trim() || []);
  const unknownItem = named.find((item) => !items.includes(item));
  if (unknownItem)
    refuse(
      { param: 'set' },
      say(
        `“${unknownItem}” never drops from this loot table.`,
        `“${unknownItem}”은(는) 이 드롭 그룹에서 나오지 않습니다.`,
      ),
    );
  return named.length > 0 ? [...new Set(named)] : items;
}

function assumptionsOf(
  { params: { rolls, copies } }: LootSetup,
  table: string,
  nested: string[],
  set: string[],
  never: string[],
): Text[] {
  const name = table && ` “${table}”`;
  const inner = say(
    `These are rolled as tables, not given as items: ${nested.join(', ')}.`,
    `아이템이 아니라 하위 그룹으로 굴린 것: ${nested.join(', ')}.`,
  );
  const absent = say(
    `These never drop, because a weight or a chance is 0: ${never.join(', ')}.`,
    `가중치나 확률이 0이어서 나오지 않는 것: ${never.join(', ')}.`,
  );
  return [
    say(
      `Rolls of the loot table${name} in a run: ${rolls}. The set is ${copies} each of ${set.length} items.`,
      `런마다 드롭 그룹${name}을(를) ${rolls}번 굴립니다. 세트는 ${set.length}종을 ${copies}개씩 모으는 것입니다.`,
    ),
    say(
      'A roll draws one of the rows that have a weight, and tries each row that has only a chance. Rolls are independent, with no pity.',
      '한 번 굴릴 때 가중치가 있는 행 중 하나를 뽑고, 확률만 있는 행은 각각 굴립니다. 굴림은 서로 독립이며 천장은 없습니다.',
    ),
    ...(nested.length > 0 ? [inner] : []),
    ...(never.length > 0 ? [absent] : []),
  ];
}

/** A trial plays runs until the set is full. Yields come from its first run, as its last run is lucky by definition. */
export function play(setup: LootSetup): Simulation {
  const { outputs, stream } = setup;
  const { rolls, copies, mostRuns } = setup.params;
  const { root, items, nested, otherTables, firstRow } = compileTables(setup);
  const odds = items.map((_, item) => oddsOf(root, (other) => other === item));
  const ofAll = oddsOf(root, () => true);
  if (ofAll.mean === 0)
    setup.refuse(
      { input: 'drop', key: firstRow.key, field: firstRow.chance === 0 ? 'chance' : 'weight' },
      say(
        'Nothing can drop: a row needs an item, and a weight or a chance. A 0 in either means never, so leave the one that a row does not use empty.',
        '나올 수 있는 것이 없습니다. 행에는 아이템과 함께 가중치나 확률이 있어야 합니다. 둘 중 하나라도 0이면 나오지 않으니, 쓰지 않는 칸은 비워 두세요.',
      ),
    );
  const never = items.filter((_, at) => odds[at]!.mean === 0);
  const set = setOf(
    setup,
    items.filter((item) => !never.includes(item)),
  );
  // A player waits for the first drop of an item, however large that is, and then for the other copies.
  const waits = odds.map(({ mean, some }, at) =>
    set.includes(items[at]!) ? Math.max(1 / some, copies / mean) : 0,
  );
  const work = workPerRoll(root) * Math.min(Math.max(...waits) + rolls, mostRuns * rolls);
  if (work > MAX_ROLLS_IN_A_TRIAL)
    setup.refuse(
      { param: 'mostRuns' },
      say(
        'One player would need over a billion rolls. Lower the most runs, the rolls in a run, or the amounts of nested tables.',
        '플레이어 한 명에 10억 번 넘게 굴려야 합니다. 최대 런 수, 런당 굴림 횟수 또는 하위 그룹의 수량을 줄이세요.',
      ),
    );
  const bag = new Bag(
    items.map((item) => (set.includes(item) ? copies : 0)),
    stream('drops'),
  );

  // If the limit cuts off many players, the mean of the others is far too low, and must not pass for the answer.
  const longestWait = Math.max(...waits) / rolls;
  const atLeast = Number(longestWait.toPrecision(2)).toLocaleString('en');
  const runsToSet = outputs.distribution('runsToSet', {
    label:
      longestWait > mostRuns
        ? say(
            `Runs of the lucky few (the rarest item takes about ${atLeast})`,
            `운 좋은 소수의 런 수 (가장 드문 아이템은 약 ${atLeast}런)`,
          )
        : say('Runs to a full set', '세트 완성까지의 런 수'),
    condition: say('of players who finish it', '완성한 플레이어 기준'),
  });
  const itemsPerRun = outputs.distribution('itemsPerRun', {
    label: say('Items in a run', '런당 아이템 수'),
    rare: rareAmong(ofAll, rolls),
  });
  const unfinished = outputs.share('unfinished', {
    label: say('Set not finished', '세트 미완성'),
    alert: say(
      'Players reached the most runs without the set, so it takes longer than is shown.',
      '최대 런 수까지 세트를 못 모은 플레이어가 있어, 실제로는 표시된 것보다 오래 걸립니다.',
    ),
  });
  const yields = items.map((item, at) => ({
    dropped: outputs.share(
      `chance.${item}`,
      inTable(YIELD, item, say('Runs that drop it', '나오는 런의 비율')),
    ),
    amount: outputs.distribution(`yield.${item}`, {
      ...inTable(YIELD, item, say('Mean amount', '평균 수량')),
      keeps: 'mean',
      rare: rareAmong(odds[at]!, rolls),
    }),
  }));
  const collected = outputs.series('collected', {
    label: say('The set, run by run', '런에 따른 세트 진행'),
    x: RUNS,
    y: { label: say('Items of the set', '모은 종류') },
    lines: [say('Collected', '모은 종류')],
  });
  const log = outputs.events('drops', {
    label: say('Drop by drop', '드롭 기록'),
    x: RUNS,
    columns: [say('Item', '아이템'), say('Amount', '수량'), say('Held', '보유')],
  });

  const trialsPerChunk = Math.ceil(ROLLS_PER_CHUNK / (items.length + 2 * work));
  let run = 0;
  const noteDrop = (item: number, amount: number) => log.record(run, [items[item]!, amount, bag.held[item]!]);

  function recordYields(): void {
    let total = 0;
    for (let item = 0; item < yields.length; item++) {
      yields[item]!.dropped.record(bag.held[item]! > 0);
      yields[item]!.amount.record(bag.held[item]!);
      total += bag.held[item]!;
    }
    itemsPerRun.record(total);
  }

  return {
    trial(traced) {
      bag.empty();
      bag.onDrop = traced ? noteDrop : null;
      if (traced) collected.record(0, 0, 0);
      for (run = 0; bag.missing > 0 && run < mostRuns;) {
        const { missing } = bag;
        run++;
        bag.roll(root, rolls);
        if (run === 1) recordYields();
        if (traced && bag.missing < missing) collected.record(0, run, set.length - bag.missing);
      }
      unfinished.record(bag.missing > 0);
      if (bag.missing === 0) runsToSet.record(run);
      return -run - bag.missing;
    },
    trialsPerChunk,
    tracedTrials: Math.min(1000, 5 * trialsPerChunk),
    assumptions: [
      ...onlyTheFirst(say('loot table', '드롭 그룹'), root.name, otherTables),
      ...assumptionsOf(setup, root.name, nested, set, never),
    ],
    exact: Object.fromEntries([
      ['itemsPerRun', rolls * ofAll.mean],
      ...items.map((item, at) => [`yield.${item}`, rolls * odds[at]!.mean]),
      ...items.map((item, at) => [`chance.${item}`, atLeastOnce(odds[at]!.some, rolls)]),
    ]),
  };
}
