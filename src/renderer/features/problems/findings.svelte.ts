// The findings from the latest run of the project's rules.
import type { Problem } from '../../../core/base/problems';
import type { Severity } from '../../../core/project/rule';
import type { Report } from '../../../core/rules/report';
import { api } from '../../backend/api';
import { liveQuery } from '../../state/live-query.svelte';

let checked = $state.raw<ReturnType<typeof liveQuery<Report>>>();
const report = $derived(checked?.answer ?? []);
const open = $derived(report.filter(({ waived }) => !waived));

const byCell = $derived.by(() => {
  const found: Record<
    number,
    Record<number, Record<number, { severity: Severity; name?: string; problem: Problem }[]>>
  > = {};
  for (const { table, severity, name, findings } of open)
    for (const { row = -1, column = -1, problem } of findings)
      (((found[table] ??= {})[row] ??= {})[column] ??= []).push({ severity, name, problem });
  return found;
});

export const findings = {
  get report() {
    return report;
  },
  get isCurrent() {
    return checked?.isCurrent ?? false;
  },
  /** Why the rules could not be run. */
  get failure() {
    return checked?.problems ?? [];
  },
  /** Returns the findings for one cell, with errors first. */
  at: (table: number, row: number, column: number) => byCell[table]?.[row]?.[column],
  inRow: (table: number, row: number) => Object.values(byCell[table]?.[row] ?? {}).flat(),
  count: (severity: Severity, table?: number) =>
    open.reduce(
      (sum, group) =>
        sum + (group.severity === severity && (table ?? group.table) === group.table ? group.count : 0),
      0,
    ),
};

/** Runs the rules after every change, for as long as the calling component is mounted. */
export function trackFindings(snapshot: () => string): void {
  checked = liveQuery(() => (snapshot(), () => api.checkRules({})));
}
