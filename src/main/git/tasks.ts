import { mergeFiles } from './merge-driver';

export const gitTasks = { mergeFiles };

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof gitTasks> {}
}
