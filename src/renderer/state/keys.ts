export const isMac = navigator.platform.startsWith('Mac');

/** macOS uses ⌘H for Hide and ⌘Space for Spotlight, so shortcuts with these keys use the Control key instead. */
const RESERVED_ON_MAC = ['H', 'Space'];

const NAMES_BY_KEY_CODE: Record<string, string> = {
  Space: 'Space',
  Minus: 'Minus',
  Equal: 'Equal',
  NumpadSubtract: 'Minus',
  NumpadAdd: 'Equal',
};

/**
 * Names a key press, such as `Ctrl+Shift+Z` or `ArrowUp`. On a Mac, ⌘ counts as Ctrl. The remaining modifier, such
 * as the Windows key, is named `System`. No action uses it, so the system's shortcuts never trigger ours.
 */
export function keysOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  // With a Korean layout `key` is a Hangul letter, so the physical key's `code` is used instead.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key(.)$/.exec(code)?.[1];
  const name = letter ?? NAMES_BY_KEY_CODE[code] ?? key;
  const [ctrl, system] = isMac && !RESERVED_ON_MAC.includes(name) ? [metaKey, ctrlKey] : [ctrlKey, metaKey];
  // Ctrl with the keypad's plus counts as Ctrl+Shift+=, which is how a plus is typed on the main keys.
  const isShifted = shiftKey || (ctrl && code === 'NumpadAdd');
  return [system && 'System', ctrl && 'Ctrl', altKey && 'Alt', isShifted && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

const SIGNS: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Minus: '−',
  Equal: '=',
};
const MAC_SIGNS: Record<string, string> = { Ctrl: '⌘', Alt: '⌥', Shift: '⇧' };

export const formatKeys = (keys: string): string =>
  keys
    .split('+')
    .map((part) => (isMac && MAC_SIGNS[part]) || (SIGNS[part] ?? part))
    .join(isMac ? '' : '+');

/** Whether an input method is composing a syllable. Keys belong to it until then, and must not be handled. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** Makes a `keydown` listener that keeps a key from the browser and from outer elements if `handle` returns true. */
export const keyListener = (handle: (event: KeyboardEvent) => boolean) => (event: KeyboardEvent) => {
  if (isComposing(event) || !handle(event)) return;
  event.preventDefault();
  event.stopPropagation();
};
