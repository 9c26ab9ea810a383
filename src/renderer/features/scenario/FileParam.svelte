<!-- A parameter that holds the content of a text file. -->
<script lang="ts">
  import { fileParam } from '../../../core/binding/field-values';
  import Button from '../../kit/Button.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';

  const { id, value, onchange }: { id: string; value: string; onchange(content: string): void } = $props();
  let chooser: HTMLInputElement;
  let fileName = $state('');

  async function read() {
    const file = chooser.files?.[0];
    if (!file) return;
    chooser.value = '';
    onchange(fileParam(file.name, await file.text()));
    fileName = file.name;
  }
</script>

<div class="row">
  <input {id} bind:this={chooser} type="file" hidden onchange={() => tryOrNotify(read)} />
  {#if value}
    <span class="grow clip" title={value.slice(0, 1000)}>{fileName || t('scenario.fileKept')}</span>
    <Button look="quiet" label={t('scenario.dropFile')} onclick={() => onchange('')} />
  {:else}
    <Button label={t('scenario.chooseFile')} onclick={() => chooser.click()} />
  {/if}
</div>
