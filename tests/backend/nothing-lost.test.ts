// Random edits inside and outside, renames, variants, pulls and write-backs, against a model that knows which row is
// which. `STEELYARD_SEEDS=100` plays more games, and prints what was asked.
import { expect, test } from 'vitest';
import {
  diceFor,
  EDITS,
  lineOf,
  renumber,
  rowMaker,
  SHAPES,
  trueAnswer,
  trueMerge,
} from '../support/true-rows';
import { unitsProject } from '../support/units';

const SEEDS = Number(process.env.STEELYARD_SEEDS ?? 1);
const STEPS = 40;

/** A state of the table is its rows, and what its column `hp` is called by now. */
const csvOf = ({ rows, hpName }) =>
  [
    Object.keys(rows[0].cells).map((column) => (column === 'hp' ? hpName : column)),
    ...rows.map(lineOf),
    '',
  ].join('\n');

/** The product, and beside it what it should hold. */
class Game {
  counts = { pulls: 0, conflicts: 0, trueConflicts: 0, doubts: 0, needless: 0, leftToTheUser: 0 };
  variant = 'main';
  names = 0;

  async start(shape, seed) {
    const roll = diceFor(seed);
    Object.assign(this, { shape, roll, newRow: rowMaker(shape, roll) });
    this.file = { rows: Array.from({ length: roll.pick([12, 40]) }, this.newRow), hpName: 'hp' };
    if (shape.counts) renumber(this.file.rows);
    this.columns = Object.keys(this.file.rows[0].cells);
    this.synced = structuredClone(this.file);
    this.variants = { main: { state: structuredClone(this.file), unpulled: [] } };
    Object.assign(this, await unitsProject({ 'Units.csv': csvOf(this.file) }));
    await this.api.editTable({ table: 1, key: shape.key ? [0] : [] });
    await this.api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2' });
    return this;
  }

  get own() {
    return this.variants[this.variant];
  }

  get table() {
    return this.session.project.working.table(1);
  }

  linesInProject() {
    const { columns, rows } = this.table;
    return rows.map(({ cells }) => this.columns.map((_, at) => cells[columns[at].id] ?? '').join());
  }

  /** The model's edit is made, and then whatever it changed is done to the project. */
  async editInside(edit) {
    const [{ state }, { columns, rows }, { api }] = [this.own, this.table, this];
    const before = new Map(
      state.rows.map((row, at) => [row.who, { cells: { ...row.cells }, id: rows[at].id }]),
    );
    EDITS[edit](state.rows, this);
    const gone = [...before].filter(([who]) => !state.rows.some((row) => row.who === who));
    if (gone.length > 0) await api.deleteRows({ table: 1, rows: gone.map(([, { id }]) => id) });
    const start = state.rows.findIndex(({ who }) => !before.has(who));
    if (start >= 0) {
      const count = state.rows.length - before.size;
      const { added } = await api.addRows({ table: 1, count, before: rows[start]?.id });
      added.forEach((id, nth) => before.set(state.rows[start + nth].who, { cells: {}, id }));
    }
    const edits = state.rows.flatMap(({ who, cells }) =>
      this.columns.flatMap((name, at) => {
        const { id: row, cells: old } = before.get(who);
        return old[name] === cells[name] ? [] : { table: 1, row, column: columns[at].id, text: cells[name] };
      }),
    );
    if (edits.length > 0) await api.editCells({ edits });
  }

  async renameColumnInside() {
    const name = (this.own.state.hpName = `life${++this.names}`);
    await this.api.editColumn({ table: 1, column: this.table.columns[this.columns.indexOf('hp')].id, name });
  }

  editOutside(edit) {
    if (edit === 'renameColumn') this.file.hpName = `health${++this.names}`;
    else EDITS[edit](this.file.rows, this);
    if (this.shape.counts) renumber(this.file.rows);
    this.space.write('Units.csv', csvOf(this.file));
  }

  async switchVariant() {
    const name = this.roll.pick(['main', 'hard']);
    if (name === this.variant) return;
    if (this.variants[name]) await this.api.switchVariant({ name });
    else {
      this.variants[name] = structuredClone(this.own);
      await this.api.addVariant({ name });
    }
    this.variant = name;
  }

  /** Each outside edit that this variant has not had, with those that follow each other directly as one. */
  editsToPull() {
    const latest = { before: this.synced, after: structuredClone(this.file) };
    const joined = [];
    for (const edit of [...this.own.unpulled, latest]) {
      const follows = joined.length > 0 && csvOf(joined.at(-1).after) === csvOf(edit.before);
      joined.push(follows ? { before: joined.pop().before, after: edit.after } : edit);
    }
    return { latest, edits: joined.filter(({ before, after }) => csvOf(before) !== csvOf(after)) };
  }

  /** Returns false where a conflict had no answer that gives the true merge, which ends the game. */
  async pull() {
    const { latest, edits } = this.editsToPull();
    const prefer = this.roll.pick(['mine', 'theirs']);
    let { rows, hpName } = this.own.state;
    let trueConflicts = 0;
    const stages = edits.map(({ before, after }) => {
      const sides = { base: before.rows, mine: rows, theirs: after.rows };
      const merged = trueMerge(sides.base, sides.mine, sides.theirs, prefer);
      const isRenamed = [hpName, after.hpName].map((name) => name !== before.hpName);
      const isClash = isRenamed[0] && isRenamed[1] && hpName !== after.hpName;
      if (isRenamed[1] && (!isRenamed[0] || prefer === 'theirs')) hpName = after.hpName;
      trueConflicts += merged.conflicts + Number(isClash);
      rows = merged.rows;
      return sides;
    });

    const answers = {};
    let [conflicts, isLeft] = [[], false];
    for (;;) {
      ({ conflicts } = await this.api.previewSync({ answers, prefer }));
      const twins = conflicts.find(({ kind, id }) => kind === 'bothAdded' && !(id in answers));
      if (twins) {
        // Their names say whether two new rows with one key are one row.
        answers[twins.id] = twins.mine[1] === twins.theirs[1] ? prefer : 'both';
        continue;
      }
      const doubt = conflicts.find(({ kind, id }) => kind === 'unsureRow' && !(id in answers));
      if (!doubt) break;
      const found = stages.map((sides) => trueAnswer(doubt, sides, prefer)).find(Boolean);
      answers[doubt.id] = found?.answer ?? prefer;
      isLeft ||= !found || found.isMissing;
      this.counts.doubts++;
      this.counts.needless += Number(found?.wasLikeliest ?? false);
    }
    if (conflicts.length > 0) expect((await this.api.pullFiles({})).isDone).toBe(false);
    const { isDone, files } = await this.api.pullFiles({ answers, prefer });
    expect([isDone, files[0].problems]).toEqual([true, []]);
    const others = conflicts.filter(({ kind }) => kind !== 'unsureRow').length;
    this.counts.pulls += Number(edits.length > 0);
    this.counts.conflicts += others;
    this.counts.trueConflicts += trueConflicts;

    const [got, wanted] = [this.linesInProject(), rows.map(lineOf)];
    const isRight =
      got.toSorted().join('\n') === wanted.toSorted().join('\n') &&
      this.table.columns.length === this.columns.length + 1;
    if (
      !isRight &&
      (isLeft ||
        others > trueConflicts ||
        conflicts.some(({ kind, subject }) => `${kind} ${subject}` === 'deleted column'))
    )
      return !++this.counts.leftToTheUser;
    expect(got.toSorted()).toEqual(wanted.toSorted());

    // The order is the product's to choose.
    const byLine = Map.groupBy(rows, lineOf);
    this.own.state = { rows: got.map((line) => byLine.get(line).shift()), hpName };
    for (const other of Object.values(this.variants)) other.unpulled.push(latest);
    this.own.unpulled = [];
    this.synced = latest.after;
    return true;
  }

  async writeBack() {
    if (this.editsToPull().edits.length > 0) {
      await expect(this.api.writeFiles({ sources: [1], force: true })).rejects.toThrow();
      if (!(await this.pull())) return false;
    }
    await this.api.writeFiles({ sources: [1], force: true });
    [this.file, this.synced] = [structuredClone(this.own.state), structuredClone(this.own.state)];
    return true;
  }

  check() {
    const { rows, hpName } = this.own.state;
    const { columns, rows: stored } = this.table;
    expect(this.linesInProject()).toEqual(rows.map(lineOf));
    expect(String(this.space.read('Units.csv'))).toBe(csvOf(this.file));
    expect(columns.at(-1).formula).toBe(`${hpName} * 2`);
    expect(stored.map(({ cells }) => cells[columns.at(-1).id])).toEqual(
      rows.map(({ cells }) => `${cells.hp * 2}`),
    );
  }

  /** Returns whether the game goes on. */
  async step() {
    const { pick } = this.roll;
    const inside = () => this.editInside(pick(['set', 'set', 'copyValue', 'add', 'remove', 'renameKey']));
    const outside = () => this.editOutside(pick([...Object.keys(EDITS), 'set', 'renameColumn']));
    const steps = [
      ...[inside, inside, inside, inside, outside, outside, outside, outside],
      () => (this.roll(3) === 0 ? this.renameColumnInside() : this.editInside('rewriteColumn')),
      () => this.switchVariant(),
      () => this.switchVariant(),
      () => this.pull(),
      () => this.pull(),
      () => this.writeBack(),
    ];
    if ((await pick(steps)()) === false) return false;
    this.check();
    return true;
  }
}

const games = Object.keys(SHAPES).flatMap((shape, nth) =>
  Array.from({ length: SEEDS }, (_, at) => [shape, 1000 * nth + at + 1]),
);

test.each(games)('with %s, no edit of either side is lost or misplaced (seed %i)', async (shape, seed) => {
  const game = await new Game().start(SHAPES[shape], seed);
  let steps = 0;
  while (steps < STEPS && (await game.step())) steps++;
  if (steps === STEPS && (await game.writeBack())) game.check();
  if (process.env.STEELYARD_SEEDS) console.log(JSON.stringify({ shape, seed, steps, ...game.counts }));
});
