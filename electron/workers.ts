import { utilityProcess } from 'electron';
import { WORKER_ENTRY } from '../src/main/disk/locations';
import { decodeMessage, encodeMessage, type FromWorker, type SpawnWorker } from '../src/main/pool/protocol';

/** Call this only after the app is ready. */
export const spawnUtilityWorker: SpawnWorker = ({ onMessage, onExit }) => {
  const child = utilityProcess.fork(WORKER_ENTRY, [], { serviceName: 'Steelyard worker' });
  child.on('message', (bytes: Uint8Array) => onMessage(decodeMessage<FromWorker>(bytes)));
  // An 'error' with no listener would be thrown in this process. An 'exit' always follows it.
  child.on('error', (_, location) => console.error(`A worker stopped with a fatal error in ${location}.`));
  child.on('exit', onExit);
  return {
    send: (message) => child.postMessage(encodeMessage(message)),
    // Until it has spawned there is no process, and kill() does nothing.
    kill: () => void (child.pid === undefined ? child.once('spawn', () => child.kill()) : child.kill()),
  };
};
