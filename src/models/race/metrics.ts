import { say, type Outputs } from 'steelyard/model';
import type { Inputs } from './declaration';
import { MARKS, type Race } from './race';

const PODIUM = 3;
/** In percent of the race. */
const CHECKPOINTS = [10, 25, 70, 100];
const SPLIT_AT = 25;

const markAt = (percent: number) => (percent * MARKS) / 100;

function winMetrics(outputs: Outputs, { types, racers }: Inputs) {
  const byType = types.map(({ key }) =>
    outputs.share(`win.${key}`, {
      label: say(`${key} wins`, `${key} 승률`),
      outcomes: [say(`${key} won`, `${key} 우승`), ''],
    }),
  );
  const label = say('Each racer, in the races that it starts', '레이서별 성적 (출전한 레이스 기준)');
  const byRacer = racers.map(({ key }) => {
    const about = { input: 'racers', key };
    return {
      wins: outputs.share(`racer.${key}.win`, {
        about,
        label: say(`${key} wins`, `${key} 승률`),
        table: { label, row: key, column: say('Wins', '우승') },
      }),
      podium: outputs.share(`racer.${key}.podium`, {
        about,
        label: say(`${key} in the first three`, `${key} 3위 이내`),
        table: { label, row: key, column: say('First three', '3위 이내') },
      }),
    };
  });
  const bestPlaces = new Int32Array(racers.length);
  return ({ passing }: Race) => {
    const finish = passing[MARKS]!;
    for (let type = 0; type < byType.length; type++) byType[type]!.record(finish[0]!.type === type);
    bestPlaces.fill(0);
    for (let at = finish.length - 1; at >= 0; at--) bestPlaces[finish[at]!.row] = at + 1;
    for (let row = 0; row < byRacer.length; row++) {
      if (bestPlaces[row] === 0) continue;
      byRacer[row]!.wins.record(bestPlaces[row] === 1);
      byRacer[row]!.podium.record(bestPlaces[row]! <= PODIUM);
    }
  };
}

function placeMetrics(outputs: Outputs, { types }: Inputs, field: number) {
  const label = say('Mean place along the race', '구간별 평균 순위');
  const means = CHECKPOINTS.map((percent) => {
    const column = percent < 100 ? `${percent}%` : say('Finish', '결승');
    const where = percent < 100 ? say(`at ${percent}%`, `${percent}% 지점`) : say('at the finish', '결승');
    return types.map(({ key }) =>
      outputs.distribution(`place${percent < 100 ? percent : ''}.${key}`, {
        label: say(`${key}’s place ${where.en}`, `${key} ${where.ko} 순위`),
        table: { label, row: key, column },
      }),
    );
  });
  const split = outputs.distribution(`frontAhead${SPLIT_AT}`, {
    label: say(
      `Front group’s share of the front half at ${SPLIT_AT}%`,
      `${SPLIT_AT}% 지점 상위 절반 중 상행 그룹 비율`,
    ),
    unit: 'share',
    table: {
      label,
      row: say('Front group in the front half', '상위 절반의 상행 그룹'),
      column: `${SPLIT_AT}%`,
    },
  });
  const heat = outputs.matrix('places', {
    label: say('Who takes each place', '최종 순위별 타입 분포'),
    rows: types.map(({ key }) => key),
    columns: Array.from({ length: field }, (_, at) => String(at + 1)),
  });
  const sums = new Int32Array(types.length);
  const counts = new Int32Array(types.length);
  const half = Math.max(1, field >> 1);

  return ({ passing }: Race) => {
    for (let checkpoint = 0; checkpoint < CHECKPOINTS.length; checkpoint++) {
      const order = passing[markAt(CHECKPOINTS[checkpoint]!)]!;
      sums.fill(0);
      counts.fill(0);
      for (let at = 0; at < order.length; at++) {
        const { type } = order[at]!;
        sums[type]! += at + 1;
        counts[type]!++;
      }
      for (let type = 0; type < types.length; type++)
        if (counts[type]! > 0) means[checkpoint]![type]!.record(sums[type]! / counts[type]!);
    }
    for (let at = 0; at < field; at++) heat.mark(passing[MARKS]![at]!.type, at);
    let ahead = 0;
    for (let at = 0; at < half; at++) ahead += Number(passing[markAt(SPLIT_AT)]![at]!.isFront);
    split.record(ahead / half);
  };
}

export function raceMetrics(outputs: Outputs, inputs: Inputs, field: number): (race: Race) => void {
  const recordWins = winMetrics(outputs, inputs);
  const cutOff = outputs.share('timeout', {
    label: say('Cut off', '시간 초과'),
    alert: say(
      'Some races reached the time limit, and those still racing were placed by where they stood.',
      '일부 레이스가 제한 시간에 도달해, 남은 레이서의 순위를 위치로 정했습니다.',
    ),
  });
  const seconds = outputs.distribution('winSeconds', {
    label: say('Winning time', '우승 기록'),
    unit: 'seconds',
    condition: say('in races that someone finished', '완주자가 있는 레이스 기준'),
  });
  const collisions = outputs.distribution('collisions', {
    label: say('Collisions in a race', '레이스당 충돌'),
  });
  const recordPlaces = placeMetrics(outputs, inputs, field);
  return (race) => {
    recordWins(race);
    cutOff.record(race.isCutOff);
    // To the microsecond, as 161 ticks of 0.05 s would be 8.050000000000001 s.
    if (race.hasFinisher) seconds.record(Math.round(race.winningTick * race.rules.dt * 1e6) / 1e6);
    collisions.record(race.collisions.count);
    recordPlaces(race);
  };
}
