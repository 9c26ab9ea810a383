// Versions, merges and syncs after any changes at all.
import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { changes } from '../../src/core/edits';
import { recalculate } from '../../src/core/formulas/recalculate';
import { Snapshot } from '../../src/core/project/snapshot';
import { isResult, textOf } from '../../src/core/tables/table';
import { anyInputs } from '../support/any-change';
import { unitsProject } from '../support/units';
import { workbookOf } from '../support/workbooks';

/** A lock refuses a merge or a restore by design. */
const NAMES = Object.keys(changes).filter((name) => !name.startsWith('lock'));

const sequences = fc.array(
  fc.tuple(fc.constantFrom(...NAMES), fc.noShrink(fc.array(fc.nat(9999), { minLength: 23, maxLength: 23 }))),
  { maxLength: 6, size: 'max' },
);

const filesWith = async (hp) => ({
  'Units.csv': `\ufeffn_Id;n_HP;name\r\n${Array.from({ length: 70 }, (_, at) => `${at + 1};${hp + at};"u${at}"\r\n`).join('')}`,
  'Drops.json': `[\n\t{"id": 7, "rate": ${hp}.50},\n\t{"id": 8, "rate": 1e2, "tags": ["a"]}\n]`,
  'Shop.xlsx': await workbookOf({
    Items: [
      ['n_Id', 'n_Price', 'total'],
      [7, hp, { formula: 'B2*2', result: hp * 2 }],
      [8, 250, 1],
      [1, 5, 2],
    ],
  }),
});

/** Each run has a variant of its own, from the same start. */
async function game() {
  const opened = await unitsProject(await filesWith(10));
  const { api, session, space } = opened;
  await api.addColumn({ table: 1, name: 'Twice', formula: 'n_HP * 2', helper: false });
  const lines = [
    { address: 'Units[2].n_HP', before: '11', after: '9' },
    { address: 'Items[8].n_Price', before: '250', after: '300' },
  ];
  await api.saveProposal({ proposal: { name: 'Harder', lines } });
  await opened.save('first');
  let count = 0;
  return {
    ...opened,
    async branch(from = 'first') {
      const name = `line ${count++}`;
      await api.addVariant({ name, from });
      return name;
    },
    async play(sequence) {
      for (const [name, numbers] of sequence)
        await api[name](anyInputs(session.project.working, numbers)[name]()).catch((error) => {
          if (!error.problems || ['unexpected', 'invalid'].includes(error.problems[0].code)) throw error;
        });
    },
    /** The bytes of each file, or why there are none. */
    exported: (tables?) =>
      api.exportTables({ folder: space.at('out'), tables }).then(
        ({ files }) => files.map(({ file }) => fs.readFileSync(file, 'base64')),
        (error) => (error.is('unexpected') ? Promise.reject(error) : error.message),
      ),
  };
}

test('a restored version exports byte for byte, after new imports and after closing', async () => {
  const { api, space, branch, play, exported, tables } = await game();
  const paths = Object.entries(await filesWith(500)).map(([name, bytes]) =>
    space.write(`later/${name}`, bytes),
  );
  const property = fc.asyncProperty(sequences, sequences, fc.boolean(), async (first, second, imports) => {
    await branch();
    await play(first);
    const { id: version } = await api.saveVersion({ message: 'To restore' });
    const read = (await tables()).filter(({ fileName }) => fileName);
    const [all, each] = [await exported(), []];
    for (const { name } of read) each.push(await exported([name]));
    if (imports) await api.importFiles({ paths });
    await play(second);
    await api.closeProject();
    await api.openProject({ target: space.at('game.steelyard') });
    for (const [at, { name, columns }] of read.entries()) {
      // A formula may read other tables, which stay as they are now.
      if (columns.some(({ formula }) => formula && formula !== 'n_HP * 2')) continue;
      const restored = await api.restoreVersion({ version, table: name });
      expect(await exported([restored.name])).toEqual(each[at]);
    }
    await api.restoreVersion({ version });
    expect(await exported()).toEqual(all);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

const byName = (items) => items.toSorted((a, b) => (a.name < b.name ? -1 : 1));

/** All that was typed, with no ids. */
const contentOf = (snapshot) => ({
  tables: snapshot.all('tables').map(({ id, name, key, columns }) => ({
    name,
    columns: columns.map(({ id, ...spec }) => ({ ...spec, key: key.indexOf(id) })),
    rows: snapshot
      .table(id)
      .rows.map((row) =>
        columns.map((column) => [
          isResult(row, column) || textOf(row, column),
          row.tags?.[column.id]?.note,
          row.tags?.[column.id]?.mark,
        ]),
      ),
  })),
  settings: ['rules', 'scenarios'].map((kind) => byName(snapshot.all(kind).map(({ id, ...item }) => item))),
  waivers: snapshot.all('waivers').length,
});

test('merging into an untouched line gives the other line', async () => {
  const { api, session, branch, play, exported } = await game();
  const property = fc.asyncProperty(sequences, async (sequence) => {
    const version = await branch();
    await play(sequence);
    const wanted = contentOf(session.project.working);
    await branch();
    expect((await api.merge({ theirs: { version } })).conflicts).toEqual([]);
    expect(contentOf(session.project.working)).toEqual(wanted);
    await exported();
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('either way round a merge asks as much, keeps what each side typed, and undoes exactly', async () => {
  const { api, session, branch, play, hash, exported } = await game();
  const typed = ({ tables }) =>
    tables.flatMap(({ rows }) => rows.flatMap((row) => row.map(([text]) => text)));
  /** A last edit that nothing else types, so that it can be looked for. */
  async function sign(text, nth) {
    const {
      id: table,
      rows,
      columns,
    } = session.project.working.table(session.project.working.all('tables')[0].id);
    const column = columns.findLast(({ formula }) => formula === undefined);
    if (!column || rows.length === 0) return [];
    await api.editCells({
      edits: [{ table, row: rows[nth % rows.length].id, column: column.id, text }],
      overwriteFormulas: true,
    });
    return [text];
  }
  const property = fc.asyncProperty(sequences, sequences, fc.nat(9), async (left, right, nth) => {
    const lines = [];
    for (const [side, sequence] of [left, right].entries()) {
      const name = await branch();
      await play(sequence);
      lines.push({ name, signs: await sign(`signed ${side}`, nth * side) });
    }
    const asked = [];
    for (const [mine, theirs] of [lines, lines.toReversed()]) {
      await branch(mine.name);
      const before = hash();
      const { conflicts } = await api.merge({
        theirs: { version: theirs.name },
        prefer: mine === lines[0] ? 'mine' : 'theirs',
      });
      asked.push(conflicts.map(({ kind, subject }) => `${kind} ${subject}`).sort());
      const { working } = session.project;
      const kept = conflicts.length > 0 ? lines[0].signs : lines.flatMap(({ signs }) => signs);
      expect(typed(contentOf(working))).toEqual(expect.arrayContaining(kept));
      expect(recalculate(Snapshot.empty(working.objects), working, { adopt: false })).toEqual([]);
      await exported();
      await api.undo();
      expect(hash()).toBe(before);
    }
    expect(asked[0]).toEqual(asked[1]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('whatever was done to the files outside, a pull into untouched tables leaves nothing to write back', async () => {
  const [{ api, space, branch }, outside] = [await game(), await game()];
  // A formula would put its result into cells that were emptied outside.
  await api.deleteColumns({ table: 1, columns: [3] });
  await api.writeFiles({ sources: [1] });
  await api.saveVersion({ message: 'Plain', name: 'plain' });
  const property = fc.asyncProperty(sequences, async (sequence) => {
    await outside.branch();
    await outside.play(sequence);
    await outside.api
      .exportTables({ folder: space.at() })
      .catch((error) => expect(error.is('unexpected')).toBe(false));
    await branch('plain');
    const before = (await api.describeProject()).snapshot;
    const { files, conflicts } = await api.pullFiles({});
    expect([conflicts, files.flatMap(({ problems }) => problems)]).toEqual([[], []]);
    expect(
      (await api.previewSync({})).files.filter(({ incoming, outgoing }) => incoming ?? outgoing),
    ).toEqual([]);
    await api.undo();
    expect((await api.describeProject()).snapshot).toBe(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
