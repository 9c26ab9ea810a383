import type { Restoring } from '../../../core/history/restore';
import { api } from '../../backend/api';
import { baseName, choosePaths } from '../../kit/choose-paths';
import { newsAmong, notifyUndoable, withConsent } from '../../kit/send';
import type { ProjectInfo } from '../../state/app.svelte';
import type { MenuItem } from '../../state/commands';
import { ask } from '../../state/dialogs.svelte';
import { attempt, notify } from '../../state/notices.svelte';
import { t } from '../../state/words.svelte';
import MergeDialog from './MergeDialog.svelte';

export const restore = (version: string, what: Restoring = {}) =>
  attempt(async () => {
    const done = await withConsent(({ onlyIfUnused }) =>
      api.restoreVersion({ version, ...what, onlyIfUnused }),
    );
    if (!done) return;
    const { name, changed, warnings } = done;
    if (changed)
      await notifyUndoable(
        name ? t('versions.restored', { name }) : t('versions.restoredAll'),
        newsAmong(warnings),
      );
    else notify({ level: 'done', message: t('versions.alreadySo') });
  });

export const mergeVersion = (version: string, name = version) =>
  ask(MergeDialog, { theirs: { version }, name });

export async function mergeCopy(): Promise<void> {
  const [file] = await choosePaths({ kind: 'project', title: t('merge.chooseCopy') });
  if (file) await ask(MergeDialog, { theirs: { file }, name: baseName(file) });
}

/** What can be done with the variants that are not in use. */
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
