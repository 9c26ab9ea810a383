<!-- A part of the inspector, with a link to the row that it shows. -->
<script lang="ts">
  import Table from '@lucide/svelte/icons/table-2';
  import type { Snippet } from 'svelte';
  import Button from '../../../kit/Button.svelte';
  import { revealCell } from '../../../state/tabs.svelte';
  import { t } from '../../../state/words.svelte';

  interface Props {
    title: string;
    link?: Parameters<typeof revealCell>[0];
    linkLabel?: string;
    children: Snippet;
  }

  const { title, link, linkLabel, children }: Props = $props();
</script>

<section aria-label={title}>
  <header class="row">
    <h3 class="grow clip small">{title}</h3>
    {#if link}
      <Button
        look="icon"
        icon={Table}
        label={linkLabel ?? t('timeline.showRow')}
        onclick={() => revealCell(link)}
      />
    {/if}
  </header>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    padding-top: var(--s1);
    border-top: 1px solid var(--line);
  }
  header {
    min-height: var(--control);
  }
</style>
