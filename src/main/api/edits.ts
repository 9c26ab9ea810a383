// Every entry of the two registries, `core/edits` and `core/queries`, becomes the handler of the same name.
import { z } from 'zod';
import { changes, type ChangeName } from '../../core/edits';
import { firstPlaceOf } from '../../core/project/operations';
import { queries, type QueryName } from '../../core/queries';
import type { Query } from '../../core/queries/query';
import type { ChangeResult } from '../edits/editor';
import { runHereOrInWorker } from '../edits/page-limit';
import { mainPlanner } from '../edits/planner';
import { handler, queuedHandler, type Context, type Handler } from './handler';

const LISTED_FINDINGS = 1000;

type ChangeHandlers = {
  [Name in ChangeName]: Handler<(typeof changes)[Name]['schema'], Promise<ChangeResult<Name>>>;
};

type QueryHandlers = {
  [Name in QueryName]: (typeof queries)[Name] extends Query<infer Schema, infer Answer>
    ? Handler<Schema, Promise<Answer>>
    : never;
};

export const editHandlers = {
  ...(handlersFor(changes, changeHandler) as ChangeHandlers),
  ...(handlersFor(queries, queryHandler) as QueryHandlers),
  undo: undoOrRedoHandler('undo'),
  redo: undoOrRedoHandler('redo'),
  listSteps: handler(z.void(), (_, { session }) => session.project.steps.list()),
  checkRules: handler(z.object({ all: z.boolean().optional(), version: z.string().optional() }), checkRules),
};

function handlersFor<Name extends string>(registry: Record<Name, unknown>, make: (name: Name) => unknown) {
  return Object.fromEntries((Object.keys(registry) as Name[]).map((name) => [name, make(name)]));
}

function changeHandler(name: ChangeName) {
  return queuedHandler(changes[name].schema, (input, { editor, signal }) =>
    editor.applyChange(name, input, signal),
  );
}

function queryHandler(name: QueryName) {
  return handler(queries[name].schema, (input, { session, signal }) => {
    const { version } = (input ?? {}) as { version?: string };
    return runHereOrInWorker(
      session.host.origin,
      (limit) => mainPlanner.answerQuery(limit(session.project.at(version)), name, input),
      () => session.pool.run('answerQuery', { ...session.refTo(version), name, input }, { signal }),
    );
  });
}

/** The call returns the place in the tables that changed last, if any, so that the screen can show it. */
function undoOrRedoHandler(direction: 'undo' | 'redo') {
  return queuedHandler(z.object({ through: z.int() }).or(z.void()), (input, { editor }) =>
    firstPlaceOf(editor.undoOrRedo(direction, input?.through)),
  );
}

/** Lists the first findings of each rule in each table, or `all` of them. */
function checkRules({ all, version }: { all?: boolean; version?: string }, { session, signal }: Context) {
  const [{ opening }, limit] = [session.project, all ? undefined : LISTED_FINDINGS];
  return session.pool.run('checkRules', { ...session.refTo(version), opening, limit }, { signal });
}
