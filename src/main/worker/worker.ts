// The entry of every worker process. It does one task at a time.
import { enableCompileCache, flushCompileCache } from 'node:module';
import { decodeMessage, encodeMessage, type FromWorker, type ToWorker } from '../pool/protocol';

interface ParentPort {
  on(event: 'message', listener: (event: { data: Uint8Array }) => void): void;
  postMessage(message: Uint8Array): void;
}

// Node ends a process for this, and the pool then replaces it. Electron only warns, and the task would never end.
process.on('unhandledRejection', (reason) => {
  throw reason;
});

// Only what is loaded after this comes from the cache.
enableCompileCache();
const loaded = Promise.all([import('./tasks'), import('../../core/base/problems')]);

// Only Electron's utility processes have this.
const { parentPort } = process as { parentPort?: ParentPort };

function send(message: FromWorker): void {
  if (parentPort) parentPort.postMessage(encodeMessage(message));
  // With a callback, a parent that has gone is no error.
  else process.send?.(message, () => {});
}

async function perform({ task, input }: ToWorker): Promise<void> {
  const [{ tasks }, { toOutcome }] = await loaded;
  const work = tasks[task as keyof typeof tasks] as (
    input: unknown,
    progress: (state: unknown) => void,
  ) => unknown;
  const outcome = await toOutcome(() => work(input, (progress) => send({ progress })));
  // A worker is killed, so it has no exit at which to write the cache. This does nothing once it is written.
  flushCompileCache();
  send({ outcome });
}

// A terminal sends Ctrl+C to every process of a command. What it means is for the parent to decide.
process.on('SIGINT', () => {});

if (parentPort) parentPort.on('message', ({ data }) => void perform(decodeMessage<ToWorker>(data)));
else process.on('message', (message: ToWorker) => void perform(message));
