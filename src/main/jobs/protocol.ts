import type { Outcome } from '../../core/problems';

export interface ToWorker {
  task: string;
  input: unknown;
}

export type FromWorker = { progress: unknown } | { outcome: Outcome<unknown> };

/** A utility process in the desktop app, and a child process elsewhere. */
export interface WorkerProcess {
  send(message: ToWorker): void;
  kill(): void;
}

export type SpawnWorker = (listeners: {
  onMessage(message: FromWorker): void;
  onExit(): void;
}) => WorkerProcess;
