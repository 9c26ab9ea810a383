import { loadCode } from './load';

export const ownModelTasks = { loadCode };

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof ownModelTasks> {}
}
