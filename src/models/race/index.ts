import { defineModel, say } from 'steelyard/model';
import { assumptions } from './assumptions';
import { inputs, params } from './declaration';
import { raceMetrics } from './metrics';
import { Race } from './race';
import { Trace } from './trace';

/** The number of racers times ticks that takes about 20 ms. */
const WORK_PER_CHUNK = 544_000;

/** Lining up and recording a race cost about as much as a lap does. */
const USUAL_LAP_TICKS = 136;

export const race = defineModel({
  name: 'race',
  version: 2,
  label: say('Race', '레이스'),
  questions: [
    {
      label: say('Who wins the race?', '레이스에서 누가 이길까?'),
      help: say('Racers with stats and running styles.', '스탯과 주행 타입이 있는 레이서가 필요합니다.'),
      trials: 2000,
    },
  ],
  inputs,
  params,
  compile({ inputs, params, outputs, stream, refuse }) {
    if (inputs.racers.length === 0)
      refuse({ input: 'racers' }, say('The table of racers is empty.', '레이서 테이블이 비어 있습니다.'));
    for (const { key, type } of inputs.racers)
      if (type === '')
        refuse(
          { input: 'racers', key, field: 'type' },
          say('This racer has no running style.', '이 레이서에는 주행 타입이 없습니다.'),
        );
    const played = new Race(inputs, params, stream);
    const record = raceMetrics(outputs, inputs, params.field);
    const trace = new Trace(outputs, inputs, played);
    const { length, dt, lastTick, settings } = played.rules;
    const ticks = Math.min(lastTick, Math.ceil(length / settings.globalSpeedMultiplier / dt));
    const trialsPerChunk = Math.ceil(WORK_PER_CHUNK / (params.field * Math.max(USUAL_LAP_TICKS, ticks)));
    return {
      trial(traced) {
        if (traced) trace.play();
        else played.play(null);
        record(played);
        // The best race is the fastest.
        return -played.winningTick;
      },
      trialsPerChunk,
      tracedTrials: 5 * trialsPerChunk,
      assumptions: assumptions(inputs, params, played.rules),
    };
  },
});
