<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { problem, type Problem } from '../../../core/base/problems';
  import { withReason, type ProposalLine, type Proposal } from '../../../core/project/study';
  import { describeDrift, isOvertaken, measuredSides } from '../../../core/proposals/line-state';
  import { nameProblem } from '../../../core/project/field-problems';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import ExportMenu from '../../kit/ExportMenu.svelte';
  import FieldProblem from '../../kit/FieldProblem.svelte';
  import FormField from '../../kit/FormField.svelte';
  import { toggled } from '../../kit/lists';
  import { tryEdit } from '../../kit/edits';
  import MoreMenu from '../../kit/MoreMenu.svelte';
  import { app, refreshProject, isMeasured, type ProjectInfo } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { lineLabel } from '../../state/labels';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import ImpactCard from '../impact/ImpactCard.svelte';
  import LineTable from './LineTable.svelte';

  const { project, proposal }: { project: ProjectInfo; proposal: ProjectInfo['proposals'][number] } =
    $props();
  const [id, snapshot] = $derived([proposal.id, project.snapshot]);
  const found = liveQuery(() => (void snapshot, () => api.readProposal({ proposal: id })));
  /** The current value for each line. It is undefined while the last answer is for a different list of lines. */
  const standings = $derived(found.answer?.length === proposal.lines.length ? found.answer : undefined);
  const { measured, before, after } = $derived(measuredSides(proposal.lines, standings ?? []));
  const overtaken = $derived(
    proposal.lines.map(
      (line, at) => found.isCurrent && standings !== undefined && isOvertaken(line, standings[at]!),
    ),
  );
  let nameError = $state.raw<Problem>();
  let [chosen, reason] = $state([[] as number[], '']);
  const open = $derived(proposal.lines.filter(({ status = 'open' }) => status === 'open').length);

  // Changes are queued because one click can both save a field and decide a line, and neither may overwrite the
  // other.
  let lastChange: Promise<unknown> = Promise.resolve();
  const enqueue = <T,>(work: () => Promise<T>) => (lastChange = lastChange.then(work, work)) as Promise<T>;

  function edit(change: (saved: Proposal) => Partial<Proposal>) {
    const own = id;
    void enqueue(() =>
      tryOrNotify(async () => {
        const { id: found, ...saved } = app.project!.proposals.find((other) => other.id === own)!;
        await api.saveProposal({ id: found, proposal: { ...saved, ...change(saved) } });
        await refreshProject();
      }),
    );
  }

  function rename(name: string) {
    const isTaken = project.proposals.some((other) => other.name === name.trim() && other.id !== id);
    nameError = isTaken ? problem('nameInUse', { name: name.trim() }) : nameProblem(name);
    if (!nameError) edit(() => ({ name }));
  }

  function giveReason(event: SubmitEvent) {
    event.preventDefault();
    const [given, lines] = [reason, [...chosen]];
    edit((saved) => ({ lines: withReason(saved.lines, given, lines) }));
    [chosen, reason] = [[], ''];
  }

  const decide = (status: NonNullable<ProposalLine['status']>, lines?: number[]) =>
    enqueue(() =>
      tryEdit(undefined, (consent) => api.decideLines({ proposal: id, status, lines, ...consent })),
    );
</script>

<section class="stack padded scrolls" aria-label={proposal.name}>
  <h1 class="sr-only">{proposal.name}</h1>
  <header class="row">
    <input
      class="title grow"
      aria-label={t('common.name')}
      aria-invalid={nameError !== undefined}
      value={proposal.name}
      onchange={({ currentTarget: { value } }) => rename(value)}
    />
    <ExportMenu
      label={t('proposal.export')}
      name={proposal.name}
      formats={['html', 'md']}
      write={(format, options) =>
        enqueue(() =>
          api.writeReport({ format, language: words.language, proposal: proposal.name }, options),
        )}
    />
    <MoreMenu
      groups={[[{ label: t('common.delete'), run: () => api.deleteSetting({ kind: 'proposals', id }) }]]}
    />
  </header>
  <FieldProblem problem={nameError} />
  <FormField label={t('proposal.rationale')}>
    {#snippet children(field)}
      <textarea
        id={field}
        class="prose"
        rows="2"
        placeholder={t('proposal.rationaleHint')}
        value={text(proposal.rationale)}
        onchange={({ currentTarget: { value } }) => edit(() => ({ rationale: value }))}></textarea>
    {/snippet}
  </FormField>
  <section class="card" aria-label={t('proposal.lines')}>
    <header class="row">
      <h2>{t('proposal.lines')}</h2>
      <span class="grow muted">
        {open > 0 ? t('proposal.open', { count: open }) : t('proposal.decided')}
        {#if overtaken.includes(true)}<Badge
            tone="warn"
            label={t('proposal.overtakenCount', { count: overtaken.filter(Boolean).length })}
          />{/if}
      </span>
      <Button label={t('proposal.rejectRest')} disabled={open === 0} onclick={() => decide('rejected')} />
      <Button
        look="primary"
        label={t('proposal.acceptRest')}
        disabled={open === 0}
        onclick={() => decide('accepted')}
      />
    </header>
    <LineTable lines={proposal.lines} headings={[t('proposal.rationale'), t('proposal.decision')]}>
      {#snippet first()}
        {#if proposal.lines.length > 1}
          <input
            type="checkbox"
            aria-label={t('proposal.chooseAll')}
            checked={chosen.length === proposal.lines.length}
            onchange={({ currentTarget }) =>
              (chosen = currentTarget.checked ? [...proposal.lines.keys()] : [])}
          />
        {/if}
      {/snippet}
      {#snippet place(line, at)}
        {const now = $derived(standings?.[at])}
        {const drift = $derived(
          now === undefined || !found.isCurrent ? undefined : describeDrift(line, now, words),
        )}
        {#if proposal.lines.length > 1}
          <input
            type="checkbox"
            aria-label={t('proposal.chooseLine', { name: lineLabel(line) })}
            checked={chosen.includes(at)}
            onchange={({ currentTarget }) => (chosen = toggled(chosen, at, currentTarget.checked))}
          />
        {/if}
        {#if now?.cell}<button class="link" onclick={() => revealCell(now.cell!)}>
            {lineLabel(line)}
          </button>{:else}{lineLabel(line)}{/if}
        {#if now?.rowName}<span class="muted">{now.rowName}</span>{/if}
        {#if drift}
          <Badge tone={now ? 'warn' : 'bad'} label={drift} />
        {:else if now?.text === line.after && (line.status ?? 'open') === 'open'}
          <Badge label={t(line.kind === 'row' && !line.after ? 'proposal.isRemoved' : 'proposal.inPlace')} />
        {/if}
      {/snippet}
      {#snippet more(line, at)}
        <td class="reason">
          <input
            aria-label={t('proposal.reasonFor', { name: lineLabel(line) })}
            value={line.reason ?? ''}
            onchange={({ currentTarget: { value } }) =>
              edit(({ lines }) => ({ lines: lines.with(at, { ...lines[at]!, reason: value || undefined }) }))}
          />
        </td>
        <td>
          <span class="row decision">
            {#each [['accepted', Check], ['rejected', X]] as const as [status, icon] (status)}
              {const isPressed = $derived(line.status === status && !overtaken[at])}
              <Button
                look="icon"
                {icon}
                label={t(`proposal.${status}`, { name: lineLabel(line) })}
                aria-pressed={isPressed}
                onclick={() => decide(isPressed ? 'open' : status, [at])}
              />
            {/each}
            <span class="small muted">
              {t(`status.${overtaken[at] ? 'overtaken' : (line.status ?? 'open')}`)}
            </span>
          </span>
        </td>
      {/snippet}
    </LineTable>
    {#if proposal.lines.length > 1}
      <form class="row" onsubmit={giveReason}>
        <input
          class="grow"
          aria-label={t('proposal.sharedReason')}
          placeholder={t('proposal.sharedReason')}
          bind:value={reason}
        />
        <Button
          type="submit"
          disabled={reason.trim() === ''}
          label={chosen.length > 0
            ? t('proposal.giveToChosen', { count: chosen.length })
            : t('proposal.giveToRest')}
        />
      </form>
    {/if}
    <p class="small muted">{t('proposal.help')}</p>
  </section>
  {#if measured.length > 0 && isMeasured(project)}
    <ImpactCard
      title={t('proposal.impact')}
      request={{
        before,
        after,
        everySegment: true,
      }}
    />
  {/if}
</section>

<style>
  .reason {
    width: 28%;
  }
  .decision {
    gap: 2px;
    white-space: nowrap;
  }
  [type='checkbox'] {
    margin-right: var(--s2);
    vertical-align: middle;
  }
  form,
  p {
    margin-top: var(--s2);
  }
</style>
