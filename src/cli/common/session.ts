import { constants } from 'node:os';
import { problem } from '../../core/base/problems';
import { WORKING } from '../../core/history/graph';
import type { Api, Returned } from '../../main/api';
import type { Host, Session } from '../../main/session/session';
import { printWarnings } from './output';

export type ProjectInfo = NonNullable<Returned<'describeProject'>>;

let onInterrupt: (() => void) | undefined;

/** Makes the next Ctrl+C call `handle` instead of exiting. A second Ctrl+C still ends the command. */
export const interceptInterrupt = (handle: () => void): void => void (onInterrupt = handle);

/** Imports the backend on demand, so that `--help` and usage errors do not wait for it to load. */
export async function startSession(
  host: Pick<Host, 'origin' | 'jobs'>,
): Promise<{ session: Session; api: Api }> {
  const [{ Session }, { localApi }, { spawnChildWorker }] = await Promise.all([
    import('../../main/session/session'),
    import('../../main/api'),
    import('../../main/pool/child-worker'),
  ]);
  const session = new Session({ ...host, spawnWorker: spawnChildWorker });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // A signal is the normal way to stop a server (status 0), but it interrupts a command (128 + its number).
    const status = host.origin === 'app' ? 0 : 128 + constants.signals[signal];
    process.on(signal, () => {
      const handle = signal === 'SIGINT' ? onInterrupt : undefined;
      onInterrupt = undefined;
      if (handle) handle();
      else void session.end().finally(() => process.exit(status));
    });
  }
  return { session, api: localApi(session) };
}

export async function withSession<T>(
  options: { jobs?: number },
  work: (api: Api, session: Session) => Promise<T>,
): Promise<T> {
  const { session, api } = await startSession({ origin: 'cli', jobs: options.jobs });
  try {
    return await work(api, session);
  } finally {
    await session.end();
  }
}

const RESCUES = { replaced: 'projectReplaced', gone: 'projectGone' } as const;

interface OpenOptions {
  jobs?: number;
  version?: string;
  /** Commands that run models set this to true or false, which also reloads any model files that have changed. */
  trust?: boolean;
  /** Other versions whose models the command runs. Null stands for the last saved version. */
  alsoPlays?: (string | null)[];
}

export function withProject<T>(
  target: string,
  options: OpenOptions,
  work: (api: Api, project: ProjectInfo) => Promise<T>,
): Promise<T> {
  return withSession(options, async (api, session) => {
    const { trust, version = WORKING, alsoPlays = [] } = options;
    // The workers start now, so that they are ready by the time the project is open.
    if (trust !== undefined) session.pool.warmUp();
    await api.openProject({ target });
    session.current.refuseChangesToCopy();
    if (trust !== undefined) await api.reloadModels({ trust, versions: [version, ...alsoPlays] });
    const result = await work(api, (await api.describeProject({ version: options.version }))!);
    printWarnings([...session.project.revisions.values()].flatMap(({ warnings }) => warnings));
    const { rescue } = session.opened!.fileWatch;
    if (rescue) printWarnings([problem(RESCUES[rescue.reason], { copy: rescue.copy }, { place: target })]);
    return result;
  });
}
