import { joined, say, type Simulation, type Text } from 'steelyard/model';
import { nameOf, type BattleSetup } from '../declaration';
import { buildAssumptions } from '../report/build-assumptions';
import { starRule, starShares } from '../report/star-metrics';
import { CLEAR_RATE, GIVEN_A_CLEAR, TIME, TIMED_OUT } from '../report/words';
import { Rewards } from '../run/rewards';
import { Run } from '../run/run';
import { compileStages, type Stage } from '../run/stage';

const STAGE = say('Stage', '스테이지');
const measuring = (y: Text) => ({ chart: { kind: 'line', x: STAGE, y } });
const DETAILS = say('Each stage in detail', '스테이지별 상세');

/** Returns what records a finished run of the stage. */
function stageMetrics(setup: BattleSetup, stage: Stage) {
  const { outputs, inputs } = setup;
  const { key, band, minSeconds, maxSeconds } = stage.row;
  const place = (label: Text, column: Text, more: object = {}) => ({
    label: joined([joined([STAGE, key], ' '), column], ': '),
    about: { input: 'stage', key },
    table: { label, row: key, column, ...more },
  });
  const charted = (label: Text, column: Text, more: object = {}) =>
    place(label, column, { chart: { kind: 'line', x: STAGE }, stretch: band || undefined, ...more });
  const mean = (name: string, spec: ReturnType<typeof place>, unit?: 'seconds') =>
    outputs.distribution(`stage.${key}.${name}`, { ...spec, unit, keeps: 'mean' });

  const clear = outputs.share(
    `stage.${key}.clear`,
    charted(say('Clear rate by stage', '스테이지별 클리어율'), CLEAR_RATE, {
      chart: { kind: 'line', x: STAGE, bySegment: true },
    }),
  );
  const recordStars = starShares(setup, stage, `stage.${key}.`, (stars) =>
    charted(say('Stars by stage', '스테이지별 별 획득률'), stars, measuring(say('Share of runs', '런 비율'))),
  );
  const tempo = maxSeconds > 0 ? { band: { min: minSeconds, max: maxSeconds } } : {};
  const runSeconds = mean(
    'runSeconds',
    charted(
      say('Length of a cleared run, against its tempo', '클리어한 런의 길이와 목표 템포'),
      say('Length', '런 길이'),
      tempo,
    ),
    'seconds',
  );
  const fights = say('Time of a fight in cleared runs', '클리어한 런의 전투 시간');
  const nodeSeconds = mean(
    'nodeSeconds',
    charted(fights, say('Mean fight', '평균 전투'), measuring(TIME.label)),
    'seconds',
  );
  const bossSeconds = mean(
    'bossSeconds',
    charted(fights, say('Last boss', '마지막 보스'), measuring(TIME.label)),
    'seconds',
  );
  const level = mean('level', place(DETAILS, joined([say('Level', '레벨'), GIVEN_A_CLEAR], ', ')));
  const atBoss = outputs.share(
    `stage.${key}.diesAtBoss`,
    place(DETAILS, say('Die at a boss', '보스에게 사망')),
  );
  const gold = mean('gold', place(DETAILS, say('Gold', '골드')));
  const goods = inputs.goods.map((row) => mean(`goods.${row.key}`, place(DETAILS, nameOf(row))));
  const rewards = new Rewards(setup, stage);

  return (run: Run) => {
    const isCleared = run.ending === 'won';
    clear.record(isCleared);
    atBoss.record(!isCleared && run.isAtBoss);
    recordStars(run);
    gold.record(rewards.empty().collect(run).gold);
    goods.forEach((metric, at) => metric.record(rewards.goods[at]!));
    if (!isCleared) return;
    runSeconds.record(run.seconds);
    level.record(run.levels.level);
    if (run.fights > 0) nodeSeconds.record(run.fightSeconds / run.fights);
    if (!Number.isNaN(run.bossSeconds)) bossSeconds.record(run.bossSeconds);
  };
}

/** Each trial is one run of each stage. */
export function campaign(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const run = new Run(setup);
  const stages = compileStages(
    setup,
    params.stages.length > 0 ? [...new Set(params.stages)] : inputs.stage.map(({ key }) => key),
  );
  const cleared = outputs.distribution('cleared', {
    label: say('Stages cleared at the first try', '한 번에 클리어한 스테이지 수'),
    keeps: 'mean',
  });
  const timeout = outputs.share('timeout', TIMED_OUT);
  const records = stages.map((stage) => stageMetrics(setup, stage));
  const bands = [...Map.groupBy(stages, ({ row }) => row.band)].flatMap(([band, own]) => {
    const table = {
      label: say('Clear rate by difficulty band', '난이도 구간별 클리어율'),
      row: band,
      column: CLEAR_RATE,
      chart: { kind: 'bars', x: say('Difficulty band', '난이도 구간'), bySegment: true },
    } as const;
    return band
      ? {
          own,
          clear: outputs.distribution(`band.${band}.clear`, {
            label: joined([band, CLEAR_RATE], ': '),
            unit: 'share',
            keeps: 'mean',
            table,
          }),
        }
      : [];
  });
  const clears = new Uint8Array(inputs.stage.length);
  const clearsAmong = (own: Stage[]) => own.reduce((sum, { index }) => sum + clears[index]!, 0);

  return {
    trial() {
      let hasTimedOut = false;
      stages.forEach((stage, at) => {
        clears[stage.index] = Number(run.play(stage, stage.index));
        hasTimedOut ||= run.ending === 'timedOut';
        records[at]!(run);
      });
      for (const { own, clear } of bands) clear.record(clearsAmong(own) / own.length);
      timeout.record(hasTimedOut);
      cleared.record(clearsAmong(stages));
      return clearsAmong(stages);
    },
    trialsPerChunk: Math.ceil(256 / stages.length),
    assumptions: buildAssumptions(setup, starRule(setup)),
  };
}
