// The actions on a project as a whole, which menus, buttons and dropped files all use.
import { api } from '../backend/api';
import ImportDialog from '../features/import/ImportDialog.svelte';
import QuestionPicker, { type Choice } from '../features/scenario/QuestionPicker.svelte';
import ScenarioForm from '../features/scenario/ScenarioForm.svelte';
import { baseName, choosePaths, withPaths } from '../kit/choose-paths';
import { withConsent } from '../kit/edits';
import { app, refreshAll } from '../state/app.svelte';
import { showDialog } from '../state/dialogs.svelte';
import { notify } from '../state/notices.svelte';
import { t } from '../state/words.svelte';

export async function newProject(suggestedName = t('start.defaultName')): Promise<boolean> {
  const question = { kind: 'newProject', title: t('files.newTitle'), suggestedName } as const;
  const isMade = await withPaths(question, async ([file]) => {
    await api.createProject({ file: file! });
    await refreshAll();
    return true;
  });
  return isMade ?? false;
}

export async function openProject(kind: 'project' | 'folder' = 'project'): Promise<void> {
  const [target] = await choosePaths({
    kind,
    title: t(kind === 'project' ? 'files.openTitle' : 'files.openBundleTitle'),
  });
  if (target) await api.openProject({ target });
}

const withCopy = (use: (file: string) => Promise<void>) =>
  withPaths({ kind: 'newProject', title: t('files.copyTitle'), suggestedName: app.project?.name }, ([file]) =>
    use(file!),
  );

export const continueInCopy = (): Promise<void> =>
  withCopy((file) => api.createProject({ file, copyOpen: true }));

/** Saves a copy and stays in the original. An example or a bundle cannot keep edits, so work moves to the copy. */
export async function saveCopy(): Promise<void> {
  if (app.project?.copyOf) return continueInCopy();
  await withCopy(async (file) => {
    await api.saveCopy({ file });
    notify({ level: 'done', message: t('files.copySaved', { file, name: app.project?.name }) });
  });
}

async function importPaths(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  if (app.project || (await newProject(baseName(paths[0]!).replace(/\.\w+$/, ''))))
    await showDialog(ImportDialog, { paths });
}

export async function importTables(kind: 'tables' | 'folder' = 'tables'): Promise<void> {
  await importPaths(await choosePaths({ kind, title: t('import.title') }));
}

export async function openOrImport(paths: string[]): Promise<void> {
  const kinds = await api.kindsOf({ paths });
  const target = paths.find((_, at) => kinds[at] === 'project' || kinds[at] === 'bundle');
  await (target ? api.openProject({ target }) : importPaths(paths));
}

export async function writeBundle(): Promise<void> {
  const [folder] = await choosePaths({ kind: 'folder', title: t('files.bundleTitle') });
  if (!folder) return;
  const isWritten = await withConsent(({ overwrite }) =>
    api.writeBundle({ folder, overwrite }).then(() => true),
  );
  if (isWritten) notify({ level: 'done', message: t('files.bundleWritten', { folder }) });
}

export async function newScenario(given?: Choice): Promise<void> {
  const choice = given ?? (await showDialog(QuestionPicker, {}));
  if (choice) await showDialog(ScenarioForm, { scenario: choice });
}
