export const isMac = navigator.platform.startsWith('Mac');

/** macOS keeps ⌘H for Hide and ⌘Space for Spotlight. With these keys, the Mac's own Control key is the Ctrl. */
const RESERVED_ON_MAC = ['H', 'Space'];

const NAMES_BY_KEY_CODE: Record<string, string> = {
  Space: 'Space',
  Minus: 'Minus',
  Equal: 'Equal',
  NumpadSubtract: 'Minus',
  NumpadAdd: 'Equal',
};

/**
 * Such as `Ctrl+Shift+Z` or `ArrowUp`. On a Mac, ⌘ is the Ctrl. The remaining modifier, such as the Windows key, is
 * `System`: no action uses it, so that the system's shortcuts are never taken for ours.
 */
export function keysOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  // With a Korean keyboard the key is a jamo, so its place on the keyboard stands in.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key(.)$/.exec(code)?.[1];
  const name = letter ?? NAMES_BY_KEY_CODE[code] ?? key;
  const [ctrl, system] = isMac && !RESERVED_ON_MAC.includes(name) ? [metaKey, ctrlKey] : [ctrlKey, metaKey];
  // Ctrl with the keypad's plus stands for Ctrl+Shift+=, which is how the main keys give a plus.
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

/** The input method owns the keys until it has finished the syllable. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
