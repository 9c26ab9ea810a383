import { inTable, say, type RareOutcome, type Simulation, type Text } from 'steelyard/model';
import { nameOf, type BattleSetup } from '../declaration';
import { buildAssumptions } from '../report/build-assumptions';
import { rareInRun } from '../report/rare-runs';
import { NODE, nodeGrid, runTracer } from '../report/run-trace';
import { starMetrics, starRule } from '../report/star-metrics';
import { CLEAR_OUTCOMES, CLEAR_RATE, GIVEN_A_CLEAR, TIMED_OUT } from '../report/labels';
import { Rewards } from '../run/rewards';
import { Run } from '../run/run';
import { chosenStage, type Stage } from '../run/stage';

const IN_DETAIL = say('A run in detail', '런 상세');
const BY_SUB_MAP = say('At the end of each sub-map', '서브맵을 마친 시점');
const [IN_A_FIGHT, AT_THE_BOSS] = [0, 1];

/** Declares the metrics of each sub-map. Call `finish` after a sub-map is won, and `end` after the run. */
function subMapMetrics(setup: BattleSetup, played: Run, stage: Stage) {
  const [{ outputs }, { subMaps }] = [setup, stage];
  const rare = subMaps.map((_, at) => rareInRun(setup, played, stage, at + 1));
  const metrics = subMaps.map(({ row: { key } }, at) => ({
    cleared: outputs.share(`map.${key}.cleared`, {
      ...inTable(BY_SUB_MAP, key, say('Still alive', '생존율')),
      about: { input: 'subMap', key },
    }),
    level: outputs.distribution(`map.${key}.level`, {
      ...inTable(BY_SUB_MAP, key, say('Level', '레벨')),
      rare: rare[at]!.level,
    }),
    exp: outputs.distribution(`map.${key}.exp`, {
      ...inTable(BY_SUB_MAP, key, say('EXP so far', '누적 경험치')),
      rare: rare[at]!.exp,
    }),
    seconds: outputs.distribution(`map.${key}.seconds`, {
      ...inTable(BY_SUB_MAP, key, say('Time so far', '누적 시간')),
      rare: rare[at]!.seconds,
      unit: 'seconds',
    }),
  }));
  const deaths = outputs.matrix('deaths', {
    label: say('Where runs die', '런이 끝나는 곳'),
    rows: subMaps.map(({ row }) => row.key),
    columns: [say('In a fight', '일반 전투'), say('At the boss', '보스')],
  });
  return {
    finish(at: number) {
      metrics[at]!.level.record(played.levels.level);
      metrics[at]!.exp.record(played.player.hero.exp);
      metrics[at]!.seconds.record(played.seconds);
    },
    end(isCleared: boolean) {
      for (let at = 0; at < metrics.length; at++)
        metrics[at]!.cleared.record(isCleared || at < played.subMap);
      if (!isCleared) deaths.mark(played.subMap, played.isAtBoss ? AT_THE_BOSS : IN_A_FIGHT);
    },
  };
}

export function run(setup: BattleSetup): Simulation {
  const { inputs, outputs } = setup;
  const played = new Run(setup);
  const { hero, encounter } = played.player;
  const stage = chosenStage(setup);
  const rewards = new Rewards(setup, stage);
  const rare = rareInRun(setup, played, stage);

  const clear = outputs.share('clear', { label: CLEAR_RATE, outcomes: CLEAR_OUTCOMES });
  const timeout = outputs.share('timeout', TIMED_OUT);
  const whenCleared = (name: string, label: Text, outcomes: RareOutcome[], unit?: 'seconds') =>
    outputs.distribution(name, {
      label,
      unit,
      rare: outcomes,
      condition: GIVEN_A_CLEAR,
      given: { share: 'clear', happened: true },
    });
  const level = whenCleared('level', say('Level reached', '도달 레벨'), rare.level);
  const runSeconds = whenCleared('runSeconds', say('Length of a run', '런 길이'), rare.seconds, 'seconds');
  const nodeSeconds = whenCleared(
    'nodeSeconds',
    say('Mean time of a fight', '평균 전투 시간'),
    rare.fightSeconds,
    'seconds',
  );
  const detail = (name: string, row: Text, more: object = {}) =>
    outputs.distribution(name, { ...inTable(IN_DETAIL, row, say('Mean', '평균')), label: row, ...more });
  const cards = detail('cards', say('Cards at a clear', '클리어 시 카드 수'));
  const cardsAtBoss = detail('cardsAtBoss', say('Cards at the last boss', '마지막 보스 앞 카드 수'));
  const exp = detail('exp', say('EXP at a clear', '클리어 시 경험치'), { rare: rare.exp });
  const slowestFight = detail(
    'slowestNodeSeconds',
    say('Slowest fight of a clear', '클리어한 런의 최장 전투'),
    { unit: 'seconds', rare: rare.fightSeconds },
  );
  const bossSeconds = detail('bossSeconds', say('Last boss of a clear', '마지막 보스 처치 시간'), {
    unit: 'seconds',
  });
  const deathNode = detail('deathNode', say('Node at which a lost run ends', '실패한 런이 끝난 노드'), {
    label: NODE.label,
    remaining: {
      name: 'alive',
      label: say('Runs not lost, by node', '노드별 생존율'),
      grid: nodeGrid(stage),
    },
  });
  const attacks = detail('attacks', say('Attacks by either side', '양쪽의 공격 횟수'), {
    rare: rare.attacks,
  });
  const cardAttacks = detail('cardAttacks', say('Of those, by cards', '그중 카드 효과의 공격'));
  const gold = detail('gold', say('Gold per run', '런당 골드'), { rare: [...rewards.rare(), ...rare.gold] });
  const goods = inputs.goods.map((row, at) =>
    detail(`goods.${row.key}`, say(`${nameOf(row)} per run`, `런당 ${nameOf(row)}`), {
      rare: rewards.rare(at),
    }),
  );
  const recordStars = starMetrics(setup, stage);
  const bySubMap = subMapMetrics(setup, played, stage);
  const tracer = runTracer(outputs, played, stage);
  const [plain, tracing] = [{ finish: bySubMap.finish }, { ...tracer, finish: bySubMap.finish }];
  const lastBoss = stage.subMaps.findLastIndex(({ boss }) => boss);

  return {
    trial(traced) {
      encounter.observer = traced ? tracer.log : null;
      const isCleared = played.play(stage, stage.index, traced ? tracing : plain);
      if (traced) tracer.end();
      clear.record(isCleared);
      timeout.record(played.ending === 'timedOut');
      attacks.record(played.tally.attacks);
      cardAttacks.record(played.tally.cardAttacks);
      gold.record(rewards.empty().collect(played).gold);
      for (let at = 0; at < goods.length; at++) goods[at]!.record(rewards.goods[at]!);
      recordStars(played);
      bySubMap.end(isCleared);
      if (
        lastBoss >= 0 &&
        (isCleared || played.subMap > lastBoss || (played.subMap === lastBoss && played.isAtBoss))
      )
        cardsAtBoss.record(played.cardsAtBoss);
      if (!isCleared) {
        deathNode.record(played.node);
        return -1 / played.node;
      }
      level.record(played.levels.level);
      cards.record(hero.deck.size);
      exp.record(hero.exp);
      runSeconds.record(played.seconds);
      if (played.fights > 0) nodeSeconds.record(played.fightSeconds / played.fights);
      if (played.fights > 0) slowestFight.record(played.slowestFight);
      if (lastBoss >= 0) bossSeconds.record(played.bossSeconds);
      return played.tally.lowestHp;
    },
    trialsPerChunk: Math.ceil(2048 / stage.subMaps.length),
    tracedTrials: 300,
    assumptions: buildAssumptions(setup, starRule(setup)),
  };
}
