import type { ProposalLine } from '../../../core/project/study';
import { freeName } from '../../../core/tables/names';
import { api } from '../../backend/api';
import { app, refreshProject } from '../../state/app.svelte';
import { notify } from '../../state/notices.svelte';
import { openTab } from '../../state/tabs.svelte';
import { t } from '../../state/words.svelte';

const newName = () =>
  freeName(t('proposal.defaultName'), (name) => app.project!.proposals.some((other) => other.name === name));

async function show(id: number): Promise<void> {
  await refreshProject();
  openTab({ kind: 'proposals', id });
}

export async function proposeLines(lines: ProposalLine[], rationale: string): Promise<void> {
  await show((await api.saveProposal({ proposal: { name: newName(), rationale, lines } })).id);
}

/** Makes and opens a proposal from the differences between two versions, or by default from the unsaved changes. */
export async function proposeChanges(sides: { before?: string; after?: string } = {}): Promise<void> {
  const { id, warnings } = await api.proposeChanges({ name: newName(), ...sides });
  if (warnings.length > 0) notify({ level: 'warning', problems: warnings });
  await show(id);
}
