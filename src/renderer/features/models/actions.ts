import { problem } from '../../../core/base/problems';
import { api } from '../../backend/api';
import { baseName, choosePaths, withPaths } from '../../kit/choose-paths';
import Confirm from '../../kit/Confirm.svelte';
import { refreshProject } from '../../state/app.svelte';
import { showDialog } from '../../state/dialogs.svelte';
import { notify } from '../../state/notices.svelte';
import { t } from '../../state/words.svelte';

async function announce(name: string, file: string): Promise<string> {
  await refreshProject();
  notify({ level: 'done', message: t('ownModel.added', { name, file }) });
  return name;
}

/** Creates a model from the template. Like `addModel`, it returns the model's name, or undefined if cancelled. */
export const newModel = (): Promise<string | undefined> =>
  withPaths({ kind: 'newCode', title: t('ownModel.newTitle'), suggestedName: 'my-game' }, async ([file]) =>
    announce(await api.createModel({ file: file! }), file!),
  );

export async function addModel(): Promise<string | undefined> {
  const [file] = await choosePaths({ kind: 'code', title: t('ownModel.addTitle') });
  const isTrusted =
    file &&
    (await showDialog(Confirm, {
      title: baseName(file),
      problems: [problem('codeIsAProgram')],
      label: t('ownModel.trust'),
    }));
  return isTrusted ? announce(await api.addModel({ file, trust: true }), file) : undefined;
}
