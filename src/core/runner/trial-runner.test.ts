import { expect, test } from 'vitest';
import { defineModel } from '../../sdk';
import { toMeasurements } from './result';
import { chunksOf, mergeSummaries } from './summary';
import { TrialRunner, trialsKey } from './trial-runner';

const axis = { label: 'axis' };

/** A model as a user would write one, with every kind of output. */
const dice = defineModel({
  name: 'dice',
  version: 1,
  label: 'Dice',
  inputs: { die: { label: 'Die', fields: { sides: { kind: 'number', label: 'Sides' } } } },
  params: {},
  compile({ inputs, outputs, stream }) {
    const rolls = stream('roll');
    const tops = inputs.die.map(({ key }) => outputs.share(`top.${key}`, { label: key }));
    const total = outputs.distribution('total', axis);
    const odd = outputs.matrix('odd', { label: 'Odd', rows: ['a', 'b'], columns: ['even', 'odd'] });
    const curves = ['series', 'tracks'].map((kind) =>
      outputs[kind](kind, { label: kind, x: axis, y: axis, lines: ['sum'] }),
    );
    const log = outputs.events('log', { label: 'Log', x: axis, columns: ['roll'] });
    return {
      exact: { total: 6 },
      trial() {
        let sum = 0;
        inputs.die.forEach(({ sides }, at) => {
          const roll = 1 + rolls.below(sides);
          sum += roll;
          tops[at].record(roll === sides);
          odd.mark(at, roll % 2);
          for (const curve of curves) curve.record(0, at, sum);
          log.record(at, [roll]);
        });
        total.record(sum);
        return sum;
      },
    };
  },
});

const runner = () =>
  new TrialRunner(
    dice,
    {
      inputs: {
        die: [
          { key: 'd4', sides: 4 },
          { key: 'd6', sides: 6 },
        ],
      },
      params: {},
    },
    1,
  );

test('trials that draw a million numbers come four to a chunk, and twenty are traced', () => {
  const long = defineModel({
    ...dice,
    compile({ outputs, stream }) {
      const rolls = stream('roll');
      const line = outputs.series('line', { label: 'Line', x: axis, y: axis, lines: ['last'] });
      return {
        trial() {
          for (let roll = 1; roll < 1_000_000; roll++) rolls.next();
          line.record(0, 0, rolls.next());
          return 0;
        },
      };
    },
  });
  const playing = new TrialRunner(long, { inputs: {}, params: {} }, 1);
  expect([runner().trialsPerChunk, playing.trialsPerChunk]).toEqual([1024, 4]);
  expect(playing.bands(1000)[0].trials).toBe(20);
});

test('every kind of output comes out as arithmetic says', () => {
  const playing = runner();
  const bands = playing.bands(60_000);
  const summary = [...chunksOf(60_000, 4096)].map((chunk) => playing.play(chunk)).reduce(mergeSummaries);
  const { metrics, matrices, series, replays } = toMeasurements(
    { ...playing.simulation, declared: playing.declared },
    summary,
    bands,
    [],
  );

  expect(metrics.map(({ name, count, mean }) => [name, count, mean.value])).toEqual([
    ['top.d4', 60_000, expect.closeTo(1 / 4, 2)],
    ['top.d6', 60_000, expect.closeTo(1 / 6, 2)],
    ['total', 60_000, expect.closeTo(6, 1)],
  ]);
  expect(metrics[2].exact).toBe(6);
  expect(matrices[0].cells.map(({ value }) => value)).toEqual(Array(4).fill(expect.closeTo(0.5, 2)));
  expect(Object.values(series[0].bands.lines[0]).map((values) => values.at(-1))).toEqual([3, 6, 9]);
  const totalOf = (trial) =>
    playing.replay(trial).logs[0].events.reduce((sum, { cells }) => sum + cells[0], 0);
  expect([replays.worst, replays.median, replays.best].map(totalOf)).toEqual([2, 6, 10]);
  expect(playing.replay(replays.best).tracks[0].paths).toEqual([{ x: [0, 1], y: [4, 10] }]);
});

test('a chunk is the same whatever its player did before', () => {
  const used = runner();
  used.play({ first: 0, count: 77 });
  used.replay(3);
  used.bands(10);
  expect(used.play({ first: 500, count: 100 })).toEqual(runner().play({ first: 500, count: 100 }));
});

test('chunks cover each trial once', () => {
  const chunks = [...chunksOf(10_001, 1024)];
  expect(chunks.map(({ first }) => first)).toEqual([
    0,
    ...chunks.slice(0, -1).map(({ first, count }) => first + count),
  ]);
  expect(chunks.reduce((sum, { count }) => sum + count, 0)).toBe(10_001);
});

/** Trial i ends at time i, up to 3. The fifth never ends. */
function fading(tracedTrials) {
  const grid = { end: 4, step: 1 };
  const model = defineModel({
    ...dice,
    compile({ outputs }) {
      const flagged = (below) =>
        outputs.share(`below ${below}`, { ...axis, flags: [{ below, label: 'low' }] });
      const shares = [flagged(0.2), flagged(0.21)];
      const end = outputs.distribution('end', { ...axis, remaining: { name: 'left', label: 'Left', grid } });
      const line = outputs.series('line', { ...axis, x: axis, y: axis, lines: ['line'], grid });
      let played = 0;
      return {
        tracedTrials,
        trial() {
          const time = played++ % 5;
          for (const share of shares) share.record(time === 4);
          if (time < 4) end.record(time);
          line.record(0, 0, time);
          line.record(0, time + 1, NaN);
          return time;
        },
      };
    },
  });
  const fades = new TrialRunner(model, { inputs: {}, params: {} }, 1);
  return toMeasurements(fades, fades.play({ first: 0, count: 5 }), fades.bands(5), []);
}

test('a distribution of moments gives the share of all trials that remain', () => {
  const { name, bands } = fading().series[0];
  expect(name).toBe('left');
  expect(bands).toMatchObject({
    x: [0, 1, 2, 3, 4],
    isInterval: true,
    lines: [{ p50: [0.8, 0.6, 0.4, 0.2, 0.2] }],
  });
});

test('bands are drawn on their grid from the traced trials that still have a value', () => {
  expect(fading().series[1].bands.lines[0].p10).toEqual([0, 1, 2, 3, 4]);
  expect(fading(2).series[1].bands).toMatchObject({ trials: 2, lines: [{ p90: [1, 1, null, null, null] }] });
});

test('a share is flagged only below its bound', () => {
  expect(fading().metrics.map(({ flag }) => flag?.label)).toEqual([undefined, 'low', undefined]);
});

test('the key of a run covers the rows that a parameter names by their position', () => {
  const inputs = { die: ['a', 'b'].map((key) => ({ key, sides: 6 })) };
  const keyNaming = (key) => trialsKey(dice, { inputs, params: { held: '#2' }, named: { held: [key] } }, 1);
  expect(keyNaming('a')).toBe(keyNaming('a'));
  expect(keyNaming('a')).not.toBe(keyNaming('b'));
});
