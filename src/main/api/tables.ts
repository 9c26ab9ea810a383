import { z } from 'zod';
import { refuse } from '../../core/problems';
import { cellEditSchema, planEdits, resolveAssignments } from '../../core/project/edits';
import { putItem } from '../../core/project/operations';
import { locateRow, readRows } from '../../core/project/pages';
import { nameSchema, type Params } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { addColumn, addRow, deleteColumn, deleteRows } from '../../core/project/structure';
import { checkParams } from '../../core/simulation/field-values';
import { findModel } from '../../core/simulation/request';
import { COLUMN_TYPES } from '../../core/tables/table';
import { models } from '../../models';
import { handler } from './handler';

/** Typing over a cell that Excel computes has to be asked for. */
const overwriteFormulas = z.boolean().optional();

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

  editCells: handler(
    z.object({ edits: z.array(cellEditSchema), overwriteFormulas }),
    ({ edits, ...options }, { session }) => {
      const { warnings } = session.project.commit({ action: 'editCells' }, (working) =>
        planEdits(working, edits, options),
      );
      return { warnings };
    },
  ),

  /** Edits written as `ADDRESS=VALUE`, all or none. */
  assign: handler(
    z.object({ assignments: z.array(z.string()), scenario: z.string().optional(), overwriteFormulas }),
    ({ assignments, scenario, ...options }, { session }) => {
      const { warnings, changed } = session.project.commit({ action: 'editCells' }, (working) => {
        const { edits, params } = resolveAssignments(working, assignments);
        const cells = planEdits(working, edits, options);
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

  /** The cells of a table that Excel computes. */
  computedCells: handler(z.object({ table: z.string() }), ({ table }, { session, signal }) =>
    session.pool.run('computedCells', { ...session.snapshotRef, table }, { signal }),
  ),

  addRow: handler(
    z.object({ table: z.int(), cells: z.array(z.string()).default([]), after: z.int().optional() }),
    ({ table, cells, after }, { session }) => {
      const { operations } = session.project.commit({ action: 'addRow' }, (working) => ({
        operations: addRow(working, headOf(working, table), cells, after),
      }));
      return { row: operations[0].after[0]!.id };
    },
  ),

  deleteRows: handler(
    z.object({ table: z.int(), rows: z.array(z.int()) }),
    ({ table, rows }, { session }) => {
      session.project.commit({ action: 'deleteRows' }, (working) => ({
        operations: deleteRows(working, headOf(working, table), rows),
      }));
    },
  ),

  addColumn: handler(
    z.object({
      table: z.int(),
      name: nameSchema,
      type: z.enum(COLUMN_TYPES),
      description: z.string().default(''),
      after: z.int().optional(),
    }),
    ({ table, after, ...spec }, { session }) => {
      session.project.commit({ action: 'addColumn', name: spec.name }, (working) => ({
        operations: addColumn(working, headOf(working, table), spec, after),
      }));
    },
  ),

  deleteColumn: handler(z.object({ table: z.int(), column: z.int() }), ({ table, column }, { session }) => {
    const name = headOf(session.project.working, table).columns.find(({ id }) => id === column)?.name;
    const { warnings } = session.project.commit({ action: 'delete', name }, (working) =>
      deleteColumn(working, headOf(working, table), column),
    );
    return { warnings };
  }),
};
