import { defineTimelineModel, say, totalsOf } from 'steelyard/model';

/** A timeline that nobody plays. Its figures are arithmetic on the tables. */
export const spawns = defineTimelineModel({
  name: 'spawns',
  version: 1,
  label: say('Spawns', '스폰'),
  inputs: {},
  params: {},
  compile({ timeline, outputs }) {
    const totals = totalsOf(timeline);
    const spawned = outputs.distribution('spawned', { label: say('Enemies', '적 수'), keeps: 'mean' });
    return {
      trial() {
        spawned.record(totals.count);
        return 0;
      },
    };
  },
});
