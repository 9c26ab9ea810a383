// A screen's actions, listed once for its menus, its keys and the palette.
import { refuse } from '../../core/base/problems';
import type { MenuItem } from '../state/commands';
import { showKeys } from '../state/keys';

export interface Action<Subject> {
  run(subject: Subject): unknown;
  keys?: string;
  /** Whether the browser turns those keys into an event of its own. */
  isNative?: boolean;
  /** Where it does not hold, the action is greyed out. */
  can?(subject: Subject): unknown;
  /** Where it does not hold, the action is not listed. */
  applies?(subject: Subject): unknown;
}

export function actionSet<Subject, Name extends string>(
  labelOf: (name: Name) => string,
  actions: Record<Name, Action<Subject>>,
) {
  function item(subject: Subject, name: Name): MenuItem {
    const { run, keys, can } = actions[name];
    return {
      label: labelOf(name),
      hint: keys && showKeys(keys),
      disabled: can && !can(subject),
      run: () => run(subject),
    };
  }

  const items = (subject: Subject, names: Name[]) =>
    names
      .filter((name) => !actions[name].applies || actions[name].applies(subject))
      .map((name) => item(subject, name));

  return {
    item,
    items,
    groups: (subject: Subject, groups: Name[][]) => groups.map((names) => items(subject, names)),
    forKeys: (subject: Subject, keys: string): MenuItem | undefined =>
      items(
        subject,
        (Object.keys(actions) as Name[]).filter(
          (name) => actions[name].keys === keys && !actions[name].isNative,
        ),
      )[0],
  };
}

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
