// Random edits to both sides of a table, merged as files are, against the merge that knows which row is which.
import { expect, test } from 'vitest';
import { tableOf } from '../../../tests/support/memory';
import {
  diceFor,
  EDITS,
  lineOf,
  renumber,
  rowMaker,
  SHAPES,
  trueAnswer,
  trueMerge,
} from '../../../tests/support/true-rows';
import { mapSides, ConflictResolver } from './conflicts';
import { mergeTable } from './table';

const SEEDS = Number(process.env.STEELYARD_SEEDS ?? 60);

function tableFrom(rows, { key }) {
  const names = Object.keys(rows[0].cells);
  const table = tableOf('T', [names, ...rows.map(({ cells }) => Object.values(cells))], key ? [0] : []);
  for (const column of table.columns)
    if (rows.every(({ cells }) => /^\d+$/.test(cells[column.name]))) column.type = 'integer';
  return table;
}

function play(shape, seed) {
  const roll = diceFor(seed);
  const newRow = rowMaker(shape, roll);
  const base = Array.from({ length: roll.pick([8, 20, 60, 152]) }, newRow);
  if (shape.counts) renumber(base);
  const [mine, theirs] = [['set', 'set', 'copyValue', 'remove'], Object.keys(EDITS)].map((edits) => {
    const rows = structuredClone(base);
    for (let left = 1 + roll(4); left > 0; left--) EDITS[roll.pick(edits)](rows, { roll, shape, newRow });
    return rows;
  });
  if (shape.counts) renumber(theirs);
  return { base, mine, theirs };
}

/** Answers each doubt as somebody would who knows which row is which. */
class KnowingResolver extends ConflictResolver {
  readonly doubts = [];

  constructor(readonly sides) {
    super({ prefer: 'mine' });
  }

  override ask(question) {
    if (question.kind !== 'unsureRow') return super.ask(question);
    this.doubts.push(trueAnswer(question, this.sides));
    return this.doubts.at(-1).answer;
  }
}

test.each(Object.keys(SHAPES))(
  'with %s, every edit is on its own row or in a conflict',
  (name) => {
    const counts = { merges: SEEDS, withDoubts: 0, doubts: 0, needless: 0, leftToTheUser: 0, wrong: [] };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const sides = play(SHAPES[name], seed);
      const truth = trueMerge(sides.base, sides.mine, sides.theirs, 'mine');
      const resolver = new KnowingResolver(sides);
      const tables = mapSides(sides, (rows) => tableFrom(rows, SHAPES[name]));
      const { table } = mergeTable(tables, resolver, { file: 'mine', relation: 'unrelated' });
      const { doubts, conflicts } = resolver;
      counts.withDoubts += Number(doubts.length > 0);
      counts.doubts += doubts.length;
      counts.needless += doubts.filter(({ wasLikeliest }) => wasLikeliest).length;
      const [got, wanted] = [table.rows, truth.rows].map((rows) => rows.map(lineOf).sort().join('\n'));
      if (got === wanted) continue;
      // The edit is then in a conflict whose answer is known not to give the true merge.
      if (doubts.some(({ isMissing }) => isMissing) || conflicts.length > truth.conflicts)
        counts.leftToTheUser++;
      else counts.wrong.push(seed);
    }
    if (process.env.STEELYARD_SEEDS) console.log(name, JSON.stringify(counts));
    expect(counts.wrong).toEqual([]);
    // Asking about everything would be safe too, and of no use.
    expect(counts.leftToTheUser).toBeLessThanOrEqual(SEEDS * 0.02);
    expect(counts.withDoubts).toBeLessThanOrEqual(SEEDS * (name.startsWith('no key and') ? 0.35 : 0.05));
  },
  SEEDS * 1000,
);
