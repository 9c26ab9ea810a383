import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog, nativeTheme, type BrowserWindow } from 'electron';
import { explain } from '../src/core/i18n/explain';
import { resolveLanguage, translator } from '../src/core/i18n/translator';
import { problemsOf } from '../src/core/problems';
import { makeFolder } from '../src/main/files';
import { APP_ROOT, userDataFolder } from '../src/main/locations';
import { Session } from '../src/main/session';
import { choosePaths } from './dialogs';
import { installMenu, showTextMenu } from './menu';
import { registerScheme, serveScreens } from './screens';
import { createWindow } from './window';
import { spawnUtilityWorker } from './workers';

/** A worker that will not stop must not keep the app from quitting. */
const QUIT_MILLISECONDS = 3000;

/** Unpackaged, the arguments also hold the app's own folder. Linux's file managers may hand over a URL. */
function projectArgument(): string | undefined {
  return process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .map((argument) => (argument.startsWith('file://') ? fileURLToPath(argument) : argument))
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
  });

  registerScheme();
  // Not awaited at the top level, where it would keep the app from ever becoming ready.
  const ready = app.whenReady().then(() => {
    const refresh = () => {
      nativeTheme.themeSource = session.preferences.read().theme ?? 'system';
      installMenu(session, words(), (file) => open(file));
    };
    refresh();
    session.listen(({ type }) => (type === 'opened' || type === 'preferences') && refresh());
    serveScreens();
    window = createWindow(session);
    window.webContents.on('context-menu', (_, place) => showTextMenu(words(), place));
    session.pool.warmUp();
  });

  // In turn, so that the last project asked for is the one that stays open.
  let opening = ready;
  const open = (target?: string) => void (opening = opening.then(() => show(target)));

  async function show(target: string | undefined): Promise<void> {
    if (ended || window!.isDestroyed()) return;
    if (window!.isMinimized()) window!.restore();
    window!.focus();
    try {
      if (target) await session.open(target);
    } catch (error) {
      const lines = problemsOf(error).map((problem) =>
        [problem.place, explain(problem, words())].filter(Boolean).join('\n'),
      );
      dialog.showErrorBox(words().t('menu.cannotOpen'), lines.join('\n\n'));
    }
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
    const patience = new Promise((resolve) => setTimeout(resolve, QUIT_MILLISECONDS));
    ended ??= Promise.race([session.end(), patience]).finally(() => app.exit(0));
  });
}

// The single-instance lock is per data folder, so this has to come first.
makeFolder(userDataFolder());
app.setPath('userData', userDataFolder());
// The path travels as data, because Chromium reorders a second instance's arguments.
if (app.requestSingleInstanceLock({ project: projectArgument() ?? '' })) run();
else app.quit();
