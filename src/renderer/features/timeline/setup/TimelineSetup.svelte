<!-- Sets up a timeline by example: a live picture of it, beside the sentences that say how its tables are read. -->
<script lang="ts" module>
  import type { OpenQuestion, ScenarioDraft } from '../../../../core/binding/questions';

  export interface SetupStart extends ScenarioDraft {
    /** The saved scenario's, if there is one. */
    id?: number;
    name: string;
    model: string;
    doubts?: OpenQuestion[];
  }
</script>

<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Problem } from '../../../../core/base/problems';
  import { pickEntries } from '../../../../core/base/records';
  import { SPAWNS_MODEL, type Timeline } from '../../../../core/timelines/view/timeline';
  import { hasEstimatedTimes } from '../../../../sdk';
  import { api } from '../../../backend/api';
  import Modal from '../../../kit/Modal.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import Select from '../../../kit/Select.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../../../state/app.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { notify } from '../../../state/notices.svelte';
  import { openTab } from '../../../state/tabs.svelte';
  import { t, text, words } from '../../../state/words.svelte';
  import { bindingDraft, type BindingDraft } from '../../scenario/draft.svelte';
  import { readingState } from '../../scenario/reading.svelte';
  import StagePicker from '../../scenario/StagePicker.svelte';
  import { stageFigures } from '../state/figures';
  import { chooseStage, chosenStageOf } from '../state/shown-stage';
  import { proposeOwnInputs } from './own-inputs';
  import Preview from './Preview.svelte';
  import SentencePane from './SentencePane.svelte';

  /** It answers only when it is left for a cell, with what is needed to come back. */
  const props: Closable<{ start: SetupStart; problems: Problem[] }> & { start: SetupStart } = $props();
  const { start, close } = untrack(() => props);
  const saved = $derived(app.project!.scenarios.find(({ id }) => id === start.id));
  let name = $state(start.name);
  let modelName = $state(start.model);
  /** The model's own inputs whose proposed table was turned down. */
  let declined = $state.raw<string[]>([]);
  /** The last timeline that could be read. It stays, dimmed, while a sentence is unfinished. */
  let timeline = $state.raw<Timeline>();
  let pane: SentencePane;

  const model = $derived(app.model(modelName)!);
  const players = $derived(app.models.filter((other) => other.timeline && other.name !== SPAWNS_MODEL));
  const draft: BindingDraft = bindingDraft(
    () => model,
    start,
    (given) => proposeOwnInputs(given, declined, () => draft.binding),
  );
  const reading = readingState(() => model, draft, start.id === undefined);
  const hasSpawns = $derived(['triggers', 'waves', 'rates'].some((input) => draft.binding[input]));
  const read = liveQuery(() => {
    const unsaved = { model: modelName, ...draft.declared };
    return (
      hasSpawns &&
      !reading.isOpen &&
      (async () => (timeline = await api.readTimeline({ scenario: start.name, unsaved })))
    );
  });
  // A table that the model lacks is no problem, as saving makes it.
  const problems = $derived(
    (read.answer?.problems ?? read.problems).filter(
      ({ code }) => code !== 'unboundInput' || modelName === saved?.model,
    ),
  );
  const unplaced = $derived(problems.filter(({ place = '' }) => !reading.sentenceAt(place)));
  const isSound = $derived(read.answer !== undefined && problems.length === 0);

  async function playWith(chosen: string) {
    modelName = chosen;
    await draft.propose(reading.ownInputs.map(([input]) => input));
    await tick();
    pane?.showOwnInputs();
  }

  function leaveForCell({ target }: MouseEvent) {
    if ((target as Element).closest('button.link') && unplaced.some(({ cell }) => cell))
      close({
        start: { ...start, name, model: modelName, binding: draft.binding, params: draft.params },
        problems: unplaced,
      });
  }

  /** A stage that was only being looked at is not saved. One that was picked here is. */
  function withOwnStage({ id, params: own }: ScenarioInfo) {
    const [{ params }, shown] = [draft.declared, Object.entries(chosenStageOf(id))];
    if (!shown.every(([key, value]) => String(params[key]) === value)) return { params, isShown: false };
    const kept = { ...params, ...pickEntries(own, (key) => shown.some(([any]) => any === key)) };
    const isUnset = (key: string) => !Object.hasOwn(own, key) && shown.some(([any]) => any === key);
    // Another reading may have other stages, and the former one may not be among them.
    const isSameStages = (['stage', 'waves', 'triggers', 'rates'] as const).every(
      (input) => draft.binding[input]?.table === saved!.binding[input]?.table,
    );
    return {
      params: isSameStages ? pickEntries(kept, (key) => !isUnset(key)) : params,
      isShown: isSameStages,
    };
  }

  async function save() {
    const { params, isShown } = saved
      ? withOwnStage(saved)
      : { params: draft.declared.params, isShown: false };
    const declared = { ...draft.declared, params };
    const given = { ...declared, model: modelName, declined, language: words.language };
    let warnings: Problem[] = [];
    let id = saved?.id;
    if (!saved) ({ id, warnings } = await api.addTimeline({ ...given, name }));
    else if (saved.model !== modelName)
      ({ warnings } = await api.playTimelineWith({ ...given, scenario: saved.name }));
    else {
      const { id: replaces, ...scenario } = saved;
      await api.saveScenario({ id: replaces, scenario: { ...scenario, ...declared } });
    }
    if (!isShown) chooseStage(id!, {});
    await refreshProject();
    close();
    openTab({ kind: 'timelines', id: id! });
    if (warnings.length > 0) notify({ level: 'warning', message: name, problems: warnings });
  }
</script>

<Modal
  title={saved ? t('setup.titleOf', { name }) : t('timeline.newTitle')}
  width={1800}
  fills
  {close}
  action={{
    label: t(saved ? 'common.save' : 'tableForm.create'),
    run: save,
    disabled: !name.trim() || !hasSpawns || reading.isOpen || draft.isOpen,
  }}
>
  <div class="setup">
    <div class="preview stack tight" aria-busy={!read.isCurrent} tabindex="-1" data-first>
      <div class="head">
        <dl class={{ dimmed: !isSound }}>
          {#each timeline ? stageFigures(timeline) : [] as figure (figure.name)}
            <div role="group" aria-label={figure.label}>
              <dt class="small muted">{figure.label}</dt>
              <dd>{figure.value}</dd>
            </div>
          {/each}
        </dl>
        <div class="stages row"><StagePicker {model} {draft} /></div>
      </div>
      {#if timeline && hasEstimatedTimes(timeline.plan)}<p class="small muted">
          {t('timelineTotal.estimated')}
        </p>{/if}
      {#if timeline}
        <div class={['drawn stack tight', { dimmed: !read.answer }]}><Preview {timeline} /></div>
      {:else}
        <div class="drawn"></div>
      {/if}
      {#if reading.isOpen || !hasSpawns}
        <p class="waiting" role="status">{t(hasSpawns ? 'setup.unfinished' : 'setup.noSpawns')}</p>
      {:else if draft.questions.length > 0}
        <p class="waiting" role="status">{t('setup.unanswered')}</p>
      {:else if unplaced.length > 0}
        <div class="problems" onclickcapture={leaveForCell}><ProblemList problems={unplaced} /></div>
      {/if}
    </div>
    <SentencePane bind:this={pane} bind:declined {model} {draft} {reading} {timeline} {problems} />
  </div>
  {#snippet footer()}
    {#if !saved}
      <label class="row setting">{t('common.name')}<input bind:value={name} /></label>
    {/if}
    <span class="row setting">
      <span aria-hidden="true">{t('setup.playedBy')}</span>
      <Select
        aria-label={t('setup.playedBy')}
        value={modelName}
        options={[
          [SPAWNS_MODEL, t('setup.nobody')],
          ...players.map((other) => [other.name, text(other.label)] as const),
        ]}
        onchange={playWith}
      />
    </span>
  {/snippet}
</Modal>

<style>
  .setup {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(400px, 39%, 580px);
    gap: var(--s4);
    min-height: 0;
  }
  .preview {
    min-height: 0;
    outline: none;
  }
  .head {
    display: flex;
    align-items: end;
    justify-content: space-between;
    gap: var(--s4);
    min-height: 50px;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s5);
  }
  dd {
    font-size: var(--heading);
    font-weight: 600;
  }
  .stages {
    flex: 0 1 190px;
    min-width: 110px;
  }
  .stages:not(:has(:global(*))) {
    display: none;
  }
  .stages > :global(*) {
    flex: 1;
  }
  .drawn {
    flex: 1;
    min-height: 0;
  }
  .dimmed {
    opacity: 0.45;
  }
  .waiting {
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .problems {
    flex: none;
    max-height: 120px;
    overflow: auto;
  }
  .setting {
    margin-right: var(--s4);
    white-space: nowrap;
  }
  .setting :global(:is(input, select):not([hidden], [type])) {
    width: 240px;
  }
</style>
