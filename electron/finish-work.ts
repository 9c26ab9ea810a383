// Waits for typed text and running edits to be saved, before the project or the window closes.
import { setTimeout as sleep } from 'node:timers/promises';
import { dialog, type BrowserWindow } from 'electron';
import type { Translator } from '../src/core/i18n/translator';
import type { Session } from '../src/main/session/session';

/** If saving takes longer than this, a dialog tells the user. */
const SILENT_MILLISECONDS = 2000;
/** The page may have to ask for a row before it can send its edit, so one exchange with it is not enough. */
const EXCHANGES = 4;
/** A field saves its text when it loses the focus, but a native menu or the close button does not take the focus. */
const LEAVE_FIELD = 'document.activeElement?.blur()';

async function workFinished({ webContents: page }: BrowserWindow, session: Session): Promise<void> {
  for (let exchange = 0; exchange < EXCHANGES && session.opened; exchange++) {
    if (page.isDestroyed()) return;
    if (!page.isCrashed()) await page.executeJavaScript(LEAVE_FIELD).catch(() => {});
    await session.changesFinished();
  }
}

/** Resolves once the work is saved, or the user will not wait for it. Simulations are not waited for. */
export async function finishWork(window: BrowserWindow, session: Session, { t }: Translator): Promise<void> {
  const finishing = new AbortController();
  const { signal } = finishing;
  const finished = workFinished(window, session).finally(() => finishing.abort());
  await Promise.race([finished, sleep(SILENT_MILLISECONDS, undefined, { ref: false })]);
  if (signal.aborted || window.isDestroyed()) return;
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: t('desktop.stillSaving'),
    detail: t('desktop.stillSavingDetail'),
    buttons: [t('desktop.wait'), t('desktop.doNotWait')],
    cancelId: 0,
    signal,
  });
  if (response === 0) await finished;
}
