import { deserialize, serialize } from 'node:v8';
import type { Outcome } from '../../core/base/problems';

export interface ToWorker {
  task: string;
  input: unknown;
}

export type FromWorker = { progress: unknown } | { outcome: Outcome<unknown> };

/**
 * Electron's ports clone a message as a browser does, which turns every Buffer in it into a plain Uint8Array. So a
 * message to or from a utility process travels as bytes, in the form that Node uses for a child process.
 */
export const encodeMessage = (message: ToWorker | FromWorker): Uint8Array => serialize(message);
export const decodeMessage = <Message extends ToWorker | FromWorker>(bytes: Uint8Array): Message =>
  deserialize(bytes);

/** A utility process in the desktop app, and a child process elsewhere. */
export interface WorkerProcess {
  send(message: ToWorker): void;
  kill(): void;
}

export type SpawnWorker = (listeners: {
  onMessage(message: FromWorker): void;
  onExit(): void;
}) => WorkerProcess;
