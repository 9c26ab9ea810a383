// The git revisions that the version pickers offer beside the project's own versions.
import {
  gitVersion,
  revisionIn,
  shortId,
  titleOfRevision,
  type Revision,
} from '../../../core/history/revision';
import { api } from '../../backend/api';
import type { ProjectInfo } from '../../state/app.svelte';
import { showDialog } from '../../state/dialogs.svelte';
import { liveQuery } from '../../state/live-query.svelte';
import { whoAndWhen } from '../../state/versions.svelte';
import { t } from '../../state/words.svelte';
import RevisionForm from './RevisionForm.svelte';

/** The option that asks for a revision to be typed. It names none. */
const TYPED = gitVersion('');

export const entryOf = (revision: Revision) => ({
  id: gitVersion(revision.ref ?? revision.id),
  title: revision.ref ? titleOfRevision(revision) : revision.subject,
  detail: `${shortId(revision)} · ${whoAndWhen(revision)}`,
  isRef: revision.ref !== undefined,
});

export const askForRevision = () => showDialog(RevisionForm, {});

/** Keeps the list current while the calling component is mounted. */
export function gitRevisions(project: () => ProjectInfo) {
  // Commits are made in another program, so the list is read again whenever the user comes back from one.
  let visits = $state(0);
  $effect(() => {
    const count = () => visits++;
    addEventListener('focus', count);
    return () => removeEventListener('focus', count);
  });
  /** The choice of the picker that is asking. It changes and comes back, so that a drop-down shows it again after Cancel. */
  let asking = $state<string>();
  const isLinked = $derived(project().hasLinkedFiles);
  const found = liveQuery(() => (void visits, isLinked && (() => api.listRevisions())));
  const entries = $derived((found.answer ?? []).map(entryOf));

  return {
    get entries() {
      return entries;
    },
    /** Why a repository that is there cannot be read. */
    get problems() {
      return found.problems;
    },
    get hasRepository() {
      return Boolean(found.answer) || found.problems.length > 0;
    },
    /** The properties of a `Select` that offers the project's `own` versions, and then git's. */
    picker(own: readonly (readonly [string, string])[], value: string, choose: (version: string) => void) {
      const listed = entries.map(
        ({ id, title, detail }) => [id, `${t('versions.git')}: ${title} · ${detail}`] as const,
      );
      const typed = listed.some(([id]) => id === value) ? undefined : revisionIn(value);
      return {
        value: asking === value ? TYPED : value,
        options: [
          ...own,
          ...(typed ? [[value, `${t('versions.git')}: ${typed}`] as const] : []),
          ...(found.answer ? [[TYPED, t('versions.otherRevision')] as const] : []),
          ...listed,
        ],
        async onchange(option: string) {
          if (option !== TYPED) return choose(option);
          asking = value;
          const version = await askForRevision();
          asking = undefined;
          if (version) choose(version);
        },
      };
    },
  };
}

export type GitRevisions = ReturnType<typeof gitRevisions>;
