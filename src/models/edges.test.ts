// Puts zero, negative, tiny, huge and empty values into every field and parameter of every built-in model.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playTables } from '../../tests/support/bound-model';
import { SMALL_GAMES } from '../../tests/support/small-games';
import { UserError } from '../core/base/problems';
import { applicable } from '../core/binding/models';
import { resolveParams } from '../core/binding/field-values';
import { models } from '.';

const NUMBERS = [0, -1e15, Number.MIN_VALUE, 1e-9, 1e15];
const MIXES = { seed: 20_260_704, numRuns: 30 };

/** A value outside of a field's bounds never reaches the model, so each bound stands in for those beyond it. */
function edgesOf(field) {
  if (field.kind === 'choice') return Object.keys(field.options);
  if (field.kind === 'boolean') return [true, false];
  if (field.kind === 'formula') return ['0', '-1', '1e15', '1 / 0'];
  if (field.kind !== 'number') return [''];
  const { min = -Infinity, max = Infinity, above = -Infinity, whole } = field;
  const held = NUMBERS.map((value) => Math.min(max, Math.max(min, value)));
  return [...new Set(held)].filter((value) => value > above && (!whole || Number.isInteger(value)));
}

/** Each edge value in each place that is read with these parameters: its name, and what it does to a game. */
function changesOf(model, given, game) {
  const read = (declared) => applicable(model, declared, resolveParams(model, [given]));
  const ofParams = read(model.params)
    .filter(([name]) => name !== 'play')
    .flatMap(([name, param]) =>
      edgesOf(param).map((value) => [`@${name}=${value}`, ({ params }) => (params[name] = value)]),
    );
  // `waves` is tried on its own inputs, and `spawns` on all that a timeline can have.
  const inputs = read(model.inputs).filter(([input]) => !model.timeline || input in game);
  const ofInputs = inputs.flatMap(([input, { fields, settings }]) => [
    [`no ${input}`, ({ tables }) => (tables[input] = settings ? {} : [])],
    ...read(fields).flatMap(([name, field]) =>
      edgesOf(field).map((value) => [
        `${input}.${name}=${value}`,
        ({ tables }) => ((settings ? tables[input] : (tables[input][0] ?? {}))[name] = value),
      ]),
    ),
  ]);
  return [...ofParams, ...ofInputs];
}

/** What is wrong with how a game ends, if anything. */
function faultOf(model, { tables, params }) {
  try {
    const { metrics, player } = playTables(model, tables, params, 2);
    const { exact, estimate } = player.simulation;
    const figures = [
      ...Object.values(metrics).flatMap(({ name, mean: { value, low, high } }) =>
        [value, low, high].map((figure) => [name, figure]),
      ),
      ...Object.entries({ ...estimate?.figures, ...exact }),
    ];
    return figures.find(([, figure]) => figure !== null && !Number.isFinite(figure))?.join(' is ');
  } catch (error) {
    if (!(error instanceof UserError)) return String(error);
    const unplaced = error.problems.find(({ place }) => !place);
    return unplaced && `a refusal with no place: ${unplaced.details.message?.en ?? unplaced.code}`;
  }
}

describe.each(models)('$name', (model) => {
  const { tables, plays } = SMALL_GAMES[model.name];
  const changes = plays.map((params) => changesOf(model, params, tables));

  test.each(plays.map((params, at) => [params.play ?? model.name, params, at]))(
    '%s gives finite figures, or a refusal that names its place',
    async (_, params, at) => {
      expect(playTables(model, tables, params).trials).toBe(1);
      // Alone, a change is tried in the first play that reads it. Every play also gets mixes of three.
      const earlier = new Set(changes.slice(0, at).flatMap((list) => list.map(([name]) => name)));
      const singles = changes[at].filter(([name]) => !earlier.has(name)).map((change) => [change]);
      const mixes = await fc.sample(fc.shuffledSubarray(changes[at], { minLength: 3, maxLength: 3 }), MIXES);
      const faults = [...singles, ...mixes].flatMap((together) => {
        const game = JSON.parse(JSON.stringify({ tables, params }));
        for (const [, apply] of together) apply(game);
        const fault = faultOf(model, game);
        return fault ? `${together.map(([name]) => name).join(', ')}: ${fault}` : [];
      });
      expect(faults).toEqual([]);
    },
  );
});
