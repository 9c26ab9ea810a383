<script lang="ts">
  import { t } from '../state/words.svelte';

  const { share, label }: { share: number; label: string } = $props();
</script>

<span class="row small muted">
  <progress value={share} aria-label={label}></progress>
  {t('common.progress', { label, percent: Math.floor(share * 100) })}
</span>

<style>
  progress {
    width: 90px;
    accent-color: var(--accent);
  }
  span {
    white-space: nowrap;
  }
</style>
