// Inputs for every kind of change, made from a stream of numbers so that they fit the project as it is by then.
import { readRows } from '../../src/core/project/pages';
import { BUILT_IN_RULES, RULE_KINDS } from '../../src/core/project/rule';
import { COLUMN_TYPES } from '../../src/core/tables/table';

const TEXTS = ['', '0', '1', '2', '7', '8', '2.50', 'TBD', 'TBD(kim)', 'orc', 'crit', '7|8'];
const NAMES = ['n_HP', 'n_Price', 'Items', 'crit', '새 이름', 'A', 'B', 'C', 'D'];

export function anyInputs(snapshot, numbers) {
  let at = 0;
  const below = (count) => numbers[at++ % numbers.length] % count;
  const pick = (items) => items[below(items.length || 1)];
  const maybe = (value) => (below(2) ? value : undefined);
  const tables = snapshot.all('tables');
  const [head, other] = [pick([tables[0], ...tables]), pick(tables)];
  const table = head.id;
  const row = () => pick(readRows(snapshot.objects, head.groups, 0, 80))?.id ?? 1;
  const rows = () => pick([[row()], [row(), row()], { start: 1, end: 4 }, { start: below(3) }]);
  const column = () => pick(head.columns).id;
  const area = () => ({ rows: rows(), columns: [...new Set([column(), column()])] });
  const areas = () => pick([[area()], [area(), area()]]);
  const text = () => pick(TEXTS);
  const address = () => `${head.name}[#${below(3) + 1}].${pick(head.columns).name}`;
  const own = () => `[${pick(head.columns).name}]`;
  const far = () => `[${other.name}].[${pick(other.columns).name}]`;
  const formula = () =>
    pick([
      `${own()} * 2 + ${own()}`,
      `prev(${own()}, 0) + 1`,
      `running(${own()}, ${own()})`,
      `${own()} * crit`,
      `sum(${far()} where ${far()} = ${own()})`,
      `[${other.name}][${pick(['7', own()])}].[${pick(other.columns).name}]`,
      `row() + count([${other.name}])`,
    ]);
  const columnEdit = () => ({ formula: formula(), helper: Boolean(below(2)), keepValues: maybe(true) });
  const idIn = (collection) => pick(snapshot.all(collection))?.id ?? 1;
  const scenario = snapshot.all('scenarios').at(-1)?.name ?? '';
  return {
    editCells: () => ({ edits: [0, 1].map(() => ({ table, row: row(), column: column(), text: text() })) }),
    assign: () => ({ assignments: [`${address()}=${text()}`] }),
    decideLines: () => ({
      proposal: idIn('proposals'),
      lines: maybe([below(2)]),
      status: pick(['accepted', 'rejected']),
    }),
    noteCells: () => ({ table, areas: areas(), note: text(), mark: pick(['estimated', null]) }),
    pasteCells: () => ({ table, areas: areas(), block: [[text(), text()], [text()]], extraRows: below(3) }),
    clearCells: () => ({ table, areas: areas() }),
    fillCells: () => ({
      table,
      area: area(),
      direction: pick(['down', 'up', 'right']),
      seeds: 1 + below(2),
      mode: 'series',
    }),
    adjustCells: () => ({ table, areas: areas(), formula: pick(['+1', '*1.5']) }),
    replaceText: () => ({ tables: tables.map(({ id }) => id), text: pick(['7', '1', 'TBD']), by: text() }),
    addRows: () => ({ table, before: maybe(row()), count: pick([1, 70]), cells: [text(), text()] }),
    duplicateRows: () => ({ table, rows: [row(), row()] }),
    moveRows: () => ({ table, rows: rows(), to: below(90) }),
    deleteRows: () => ({ table, rows: [row(), row()] }),
    addColumn: () => ({
      table,
      name: pick(NAMES),
      after: maybe(column()),
      ...pick([{}, columnEdit(), columnEdit()]),
    }),
    editColumn: () => ({
      table,
      column: column(),
      ...pick([
        columnEdit(),
        { formula: '' },
        { name: pick(NAMES) },
        { type: pick(COLUMN_TYPES) },
        { references: other.name },
      ]),
    }),
    duplicateColumn: () => ({ table, column: column() }),
    moveColumns: () => ({ table, columns: [column()], before: maybe(column()) }),
    deleteColumns: () => ({ table, columns: [column()] }),
    addTable: () => ({
      name: pick(NAMES),
      columns: [{ name: 'id' }, { name: 'n_HP' }],
      rows: [[text(), text()]],
    }),
    editTable: () => ({
      table,
      ...pick([{ name: pick(NAMES) }, { key: [column()] }, { key: [] }, { constants: column() }]),
    }),
    duplicateTable: () => ({ table }),
    moveTable: () => ({ table, to: below(3) }),
    deleteTable: () => ({ table: tables.length > 1 ? other.id : 0 }),
    lockTable: () => ({ table, lock: pick(['rows', 'all', null]) }),
    lockColumns: () => ({ table, columns: [column()], locked: Boolean(below(2)) }),
    saveRule: () => ({
      rule: {
        name: pick(NAMES),
        kind: pick(RULE_KINDS),
        table: head.name,
        value: pick([own(), formula()]),
        per: maybe(own()),
        max: pick(['7', own()]),
        amount: '2',
        values: ['7'],
        pattern: '#',
        other: { table: other.name, value: `[${pick(other.columns).name}]` },
      },
    }),
    deleteRule: () => ({ id: idIn('rules') }),
    waive: () => ({
      rule: pick([idIn('rules'), ...BUILT_IN_RULES]),
      table,
      row: maybe(row()),
      column: column(),
      reason: 'Meant',
    }),
    unwaive: () => ({ id: idIn('waivers') }),
    addTimeline: () => ({ name: pick(NAMES), durationSec: 60 + below(60) }),
    addStarterTables: () => ({ model: pick(['loot', 'battle']), binding: {} }),
    editTimeline: () => ({
      scenario,
      set: [{ part: 'phases', row: 1, field: pick(['startSec', 'diffMult']), value: below(80) / 2 }],
      add: [
        { part: pick(['phases', 'triggers']), values: {} },
        { part: 'triggers', values: { triggerSec: below(60), density: 3 } },
      ].slice(below(2)),
      durationSec: maybe(90),
    }),
    stretchTimeline: () => ({ scenario, durationSec: 30 + below(90) }),
    playTimelineWith: () => ({ scenario, model: pick(['spawns', 'waves']) }),
    addTimelineRules: () => ({ scenario }),
    saveScenario: () => ({
      id: maybe(idIn('scenarios')),
      scenario: {
        name: pick(NAMES),
        model: 'loot',
        binding: {
          drop: { table: head.name, fields: { item: pick(head.columns).name, weight: { constant: '1' } } },
        },
      },
    }),
    saveSegment: () => ({
      segment: { name: pick(NAMES), model: 'waves', params: { avoid: below(10) / 10 } },
    }),
    saveTarget: () => ({
      target: { name: pick(NAMES), scenario, metric: 'itemsPerRun', min: pick([below(9), `sum(${far()})`]) },
    }),
    saveStudy: () => ({ study: { name: pick(NAMES), knobs: [{ address: address() }] } }),
    saveProposal: () => ({
      proposal: { name: pick(NAMES), lines: [{ address: address(), before: text(), after: text() }] },
    }),
    deleteSetting() {
      const kind = pick(['scenarios', 'segments', 'targets', 'studies', 'proposals']);
      return { kind, id: idIn(kind) };
    },
  };
}
