import type { WebContents } from 'electron';
import { SCREENS_URL } from './screens';

const PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write'];

function isOwn(url: string): boolean {
  const { protocol, host } = new URL(url);
  const own = new URL(SCREENS_URL);
  // The development server also reloads through a socket.
  const schemes = own.protocol === 'http:' ? ['http:', 'ws:'] : [own.protocol];
  return (
    ['blob:', 'data:', 'devtools:'].includes(protocol) || (schemes.includes(protocol) && host === own.host)
  );
}

/** The page can reach nothing but its own files, its backend and the clipboard. */
export function lockDown(page: WebContents): void {
  // A reload is the only navigation allowed.
  page.on('will-navigate', (event) => event.url === page.getURL() || event.preventDefault());
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  const { session } = page;
  session.webRequest.onBeforeRequest(({ url }, respond) => respond({ cancel: !isOwn(url) }));
  session.setPermissionCheckHandler((_, permission) => PERMISSIONS.includes(permission));
  session.setPermissionRequestHandler((_, permission, respond) => respond(PERMISSIONS.includes(permission)));
  // The spell checker would download a dictionary for each of its languages, even while it is off.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
}
