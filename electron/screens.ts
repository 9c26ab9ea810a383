// Where the window's page comes from. A scheme of our own keeps it from reading other files, as a file: page could.
import { app, protocol } from 'electron';
import { screenFile } from '../src/main/disk/screen-files';

const SCHEME = 'steelyard';

/** The variable is set by `npm run dev`. */
export const SCREENS_URL = (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://app/`;

/** Only before the app is ready. The clipboard needs a secure page. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Only after it. */
export function serveScreens(): void {
  protocol.handle(SCHEME, ({ url }) => {
    const { body, ...head } = screenFile(new URL(url).pathname);
    return new Response(body, head);
  });
}
