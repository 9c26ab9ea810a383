// The entry of every worker process. It does one task at a time.
import { enableCompileCache, flushCompileCache } from 'node:module';
import { decodeMessage, encodeMessage, type FromWorker, type ToWorker } from '../pool/protocol';

interface ParentPort {
  on(event: 'message', listener: (event: { data: Uint8Array }) => void): void;
  postMessage(message: Uint8Array): void;
}

// Node exits on an unhandled rejection, and the pool replaces the worker. Electron only warns, so the task would hang.
process.on('unhandledRejection', (reason) => {
  throw reason;
});

// Only what is loaded after this comes from the cache.
enableCompileCache();
const loaded = Promise.all([import('../runs/tasks'), import('../../core/base/problems')]);

// Only Electron's utility processes have this.
const { parentPort } = process as { parentPort?: ParentPort };

function send(message: FromWorker): void {
  if (parentPort) parentPort.postMessage(encodeMessage(message));
  // Passing a callback prevents an error if the parent has already exited.
  else process.send?.(message, () => {});
}

async function perform({ task, input }: ToWorker): Promise<void> {
  const [{ runTasks }, { toOutcome }] = await loaded;
  // Most workers only ever play trials, and start sooner without the file formats that the other tasks load.
  const tasks = task in runTasks ? runTasks : (await import('./tasks')).tasks;
  const work = tasks[task as keyof typeof tasks] as (
    input: unknown,
    progress: (state: unknown) => void,
  ) => unknown;
  const outcome = await toOutcome(() => work(input, (progress) => send({ progress })));
  // Node writes the compile cache on exit, but workers are killed. This does nothing once the cache is written.
  flushCompileCache();
  send({ outcome });
}

// A terminal sends Ctrl+C to every process of a command. Workers ignore it, and the parent decides what to stop.
process.on('SIGINT', () => {});

if (parentPort) parentPort.on('message', ({ data }) => void perform(decodeMessage<ToWorker>(data)));
else process.on('message', (message: ToWorker) => void perform(message));
