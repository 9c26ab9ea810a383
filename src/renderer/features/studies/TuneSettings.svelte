<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { columnLetters, freeName } from '../../../core/tables/names';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import CloseButton from '../../kit/CloseButton.svelte';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import { translatedOptions } from '../../kit/lists';
  import NumberField from '../../kit/NumberField.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import type { StudyEditor } from './editor.svelte';
  import KnobList from './KnobList.svelte';

  const { editor, project }: { editor: StudyEditor; project: ProjectInfo } = $props();
  const study = $derived(editor.study);
  const chosen = $derived(project.targets.filter(({ name }) => study.targets.includes(name)));
  const scenarios = $derived(
    project.scenarios
      .map(({ name }) => name)
      .filter(
        (name) =>
          chosen.length === 0 ||
          chosen.some(({ scenario, formula }) => scenario === name || formula?.includes(name)),
      ),
  );
  const names = $derived([...new Set([...project.targets.map(({ name }) => name), ...study.targets])]);

  // Gives each knob a short name (a, b, c…) for constraints to refer to.
  $effect(() => {
    for (const [at, knob] of study.constraints.length > 0 ? study.knobs.entries() : [])
      knob.name ??= freeName(columnLetters(at).toLowerCase(), (name) =>
        study.knobs.some((other) => other.name === name),
      );
  });

  async function addTarget() {
    const name = await showDialog(TargetForm, {});
    if (name) study.targets.push(name);
  }
</script>

<KnobList
  bind:knobs={study.knobs}
  {scenarios}
  cells={chosen.flatMap(({ cells }) => cells ?? [])}
  whenEmpty={t('study.tuneHint')}
/>
<fieldset>
  <legend>{t('study.targets')}</legend>
  {#if names.length > 2}
    <p class="row small">
      <button class="link" onclick={() => (study.targets = names)}>{t('study.allTargets')}</button>
      <button class="link" onclick={() => (study.targets = [])}>{t('study.noTargets')}</button>
    </p>
  {/if}
  {#each names as name (name)}
    <Checkbox
      label={name}
      checked={study.targets.includes(name)}
      onchange={(isOn) =>
        (study.targets = names.filter((other) => (other === name ? isOn : study.targets.includes(other))))}
    />
  {/each}
  <Button look="quiet" icon={Plus} label={t('target.add')} onclick={addTarget} />
</fieldset>
<fieldset>
  <legend>{t('study.constraints')}</legend>
  {#each study.constraints as constraint, at (at)}
    <div class="row constraint">
      <div class="grow">
        <FormulaInput
          label={t('study.constraint', { number: at + 1 })}
          placeholder={t('study.constraintHint')}
          value={constraint}
          names={study.knobs.map(({ name = '', address }) => ({ name, text: address }))}
          onchange={(formula) => (study.constraints[at] = formula)}
        />
      </div>
      <CloseButton
        label={t('study.remove', { name: constraint })}
        onclick={() => study.constraints.splice(at, 1)}
      />
    </div>
  {/each}
  <Button
    look="quiet"
    icon={Plus}
    label={t('study.addConstraint')}
    onclick={() => study.constraints.push('')}
  />
</fieldset>
<SelectField
  label={t('study.aim')}
  bind:value={study.aim}
  options={translatedOptions('study', ['nearest', 'middle'])}
/>
<NumberField
  label={t('study.budget')}
  help={t('study.budgetHelp')}
  problem={editor.problems.budget}
  value={study.budget}
  onchange={(budget) => (study.budget = budget!)}
/>

<style>
  .constraint {
    margin-top: var(--s1);
  }
</style>
