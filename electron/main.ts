import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog, nativeTheme, type BrowserWindow } from 'electron';
import type { CommandName } from '../src/core/base/commands';
import { resolveLanguage, translator } from '../src/core/i18n/translator';
import { makeFolder } from '../src/main/disk/files';
import { APP_ROOT, userDataFolder } from '../src/main/disk/locations';
import { Session } from '../src/main/session/session';
import { choosePaths, describeError, documents } from './dialogs';
import { finishWork } from './finish-work';
import { installMenu } from './menu';
import { registerScheme, serveScreens } from './screens';
import { createWindow } from './window';
import { spawnUtilityWorker } from './workers';

/** A worker that will not stop must not keep the app from quitting. */
const QUIT_MILLISECONDS = 3000;

function pathOfUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    // It names no file on this computer, and opening it will say so.
    return url;
  }
}

/**
 * Returns the project named on the command line. It skips the app's own folder, which an unpackaged app is passed, and
 * accepts Linux's `file://` URLs.
 */
function projectArgument(): string | undefined {
  return process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .map((argument) => (argument.startsWith('file://') ? pathOfUrl(argument) : argument))
    .map((argument) => (argument.startsWith('example:') ? argument : path.resolve(argument)))
    .findLast((argument) => argument !== APP_ROOT);
}

function run(): void {
  let window: BrowserWindow | undefined;
  let ended: Promise<unknown> | undefined;
  const words = () => translator(resolveLanguage(session.preferences.read().language, app.getLocale()));
  const session: Session = new Session({
    origin: 'app',
    spawnWorker: spawnUtilityWorker,
    choosePaths: (question) => choosePaths(window!, words(), question),
    documentsFolder: documents,
  });

  registerScheme();
  // Not awaited at the top level, where it would keep the app from ever becoming ready.
  const ready = app.whenReady().then(() => {
    const refresh = () => {
      nativeTheme.themeSource = session.preferences.read().theme ?? 'system';
      installMenu(session, words(), { open, run: runCommand });
    };
    refresh();
    session.listen(({ type }) => (type === 'opened' || type === 'preferences') && refresh());
    serveScreens();
    window = createWindow(session, words);
    session.pool.warmUp();
  });

  // Projects are opened one at a time, so that the last one requested stays open.
  let opening = ready;
  const open = (target?: string) => void (opening = opening.then(() => show(target)));

  async function show(target: string | undefined): Promise<void> {
    // This instance still holds the lock while it quits, so it has to start the next one.
    if (window!.isDestroyed()) return app.relaunch({ args: [APP_ROOT, ...(target ? [target] : [])] });
    if (window!.isMinimized()) window!.restore();
    window!.focus();
    if (!target) return;
    try {
      await finishWork(window!, session, words());
      await (window!.isDestroyed() ? show(target) : session.open(target));
    } catch (error) {
      dialog.showErrorBox(words().t('menu.cannotOpen'), describeError(error, words()));
    }
  }

  async function runCommand(command: CommandName): Promise<void> {
    if (command === 'closeProject') await finishWork(window!, session, words());
    session.emit({ type: 'command', command });
  }

  open(projectArgument());
  app.on('second-instance', (_event, _argv, _folder, data) =>
    open((data as { project?: string } | null)?.project),
  );
  // macOS sends this before the app is ready when a project's icon starts it.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    open(file);
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    const timeout = new Promise((resolve) => setTimeout(resolve, QUIT_MILLISECONDS));
    ended ??= Promise.race([session.end(), timeout]).finally(() => app.exit(0));
  });
}

/** If the folder cannot be made, this says why and quits. */
function useDataFolder(): boolean {
  try {
    makeFolder(userDataFolder());
    app.setPath('userData', userDataFolder());
    return true;
  } catch (error) {
    // Linux cannot show a dialog before the app is ready.
    void app.whenReady().then(() => {
      const words = translator(resolveLanguage(undefined, app.getLocale()));
      const content = `${describeError(error, words)}\n\n${words.t('desktop.noHomeAdvice')}`;
      dialog.showErrorBox(words.t('desktop.noHome'), content);
      app.exit(2);
    });
    return false;
  }
}

// The single-instance lock is per data folder, so that has to come first.
if (useDataFolder()) {
  // The path travels as data, because Chromium reorders a second instance's arguments.
  if (app.requestSingleInstanceLock({ project: projectArgument() ?? '' })) run();
  else app.quit();
}
