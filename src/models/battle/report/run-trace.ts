import { say, type Outputs } from 'steelyard/model';
import { nameOf } from '../declaration';
import type { RunObserver, Run } from '../run/run';
import type { Stage } from '../run/stage';
import { BlowLog } from './blow-log';
import { HEALTH, HERO, TIME } from './labels';

export const NODE = { label: say('Node', '노드') };
export const nodeGrid = ({ subMaps }: Stage) => ({
  end: subMaps.reduce((sum, { row }) => sum + row.nodesMax, 0),
  step: 1,
});

const [LEVEL, CARDS] = [say('Level', '레벨'), say('Cards', '카드 수')];

/** Returns an observer that records a traced run node by node, with the log for its fights. */
export function runTracer(
  outputs: Outputs,
  run: Run,
  stage: Stage,
): Required<Omit<RunObserver, 'finish'>> & { log: BlowLog; end(): void } {
  const { hero } = run.player;
  const byNode = { x: NODE, grid: nodeGrid(stage) };
  const growth = outputs.series('levels', {
    ...byNode,
    label: say('Level and cards by node', '노드별 레벨과 카드 수'),
    y: { label: say('Level or cards', '레벨·카드 수') },
    lines: [LEVEL, CARDS],
  });
  const health = outputs.series('hp', {
    ...byNode,
    label: say('HP by node', '노드별 체력'),
    y: { label: say('HP', '체력'), unit: 'share' },
    lines: [say('As the last fight ended', '마지막 전투 직후'), say('After healing', '회복 후')],
  });
  const track = outputs.tracks('health', {
    label: say('HP in this run', '이 런의 체력'),
    x: TIME,
    y: HEALTH,
    lines: [HERO],
  });
  const nodes = outputs.events('nodes', {
    label: say('Node by node', '노드 기록'),
    x: TIME,
    columns: [
      say('Sub-map', '서브맵'),
      NODE.label,
      say('Monsters', '몬스터'),
      say('HP after', '이후 체력'),
      LEVEL,
    ],
  });
  const log = new BlowLog(outputs, [hero.fighter], (seconds, fighter) => {
    if (fighter === hero.fighter) track.record(0, seconds, fighter.health);
  });
  const record = (node: number, known = 1) => {
    growth.record(0, node, known * run.levels.level);
    growth.record(1, node, known * hero.deck.size);
    health.record(0, node, known * run.hpLeft);
    health.record(1, node, (known * hero.hp) / hero.maxHp);
  };
  let entered: Parameters<typeof nodes.record> = [0, []];

  return {
    log,
    enter({ row }, type, formation) {
      const monsters = formation?.monsters ?? [];
      if (run.node === 1) record(0);
      log.startFight(monsters, run.seconds);
      track.record(0, run.seconds, hero.fighter.health);
      entered = [
        run.seconds,
        [
          row.key,
          type?.key ?? say('Boss', '보스'),
          monsters.map((monster) => nameOf(monster.row)).join(', '),
        ],
      ];
    },
    leave() {
      record(run.node);
      track.record(0, run.seconds, hero.fighter.health);
      nodes.record(entered[0], [...entered[1], hero.hp, run.levels.level]);
    },
    end: () => record(run.node + 1, NaN),
  };
}
