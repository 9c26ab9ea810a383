import { z } from 'zod';
import { refuse } from '../../core/problems';
import { cellEditSchema, planEdits, resolveAssignments } from '../../core/project/edits';
import { putItem } from '../../core/project/operations';
import { locateRow, readRows } from '../../core/project/pages';
import type { Params } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { checkParams } from '../../core/simulation/field-values';
import { findModel } from '../../core/simulation/request';
import { models } from '../../models';
import { handler } from './handler';

const headOf = (snapshot: Snapshot, id: number) => snapshot.byId('tables', id) ?? refuse('changedSince');

function setParams(snapshot: Snapshot, params: Params, scenarioName: string | undefined) {
  const [first] = Object.keys(params);
  if (first === undefined) return [];
  const scenario = snapshot.scenario(scenarioName ?? refuse('whichScenario', { name: first }));
  const checked = checkParams(findModel(models, scenario.model), params);
  return [
    putItem(snapshot, 'scenarios', scenario.id, { ...scenario, params: { ...scenario.params, ...checked } }),
  ];
}

export const tableHandlers = {
  readRows: handler(
    z.object({ table: z.int(), start: z.int().min(0).default(0), end: z.int().min(0).optional() }),
    ({ table, start, end }, { session }) => {
      const { working } = session.project;
      return readRows(working.objects, headOf(working, table).groups, start, end);
    },
  ),

  /** The position of a row, or null if it is gone. */
  locateRow: handler(z.object({ table: z.int(), row: z.int() }), ({ table, row }, { session }) => {
    const { working } = session.project;
    return locateRow(working.objects, headOf(working, table).groups, row)?.index ?? null;
  }),

  editCells: handler(z.object({ edits: z.array(cellEditSchema) }), ({ edits }, { session }) => {
    const { warnings } = session.project.commit({ action: 'editCells' }, (working) =>
      planEdits(working, edits),
    );
    return { warnings };
  }),

  /** Edits written as `ADDRESS=VALUE`, all or none. */
  assign: handler(
    z.object({ assignments: z.array(z.string()), scenario: z.string().optional() }),
    ({ assignments, scenario }, { session }) => {
      const { warnings, changed } = session.project.commit({ action: 'editCells' }, (working) => {
        const { edits, params } = resolveAssignments(working, assignments);
        const cells = planEdits(working, edits);
        const changed = cells.operations.length + Object.keys(params).length;
        return {
          ...cells,
          changed,
          operations: [...cells.operations, ...setParams(working, params, scenario)],
        };
      });
      return { warnings, changed };
    },
  ),
};
