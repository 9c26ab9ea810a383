// Sends the editors' changes to the project, asking for confirmation where needed and showing any warnings.
import { UserError, refuse, type Problem, type ProblemCode } from '../../core/base/problems';
import { api } from '../backend/api';
import { trackEdit } from '../backend/pending-edits';
import { app, refreshProject } from '../state/app.svelte';
import { showDialog } from '../state/dialogs.svelte';
import { tryOrNotify, dismissErrors, notify } from '../state/notices.svelte';
import { t } from '../state/words.svelte';
import Confirm from './Confirm.svelte';

/** The errors that the user may override, each with the key of its confirmation dialog's text. */
const CONFIRMATIONS = {
  computedCell: 'overwrite',
  stillUsed: 'deleteUsed',
  keyNotFollowed: 'changeUsedKey',
  restoreBreaks: 'restoreUsed',
  restoredDangles: 'restoreUsed',
  unseenContent: 'replaceFiles',
} as const satisfies Partial<Record<ProblemCode, string>>;

/** Removes the warnings that the user has already seen in a confirmation dialog. */
export const withoutConfirmed = (warnings: Problem[]): Problem[] =>
  warnings.filter(({ code }) => !(code in CONFIRMATIONS) && code !== 'stillUsedMore');

type Outcome = { warnings: Problem[] };
/** An editor whose grid must be refreshed before the edit's promise resolves. */
type GridEditor = { rows: { refresh(): Promise<void> } };
type Consent = { overwriteFormulas: boolean; onlyIfUnused: boolean; overwrite?: boolean };

const CONSENTS: Partial<Record<string, Partial<Consent>>> = {
  overwrite: { overwriteFormulas: true },
  replaceFiles: { overwrite: true },
};

/**
 * Runs a change, and retries it with consent if the user confirms an error. Each kind of error is confirmed
 * separately.
 */
export async function withConsent<Result>(
  change: (consent: Consent) => Promise<Result>,
  consent: Consent = { overwriteFormulas: false, onlyIfUnused: true },
): Promise<Result | undefined> {
  try {
    return await change(consent);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { problems } = error;
    const question = CONFIRMATIONS[problems[0]!.code as keyof typeof CONFIRMATIONS];
    if (!question) throw error;
    const agrees = await showDialog(Confirm, {
      title: t(`table.${question}Title`),
      label: t(`table.${question}`),
      problems,
    });
    const given = CONSENTS[question] ?? { onlyIfUnused: false };
    return agrees ? withConsent(change, { ...consent, ...given }) : undefined;
  }
}

/** Makes a change, and resolves once the grid shows it. Errors are thrown, so that a form can show them. */
export async function applyEdit<Result extends Outcome>(
  editor: GridEditor | undefined,
  change: (consent: Consent) => Promise<Result>,
) {
  const result = await trackEdit(withConsent(change));
  if (result) dismissErrors();
  const warnings = withoutConfirmed(result?.warnings ?? []);
  if (warnings.length > 0) notify({ level: 'warning', problems: warnings });
  await refreshProject();
  await editor?.rows.refresh();
  return result;
}

/** Like `applyEdit`, but an error is shown as a notice instead of being thrown. */
export const tryEdit = <Result extends Outcome>(
  editor: GridEditor | undefined,
  change: (consent: Consent) => Promise<Result>,
) => tryOrNotify(() => applyEdit(editor, change));

/** Shows a notice with an Undo button, for a change whose effect is not visible on the current screen. */
export async function notifyUndoable(message: string, problems: Problem[] = []): Promise<void> {
  await refreshProject();
  const made = app.project?.snapshot;
  // The button refuses once the project has changed again, because it would then undo a different step.
  const run = () => (app.project?.snapshot === made ? api.undo() : refuse('changedSince'));
  notify({ level: 'done', message, problems, action: { label: t('command.undo'), run } });
}
