// Who arrives at each spike evolved, and who dies there.
import { say, type Outputs } from 'steelyard/model';
import { clockTime, frameAt, NEVER } from './frames';
import type { Run } from './run';
import type { Trigger } from './triggers';

const DEATH_TRAP_BELOW = 0.5;
const TABLE = say('Spikes', '스파이크');

function declareSpike(outputs: Outputs, spike: Trigger, number: number) {
  const time = clockTime(spike.time);
  const name = say(`Spike ${number} (${time})`, `스파이크 ${number} (${time})`);
  const about = { input: 'triggers', key: spike.group.planned.values.key };
  const evolved = outputs.share(`spike${number}.evolved`, {
    label: say(`${name.en}: arrive evolved`, `${name.ko}: 진화 후 도달`),
    about,
    table: { label: TABLE, row: name, column: say('Arrive evolved', '진화 후 도달') },
    flags: [
      {
        below: DEATH_TRAP_BELOW,
        label: say('Death trap', '데스 트랩'),
        message: say(
          `The spike at ${time} is a death trap: most players who reach it have not evolved.`,
          `${time}의 스파이크는 데스 트랩입니다. 도달한 플레이어의 절반 이상이 진화하지 못했습니다.`,
        ),
      },
    ],
  });
  const deaths = outputs.share(`spike${number}.deaths`, {
    label: say(`${name.en}: die there`, `${name.ko}: 사망`),
    about,
    table: { label: TABLE, row: name, column: say('Die there', '사망') },
  });
  return { evolved, deaths };
}

export function spikeMetrics(outputs: Outputs, spikes: readonly Trigger[], windowSec: number, fps: number) {
  const watched = spikes.map((spike, at) => ({
    ...declareSpike(outputs, spike, at + 1),
    from: spike.frame,
    until: Math.min(frameAt(spike.time + windowSec, fps), spikes[at + 1]?.frame ?? NEVER),
  }));
  return ({ spikesMet, spikesMetUnevolved, deathFrame }: Run): void => {
    for (let at = 0; at < watched.length; at++) {
      const { evolved, deaths, from, until } = watched[at]!;
      if (at < spikesMet) evolved.record(at >= spikesMetUnevolved);
      deaths.record(deathFrame >= from && deathFrame < until);
    }
  };
}
