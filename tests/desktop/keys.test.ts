// A key reaches the page first, and the menu or the system only if the page lets it pass. So each must have one meaning.
import { expect, onTestFinished, test } from 'vitest';
import { openGrid } from '../browser/grid-page';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';
import { launch } from './launch';

const open = useBrowser();

/** What Electron gives a role that names no keys, in its lib/browser/api/menu-item-roles.ts. */
const roleKeys = (isMac) => ({
  zoomIn: 'CommandOrControl+Plus',
  zoomOut: 'CommandOrControl+-',
  resetZoom: 'CommandOrControl+0',
  togglefullscreen: isMac ? 'Control+Command+F' : 'F11',
  quit: 'CommandOrControl+Q',
});

const SYSTEMS = {
  win32: { name: 'Win32', keys: ['Meta+Shift+ArrowLeft', 'Meta+Control+D', 'Meta+Control+Enter', 'Alt+F4'] },
  darwin: {
    name: 'MacIntel',
    keys: ['Meta+H', 'Meta+Alt+H', 'Meta+M', 'Meta+Q', 'Meta+Space', 'Control+Meta+Space', 'Control+Meta+D'],
  },
};

/** The keys of the menu's items that the page does not carry out itself, as Playwright names them. */
async function menuKeys(platform) {
  workspace();
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  const restore = () => void Object.defineProperty(process, 'platform', real);
  onTestFinished(restore);
  const { menuItems, api, quit } = await launch();
  Object.defineProperty(process, 'platform', { value: platform });
  // This builds the menu again.
  await api.savePreferences({ language: 'en' });
  restore();
  await quit();
  const isMac = platform === 'darwin';
  const names = {
    CommandOrControl: isMac ? 'Meta' : 'Control',
    Command: 'Meta',
    Plus: 'Shift+Equal',
    '=': 'Equal',
    '-': 'Minus',
  };
  return menuItems()
    .filter(({ role }) => role in roleKeys(isMac))
    .map(({ role, accelerator = roleKeys(isMac)[role] }) =>
      accelerator
        .split('+')
        .map((part) => names[part] ?? part)
        .join('+'),
    );
}

test.each(Object.keys(SYSTEMS))(
  "on %s, the page leaves the menu's keys and the system's alone",
  async (platform) => {
    const { name, keys } = SYSTEMS[platform];
    const others = [...(await menuKeys(platform)), ...keys];
    const grid = await openGrid(open);
    await grid.page.addInitScript((value) => Object.defineProperty(navigator, 'platform', { value }), name);
    await grid.page.reload();
    await grid.goTo('Levels');
    await grid.select([1, 1]);

    // Events that are made up type nothing, so only the page's own handling can take them.
    const isTaken = (pressed) =>
      grid.page.evaluate((parts) => {
        const last = parts.at(-1);
        const event = new KeyboardEvent('keydown', {
          key: { Minus: '-', Equal: '=', Space: ' ' }[last] ?? last,
          code: /^[A-Z]$/.test(last) ? `Key${last}` : last,
          ctrlKey: parts.includes('Control'),
          metaKey: parts.includes('Meta'),
          altKey: parts.includes('Alt'),
          shiftKey: parts.includes('Shift'),
          bubbles: true,
          cancelable: true,
        });
        return !document.activeElement.dispatchEvent(event);
      }, pressed.split('+'));
    const taken = [];
    for (const pressed of others) if (await isTaken(pressed)) taken.push(pressed);
    expect(taken).toEqual([]);

    // Excel's keys still work, and on a Mac those that the system keeps work with Control.
    expect(await isTaken(platform === 'darwin' ? 'Meta+Minus' : 'Control+Minus')).toBe(true);
    await grid.column(0).toEqual(['1', '3', '4', '5']);
    expect([await isTaken('Control+Space'), await isTaken('Control+H')]).toEqual([true, true]);
  },
);
