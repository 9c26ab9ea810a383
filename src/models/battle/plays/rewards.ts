import { inTable, say, type Simulation } from 'steelyard/model';
import type { BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import { loadoutOf } from '../growth/loadouts';
import { Price } from '../growth/prices';
import { buildAssumptions } from '../report/build-assumptions';
import { rareInRun } from '../report/rare-runs';
import { Rewards } from '../run/rewards';
import { Run } from '../run/run';
import { chosenStage } from '../run/stage';

const METHOD = say(
  'The player keeps the starting loadout, and plays this stage again and again until the wanted loadout can be paid for at once. What is owned already is free, and missing goods are bought in the shop.',
  '처음 세팅 그대로 이 스테이지를 반복해, 목표 세팅을 한 번에 살 수 있을 때까지의 런 수를 셉니다. 이미 가진 것은 무료이고 모자란 재화는 상점에서 삽니다.',
);

export function rewards(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const run = new Run(setup);
  const stage = chosenStage(setup);
  const purse = new Rewards(setup, stage);
  const goals = inputs.loadout
    .map(({ key }) => loadoutOf(setup, key))
    .map((loadout) => ({ loadout, price: new Price(setup, stage.loadout, loadout) }))
    .filter(({ price }) => price.goldWith(purse.goods) > 0)
    .map(({ loadout: { key, name }, price }) => ({
      price,
      isPaid: false,
      runs: outputs.distribution(`runs.${key}`, {
        ...inTable(say('Runs to afford a loadout', '세팅별로 필요한 런 수'), name, say('Runs', '런 수'), {
          chart: { kind: 'bars', x: say('Loadout', '세팅') },
        }),
        about: { input: 'loadout', key },
      }),
    }));
  if (goals.length === 0)
    setup.warn(
      { param: 'loadout' },
      say('No loadout has anything left to buy.', '더 살 것이 남은 세팅이 없습니다.'),
    );
  const gold = outputs.distribution('gold', {
    label: say('Gold per run', '런당 골드'),
    rare: [...purse.rare(), ...rareInRun(setup, run, stage).gold],
  });
  const unpaid = outputs.share('unpaid', {
    label: say('Gave up', '포기'),
    alert: say(
      `Some players could not afford every loadout in ${params.mostRuns} runs. They are left out of its figure.`,
      `일부 플레이어는 ${params.mostRuns}런 안에 모든 세팅을 사지 못했습니다. 그 세팅의 수치에서는 빠집니다.`,
    ),
  });

  return {
    trial() {
      purse.empty();
      for (const goal of goals) goal.isPaid = false;
      let [runs, open] = [0, goals.length];
      while (runs === 0 || (open > 0 && runs < params.mostRuns)) {
        run.play(stage, runs++);
        purse.collect(run);
        if (runs === 1) gold.record(purse.gold);
        for (const goal of goals) {
          if (goal.isPaid || isLess(purse.gold, goal.price.goldWith(purse.goods))) continue;
          goal.isPaid = true;
          goal.runs.record(runs);
          open--;
        }
      }
      unpaid.record(open > 0);
      return -runs;
    },
    trialsPerChunk: 2,
    assumptions: [METHOD, ...buildAssumptions(setup)],
  };
}
