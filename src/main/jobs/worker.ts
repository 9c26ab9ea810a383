// The entry of every worker process. It does one task at a time.
import { toOutcome } from '../../core/problems';
import type { FromWorker, ToWorker } from './protocol';
import { tasks } from './tasks';

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToWorker }) => void): void;
  postMessage(message: FromWorker): void;
}

// Only Electron's utility processes have this.
const { parentPort } = process as { parentPort?: ParentPort };

function send(message: FromWorker): void {
  if (parentPort) parentPort.postMessage(message);
  // With a callback, a parent that has gone is no error.
  else process.send?.(message, () => {});
}

async function perform({ task, input }: ToWorker): Promise<void> {
  const work = tasks[task as keyof typeof tasks] as (
    input: unknown,
    progress: (state: unknown) => void,
  ) => unknown;
  send({ outcome: await toOutcome(() => work(input, (progress) => send({ progress }))) });
}

// A terminal sends Ctrl+C to every process of a command. What it means is for the parent to decide.
process.on('SIGINT', () => {});

if (parentPort) parentPort.on('message', ({ data }) => void perform(data));
else process.on('message', (message: ToWorker) => void perform(message));
