<!-- A field that comes from a formula or a fixed value, and so has no cell of its own. -->
<script lang="ts">
  import { formatExact } from '../../../../core/i18n/figures';
  import type { FieldSource } from '../../../../core/project/settings';
  import type { Field } from '../../../../sdk';
  import { t, text, words } from '../../../state/words.svelte';

  const { field, source }: { field: Field; source: Exclude<FieldSource, string> } = $props();

  function spell(constant: string): string {
    if (field.kind === 'choice') return text(field.options[constant] ?? constant);
    const isNumber = field.kind === 'number' && constant !== '' && Number.isFinite(Number(constant));
    return isNumber ? formatExact(Number(constant), field.unit, words) : constant;
  }
</script>

<div class="small" title={t('inspector.fixedHelp')}>
  <p class="row">
    <span class="grow">
      {text(field.label)}
      <span class="muted">· {t('formula' in source ? 'inspector.formula' : 'inspector.fixed')}</span>
    </span>
    {#if 'constant' in source}<span>{spell(source.constant)}</span>{/if}
  </p>
  {#if 'formula' in source}<code class="muted">{source.formula}</code>{/if}
</div>

<style>
  div {
    padding: 2px 0;
  }
  code {
    display: block;
    padding: 2px var(--s1);
    border-radius: var(--radius);
    background: var(--sunken);
    font: 11px / 1.4 var(--code);
    overflow-wrap: anywhere;
  }
</style>
