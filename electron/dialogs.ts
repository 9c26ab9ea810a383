import path from 'node:path';
import { app, dialog, type BaseWindow, type OpenDialogOptions } from 'electron';
import type { Translator } from '../src/core/i18n/translator';
import { NEW_FILE_ENDINGS, PROJECT_EXTENSION, type PathQuestion } from '../src/core/path-question';
import { CODE_EXTENSIONS } from '../src/main/code/files';
import { EXTENSIONS } from '../src/main/formats';

export async function choosePaths(
  window: BaseWindow,
  { t }: Translator,
  { kind, title, suggestedName = '' }: PathQuestion,
): Promise<string[]> {
  const projects = [{ name: t('menu.projects'), extensions: [PROJECT_EXTENSION.slice(1)] }];
  const code = [{ name: t('shell.models'), extensions: CODE_EXTENSIONS }];
  if (kind === 'newProject' || kind === 'newCode') {
    const defaultPath = path.join(app.getPath('documents'), suggestedName + NEW_FILE_ENDINGS[kind]);
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      defaultPath,
      filters: kind === 'newCode' ? code : projects,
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
    code: { properties: ['openFile'], filters: code },
    folder: { properties: ['openDirectory', 'createDirectory'] },
  };
  const { canceled, filePaths } = await dialog.showOpenDialog(window, { title, ...options[kind] });
  return canceled ? [] : filePaths;
}
