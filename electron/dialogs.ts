import path from 'node:path';
import { app, dialog, type BaseWindow, type DownloadItem, type OpenDialogOptions } from 'electron';
import { NEW_FILE_ENDINGS, PROJECT_EXTENSION, type PathQuestion } from '../src/core/base/path-question';
import { problemsOf } from '../src/core/base/problems';
import { explain } from '../src/core/i18n/explain';
import type { Translator } from '../src/core/i18n/translator';
import { EXTENSIONS } from '../src/formats';
import { freePath } from '../src/main/disk/files';
import { documentsFolder } from '../src/main/disk/locations';
import { CODE_EXTENSIONS } from '../src/main/own-models/files';

/** Electron starts every dialog in Downloads unless it is given a folder, so the last one is kept here. */
let lastFolder: string | undefined;

export function documents(): string {
  try {
    return app.getPath('documents');
  } catch {
    // Windows cannot name a Documents folder that has been moved to a drive which is not connected.
    return documentsFolder();
  }
}

/**
 * Asks for a path that does not exist yet. Windows and macOS ask "Replace?" about an existing file, and Electron cannot
 * turn that off. So the dialog suggests a free name and says that nothing is replaced, and if the user picks a taken
 * name it offers to keep both.
 */
async function chooseNewFile(
  window: BaseWindow,
  { t }: Translator,
  { title, filters, suggestion }: Pick<OpenDialogOptions, 'title' | 'filters'> & { suggestion: string },
): Promise<string[]> {
  const heading = t('desktop.newName', { title });
  const ending = path.extname(suggestion);
  for (let free = freePath(suggestion); ;) {
    // macOS shows the message and no title.
    const options = { title: heading, message: heading, defaultPath: free, filters };
    const { canceled, filePath } = await dialog.showSaveDialog(window, options);
    if (canceled) return [];
    // Linux's dialogs do not add the extension.
    const file = filePath.endsWith(ending) ? filePath : filePath + ending;
    free = freePath(file);
    if (free === file) return [file];
    const { response } = await dialog.showMessageBox(window, {
      message: t('desktop.nameTaken', { name: path.basename(file) }),
      buttons: [t('desktop.saveBeside', { name: path.basename(free) }), t('desktop.chooseAgain')],
      cancelId: 1,
    });
    if (response === 0) return [free];
  }
}

export async function choosePaths(
  window: BaseWindow,
  words: Translator,
  { kind, title, suggestedName = '' }: PathQuestion,
): Promise<string[]> {
  const { t } = words;
  const projects = [{ name: t('menu.projects'), extensions: [PROJECT_EXTENSION.slice(1)] }];
  const code = [{ name: t('shell.models'), extensions: CODE_EXTENSIONS }];
  if (kind === 'newProject' || kind === 'newCode') {
    // The last folder is often the game's own tables, where a new file does not belong.
    const name = suggestedName || t('start.defaultName');
    const suggestion = path.join(documents(), name + NEW_FILE_ENDINGS[kind]);
    return chooseNewFile(window, words, { title, filters: kind === 'newCode' ? code : projects, suggestion });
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
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title,
    message: title,
    defaultPath: lastFolder ?? documents(),
    ...options[kind],
  });
  if (canceled) return [];
  lastFolder = kind === 'folder' ? filePaths[0] : path.dirname(filePaths[0]!);
  return filePaths;
}

/** By default, Electron titles the dialog with a `blob:` address, and says nothing if the file cannot be written. */
export function saveDownload({ t }: Translator, item: DownloadItem): void {
  item.setSaveDialogOptions({
    title: t('desktop.saveFile', { name: item.getFilename() }),
    // A report may be replaced, but without this Linux would not ask first.
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  item.once('done', (_, state) => {
    if (state !== 'interrupted') return;
    const file = item.getSavePath() || item.getFilename();
    dialog.showErrorBox(t('desktop.notSaved'), t('desktop.notSavedWhy', { file }));
  });
}

export const describeError = (error: unknown, words: Translator): string =>
  problemsOf(error)
    .map((problem) => [problem.place, explain(problem, words)].filter(Boolean).join('\n'))
    .join('\n\n');
