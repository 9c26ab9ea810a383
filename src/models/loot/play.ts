import { inTable, say, type Simulation, type Text } from 'steelyard/model';
import { Bag } from './bag';
import type { LootSetup } from './declaration';
import { oddsOf } from './exact';
import { compileTables } from './tables';

const ROLLS_PER_CHUNK = 400_000;
const RUNS = { label: say('Runs', '런 수') };
const YIELD = say('The yield of a run', '런당 획득량');

function setOf({ params, refuse }: LootSetup, items: string[]): string[] {
  const named = params.set.split(',').flatMap((item) => item.trim() || []);
  const stray = named.find((item) => !items.includes(item));
  if (stray)
    refuse(
      { param: 'set' },
      say(
        `“${stray}” never drops from this loot table.`,
        `“${stray}”은(는) 이 드롭 그룹에서 나오지 않습니다.`,
      ),
    );
  return named.length > 0 ? [...new Set(named)] : items;
}

function assumptionsOf(
  { params: { rolls, copies } }: LootSetup,
  table: string,
  nested: string[],
  set: string[],
): Text[] {
  const name = table && ` “${table}”`;
  const inner = say(
    `These are rolled as tables, not given as items: ${nested.join(', ')}.`,
    `아이템이 아니라 하위 그룹으로 굴린 것: ${nested.join(', ')}.`,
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
  ];
}

/** A trial plays runs until the set is full. Yields are of its first run, as the last is lucky by definition. */
export function play(setup: LootSetup): Simulation {
  const { outputs, stream } = setup;
  const { rolls, copies, mostRuns } = setup.params;
  const { root, items, nested } = compileTables(setup);
  const set = setOf(setup, items);
  const bag = new Bag(
    items.map((item) => (set.includes(item) ? copies : 0)),
    stream('drops'),
  );

  const runsToSet = outputs.distribution('runsToSet', {
    label: say('Runs to a full set', '세트 완성까지의 런 수'),
    condition: say('of players who finish it', '완성한 플레이어 기준'),
  });
  const itemsPerRun = outputs.distribution('itemsPerRun', { label: say('Items in a run', '런당 아이템 수') });
  const unfinished = outputs.share('unfinished', {
    label: say('Set not finished', '세트 미완성'),
    alert: say(
      'Some players reached the most runs without the set, so it takes longer than is shown.',
      '최대 런 수까지 세트를 못 모은 플레이어가 있어, 실제로는 표시된 것보다 오래 걸립니다.',
    ),
  });
  const yields = items.map((item) => ({
    dropped: outputs.share(
      `chance.${item}`,
      inTable(YIELD, item, say('Runs that drop it', '나오는 런의 비율')),
    ),
    amount: outputs.distribution(`yield.${item}`, {
      ...inTable(YIELD, item, say('Mean amount', '평균 수량')),
      keeps: 'mean',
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

  const odds = items.map((_, item) => oddsOf(root, item));
  const slowest = Math.max(...set.map((item) => copies / odds[items.indexOf(item)]!.mean));
  const trialsPerChunk = Math.ceil(
    ROLLS_PER_CHUNK / (items.length + 3 * Math.min(slowest + rolls, mostRuns * rolls)),
  );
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
    assumptions: assumptionsOf(setup, root.name, nested, set),
    exact: Object.fromEntries([
      ['itemsPerRun', rolls * odds.reduce((sum, { mean }) => sum + mean, 0)],
      ...items.map((item, at) => [`yield.${item}`, rolls * odds[at]!.mean]),
      ...items.map((item, at) => [`chance.${item}`, 1 - odds[at]!.none ** rolls]),
    ]),
  };
}
