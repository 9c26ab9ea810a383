import { joined, say, type DistributionSpec, type Simulation, type Text } from 'steelyard/model';
import { nameOf, rulesOf, type BattleSetup } from '../declaration';
import { buildAssumptions } from '../report/build-assumptions';
import { rareInRun } from '../report/rare-runs';
import { starRule, starShares } from '../report/star-metrics';
import { CLEAR_RATE, GIVEN_A_CLEAR, TIME, TIMED_OUT } from '../report/labels';
import { Rewards } from '../run/rewards';
import { Run } from '../run/run';
import { compileStages, type Stage } from '../run/stage';

const STAGE = say('Stage', '스테이지');
const withYAxis = (y: Text) => ({ chart: { kind: 'line', x: STAGE, y } });
const upTo = (min: number, max: number) => (max > 0 ? { min, max } : undefined);
const DETAILS = say('Each stage in detail', '스테이지별 상세');

type StagePower = Record<'boss' | 'hero', number>;

/** The toughest boss's HP plus shield, and the hero's DPS without cards. */
function stagePowerOf({ player: { hero } }: Run, { subMaps, loadout }: Stage): StagePower {
  hero.start(loadout.total);
  return {
    boss: Math.max(0, ...subMaps.map(({ boss }) => boss?.formation.monsters[0]!.fullHealth ?? 0)),
    hero: hero.paperDps,
  };
}

/** Declares a stage's metrics and returns their recorder. `rise` is its power as a multiple of the first stage's. */
function stageMetrics(setup: BattleSetup, played: Run, stage: Stage, rise: StagePower) {
  const { outputs, inputs } = setup;
  const rare = rareInRun(setup, played, stage);
  const { key, band, minSeconds, maxSeconds } = stage.row;
  const place = (label: Text, column: Text, more: object = {}) => ({
    label: joined([joined([STAGE, key], ' '), column], ': '),
    about: { input: 'stage', key },
    table: { label, row: key, column, ...more },
  });
  const charted = (label: Text, column: Text, more: object = {}) =>
    place(label, column, { chart: { kind: 'line', x: STAGE }, stretch: band || undefined, ...more });
  const mean = (name: string, spec: DistributionSpec) =>
    outputs.distribution(`stage.${key}.${name}`, { ...spec, keeps: 'mean' });

  const clear = outputs.share(
    `stage.${key}.clear`,
    charted(say('Clear rate by stage', '스테이지별 클리어율'), CLEAR_RATE, {
      chart: { kind: 'line', x: STAGE, bySegment: true },
    }),
  );
  const recordStars = starShares(setup, stage, `stage.${key}.`, (stars) =>
    charted(say('Stars by stage', '스테이지별 별 획득률'), stars, withYAxis(say('Share of runs', '런 비율'))),
  );
  const tempo = say('Length of a cleared run, against its tempo', '클리어한 런의 길이와 목표 템포');
  const runSeconds = mean('runSeconds', {
    ...charted(tempo, say('Length', '런 길이'), { band: upTo(minSeconds, maxSeconds) }),
    rare: rare.seconds,
    unit: 'seconds',
  });
  const fights = say('Time of a fight in cleared runs', '클리어한 런의 전투 시간');
  const nodeBand = upTo(0, rulesOf(setup).nodeSeconds);
  const nodeSeconds = mean('nodeSeconds', {
    ...charted(fights, say('Mean fight', '평균 전투'), { ...withYAxis(TIME.label), band: nodeBand }),
    rare: rare.fightSeconds,
    unit: 'seconds',
  });
  const bossSeconds = mean('bossSeconds', {
    ...charted(fights, say('Last boss', '마지막 보스'), withYAxis(TIME.label)),
    unit: 'seconds',
  });
  const level = mean('level', {
    ...place(DETAILS, joined([say('Level', '레벨'), GIVEN_A_CLEAR], ', ')),
    rare: rare.level,
  });
  const atBoss = outputs.share(
    `stage.${key}.diesAtBoss`,
    place(DETAILS, say('Die at a boss', '보스에게 사망')),
  );
  const rewards = new Rewards(setup, stage);
  const gold = mean('gold', {
    ...place(DETAILS, say('Gold', '골드')),
    rare: [...rewards.rare(), ...rare.gold],
  });
  const goods = inputs.goods.map((row, at) =>
    mean(`goods.${row.key}`, { ...place(DETAILS, nameOf(row)), rare: rewards.rare(at) }),
  );
  const powers = say('What the stages ask, against what the loadout brings', '보스 내구도와 기대 전투력');
  const relative = withYAxis(say('Times the first stage', '첫 스테이지 대비 배수'));
  const bossRise = mean('bossRise', charted(powers, say('Boss durability', '보스 내구도'), relative));
  const heroRise = mean('heroRise', charted(powers, say('DPS without cards', '카드 없는 DPS'), relative));

  return (run: Run) => {
    const isCleared = run.ending === 'won';
    clear.record(isCleared);
    if (Number.isFinite(rise.boss)) bossRise.record(rise.boss);
    if (Number.isFinite(rise.hero)) heroRise.record(rise.hero);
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
  const first = stagePowerOf(run, stages[0]!);
  const records = stages.map((stage) => {
    const { boss, hero } = stagePowerOf(run, stage);
    return stageMetrics(setup, run, stage, { boss: boss / first.boss, hero: hero / first.hero });
  });
  const bands = [...Map.groupBy(stages, ({ row }) => row.band)].flatMap(([band, own]) => {
    if (!band) return [];
    const clear = outputs.distribution(`band.${band}.clear`, {
      label: joined([band, CLEAR_RATE], ': '),
      unit: 'share',
      keeps: 'mean',
      table: {
        label: say('Clear rate by difficulty band', '난이도 구간별 클리어율'),
        row: band,
        column: CLEAR_RATE,
        chart: { kind: 'bars', x: say('Difficulty band', '난이도 구간'), bySegment: true },
      },
    });
    return { own, clear };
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
