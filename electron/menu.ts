import { Menu, type ContextMenuParams, type MenuItemConstructorOptions } from 'electron';
import { PROJECT_MENU, SHORTCUTS, type CommandName } from '../src/core/base/commands';
import type { Translator } from '../src/core/i18n/translator';
import type { Session } from '../src/main/session/session';

const SEPARATOR = { type: 'separator' } as const;

type Role =
  'cut' | 'copy' | 'paste' | 'selectAll' | 'zoomIn' | 'zoomOut' | 'resetZoom' | 'togglefullscreen' | 'quit';

const CLIPBOARD_ROLES: Role[] = ['cut', 'copy', 'paste', 'selectAll'];

const role = (t: Translator['t'], name: Role) => ({ role: name, label: t(`menu.${name}`) });

/** Unlike a browser, Electron has no menu of its own for text. */
export function showTextMenu({ t }: Translator, { isEditable, selectionText }: ContextMenuParams): void {
  const roles: Role[] = isEditable ? CLIPBOARD_ROLES : selectionText ? ['copy'] : [];
  if (roles.length > 0) Menu.buildFromTemplate(roles.map((name) => role(t, name))).popup();
}

interface MenuActions {
  open(file: string): void;
  run(command: CommandName): void;
}

export function installMenu(session: Session, { t }: Translator, { open, run }: MenuActions): void {
  const command = (name: CommandName): MenuItemConstructorOptions => ({
    label: t(`command.${name}`),
    // The page handles these shortcuts, as it does in a browser. On a Mac, the menu gets those that the page ignores.
    accelerator: SHORTCUTS[name] && `CommandOrControl+${SHORTCUTS[name]}`,
    registerAccelerator: false,
    click: () => run(name),
  });
  // A single ampersand would mark a mnemonic.
  const recent = session.preferences.recent.map((file) => ({
    label: file.replaceAll('&', '&&'),
    click: () => open(file),
  }));
  const [opening = [], ...others] = PROJECT_MENU.map((names) => names.map(command));
  const isMac = process.platform === 'darwin';
  // The usual zoom keys insert and delete rows, as in Excel. On macOS, the system's zoom takes their Option variants.
  const zoom = isMac ? 'Control+Command' : 'Control+Alt';

  const template: MenuItemConstructorOptions[] = [
    {
      label: t('menu.file'),
      submenu: [
        ...opening,
        { label: t('menu.recent'), enabled: recent.length > 0, submenu: recent },
        ...others.flatMap((items) => [SEPARATOR, ...items]),
        ...(isMac ? [] : [SEPARATOR, role(t, 'quit')]),
      ],
    },
    {
      label: t('menu.edit'),
      submenu: [
        command('undo'),
        command('redo'),
        SEPARATOR,
        ...CLIPBOARD_ROLES.map((name) => role(t, name)),
        SEPARATOR,
        command('find'),
        command('findEverywhere'),
      ],
    },
    {
      label: t('menu.view'),
      submenu: [
        command('palette'),
        SEPARATOR,
        { ...role(t, 'zoomIn'), accelerator: `${zoom}+=` },
        { ...role(t, 'zoomOut'), accelerator: `${zoom}+-` },
        role(t, 'resetZoom'),
        role(t, 'togglefullscreen'),
      ],
    },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template),
  );
}
