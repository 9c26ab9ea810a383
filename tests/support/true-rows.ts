// Tables whose rows know who they are, random edits to them, and the merge that knowing this gives. The code under
// test is never told who is who.
import { RandomStream } from '../../src/core/stats/random';

/** Whole numbers from 0 up to below a limit, the same for the same seed. */
export function diceFor(seed) {
  const stream = new RandomStream(seed, 'edits');
  stream.startTrial(0);
  const roll = (limit) => stream.below(limit);
  return Object.assign(roll, { pick: (items) => items[roll(items.length)] });
}

const ENEMIES = ['orc', 'elf', 'imp', 'bat', 'rat', 'ogre'];
const named = (roll, who) => ({ name: `unit ${who}`, hp: 10 + roll(900), atk: 1 + roll(9) });
const spawn = (roll) => ({ enemy: roll.pick(ENEMIES), lane: 1 + roll(4), hp: 10 * (1 + roll(12)) });

/** `row` makes the cells of a new row. With `counts`, a file is numbered again after each edit. */
export const SHAPES = {
  'a key': { key: 'id', row: (roll, who) => ({ id: `k${who}`, ...named(roll, who) }) },
  'a running number': {
    key: 'id',
    counts: true,
    row: (roll, who) => ({ id: 1000 + who, ...named(roll, who) }),
  },
  'repeated and blank keys': {
    key: 'id',
    row: (roll, who) => ({
      id: who % 7 === 0 ? '' : `k${who % 4 === 2 ? who - 1 : who}`,
      ...named(roll, who),
    }),
  },
  'no key': { row: (roll, who) => ({ kind: roll.pick(ENEMIES), ...named(roll, who) }) },
  'no key and few values': { row: spawn },
  'no key and a time': { row: (roll, who) => ({ time: 5 * who, ...spawn(roll) }) },
};

/** Makes rows for one table, each with a `who` of its own. */
export function rowMaker(shape, roll) {
  let count = 0;
  return () => {
    const cells = Object.entries(shape.row(roll, ++count)).map(([column, value]) => [column, String(value)]);
    return { who: count, cells: Object.fromEntries(cells) };
  };
}

export function renumber(rows) {
  rows.forEach(({ cells }, at) => (cells.id = String(at + 1)));
}

/** Each changes `rows` in place, as somebody would in a spreadsheet. */
export const EDITS = {
  set(rows, { roll }) {
    roll.pick(rows).cells.hp = String(1000 + roll(9000));
  },
  /** In a table of few values, this often makes one row look like another. */
  copyValue(rows, { roll }) {
    const column = roll.pick(Object.keys(rows[0].cells).slice(-2));
    roll.pick(rows).cells[column] = roll.pick(rows).cells[column];
  },
  add(rows, { roll, newRow }) {
    rows.splice(roll(rows.length + 1), 0, ...Array.from({ length: roll.pick([1, 1, 2, 30]) }, newRow));
  },
  remove(rows, { roll }) {
    if (rows.length > 6) rows.splice(roll(rows.length), 1 + roll(2));
  },
  move(rows, { roll }) {
    const block = rows.splice(roll(rows.length), roll.pick([1, 5]));
    rows.splice(roll(rows.length + 1), 0, ...block);
  },
  sort(rows, { roll }) {
    const column = roll.pick(Object.keys(rows[0].cells));
    rows.sort((a, b) => a.cells[column].localeCompare(b.cells[column], 'en', { numeric: true }));
  },
  rewriteColumn(rows, { roll }) {
    const column = roll.pick(['hp', 'atk', 'lane', 'time'].filter((name) => name in rows[0].cells));
    const change = roll.pick([(value) => value * 2, (value) => value + 10, (value) => value + 1]);
    for (const { cells } of rows) cells[column] = String(change(Number(cells[column])));
  },
  renameKey(rows, { roll, shape, newRow }) {
    if (shape.key && !shape.counts) roll.pick(rows).cells.id = `new${newRow().who}`;
  },
};

/**
 * The rows that a merge should give, in no order, with `winner` winning every real conflict. `conflicts` counts those.
 */
export function trueMerge(base, mine, theirs, winner) {
  const [inBase, inMine, inTheirs] = [base, mine, theirs].map(
    (rows) => new Map(rows.map(({ who, cells }) => [who, cells])),
  );
  const rows = [];
  let conflicts = 0;
  for (const who of new Set([...inMine.keys(), ...inTheirs.keys()])) {
    const [old, sides] = [inBase.get(who), { mine: inMine.get(who), theirs: inTheirs.get(who) }];
    const only = sides.mine ?? sides.theirs;
    if (!old && !(sides.mine && sides.theirs)) rows.push({ who, cells: { ...only } });
    else if (sides.mine && sides.theirs) {
      const cells = Object.keys(only).map((column) => {
        const edits = new Set(Object.values(sides).map((cells) => cells[column]));
        edits.delete(old?.[column]);
        if (edits.size > 1) conflicts++;
        return [column, edits.size > 1 ? sides[winner][column] : ([...edits][0] ?? old[column])];
      });
      rows.push({ who, cells: Object.fromEntries(cells) });
    } else if (Object.keys(only).some((column) => only[column] !== old[column])) {
      conflicts++;
      if (sides[winner]) rows.push({ who, cells: { ...only } });
    }
  }
  return { rows, conflicts };
}

export const lineOf = ({ cells }) => Object.values(cells).join();

/**
 * The right answer to a row in doubt, or nothing if these are not the sides that it is about. `isMissing` where the
 * true row is not on offer, and `wasLikeliest` where a guess would have been right.
 */
export function trueAnswer({ unsure, candidates, name, ...texts }, sides, winner = 'mine') {
  const editor = unsure === 'mine' ? 'theirs' : 'mine';
  const side = texts[editor] ? editor : 'base';
  const holds = (row, shown) => row && `${shown.join()},`.startsWith(`${lineOf(row)},`);
  const atPosition = sides[side][Number(/#(\d+)/.exec(name)?.[1]) - 1];
  const asked = [atPosition, ...sides[side]].find(
    (row) =>
      holds(row, texts[side]) &&
      holds(
        sides.base.find(({ who }) => who === row.who),
        texts.base,
      ),
  );
  if (!asked) return undefined;
  const row = sides[unsure].findIndex(({ who }) => who === asked.who) + 1;
  const isOffered = candidates.some((candidate) => candidate.row === row);
  return {
    answer: isOffered ? { row } : winner,
    isMissing: row > 0 && !isOffered,
    wasLikeliest: candidates[0]?.row === row,
  };
}
