<script lang="ts">
  import { api } from '../../backend/api';
  import { undoOrRedo } from './actions';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { formatMoment, t } from '../../state/words.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const found = liveQuery(() => (void [project.snapshot, project.variant], () => api.listSteps()));
  const steps = $derived(found.answer ?? []);
  const current = $derived(steps.find(({ undone }) => !undone));

  /** Undoes or redoes to just after `step`. Without a step, it undoes everything. */
  const goTo = (step?: (typeof steps)[number]) =>
    tryOrNotify(() =>
      step?.undone
        ? undoOrRedo('redo', { through: step.id })
        : undoOrRedo('undo', { through: (step?.id ?? -1) + 1 }),
    );
</script>

<p class="small muted">{t(steps.length > 0 ? 'history.hint' : 'history.none')}</p>
<ul>
  {#each steps as step (step.id)}
    <li>
      <button
        class={['item', { muted: step.undone }]}
        aria-current={step === current}
        onclick={() => goTo(step)}
      >
        <span class={['grow clip label', { undone: step.undone }]}>
          {t(`step.${step.label.action}`, { name: step.label.name })}
        </span>
        <span class="small muted">
          {step.undone ? t('history.undone') : formatMoment(step.time)}
        </span>
      </button>
    </li>
  {/each}
  {#if steps.length > 0}
    <li>
      <button class="item muted" aria-current={!current} onclick={() => goTo()}>{t('history.start')}</button>
    </li>
  {/if}
</ul>

<style>
  p {
    padding: var(--s1) var(--s2);
  }
  .item {
    min-height: 24px;
  }
  .label::first-letter {
    text-transform: uppercase;
  }
  .undone {
    text-decoration: line-through;
  }
</style>
