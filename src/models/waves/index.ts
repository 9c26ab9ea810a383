import { defineTimelineModel, say, spawnsOf } from 'steelyard/model';
import { assumptions } from './assumptions';
import { Curves } from './curves';
import { inputs, params } from './declaration';
import { gridFor } from './grid';
import { runMetrics, scoreOf } from './metrics';
import { rareKills } from './rare';
import { Run } from './run';
import { scriptOf } from './script';
import { spawnMetrics } from './spawn-counts';
import { spikeMetrics } from './spikes';
import { enemiesToPlay, refuseUnplayable, warnOfEnd } from './stage-size';
import { Trace } from './trace';

/** Budgets in attacks and spawns. These may draw no random numbers, so the engine cannot see how long a trial is. */
const [EVENTS_PER_CHUNK, TRACED_EVENTS] = [2_000_000, 10_000_000];

export const waves = defineTimelineModel({
  name: 'waves',
  version: 5,
  label: say('Waves', '웨이브'),
  questions: [
    {
      label: say('Who survives this stage?', '이 스테이지에서 누가 살아남을까?'),
      help: say(
        'Timed waves of enemies, on a timeline that you can drag.',
        '시간에 따라 몰려오는 웨이브. 타임라인에서 끌어 조정합니다.',
      ),
      needs: [
        'stage',
        'stage.durationSec',
        'phases',
        'phases.name',
        'phases.startSec',
        'triggers',
        'triggers.triggerSec',
        'triggers.enemyType',
        'triggers.density',
      ],
      trials: 2000,
    },
  ],
  inputs,
  params,
  timeline: { readsAllEnemies: true, countTimes: { input: 'director', field: 'unitsPerDensity' } },
  compile(setup) {
    const { timeline, inputs, params, outputs, stream } = setup;
    const script = scriptOf(timeline, inputs, params);
    const { director } = script;
    const enemies = enemiesToPlay(timeline, script);
    refuseUnplayable(timeline, enemies, setup.refuse);
    warnOfEnd(timeline, script, setup.warn);
    const grid = gridFor(timeline.lengthSec);
    const run = new Run(script, spawnsOf(setup, stream('spawns')), inputs, params, stream);
    const recordRun = runMetrics(outputs, grid, director.fps, rareKills(script, inputs));
    const recordSpikes = spikeMetrics(outputs, script.spikes, params.spikeSec, director.fps);
    const recordSpawns = spawnMetrics(outputs, script, params.overflow);
    const trace = new Trace(outputs, new Curves(outputs, run, grid, director, params.tension), director.fps);
    const events = timeline.lengthSec / inputs.player[0]!.attackSec + enemies;
    return {
      trial(traced) {
        if (traced) trace.play(run, script.endFrame);
        else run.play(null);
        recordRun(run);
        recordSpikes(run);
        recordSpawns(run);
        return scoreOf(run, script.endFrame);
      },
      trialsPerChunk: Math.min(256, Math.ceil(EVENTS_PER_CHUNK / events)),
      tracedTrials: Math.min(160, Math.ceil(TRACED_EVENTS / events)),
      assumptions: assumptions(timeline, script, inputs, params),
    };
  },
});
