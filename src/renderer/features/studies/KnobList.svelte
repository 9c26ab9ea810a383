<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { KnobSpec } from '../../../core/project/study';
  import { knobProblem } from '../../../core/project/field-problems';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import CloseButton from '../../kit/CloseButton.svelte';
  import FieldProblem from '../../kit/FieldProblem.svelte';
  import NumberInput from '../../kit/NumberInput.svelte';
  import { app } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { knobLabel } from '../../state/labels';
  import { liveQuery } from '../../state/live-query.svelte';
  import { t } from '../../state/words.svelte';
  import KnobPicker from './KnobPicker.svelte';

  interface Props {
    knobs: KnobSpec[];
    /** The scenarios whose numbers can be added as knobs. */
    scenarios: string[];
    /** The addresses of results whose inputs can be added. */
    cells: string[];
    most?: number;
    /** The text to show while there are no knobs. */
    whenEmpty: string;
  }

  let { knobs = $bindable(), scenarios, cells, most = Infinity, whenEmpty }: Props = $props();

  const labels = liveQuery(() => {
    const addresses = knobs.map(({ address }) => address);
    void app.project?.snapshot;
    return () => api.labelCells({ addresses });
  });

  async function add() {
    const picked = await showDialog(KnobPicker, {
      scenarios,
      cells,
      taken: knobs.map(({ address }) => address),
    });
    knobs = [...knobs, ...(picked ?? [])].slice(0, most);
  }
</script>

<fieldset class="stack tight">
  <legend>{t('study.knobs')}</legend>
  {#each knobs as knob, at (knob.address)}
    {const name = $derived(knobLabel(knob.address, ...scenarios))}
    <div role="group" aria-label={name}>
      <p class="row">
        {#if knob.name}<code>{knob.name}</code>{/if}
        <span class="grow address" title={knob.address}>{labels.answer?.[knob.address] ?? name}</span>
        {#if /\[\s*(?:\*|where\s)/.test(knob.address)}<span class="small muted">
            {t('study.factor')}
          </span>{/if}
        <CloseButton label={t('study.remove', { name })} onclick={() => (knobs = knobs.toSpliced(at, 1))} />
      </p>
      <div class="bounds">
        {#each ['min', 'max', 'step'] as const as part (part)}
          <label class="small muted">
            {t(`study.${part}`)}
            <NumberInput
              optional
              isLive
              placeholder={t('study.automatic')}
              value={knob[part] ?? null}
              onchange={(number) => (knob[part] = number ?? undefined)}
            />
          </label>
        {/each}
      </div>
      <FieldProblem problem={knobProblem(knob)} />
    </div>
  {:else}
    <p class="small muted">{whenEmpty}</p>
  {/each}
  {#if knobs.length < most}<div><Button icon={Plus} label={t('study.addKnobs')} onclick={add} /></div>{/if}
</fieldset>

<style>
  .address {
    overflow-wrap: anywhere;
  }
  code {
    padding: 0 var(--s1);
    border-radius: 4px;
    background: var(--sunken);
    font: var(--small) var(--code);
  }
  .bounds {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--s2);
    margin-top: -4px;
  }
  .bounds :global(input) {
    color: var(--text);
    font-size: var(--body);
  }
</style>
