import { defineTimelineModel, say, timelineInputs } from 'steelyard/model';
import { assumptionsOf } from './assumptions';
import { declareSeries } from './series';
import { starters } from './starters';

/** A timeline that nobody plays. Its figures are arithmetic on the tables, and every timeline model has them. */
export const spawns = defineTimelineModel({
  name: 'spawns',
  version: 3,
  label: say('Spawns', '스폰'),
  questions: [
    {
      label: say('How much do these waves throw at the player?', '이 웨이브는 플레이어를 얼마나 몰아붙일까?'),
      help: say(
        'Any table of waves or spawns. It gives the enemies, HP, rewards and damage needed, exactly and for each wave.',
        '웨이브나 스폰 테이블만 있으면 됩니다. 적 수, 체력, 보상, 필요 DPS를 웨이브별로 정확히 계산합니다.',
      ),
      needs: ['triggers', 'enemies'],
    },
  ],
  inputs: {
    triggers: { ...timelineInputs.triggers, starter: starters.triggers },
    enemies: { ...timelineInputs.enemies, starter: starters.enemies },
  },
  params: {},
  timeline: { leadsWithSpawns: true },
  compile({ timeline, params, outputs }) {
    const draw = declareSeries(outputs, timeline, params);
    return {
      trial(traced) {
        if (traced) draw();
        return 0;
      },
      tracedTrials: 1,
      assumptions: assumptionsOf(timeline, params.clearSec),
    };
  },
});
