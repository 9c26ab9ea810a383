import type { WebContents } from 'electron';
import { serveChannel } from '../src/main/api/serve-channel';
import type { Session } from '../src/main/session/session';
import { HELLO_CHANNEL, RPC_CHANNEL } from './channels';

/**
 * Each page that loads gets its own connection, so that a reload or a crash cancels what the last one had started,
 * except its edits and its writes. Only this window is heard, and it can hold no frame or page but ours.
 */
export function connect(page: WebContents, session: Session): void {
  let receive: ((message: string) => void) | undefined;
  let disconnect = () => {};
  const reconnect = () => {
    disconnect();
    let isCurrent = true;
    const stop = serveChannel(session, {
      post: (message) => isCurrent && !page.isDestroyed() && page.send(RPC_CHANNEL, message),
      on: (listener) => (receive = listener),
    });
    disconnect = () => {
      isCurrent = false;
      stop();
    };
  };
  page.ipc.on(HELLO_CHANNEL, reconnect);
  page.ipc.on(RPC_CHANNEL, (_, message: string) => receive?.(message));
  page.on('render-process-gone', () => disconnect());
  page.on('destroyed', () => disconnect());
}
