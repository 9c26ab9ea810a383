import { constants } from 'node:os';
import { problem } from '../../core/base/problems';
import { WORKING } from '../../core/history/graph';
import type { Api, Returned } from '../../main/api';
import type { Host, Session } from '../../main/session/session';
import { printProblems } from './output';

export type ProjectInfo = NonNullable<Returned<'describeProject'>>;

let onInterrupt: (() => void) | undefined;

/** The next Ctrl+C does this, and only the one after it ends the command. */
export const interceptInterrupt = (handle: () => void): void => void (onInterrupt = handle);

/** The backend is loaded only now, so that `--help` and usage errors do not wait for it. */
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
    // Being told to stop is how a server ends well, and how a command is cut short.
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
  /** Set, either way, by a command that runs models. It then takes in their files' changes. */
  trust?: boolean;
  /** Further versions that it plays. Null is the last that was saved. */
  alsoPlays?: (string | null)[];
}

export function withProject<T>(
  target: string,
  options: OpenOptions,
  work: (api: Api, project: ProjectInfo) => Promise<T>,
): Promise<T> {
  return withSession(options, async (api, session) => {
    const { trust, version = WORKING, alsoPlays = [] } = options;
    // The workers that will play start while the project opens.
    if (trust !== undefined) session.pool.warmUp();
    await api.openProject({ target });
    session.refuseChangesToCopy();
    if (trust !== undefined) await api.reloadModels({ trust, versions: [version, ...alsoPlays] });
    const result = await work(api, (await api.describeProject({ version: options.version }))!);
    const { rescue } = session.opened!.fileWatch;
    if (rescue)
      printProblems('warning', [problem(RESCUES[rescue.reason], { copy: rescue.copy }, { place: target })]);
    return result;
  });
}
