import { defineModel, say } from 'steelyard/model';
import { assumptions } from './assumptions';
import { inputs, params } from './declaration';
import { raceMetrics } from './metrics';
import { Race } from './race';
import { Trace } from './trace';

/** Racers times laps, for about 20 ms. */
const WORK_PER_CHUNK = 4000;

export const race = defineModel({
  name: 'race',
  version: 1,
  label: { en: 'Race', ko: '레이스' },
  questions: [
    {
      label: say('Who wins the race?', '레이스에서 누가 이길까?'),
      help: say('Racers with stats and running styles.', '스탯과 주행 타입이 있는 레이서가 필요합니다.'),
      trials: 2000,
    },
  ],
  inputs,
  params,
  compile({ inputs, params, outputs, stream }) {
    const played = new Race(inputs, params, stream);
    const record = raceMetrics(outputs, inputs, params.field);
    const trace = new Trace(outputs, inputs, played);
    const trialsPerChunk = Math.ceil(WORK_PER_CHUNK / (params.field * params.laps));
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
