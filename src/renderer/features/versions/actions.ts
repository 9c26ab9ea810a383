import type { RestoreRequest } from '../../../core/history/restore';
import { api } from '../../backend/api';
import { baseName, choosePaths } from '../../kit/choose-paths';
import { withoutConfirmed, notifyUndoable, withConsent } from '../../kit/edits';
import type { ProjectInfo } from '../../state/app.svelte';
import type { MenuItem } from '../../state/commands';
import { showDialog } from '../../state/dialogs.svelte';
import { tryOrNotify, notify } from '../../state/notices.svelte';
import { t } from '../../state/words.svelte';
import MergeDialog from './MergeDialog.svelte';

export const restore = (version: string, what: RestoreRequest = {}) =>
  tryOrNotify(async () => {
    const done = await withConsent(({ onlyIfUnused }) =>
      api.restoreVersion({ version, ...what, onlyIfUnused }),
    );
    if (!done) return;
    const { name, changed, warnings } = done;
    if (changed)
      await notifyUndoable(
        name ? t('versions.restored', { name }) : t('versions.restoredAll'),
        withoutConfirmed(warnings),
      );
    else notify({ level: 'done', message: t('versions.alreadySo') });
  });

export const mergeVersion = (version: string, name = version) =>
  showDialog(MergeDialog, { theirs: { version }, name });

export async function mergeCopy(): Promise<void> {
  const [file] = await choosePaths({ kind: 'project', title: t('merge.chooseCopy') });
  if (file) await showDialog(MergeDialog, { theirs: { file }, name: baseName(file) });
}

/** Returns the menu items to switch to, or merge in, each of the other variants. */
export function variantItems({ variants, variant }: ProjectInfo): MenuItem[][] {
  const others = variants.filter(({ name }) => name !== variant);
  return [
    others.map(({ name }) => ({
      label: t('versions.switchTo', { name }),
      run: () => api.switchVariant({ name }),
    })),
    others.map(({ name }) => ({ label: t('versions.mergeIn', { name }), run: () => mergeVersion(name) })),
  ];
}
