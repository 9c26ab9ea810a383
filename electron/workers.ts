import { utilityProcess } from 'electron';
import type { SpawnWorker } from '../src/main/jobs/protocol';
import { WORKER_ENTRY } from '../src/main/locations';

/** Only after the app is ready. */
export const spawnUtilityWorker: SpawnWorker = ({ onMessage, onExit }) => {
  const child = utilityProcess.fork(WORKER_ENTRY, [], { serviceName: 'Steelyard worker' });
  child.on('message', onMessage);
  child.on('exit', onExit);
  return {
    send: (message) => child.postMessage(message),
    // Until it has spawned there is no process, and kill() does nothing.
    kill: () => void (child.pid === undefined ? child.once('spawn', () => child.kill()) : child.kill()),
  };
};
