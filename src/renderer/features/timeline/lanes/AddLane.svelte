<!-- Gives a lane to an enemy that the stage does not use yet. -->
<script lang="ts">
  import Select from '../../../kit/Select.svelte';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { canAddEnemies, type Lane } from '../state/layout';

  const { editor, lanes, onadded }: { editor: TimelineEditor; lanes: Lane[]; onadded(name: string): void } =
    $props();
  const others = $derived(
    editor.saved!.enemies.filter(
      ({ name }) => name !== '' && !lanes.some((lane) => lane.kind === 'enemy' && lane.name === name),
    ),
  );

  function add(name: string) {
    editor.addedEnemies = [...editor.addedEnemies, name];
    onadded(name);
  }
</script>

{#if others.length > 0 && canAddEnemies(editor.saved!)}
  <div style:width="{LABELS_WIDTH - 22}px">
    {#key others.length}
      <Select
        aria-label={t('lanes.addLane')}
        value=""
        options={[
          ['', t('lanes.addLaneShort')],
          ...others.map(({ name, label }) => [name, label === name ? name : `${label} (${name})`] as const),
        ]}
        onchange={add}
      />
    {/key}
  </div>
{/if}

<style>
  div {
    position: absolute;
    top: 3px;
    left: 6px;
    font-size: var(--small);
    --control: 21px;
  }
  div :global(:is(select, input)) {
    width: 100%;
    padding-block: 0;
  }
</style>
