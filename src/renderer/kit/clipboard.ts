import { refuse } from '../../core/base/problems';

/**
 * Copies text when there is no copy event to write to, as for a menu item. It triggers such an event itself,
 * because on Windows `writeText` turns every LF into CRLF, even inside cells.
 */
export async function writeClipboard(text: string): Promise<void> {
  let isWritten = false;
  function write(event: ClipboardEvent) {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    isWritten = event.clipboardData !== null;
  }
  window.addEventListener('copy', write, true);
  document.execCommand('copy');
  window.removeEventListener('copy', write, true);
  // A browser allows the copy event only for a few seconds after a click or a key press.
  if (!isWritten) await navigator.clipboard.writeText(text);
}

/** Reads the clipboard for a menu's Paste. If the browser denies that, the user is told to paste with the keys. */
export const readClipboard = (): Promise<string> =>
  navigator.clipboard.readText().catch(() => refuse('pasteByKeys'));
