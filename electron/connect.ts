import type { WebContents } from 'electron';
import { serveChannel } from '../src/main/api/serve-channel';
import type { Session } from '../src/main/session/session';
import { HELLO_CHANNEL, RPC_CHANNEL } from './channels';

/**
 * Gives each page load its own connection, so that a reload or a crash cancels the previous page's calls, except edits
 * and writes. Only this window's messages are handled, and it cannot load any other page or frame.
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
