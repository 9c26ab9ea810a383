import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../tests/support/memory';
import { spawns } from '../../../models/spawns';
import { timelineInputs, totalsOf } from '../../../sdk';
import { Book } from '../../formulas/book';
import { compileFormula } from '../../formulas/compile';
import { translator } from '../../i18n/translator';
import { scheduleFor } from '../view/items';
import { readTimeline } from '../view/read';
import { describeTimelineReading, readingOf } from '.';
import { spellFigure } from './enemies';
import { workExamples } from './examples';
import { readRecipe, STEPS, writeRecipe } from './recipe';
import { isOpen, textOfSentence } from './sentence';

const words = translator('en');
const TABLES = {
  Stages: 'id level / 1 2 / 2 9',
  Waves:
    'stage no lasts who batch every first boost boss / 1 1 10 bat&rat 2 5 0.5 0 _ / 1 2 6 bat 1 2 1 1 ogre / 2 1 9 rat 1 1 1 0 _',
  Units: 'id hp up / bat 10 1 / rat 30 5 / ogre 500 0',
};
const snapshot = snapshotOf(
  ...Object.entries(TABLES).map(([name, text], at) => {
    const rows = text.split(' / ').map((row) => row.split(' ').map((cell) => (cell === '_' ? '' : cell)));
    const table = tableOf(name, rows, rows[0][0] === 'id' ? [0] : [], at + 1);
    for (const column of table.columns)
      if (rows.slice(1).every((row) => Number(row[column.id]) >= 0 && row[column.id]))
        column.type = 'decimal';
    return table;
  }),
);
const tables = snapshot.all('tables');
const sentencesOf = (draft) => readingOf({ tables, draft, words }).flatMap(({ sentences }) => sentences);

/** Corrects a draft as a user does. Each line is a sentence's id, then a wording, `+step`, `slot=choice` or `slot:typed`. */
function correct(start, lines) {
  let draft = start;
  for (const [id, ...actions] of lines.map((line) => line.split(' ')))
    for (const action of actions) {
      const sentence = sentencesOf(draft).find((other) => other.id === id);
      const [, slot, how, what] = /^(?:(\w*)([=:+]))?(.*)$/.exec(action);
      const pick = (options) => options.find((option) => [option.id, option.label].includes(what)).choose();
      if (how === ':') draft = sentence.slots[slot].typed.enter(what);
      else if (how === '=') draft = pick(sentence.slots[slot].list.options());
      else draft = pick(how === '+' ? sentence.ending.steps() : sentence.others());
    }
  return draft;
}

const WRONG = {
  binding: {
    triggers: { table: 'Waves', fields: { triggerSec: 'lasts', density: 'batch', enemyType: 'boss' } },
  },
  params: {},
};
const corrected = correct(WRONG, [
  'waves wavesByNumber table=Waves number=no',
  'waveStart startAfterDuration durationSec=lasts',
  'waves.bosses waveBosses bosses=boss',
  'groupStart groupWithWave',
  'triggers.who enemyType=who',
  'triggers.list listFirst firstShare=first',
  'pace paceInterval interval=every batch=batch',
  'count countUntilWaveEnds',
  'triggers.firstSpawn firstAfterInterval',
  'stage stages table=Stages',
  'waves.@where rowsByColumn rows=stage',
  'enemies enemies table=Units',
  'enemies.hp figureBase a=hp +plusEach',
  'enemies.hp.0 a=up b=stage.level +timesSum',
  'enemies.hp.1 b=wave.boost',
]);
const inStage = { ...corrected, params: { stage: '1' } };

describe('correcting a reading', () => {
  test('leads from a wrong guess to the totals worked out on paper', () => {
    const timeline = readTimeline(snapshot, [spawns], { name: 'T', model: 'spawns', ...inStage });
    expect([timeline.problems, sentencesOf(inStage).filter(isOpen)]).toEqual([[], []]);
    // Wave 1 has 3 bats of 12 HP and a rat of 40. Wave 2 doubles HP, for 3 bats and an ogre.
    expect(totalsOf(scheduleFor(timeline))).toMatchObject({ count: 8, hp: 36 + 40 + 72 + 1000 });
    expect(inStage.binding.enemies.fields.hp).toEqual({
      formula: '(hp + up * stage.level) * (1 + wave.boost)',
    });
  });

  test('shows an enemy worked out', () => {
    expect(workExamples(snapshot, spawns, inStage)).toEqual({
      hp: { enemy: 'bat', wave: '2', working: '(10 + 1 × 2) × (1 + 1)', value: 24 },
    });
  });

  test('is told as text in both languages, without what is absent', () => {
    const told = describeTimelineReading(snapshot, inStage);
    expect(told).toContainEqual({
      en: 'They come batch at a time, every every.',
      ko: 'every마다 batch마리씩 나옵니다.',
    });
    expect(told.map(({ en }) => en)).toContain(
      'HP is hp. Add up × the stage’s level. Multiply by the sum of 1 and the wave’s boost.',
    );
    expect(told.map(({ en }) => en).join()).not.toMatch(/keyframe|…/);
  });

  test('takes typed pauses and ends, and a column of counts for each enemy', () => {
    const draft = correct(WRONG, [
      'waves wavesByRow table=Waves',
      'pause pauseAfter pauseAfter=constant pauseAfter:5',
      'length lengthTyped seconds:5:00',
      'count countColumns',
      'countColumn0 column=batch enemy:bat countColumnAdd',
      'countColumn1 column=no',
    ]);
    expect(draft.params).toEqual({ lengthSec: 300 });
    expect(draft.binding.waves.fields).toEqual({ pauseAfter: { constant: '5' } });
    expect(draft.binding.triggers.fields).toEqual({
      triggerSec: 'lasts',
      'count.bat': 'batch',
      'count.no': 'no',
    });
  });

  test('reaches every field by choosing, and leaves none that is bound unsaid', () => {
    const pathsIn = ({ binding }) =>
      Object.entries(binding).flatMap(([input, { fields }]) =>
        Object.keys(fields).map((name) => `${input}.${name}`),
      );
    const reached = new Set();
    const seen = new Set();
    for (const queue = [WRONG, corrected]; queue.length > 0;) {
      const draft = queue.pop();
      const sentences = sentencesOf(draft);
      const said = sentences.flatMap(({ about }) => about);
      expect(pathsIn(draft).filter((path) => !said.includes(path) && !path.endsWith('@where'))).toEqual([]);
      for (const path of pathsIn(draft)) reached.add(path);
      for (const sentence of sentences) {
        // What a sentence offers depends on its own wording and on which tables there are.
        const state = `${sentence.id} ${textOfSentence(words, sentence)} ${'waves' in draft.binding}`;
        if (seen.has(state)) continue;
        seen.add(state);
        expect(state).not.toMatch(/sentence\.|{{/);
        const fills = Object.entries(sentence.slots)
          .filter(([, { isOpen, list }]) => isOpen || list?.value === 'unbound')
          .flatMap(([name, { list }]) =>
            (list?.options().slice(1, 2) ?? []).map((fill) => ({ ...fill, id: name })),
          );
        for (const { id, choose } of [...sentence.others(), ...fills]) {
          const step = `${sentence.id} ${sentence.wording} ${id}`;
          if (!seen.has(step) && sentence.id !== 'countColumn2') queue.push(choose());
          seen.add(step);
        }
      }
    }
    const all = Object.entries(timelineInputs).flatMap(([input, { fields }]) =>
      Object.keys(fields).map((name) => `${input}.${name}`),
    );
    expect([...all, 'triggers.density2'].filter((path) => !reached.has(path))).toEqual([]);
  });
});

describe('the steps of a figure', () => {
  const WAVE = 4;
  const BY_HAND = {
    plus: (x, a) => x + a,
    plusEach: (x, a, b) => x + a * b,
    times: (x, a) => x * a,
    timesSum: (x, a, b) => x * (a + b),
    timesEach: (x, a, b) => x * (1 + a * b),
    timesPercent: (x, a) => x * (1 + a / 100),
    timesEveryWave: (x, a) => x * a ** (WAVE - 1),
    over: (x, a) => x / a,
    floor: (x) => Math.floor(x + 1e-9),
    round: (x) => Math.round(x + 1e-9),
  };
  const VALUES = { 2: 2, 0.5: 0.5, waveNumber: WAVE, '(waveNumber - 1)': WAVE - 1 };
  const operand = fc.constantFrom(...Object.keys(VALUES));
  const step = fc.constantFrom(...Object.keys(STEPS)).chain((kind) => {
    const count = STEPS[kind].length - 1;
    return fc.record({
      kind: fc.constant(kind),
      operands: fc.array(operand, { minLength: count, maxLength: count }),
    });
  });

  test('are applied in order by the formula, and read back from it', () => {
    const scope = { book: new Book(snapshot), variables: new Map([['waveNumber', () => WAVE]]) };
    const check = (base, steps) => {
      const formula = writeRecipe({ base: [base], steps });
      const wanted = steps.reduce(
        (x, { kind, operands }) => BY_HAND[kind](x, ...operands.map((text) => VALUES[text])),
        VALUES[base],
      );
      expect(compileFormula(formula, scope).evaluate()).toBeCloseTo(wanted, 5);
      expect(readRecipe(formula)).toEqual({ base: [base], steps });
    };
    fc.assert(fc.property(operand, fc.array(step, { maxLength: 4 }), check), { seed: 1, numRuns: 300 });
  });

  test('read an expected value, and leave other formulas as they are', () => {
    expect(readRecipe('SUM(loot.item * loot.chance)')).toEqual({
      base: ['loot.item', 'loot.chance'],
      steps: [],
    });
    for (const formula of ['if(hp > 1, 2, 3)', 'hp * (up - 2)', 'sum(a.b * a.c where a.b > 1)', 'hp +'])
      expect(readRecipe(formula)).toBeUndefined();
  });
});

test('a group’s delay is told as its wave’s order counts it', () => {
  const delayed = correct(corrected, ['groupStart groupDelayed triggerSec=first']);
  const wordings = ['orderSequential', 'orderAlternating', 'orderRandom', 'orderByColumn'].map(
    (order) =>
      sentencesOf(correct(delayed, [`waves.order ${order}`])).find(({ id }) => id === 'groupStart').wording,
  );
  expect(wordings).toEqual(['groupQueued', 'groupsDelayed', 'groupsDelayed', 'groupByOrder']);
});

test('waiting for all enemies to die asks for the time of the fight', () => {
  const { fields } = correct(corrected, ['waveStart startAfterClear fightSec:12']).binding.waves;
  expect([fields.fightSec, fields.durationSec]).toEqual([{ constant: '12' }, undefined]);
});

test('a figure from a child table stays a sentence when steps are added', () => {
  const enemies = { table: 'Units', fields: { hp: { formula: 'floor(sum(nodes.hp) * 2)' } } };
  expect(spellFigure({ tables, draft: { binding: { enemies }, params: {} }, words }, 'hp')).toBe(
    'HP is sum(nodes.hp). Multiply by 2. Round down.',
  );
});
