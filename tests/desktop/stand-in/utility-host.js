// Makes a child process look like an Electron utility process to the script that it runs.
import { EventEmitter } from 'node:events';
import { pathToFileURL } from 'node:url';

const send = process.send?.bind(process);
const port = Object.assign(new EventEmitter(), {
  postMessage: (/** @type {object} */ message) => send?.(message),
});
Object.assign(process, { parentPort: port });

// As in Electron, messages wait until the script listens, come wrapped, and are cloned as a browser clones them.
const loaded = import(pathToFileURL(process.argv[2] ?? '').href);
process.on(
  'message',
  (data) => void loaded.then(() => port.emit('message', { data: structuredClone(data) })),
);
