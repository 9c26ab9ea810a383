// Every change and query is a handler of the same name. Each is tried here first, and goes to a worker only if it
// turns out to be large, so that small edits are immediate and large ones block nothing.
import { z } from 'zod';
import type { Problem } from '../../core/base/problems';
import { changes, type ChangeName } from '../../core/edits';
import type { Change } from '../../core/edits/change';
import type { Snapshot } from '../../core/project/snapshot';
import { queries, type QueryName } from '../../core/queries';
import type { Query } from '../../core/queries/query';
import { quickPlanner, withPageLimit, TooLarge } from '../edits/planner';
import type { Session } from '../session/session';
import { handler, type Context, type Handler } from './handler';

const LISTED_FINDINGS = 1000;

type ChangeHandlers = {
  [Name in ChangeName]: (typeof changes)[Name] extends Change<infer Schema, infer Result>
    ? Handler<Schema, Promise<Result & { warnings: Problem[] }>>
    : never;
};

type QueryHandlers = {
  [Name in QueryName]: (typeof queries)[Name] extends Query<infer Schema, infer Answer>
    ? Handler<Schema, Promise<Answer>>
    : never;
};

/** The command line has no window to keep alive, and does everything itself but read a source file. */
async function hereOrInWorker<T>(
  { host }: Session,
  here: (limit: (snapshot: Snapshot) => Snapshot) => T,
  inWorker: () => Promise<T>,
): Promise<T> {
  try {
    return here(host.origin === 'app' ? withPageLimit : (snapshot) => snapshot);
  } catch (error) {
    if (error instanceof TooLarge) return inWorker();
    throw error;
  }
}

function makeChange(name: ChangeName, input: unknown, { session, signal }: Context) {
  const { project } = session;
  return session.inOrder(() =>
    hereOrInWorker(
      session,
      (limit) => project.commit((working) => quickPlanner.planChange(limit(working), name, input)).result,
      async () => {
        const from = session.snapshotRef;
        const planned = await session.pool.run('planChange', { ...from, name, input }, { signal });
        project.commitPlanned(from.snapshot, planned);
        return planned.result;
      },
    ),
  );
}

function ask(name: QueryName, input: unknown, { session, signal }: Context) {
  const { version } = (input ?? {}) as { version?: string };
  return hereOrInWorker(
    session,
    (limit) => quickPlanner.answerQuery(limit(session.project.at(version)), name, input),
    () => session.pool.run('answerQuery', { ...session.refTo(version), name, input }, { signal }),
  );
}

const handlersFor = <Name extends string>(
  registry: Record<Name, { schema: z.ZodType }>,
  run: (name: Name, input: unknown, context: Context) => unknown,
): unknown =>
  Object.fromEntries(
    (Object.keys(registry) as Name[]).map((name) => [
      name,
      handler(registry[name].schema, (input, context) => run(name, input, context)),
    ]),
  );

export const tableHandlers = {
  ...(handlersFor(changes, makeChange) as ChangeHandlers),
  ...(handlersFor(queries, ask) as QueryHandlers),

  /** Lists the first findings of each rule in each table, or `all` of them. */
  checkRules: handler(
    z.object({ all: z.boolean().optional(), version: z.string().optional() }),
    ({ all, version }, { session, signal }) =>
      session.pool.run(
        'checkRules',
        {
          ...session.refTo(version),
          opening: session.project.opening,
          limit: all ? undefined : LISTED_FINDINGS,
        },
        { signal },
      ),
  ),
};
