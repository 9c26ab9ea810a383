import { defineTimelineModel, say } from 'steelyard/model';
import { assumptions } from './assumptions';
import { Curves } from './curves';
import { inputs, params } from './declaration';
import { gridFor } from './grid';
import { runMetrics, scoreOf } from './metrics';
import { rareKills } from './rare';
import { Run } from './run';
import { scriptOf } from './script';
import { spikeMetrics } from './spikes';
import { Trace } from './trace';

/** Budgets in attacks. Attacks draw no random numbers, so the engine cannot see how long they make a trial. */
const [ATTACKS_PER_CHUNK, TRACED_ATTACKS] = [2_000_000, 10_000_000];

export const waves = defineTimelineModel({
  name: 'waves',
  version: 3,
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
        'director',
      ],
      trials: 2000,
    },
  ],
  inputs,
  params,
  timeline: { readsAllEnemies: true, countTimes: { input: 'director', field: 'unitsPerDensity' } },
  compile({ inputs, params, outputs, stream, warn }) {
    const director = inputs.director[0]!;
    const script = scriptOf(inputs, director, params);
    const late = script.triggers.filter(({ frame, units }) => frame >= script.endFrame && units > 0);
    if (late.length > 0)
      warn(
        { input: 'triggers', key: late[0]!.row.key, field: 'triggerSec' },
        say(
          `The stage ends before this, so its enemies never come. Triggers left out in all: ${late.length}.`,
          `스테이지가 먼저 끝나므로 이 적은 나오지 않습니다. 빠지는 트리거: ${late.length}개.`,
        ),
      );
    const grid = gridFor(Number(inputs.stage[0]!.durationSec));
    const run = new Run(script, inputs, params, stream);
    const recordRun = runMetrics(outputs, grid, director.fps, rareKills(script, inputs));
    const recordSpikes = spikeMetrics(outputs, script.spikes, params.spikeSec, director.fps);
    const trace = new Trace(outputs, new Curves(outputs, run, grid, director, params.tension), director.fps);
    const attacks = Number(inputs.stage[0]!.durationSec) / inputs.player[0]!.attackSec;
    return {
      trial(traced) {
        if (traced) trace.play(run, script.endFrame);
        else run.play(null);
        recordRun(run);
        recordSpikes(run);
        return scoreOf(run, script.endFrame);
      },
      trialsPerChunk: Math.min(256, Math.ceil(ATTACKS_PER_CHUNK / attacks)),
      tracedTrials: Math.min(160, Math.ceil(TRACED_ATTACKS / attacks)),
      assumptions: assumptions(script, inputs, params),
    };
  },
});
