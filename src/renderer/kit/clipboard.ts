import { refuse } from '../../core/base/problems';

/**
 * For a copy that has no event of its own, such as a menu's. It goes through a copy event all the same, because on
 * Windows `writeText` turns each LF into CRLF, inside cells too.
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
  // A browser allows that event only for a few seconds after a click or a key.
  if (!isWritten) await navigator.clipboard.writeText(text);
}

/** For a menu's Paste. The keys need no permission, and this may. */
export const readClipboard = (): Promise<string> =>
  navigator.clipboard.readText().catch(() => refuse('pasteByKeys'));
