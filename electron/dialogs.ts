import path from 'node:path';
import { app, dialog, type BaseWindow, type OpenDialogOptions } from 'electron';
import type { Translator } from '../src/core/i18n/translator';
import { EXTENSIONS } from '../src/main/formats';
import { PROJECT_EXTENSION, type PathQuestion } from '../src/main/session';

export async function choosePaths(
  window: BaseWindow,
  { t }: Translator,
  { kind, title, suggestedName = '' }: PathQuestion,
): Promise<string[]> {
  const projects = [{ name: t('menu.projects'), extensions: [PROJECT_EXTENSION.slice(1)] }];
  if (kind === 'newProject') {
    const defaultPath = path.join(app.getPath('documents'), suggestedName + PROJECT_EXTENSION);
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      defaultPath,
      filters: projects,
    });
    return canceled ? [] : [filePath];
  }
  // Windows and Linux cannot offer files and folders in one dialog.
  const options: Record<typeof kind, OpenDialogOptions> = {
    project: { properties: ['openFile'], filters: projects },
    tables: {
      properties: ['openFile', 'multiSelections'],
      filters: [{ name: t('menu.tables'), extensions: EXTENSIONS }],
    },
    folder: { properties: ['openDirectory', 'createDirectory'] },
  };
  const { canceled, filePaths } = await dialog.showOpenDialog(window, { title, ...options[kind] });
  return canceled ? [] : filePaths;
}
