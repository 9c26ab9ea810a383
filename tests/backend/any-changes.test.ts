// Whatever is done to a project, in whatever order.
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { unlessRefused } from '../../src/core/base/problems';
import { changes } from '../../src/core/edits';
import { recalculate } from '../../src/core/formulas/recalculate';
import { Snapshot } from '../../src/core/project/snapshot';
import { Checker } from '../../src/core/rules/checker';
import { parentIndexes } from '../../src/core/tables/family';
import { textOf } from '../../src/core/tables/table';
import { readFile } from '../../src/formats/read-file';
import { tablesOf, writeBack } from '../../src/main/sources/write-back';
import { anyInputs } from '../support/any-change';
import { workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const NAMES = [...Object.keys(changes), 'importFiles'];

const sequences = (maxLength) =>
  fc.array(
    fc.tuple(
      fc.constantFrom(...NAMES),
      fc.noShrink(fc.array(fc.nat(9999), { minLength: 23, maxLength: 23 })),
    ),
    { maxLength, size: 'max' },
  );

/** A CSV file, a sheet and a table with no source, which read each other. */
async function game(space, units) {
  const { api, session } = await space.project({ origin: 'app', jobs: 1 });
  const lines = Array.from({ length: units }, (_, at) => `${at + 1},${(at * 7) % 10},${7 + (at % 3)},\n`);
  const paths = [
    space.write('Units.csv', `n_Id,n_HP,n_Item,f_Exp\n번호,체력,물건,경험치\n${lines.join('')}`),
    space.write(
      'Z.xlsx',
      await workbookOf({
        Items: [
          ['n_Id', 'n_Price'],
          [7, 100],
          [8, 250],
          [1, 5],
        ],
      }),
    ),
  ];
  await api.importFiles({ paths });
  await api.addTable({
    name: 'Constants',
    columns: [{ name: 'name' }, { name: 'f_Value' }],
    rows: [['crit', '2']],
    constants: true,
  });
  await api.editColumn({ table: 1, column: 2, references: 'Items' });
  await api.editColumn({ table: 1, column: 3, formula: 'n_HP * crit' });
  await api.addColumn({ table: 1, name: 'Total', formula: 'running(f_Exp) + iferror(n_Item.n_Price, 0)' });
  await api.addColumn({ table: 2, name: 'Held', formula: 'sum(Units.f_Exp where Units.n_Item = n_Id)' });
  await api.saveRule({
    rule: { name: 'Small', kind: 'range', table: 'Units', value: 'f_Exp', max: '8 * crit' },
  });
  await api.saveRule({ rule: { name: 'Rises', kind: 'rising', table: 'Items', value: 'Held' } });
  await api.waive({ rule: 'reference', table: 1, row: 3, column: 2, reason: 'Comes later' });
  const proposed = [
    { address: 'Units[2].n_HP', before: '7', after: '9' },
    { address: 'Constants[crit].f_Value', before: '2', after: '3' },
  ];
  await api.saveProposal({ proposal: { name: 'Harder', lines: proposed } });
  await api.saveStudy({
    study: {
      name: 'Held',
      knobs: [{ address: 'Units[where n_Item = 7].n_HP', name: 'a' }],
      constraints: ['a <= crit'],
    },
  });
  const importFiles = ([id, hp, exp]) => {
    const edited = `n_Id,n_HP,n_Item,f_Exp\n${id % 9},${hp % 9},7,${exp % 3 || ''}\n${lines.slice(2).join('')}`;
    return { paths: [space.write('Units.csv', edited)] };
  };
  const inputFor = (name, numbers) =>
    name === 'importFiles' ? importFiles(numbers) : anyInputs(session.project.working, numbers)[name]();
  return { api, session, inputFor, made: new Set() };
}

/** Waves without a key and their children, a set of files, and records whose position is their id. */
async function nestedGame(space) {
  const { api, session } = await space.project({ origin: 'app', jobs: 1 });
  const write = (name, data) => space.write(`game/${name}.json`, JSON.stringify(data, null, 1));
  const unit = (count) => ({ kind: 'orc', count, drops: [{ weight: count * 2 }, { weight: 5 }] });
  const waves = (count) =>
    [2, count, 4].map((delay) => ({ delay, at: { x: 1, y: 2 }, units: [unit(delay), unit(9)] }));
  write('Waves', waves(3));
  write('Actors', [null, ...[1, 2, 3].map((id) => ({ id, hp: id * 7, traits: [{ code: id, value: 2 }] }))]);
  for (const slug of ['orc', 'elf', 'imp'])
    write(`foes/${slug}`, { slug, hp: slug.charCodeAt(0), moves: [{ id: 'hit', power: 3 }] });
  await api.importFiles({ paths: [space.at('game')] });
  const idOf = (name) => session.project.working.head(name).id;
  await api.addColumn({ table: idOf('Waves'), name: 'Total', formula: 'sum(units.count)', helper: true });
  await api.addColumn({
    table: idOf('Waves.units'),
    name: 'Rate',
    formula: 'count / parent.delay',
    helper: true,
  });
  const inputFor = (name, numbers) =>
    name === 'importFiles'
      ? {
          paths: [write('Waves', waves(numbers[0] % 9).slice(numbers[1] % 2))],
          overwrite: numbers[2] % 2 === 0,
        }
      : anyInputs(session.project.working, numbers)[name]();
  return { api, session, inputFor, made: new Set() };
}

/** Makes the changes, checks the project after each, takes them back and makes them again. It ends as it began. */
async function play({ api, session, inputFor, made }, sequence, atEnd?) {
  const working = () => session.project.working;
  const hashes = [working().hash];
  const checker = new Checker();
  checker.check(working());
  for (const [name, numbers] of sequence) {
    await api[name](inputFor(name, numbers)).catch((error) => {
      if (!error.problems || ['unexpected', 'invalid'].includes(error.problems[0].code)) throw error;
    });
    const now = working();
    if (now.hash === hashes.at(-1)) continue;
    made.add(name);
    hashes.push(now.hash);
    expect(recalculate(Snapshot.empty(now.objects), now, { adopt: false })).toEqual([]);
    expect(checker.check(now)).toEqual(new Checker().check(now));
    for (const { id, parent } of now.all('tables')) {
      const parents = parent ? parentIndexes(now.table(parent.table), now.table(id)) : [];
      expect(parents, name).toEqual(parents.filter((at) => at >= 0).sort((a, b) => a - b));
    }
  }
  await atEnd?.();
  const travel = async (direction, expected) => {
    for (const hash of expected.slice(1)) expect((await api[direction](), working().hash)).toBe(hash);
  };
  await travel('undo', hashes.toReversed());
  expect(checker.check(working())).toEqual(new Checker().check(working()));
  await travel('redo', hashes);
  await travel('undo', hashes.toReversed());
}

/** A failing run must not leave its steps to the next. */
function fromStart({ api, session }, work) {
  const { project } = session;
  const depth = () => project.steps.list().filter(({ undone }) => !undone).length;
  const start = depth();
  return async (sequence) => {
    while (depth() > start) await api.undo();
    await work(sequence);
  };
}

test('results and findings are as if worked out afresh, and undo and redo are exact', async () => {
  const opened = await game(workspace(), 70);
  const property = fc.asyncProperty(
    sequences(20),
    fromStart(opened, (sequence) => play(opened, sequence)),
  );
  // Putting a timeline's rule back, or editing it, takes steps that chance seldom lines up.
  const rare = ['addTimeline', 'deleteRule', 'addTimelineRules', 'editTimeline', 'stretchTimeline'].map(
    (name) => [name, [5]],
  );
  const targeted = ['saveScenario', 'saveTarget'].map((name) => [name, [0]]);
  await fc.assert(property, { seed: 1, numRuns: 62, examples: [[rare], [targeted]] });
  expect(opened.made).toEqual(new Set(NAMES));
});

test('so it is with child tables, whose rows always follow a parent, and what is written reads back', async () => {
  const space = workspace();
  const opened = await nestedGame(space);
  const readsBack = () => {
    const { working, objects } = opened.session.project;
    for (const source of working.all('sources')) {
      const bytes = unlessRefused(() => writeBack(working, objects, source));
      const read = bytes ? readFile(bytes, source.fileName, source.reading).tables : [];
      for (const { id, source: link } of bytes ? tablesOf(working, source) : [])
        expect(read.find(({ part }) => part === link.part)?.rows.length ?? 0).toBe(
          working.table(id).rows.length,
        );
    }
  };
  const property = fc.asyncProperty(
    sequences(20),
    fromStart(opened, (sequence) => play(opened, sequence, readsBack)),
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('so it is where a table is large enough to be left to a worker', async () => {
  const opened = await game(workspace(), 8500);
  const jobs = vi.spyOn(opened.session.pool, 'run');
  const property = fc.asyncProperty(
    sequences(6),
    fromStart(opened, (sequence) => play(opened, sequence)),
  );
  await fc.assert(property, { seed: 1, numRuns: 5 });
  expect(jobs.mock.calls.filter(([task]) => task === 'planChange').length).toBeGreaterThan(3);

  // Thousands of results change, which is logged as one item for each of the three tables.
  const { api, session } = opened;
  const before = session.project.working.hash;
  await api.assign({ assignments: ['Constants[crit].f_Value=3'] });
  expect((await jobs.mock.results.at(-1).value).step.operations).toHaveLength(3);
  await api.undo();
  expect(session.project.working.hash).toBe(before);
});

/** All that a bundle promises to keep, with names in place of ids. */
const contentOf = (snapshot) => ({
  tables: snapshot.all('tables').map(({ id, name, lock, key, constants, columns }) => ({
    name,
    lock,
    columns: columns.map(({ id, ...spec }) => ({
      ...spec,
      key: key.indexOf(id),
      constants: id === constants,
    })),
    rows: snapshot.table(id).rows.map((row) =>
      // A helper is worked out anew, so 2.50 may come back as 2.5.
      columns.map((column) => [
        column.helper ? textOf(row, column).replace(/^2\.50$/, '2.5') : textOf(row, column),
        row.tags?.[column.id],
      ]),
    ),
  })),
  settings: ['rules', 'studies', 'proposals'].map((kind) =>
    snapshot.all(kind).map(({ id, ...item }) => item),
  ),
  findings: new Checker()
    .check(snapshot)
    .filter(({ kind }) => kind !== 'description-row')
    .flatMap(({ findings }) =>
      findings.map(({ problem, waiver }) => [problem.place, problem.code, waiver?.reason]),
    ),
});

test('a bundle gives the project back, and writing that changes no byte', async () => {
  const space = workspace();
  const opened = await game(space, 5);
  const reader = space.session({ jobs: 1 });
  const roundTrip = async () => {
    await opened.api.writeBundle({ folder: space.at('one') });
    await reader.api.openProject({ target: space.at('one') });
    expect(contentOf(reader.session.project.working)).toEqual(contentOf(opened.session.project.working));
    await reader.api.writeBundle({ folder: space.at('two') });
    const manifest = String(space.read('one/steelyard.json'));
    expect(String(space.read('two/steelyard.json'))).toBe(manifest);
    for (const file of JSON.parse(manifest).tables.flatMap(({ file = [], rows = [] }) => [file, rows].flat()))
      expect(space.read('two', file)).toEqual(space.read('one', file));
  };
  const property = fc.asyncProperty(
    sequences(20),
    fromStart(opened, (sequence) => play(opened, sequence, roundTrip)),
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
