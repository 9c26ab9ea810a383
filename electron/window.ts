import path from 'node:path';
import { BrowserWindow, dialog, screen, type Event, type Rectangle } from 'electron';
import type { Translator } from '../src/core/i18n/translator';
import { APP_ROOT } from '../src/main/disk/locations';
import type { Session } from '../src/main/session/session';
import { connect } from './connect';
import { saveDownload } from './dialogs';
import { finishWork } from './finish-work';
import { lockDown } from './lock-down';
import { showTextMenu } from './menu';
import { SCREENS_URL } from './screens';

/** A page that crashes again this soon may do so for ever, so the user is asked. */
const CRASH_MILLISECONDS = 10_000;

/** Whether remembered bounds are still visible, as the monitor that the window was on may be gone. */
function isOnScreen({ x, y, width }: Rectangle): boolean {
  return screen.getAllDisplays().some(({ workArea: area }) => {
    const overlapsSideways = x + width > area.x + 100 && x < area.x + area.width - 100;
    return overlapsSideways && y >= area.y - 10 && y < area.y + area.height - 100;
  });
}

/** Every edit is already stored, so a crashed page loses nothing by loading again. */
function reloadAfterCrash(window: BrowserWindow, words: () => Translator): void {
  const page = window.webContents;
  let lastCrash = -Infinity;
  page.on('render-process-gone', async (_, { reason }) => {
    if (reason === 'clean-exit') return;
    if (performance.now() - lastCrash < CRASH_MILLISECONDS) {
      const { t } = words();
      // A page that crashed before it was drawn has left the window hidden.
      window.show();
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message: t('desktop.crashed'),
        detail: t('desktop.crashedDetail'),
        buttons: [t('desktop.tryAgain'), t('menu.quit')],
        cancelId: 0,
      });
      if (response === 1) return window.close();
    }
    lastCrash = performance.now();
    // Electron is still clearing up the dead process while it reports it.
    setImmediate(() => page.isDestroyed() || page.reload());
  });
}

function closeWhenSaved(window: BrowserWindow, session: Session, words: () => Translator): void {
  async function close(event: Event): Promise<void> {
    event.preventDefault();
    session.preferences.update({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
    await finishWork(window, session, words());
    if (!window.isDestroyed()) window.destroy();
  }
  window.on('close', close);
  // When Windows shuts down or logs off, only these two events fire. Shutdown is delayed only while a file is being
  // written.
  window.on('query-session-end', (event) =>
    session.opened?.fileWriter.underWay ? close(event) : finishWork(window, session, words()),
  );
  window.on('session-end', () => session.closeProject());
}

export function createWindow(session: Session, words: () => Translator): BrowserWindow {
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
  reloadAfterCrash(window, words);
  closeWhenSaved(window, session, words);
  window.webContents.on('context-menu', (_, place) => showTextMenu(words(), place));
  window.webContents.session.on('will-download', (_, item) => saveDownload(words(), item));
  window.once('ready-to-show', () => {
    if (maximized) window.maximize();
    window.show();
  });
  void window.loadURL(SCREENS_URL);
  return window;
}
