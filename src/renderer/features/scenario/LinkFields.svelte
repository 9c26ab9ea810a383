<!-- Lets an input's formulas take figures from another scenario: which one, as whom, and with what settings. -->
<script lang="ts">
  import { applicable } from '../../../core/binding/models';
  import type { Link } from '../../../core/project/settings';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import { optionsByName } from '../../kit/lists';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { t, text } from '../../state/words.svelte';

  const { label, link, onchange }: { label: string; link?: Link; onchange(link?: Link): void } = $props();
  const { scenarios, segments } = $derived(app.project!);
  const scenario = $derived(scenarios.find(({ name }) => name === link?.scenario));
  const model = $derived(scenario && app.model(scenario.model));
  const numbers = $derived(
    model
      ? applicable(model, model.params, scenario!.params).filter(([, { kind }]) => kind === 'number')
      : [],
  );

  function setParam(name: string, formula: string) {
    const { [name]: old, ...others } = link!.params ?? {};
    onchange({ ...link!, params: formula ? { ...link!.params, [name]: formula } : others });
  }
</script>

<span class="small muted" title={t('scenario.linkHelp')}>{t('scenario.link')}</span>
<Select
  aria-label="{label}: {t('scenario.link')}"
  value={link?.scenario ?? ''}
  options={[['', t('scenario.notUsed')], ...optionsByName(scenarios)]}
  onchange={(name) => onchange(name ? { scenario: name } : undefined)}
/>
<span></span>
{#if link && model}
  <span class="small muted">{t('segment.label')}</span>
  <Select
    aria-label="{label}: {t('segment.label')}"
    value={link.segment ?? ''}
    options={[
      ['', t('result.asSet')],
      ...optionsByName(segments.filter((other) => other.model === model.name)),
    ]}
    onchange={(segment) => onchange({ ...link, segment: segment || undefined })}
  />
  <span></span>
  {#each numbers as [name, param] (name)}
    <span class="small muted">{text(param.label)}</span>
    <div class="past-label">
      <FormulaInput
        label="{label}: {text(param.label)}"
        placeholder={t('result.asSet')}
        value={link.params?.[name] ?? ''}
        onchange={(formula) => setParam(name, formula)}
      />
    </div>
  {/each}
{/if}
