// How the editors' changes reach the project.
import { UserError, refuse, type Problem, type ProblemCode } from '../../core/base/problems';
import { api } from '../backend/api';
import { trackEdit } from '../backend/pending-edits';
import { app, refreshProject } from '../state/app.svelte';
import { showDialog } from '../state/dialogs.svelte';
import { tryOrNotify, dismissErrors, notify } from '../state/notices.svelte';
import { t } from '../state/words.svelte';
import Confirm from './Confirm.svelte';

/** Refusals that the user may overrule, once they have been told what is at stake. */
const CONFIRMATIONS = {
  computedCell: 'overwrite',
  stillUsed: 'deleteUsed',
  keyNotFollowed: 'changeUsedKey',
  restoreBreaks: 'restoreUsed',
  restoredDangles: 'restoreUsed',
  unseenContent: 'replaceFiles',
} as const satisfies Partial<Record<ProblemCode, string>>;

/** Without the warnings that the user has already been asked about. */
export const withoutConfirmed = (warnings: Problem[]): Problem[] =>
  warnings.filter(({ code }) => !(code in CONFIRMATIONS) && code !== 'stillUsedMore');

type Outcome = { warnings: Problem[] };
/** A grid that is to show the change by the time it resolves. */
type GridEditor = { rows: { refresh(): Promise<void> } };
type Consent = { overwriteFormulas: boolean; onlyIfUnused: boolean; overwrite?: boolean };

const CONSENTS: Partial<Record<string, Partial<Consent>>> = {
  overwrite: { overwriteFormulas: true },
  replaceFiles: { overwrite: true },
};

/** Each question is asked by itself, so agreeing to one thing is not taken for agreeing to another. */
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

/** Makes a change, and resolves once the grid shows it. It throws a refusal, for a form to show. */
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

/** The same, but a refusal becomes a notice. */
export const tryEdit = <Result extends Outcome>(
  editor: GridEditor | undefined,
  change: (consent: Consent) => Promise<Result>,
) => tryOrNotify(() => applyEdit(editor, change));

/** For a step that is made away from where it shows. */
export async function notifyUndoable(message: string, problems: Problem[] = []): Promise<void> {
  await refreshProject();
  const made = app.project?.snapshot;
  // The notice may outlast the step's turn to be undone.
  const run = () => (app.project?.snapshot === made ? api.undo() : refuse('changedSince'));
  notify({ level: 'done', message, problems, action: { label: t('command.undo'), run } });
}
