// Turns what differs between two snapshots into the lines of a proposal.
import type { ModelInfo } from '../../sdk';
import { spellSource } from '../binding/field-sources';
import { paramsInFilter } from '../binding/row-filter';
import { countChanges, type RowChange, type TableChanges } from '../diff/changes';
import { matchSettings } from '../diff/match';
import { compareSnapshots } from '../diff/project';
import { rewriteFormulas } from '../edits/follow-renames';
import { Draft } from '../project/draft';
import { formatKnobAddress } from '../project/knob-address';
import { ROW_FILTER, type FieldSource } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { ProposalLine } from '../project/study';
import { cellsFor, formatRowAddress, holdsCells, spellRow } from '../proposals/row-lines';
import { spellName } from '../syntax/tokens';
import { formatAddress, nameRow } from '../tables/address';
import { isResult, keyOf, textOf, type Column, type Row, type Table } from '../tables/table';

function paramLines(before: Snapshot, after: Snapshot, models: readonly ModelInfo[]): ProposalLine[] {
  return (['scenario', 'segment'] as const).flatMap((kind) =>
    matchSettings(before.all(`${kind}s`), after.all(`${kind}s`)).pairs.flatMap(([old, now]) => {
      const declared = models.find(({ name }) => name === now.model)?.params ?? {};
      return Object.keys({ ...old.params, ...now.params }).flatMap((name) => {
        // A proposal line cannot say that a segment stops setting a parameter, so that change gets no line.
        const [from, to] = [old, now].map(
          ({ params }) => params[name] ?? (kind === 'scenario' ? declared[name]?.default : undefined),
        );
        return from === undefined || to === undefined || from === to
          ? []
          : { address: `@${name}`, [kind]: now.name, before: String(from), after: String(to) };
      });
    }),
  );
}

const newNameOf = ({ facts }: TableChanges, { name }: { name: string }): string =>
  facts.find(({ subject, field, before }) => subject === 'column' && field?.[0] === 'name' && before === name)
    ?.after ?? name;

/** Gives the formulas in `before` the later names, so that following a rename does not count as a change. */
function withNewNames(before: Snapshot, tables: readonly TableChanges[]): Snapshot {
  const draft = new Draft(before);
  rewriteFormulas(draft, before, (mention) => {
    const head = before.head(mention.table);
    const changes = tables.find(({ formerName }) => formerName === head.name);
    const column = mention.kind === 'column' && head.columns.find(({ id }) => id === mention.column);
    if (!changes || (!column && mention.kind !== 'table')) return undefined;
    const [old, now] = column ? [column.name, newNameOf(changes, column)] : [head.name, changes.name];
    return old === now ? undefined : spellName(now);
  });
  return draft.snapshot;
}

/** Makes a line for each changed field that has a formula on either side and is bound to the same table. */
function fieldLines(before: Snapshot, after: Snapshot, tables: readonly TableChanges[]): ProposalLine[] {
  const isFormula = (source?: FieldSource) => typeof source === 'object' && 'formula' in source;
  return matchSettings(before.all('scenarios'), after.all('scenarios')).pairs.flatMap(([old, now]) =>
    Object.entries(now.binding).flatMap(([input, { table, fields }]) => {
      const earlier = old.binding[input];
      const changes = tables.find(({ name }) => name === table);
      if (!earlier || earlier.table !== (changes?.formerName ?? table)) return [];
      // A filter that adds or drops a parameter gets no line, because the scenario would have to change too.
      const [had, has] = [earlier, { table, fields }].map((bound) =>
        paramsInFilter(bound)
          .map(({ name }) => name)
          .join(),
      );
      return Object.keys({ ...earlier.fields, ...fields }).flatMap((field): ProposalLine | [] => {
        if (field === ROW_FILTER && had !== has) return [];
        const [was, is] = [earlier.fields[field], fields[field]];
        const renamed = changes && typeof was === 'string' ? newNameOf(changes, { name: was }) : was;
        const [from, to] = [spellSource(renamed), spellSource(is)];
        if (![was, is].some(isFormula) || from === undefined || to === undefined || from === to) return [];
        return { kind: 'field', address: `${input}.${field}`, scenario: now.name, before: from, after: to };
      });
    }),
  );
}

/** One table on both sides. The earlier side's columns have their later names. */
interface Sides {
  old: Table;
  now: Table;
  /** The columns that both have. */
  columns: [old: Column, now: Column][];
}

function formulaLines({ old, now, columns }: Sides): ProposalLine[] {
  return columns.flatMap(([from, to]) => {
    if (from.formula === to.formula) return [];
    const [table, column] = from.formula === undefined ? [now, to] : [old, from];
    const hasOverrides = !(from.formula && to.formula) && table.rows.some((row) => !isResult(row, column));
    return {
      kind: 'formula',
      address: formatKnobAddress({ table: now.name, column: to.name }),
      before: from.formula ?? '',
      after: to.formula ?? '',
      ...(hasOverrides && { hasOverrides }),
    };
  });
}

/** A cell that a formula fills on both sides gets no line, since its change follows from other lines. */
function cellLines({ old, now, columns }: Sides, changes: TableChanges, { cells, before, after }: RowChange) {
  return cells.flatMap(({ column: position, isRespelled }): ProposalLine | [] => {
    const [from, to] = columns.find(([, { name }]) => name === changes.columns[position]!.name)!;
    const row = now.rows[after!.index]!;
    const [was, is] = [isResult(old.rows[before!.index]!, from), isResult(row, to)];
    // An earlier release did not tag a workbook's results, and nobody can type a workbook's formula here.
    const wasUntagged =
      is &&
      to.formula === undefined &&
      from.formula === undefined &&
      !old.rows[before!.index]!.tags?.[from.id]?.override;
    if (isRespelled || (was && is) || wasUntagged) return [];
    return {
      address: formatAddress(now.name, nameRow(now, row, after!.index), to.name),
      before: before!.texts[position]!,
      after: after!.texts[position]!,
      ...((was || is) && { computed: was ? 'before' : 'after' }),
    };
  });
}

/** Makes a line for each row at `indexes` of `table`, which are the rows that `other` lacks. */
function rowLines(
  name: string,
  table: Table,
  other: Table,
  indexes: number[],
  side: 'before' | 'after',
): ProposalLine[] {
  if (indexes.length === 0) return [];
  const keyIn = (own: Table) => (row: Row) => keyOf(own, row).join('\0');
  const [own, others] = [table, other].map((each) => Map.groupBy(each.rows, keyIn(each)));
  const earlier = new Map<string, number>();
  return indexes.map((index) => {
    const row = table.rows[index]!;
    const cells = table.columns.flatMap((column) =>
      isResult(row, column) ? [] : { column: column.name, text: textOf(row, column) },
    );
    const [key, joined, content] = [keyOf(table, row), keyIn(table)(row), JSON.stringify(cells)];
    const isKeyed = key.some(Boolean) && own!.get(joined)!.length === 1 && !others!.has(joined);
    const shared = cellsFor(other, cells);
    const twins = isKeyed
      ? 0
      : (earlier.get(content) ?? other.rows.filter((each) => holdsCells(each, shared)).length);
    earlier.set(content, twins + 1);
    return {
      kind: 'row',
      address: formatRowAddress(name, isKeyed ? { key } : { position: index + 1 }),
      ...{ before: '', after: '', [side]: spellRow(cells) },
      row: { cells, position: index + 1, ...(twins > 0 && { twins }) },
    };
  });
}

function tableLines(before: Snapshot, after: Snapshot, changes: TableChanges): ProposalLine[] {
  const [former, now] = [before.table(changes.formerName!), after.table(changes.id!)];
  const old = {
    ...former,
    columns: former.columns.map((column) => ({ ...column, name: newNameOf(changes, column) })),
  };
  const columns = now.columns.flatMap((to): Sides['columns'] => {
    const from = old.columns.find(({ name }) => name === to.name);
    return from ? [[from, to]] : [];
  });
  const sides = { old, now, columns };
  const indexesOf = (state: RowChange['state']) =>
    changes.rows.flatMap((row) => (row.state === state ? (row.after ?? row.before)!.index : []));
  return [
    ...formulaLines(sides),
    ...changes.rows.flatMap((row) => cellLines(sides, changes, row)),
    ...rowLines(now.name, old, now, indexesOf('removed'), 'before'),
    ...rowLines(now.name, now, old, indexesOf('added'), 'after'),
  ];
}

/** `others` counts the changes that no line can carry: to tables, columns, the order of rows and the like. */
export function linesBetween(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
): { lines: ProposalLine[]; others: number } {
  const changes = compareSnapshots(before, after, models);
  const changed = changes.tables.filter(({ state }) => state === 'changed');
  const renamed = withNewNames(before, changed);
  const settingLines = [...fieldLines(renamed, after, changed), ...paramLines(before, after, models)];
  const left = changes.tables.map((table) => ({
    ...table,
    counts: { added: 0, removed: 0, changed: 0, respelled: 0, moved: table.counts.moved },
    facts: table.facts.filter(({ field }) => !['formula', 'override'].includes(field?.[0] ?? '')),
  }));
  const settings = changes.settings.filter(
    ({ subject }) => subject === 'scenarios' || subject === 'segments',
  );
  return {
    lines: [...changed.flatMap((table) => tableLines(renamed, after, table)), ...settingLines],
    others: Math.max(0, countChanges({ tables: left, settings }) - settingLines.length),
  };
}
