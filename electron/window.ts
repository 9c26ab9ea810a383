import path from 'node:path';
import { BrowserWindow, screen, type Rectangle, type WebContents } from 'electron';
import { APP_ROOT } from '../src/main/locations';
import type { Session } from '../src/main/session';
import { connect } from './connect';
import { lockDown } from './lock-down';
import { SCREENS_URL } from './screens';

/** A page that crashes again this soon would do so for ever. */
const CRASH_MILLISECONDS = 10_000;

/** A monitor that the window was on may be gone. */
function isOnScreen({ x, y, width }: Rectangle): boolean {
  return screen.getAllDisplays().some(({ workArea: area }) => {
    return (
      x + width > area.x + 100 &&
      x < area.x + area.width - 100 &&
      y >= area.y - 10 &&
      y < area.y + area.height - 100
    );
  });
}

/** Every edit is already stored, so a crashed page loses nothing by loading again. */
function reloadAfterCrash(page: WebContents): void {
  let lastCrash = -Infinity;
  page.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit' || performance.now() - lastCrash < CRASH_MILLISECONDS) return;
    lastCrash = performance.now();
    // Electron is still clearing up the dead process while it reports it.
    setImmediate(() => page.isDestroyed() || page.reload());
  });
}

export function createWindow(session: Session): BrowserWindow {
  const { maximized = false, ...remembered } = session.preferences.read().window ?? {};
  const window = new BrowserWindow({
    ...('x' in remembered && isOnScreen(remembered) ? remembered : { width: 1360, height: 860 }),
    minWidth: 900,
    minHeight: 560,
    show: false,
    icon: path.join(APP_ROOT, 'resources', 'icon.png'),
    webPreferences: {
      preload: path.join(APP_ROOT, 'out', 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  lockDown(window.webContents);
  connect(window.webContents, session);
  reloadAfterCrash(window.webContents);
  window.once('ready-to-show', () => {
    if (maximized) window.maximize();
    window.show();
  });
  window.on('close', () =>
    session.preferences.update({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } }),
  );
  void window.loadURL(SCREENS_URL);
  return window;
}
