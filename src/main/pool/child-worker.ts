import { fork } from 'node:child_process';
import { WORKER_ENTRY } from '../disk/locations';
import type { FromWorker, SpawnWorker } from './protocol';

export const spawnChildWorker: SpawnWorker = ({ onMessage, onExit }) => {
  // A model that prints must not spoil JSON on standard output, so all that it prints goes to standard error.
  const child = fork(WORKER_ENTRY, {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  child.on('message', (message) => onMessage(message as FromWorker));
  child.on('exit', onExit);
  child.on('error', () => child.pid === undefined && onExit());
  return { send: (message) => child.send(message), kill: () => child.kill('SIGKILL') };
};
