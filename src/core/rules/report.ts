// Turns faults into findings that people can read, and sets aside those that are waived.
import type { Problem } from '../base/problems';
import type { Sheet } from '../formulas/book';
import { placeOf } from '../project/areas';
import type { BuiltInRule, Rule, RuleKind, Severity, Waiver } from '../project/rule';
import type { Scenario } from '../project/settings';
import type { Snapshot, Stored } from '../project/snapshot';
import { nameRow } from '../tables/address';
import type { Fault } from './check';
import { waiverFinder } from './waivers';

export interface Outcome {
  sheet: Sheet;
  rule: BuiltInRule | Stored<Rule>;
  severity: Severity;
  faults: Iterable<Fault[]>;
}

export interface Finding {
  /** The problem, with its address, and with its cell where it is about one. */
  problem: Problem;
  row?: number;
  column?: number;
  key: string | null;
  columnName: string | null;
  waiver?: { id: number; reason: string };
}

/** The findings of one rule in one table. TBDs with different owners are in separate groups. */
export interface FindingGroup {
  kind: BuiltInRule | RuleKind;
  /** A built-in check's name, or the id of a rule that the user made. */
  rule: Waiver['rule'];
  name?: string;
  severity: Severity;
  table: number;
  tableName: string;
  owner?: string;
  waived: boolean;
  count: number;
  findings: Finding[];
}

export type Report = FindingGroup[];

/** The first finding of each error that is not waived in the tables that a scenario is bound to. */
export function errorsInBoundTables(findings: Report, { binding }: Pick<Scenario, 'binding'>): Problem[] {
  const bound = new Set(Object.values(binding).map(({ table }) => table));
  return findings
    .filter(({ severity, waived, tableName }) => severity === 'error' && !waived && bound.has(tableName))
    .flatMap((group) => group.findings[0]?.problem ?? []);
}

function describe(sheet: Sheet, faults: { fault: Fault; waiver?: Stored<Waiver> }[]): Finding[] {
  const { head } = sheet;
  const placed = new Map(
    sheet.pick(new Set(faults.flatMap(({ fault }) => fault.row ?? []))).map((found) => [found.row.id, found]),
  );
  const positionOf = ({ fault }: (typeof faults)[number]) => placed.get(fault.row!)?.index ?? -1;
  return faults
    .toSorted((a, b) => positionOf(a) - positionOf(b))
    .map(({ fault: { row, column, problem }, waiver }) => {
      const [found, marked] = [placed.get(row!), head.columns.find(({ id }) => id === column)];
      const key = found ? nameRow(head, found.row, found.index) : null;
      const columnName = marked?.name ?? null;
      const where =
        found && marked
          ? placeOf(head, { ...found, column: marked })
          : { place: marked ? `${head.name}.${marked.name}` : head.name };
      return {
        problem: { ...problem, ...where },
        row,
        column,
        key,
        columnName,
        waiver: waiver && { id: waiver.id, reason: waiver.reason },
      };
    });
}

export function report(snapshot: Snapshot, outcomes: Outcome[], limit: number): Report {
  const waivers = snapshot.all('waivers');
  const groups = outcomes.flatMap(({ sheet, rule, severity, faults }) => {
    const about =
      typeof rule === 'string' ? { kind: rule, rule } : { kind: rule.kind, rule: rule.id, name: rule.name };
    const waiverOf = waiverFinder(
      sheet,
      waivers.filter((waiver) => waiver.rule === about.rule && waiver.table === sheet.head.id),
    );
    const parts = new Map<string, { count: number; listed: Parameters<typeof describe>[1] }>();
    for (const inRow of faults) {
      for (const fault of inRow) {
        const waiver = waiverOf(fault);
        const name = `${Boolean(waiver)} ${fault.owner}`;
        const part = parts.get(name) ?? parts.set(name, { count: 0, listed: [] }).get(name)!;
        if (++part.count <= limit) part.listed.push({ fault, waiver });
      }
    }
    // The groups are sorted by name, so that their order does not depend on which row was edited last.
    const inOrder = [...parts].sort(([a], [b]) => (a < b ? -1 : 1));
    return inOrder.map(([, { count, listed }]): FindingGroup => ({
      ...about,
      severity,
      table: sheet.head.id,
      tableName: sheet.head.name,
      owner: listed[0]!.fault.owner,
      waived: listed[0]!.waiver !== undefined,
      count,
      findings: describe(sheet, listed),
    }));
  });
  return groups.sort((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'));
}
