// Lets any screen run the app's commands by name. `shell/commands.ts` defines what they do.
import { SHORTCUTS, type CommandName } from '../../core/base/commands';
import { api } from '../backend/api';
import { app } from './app.svelte';
import { dialogs } from './dialogs.svelte';
import { formatKeys } from './keys';
import { tryOrNotify } from './notices.svelte';
import { t } from './words.svelte';

export interface MenuItem {
  label: string;
  hint?: string;
  disabled?: boolean;
  run(): unknown;
}

export type Commands = Record<CommandName, { run(): unknown; when?(): boolean }>;

let commands: Commands;

export function defineCommands(defined: Commands): void {
  commands = defined;
}

/** Whether a text field has the focus. The grid's own input counts only while a cell is being edited. */
export const isTyping = () =>
  document.activeElement?.matches(
    'textarea:not([data-idle]), input:not([type="range"], [type="checkbox"])',
  ) ?? false;

function shortcutHint(name: CommandName): string | undefined {
  const keys = SHORTCUTS[name];
  return keys && formatKeys(`Ctrl+${keys}`);
}

export function commandItem(name: CommandName): MenuItem {
  const { run, when } = commands[name];
  return { label: t(`command.${name}`), hint: shortcutHint(name), disabled: when?.() === false, run };
}

export function appearanceMenu(): MenuItem[][] {
  const { language = 'system', theme = 'system' } = app.info?.preferences ?? {};
  const tick = (isChosen: boolean) => (isChosen ? '✓' : undefined);
  return [
    (['system', 'en', 'ko'] as const).map((option) => ({
      label: t(`language.${option}`),
      hint: tick(option === language),
      run: () => api.savePreferences({ language: option }),
    })),
    (['system', 'light', 'dark'] as const).map((option) => ({
      label: t(`theme.${option}`),
      hint: tick(option === theme),
      run: () => api.savePreferences({ theme: option }),
    })),
  ];
}

export function runCommand(name: CommandName): void {
  const { disabled, run } = commandItem(name);
  const isForText = (name === 'undo' || name === 'redo') && isTyping();
  if (!disabled && (isForText || dialogs.open.length === 0)) void tryOrNotify(run);
}
