// Serves the window's page from a custom scheme, because a `file:` page could read other files.
import { app, protocol } from 'electron';
import { screenFile } from '../src/main/disk/screen-files';

const SCHEME = 'steelyard';

/** The variable is set by `npm run dev`. */
export const SCREENS_URL = (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://app/`;

/** Call this before the app is ready. The scheme is secure because the clipboard API requires that. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Call this after the app is ready. */
export function serveScreens(): void {
  protocol.handle(SCHEME, ({ url }) => {
    const { body, ...head } = screenFile(new URL(url).pathname);
    return new Response(body, head);
  });
}
