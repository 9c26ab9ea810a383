// How the editors' changes reach the project.
import { UserError, refuse, type Problem, type ProblemCode } from '../../core/base/problems';
import { api } from '../backend/api';
import { trackEdit } from '../backend/edits-under-way';
import { app, refreshProject } from '../state/app.svelte';
import { ask } from '../state/dialogs.svelte';
import { attempt, dismissErrors, notify } from '../state/notices.svelte';
import { revealCell, sameTab, tabs } from '../state/tabs.svelte';
import { t } from '../state/words.svelte';
import Confirm from './Confirm.svelte';

/** Refusals that the user may overrule, once they have been told what is at stake. */
const QUESTIONS = {
  computedCell: 'overwrite',
  stillUsed: 'deleteUsed',
  keyNotFollowed: 'changeUsedKey',
  restoreBreaks: 'restoreUsed',
  restoredDangles: 'restoreUsed',
  unseenContent: 'replaceFiles',
} as const satisfies Partial<Record<ProblemCode, string>>;

/** Without the warnings that the user has already been asked about. */
export const newsAmong = (warnings: Problem[]): Problem[] =>
  warnings.filter(({ code }) => !(code in QUESTIONS) && code !== 'stillUsedMore');

type Outcome = { warnings: Problem[] };
/** A grid that is to show the change by the time it resolves. */
type Showing = { rows: { refresh(): Promise<void> } };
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
    const question = QUESTIONS[problems[0]!.code as keyof typeof QUESTIONS];
    if (!question) throw error;
    const agrees = await ask(Confirm, {
      title: t(`table.${question}Title`),
      label: t(`table.${question}`),
      problems,
    });
    const given = CONSENTS[question] ?? { onlyIfUnused: false };
    return agrees ? withConsent(change, { ...consent, ...given }) : undefined;
  }
}

/** Makes a change, and resolves once the grid shows it. It throws a refusal, for a form to show. */
export async function submit<Result extends Outcome>(
  editor: Showing | undefined,
  change: (consent: Consent) => Promise<Result>,
) {
  const result = await trackEdit(withConsent(change));
  if (result) dismissErrors();
  const news = newsAmong(result?.warnings ?? []);
  if (news.length > 0) notify({ level: 'warning', problems: news });
  await refreshProject();
  await editor?.rows.refresh();
  return result;
}

/** The same, but a refusal becomes a notice. */
export const send = <Result extends Outcome>(
  editor: Showing | undefined,
  change: (consent: Consent) => Promise<Result>,
) => attempt(() => submit(editor, change));

/** Undoes or redoes. A table that changes is brought to the front, or named where another kind of screen is there. */
export async function travel(direction: 'undo' | 'redo', far?: { through: number }): Promise<void> {
  const place = await api[direction](far);
  await refreshProject();
  const [table, front] = [app.project?.tables.find(({ id }) => id === place?.table), tabs.active];
  // A timeline is itself a view of its tables.
  if (!place || !table || front?.kind === 'timelines' || sameTab(front, { kind: 'tables', id: table.id }))
    return;
  const run = () => revealCell(place);
  if (front?.kind === 'tables') run();
  else
    notify({
      level: 'done',
      message: t(`undoNotice.${direction}`, { name: table.name }),
      action: { label: t('undoNotice.show'), run },
    });
}

/** For a step that is made away from where it shows. */
export async function notifyUndoable(message: string, problems: Problem[] = []): Promise<void> {
  await refreshProject();
  const made = app.project?.snapshot;
  // The notice may outlast the step's turn to be undone.
  const run = () => (app.project?.snapshot === made ? api.undo() : refuse('changedSince'));
  notify({ level: 'done', message, problems, action: { label: t('command.undo'), run } });
}
