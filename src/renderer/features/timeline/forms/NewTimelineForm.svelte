<!-- Starts a timeline from nothing, with new tables for its phases and spawns. -->
<script lang="ts">
  import { freeName } from '../../../../core/tables/names';
  import { formatClock, WAVES_MODEL, USUAL_LENGTH } from '../../../../core/timelines/view/timeline';
  import { api } from '../../../backend/api';
  import Modal from '../../../kit/Modal.svelte';
  import TextField from '../../../kit/TextField.svelte';
  import { app, refreshProject } from '../../../state/app.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { notify } from '../../../state/notices.svelte';
  import { openTab } from '../../../state/tabs.svelte';
  import { t, words } from '../../../state/words.svelte';
  import { bindingDraft } from '../../scenario/draft.svelte';
  import InputBinding from '../../scenario/InputBinding.svelte';
  import Questions from '../../scenario/Questions.svelte';
  import LengthField, { parseLength } from './LengthField.svelte';

  const { close }: Closable<void> = $props();
  const { scenarios } = app.project!;
  const model = app.model(WAVES_MODEL)!;
  let name = $state(
    freeName(t('timeline.defaultName'), (taken) => scenarios.some((other) => other.name === taken)),
  );
  let length = $state(formatClock(USUAL_LENGTH));
  /** The inputs whose proposed table was turned down. */
  let declined = $state.raw<string[]>([]);

  const draft = bindingDraft(() => model, {}, api.proposeTimeline);
  void draft.propose(Object.keys(model.inputs));
  const shown = $derived(
    draft.inputs.filter(
      ([input]) =>
        draft.binding[input] ||
        declined.includes(input) ||
        draft.questions.some((asked) => asked.input === input),
    ),
  );
  const durationSec = $derived(parseLength(length, WAVES_MODEL));

  function decline(input: string) {
    declined = [...declined, input];
    draft.bind(input);
  }

  async function save() {
    if (typeof durationSec === 'string') return;
    const { id, warnings } = await api.addTimeline({
      name,
      durationSec,
      ...draft.declared,
      declined,
      language: words.language,
    });
    await refreshProject();
    close();
    openTab({ kind: 'timelines', id });
    if (warnings.length > 0) notify({ level: 'warning', message: name, problems: warnings });
  }
</script>

<Modal
  title={t('timeline.newTitle')}
  width={shown.length > 0 ? 900 : 520}
  {close}
  action={{
    label: t('tableForm.create'),
    run: save,
    disabled: !name.trim() || typeof durationSec === 'string' || draft.isOpen,
  }}
>
  <div class="two-columns">
    <TextField label={t('common.name')} bind:value={name} />
    <LengthField bind:value={length} model={WAVES_MODEL} />
  </div>
  <p class="small muted">{t('timeline.newHelp')}</p>
  <Questions questions={draft.questions} onanswer={draft.answer} />
  <div class="two-columns">
    {#each shown as [inputName, input] (inputName)}<InputBinding
        {input}
        {...draft.about(inputName)}
        whenUnbound={t('reading.invent')}
        onunbind={() => decline(inputName)}
      />{/each}
  </div>
</Modal>

<style>
  .two-columns {
    align-items: start;
  }
</style>
