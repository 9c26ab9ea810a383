<!-- The two settings behind the curves of damage. -->
<script lang="ts">
  import { timelineParams } from '../../../../sdk';
  import FormulaField from '../../../kit/FormulaField.svelte';
  import NumberField from '../../../kit/NumberField.svelte';
  import { problemsOf, type Problem } from '../../../../core/base/problems';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t, text } from '../../../state/words.svelte';
  import { setParams } from '../actions/stages';
  import type { TimelineEditor } from '../state/editor.svelte';
  import Section from './Section.svelte';

  const { clearSec, playerDamage } = timelineParams;

  const { editor }: { editor: TimelineEditor } = $props();
  const { params, plan } = $derived(editor.saved!);
  const names = $derived(
    Object.entries(playerDamage.variables)
      .filter(
        ([name]) => ({ wave: plan.waves.length > 0, exp: plan.has.exp, gold: plan.has.gold })[name] ?? true,
      )
      .map(([name, about]) => ({ name, text: text(about) })),
  );
  const example = $derived(plan.waves.length > 0 ? '40 * 1.2 ^ wave' : '40 + 25 * minutes');
  /** The formula as it is being typed. It is saved as one step, on Enter or when the field is left. */
  let typed = $state<string>();
  let problem = $state.raw<Problem>();

  async function save(event: Event) {
    event.preventDefault();
    const [sent, formula] = [typed, typed?.trim() || playerDamage.default];
    try {
      if (sent !== undefined && formula !== params.playerDamage)
        await setParams(editor, { playerDamage: formula });
      if (typed === sent) typed = undefined;
      problem = undefined;
    } catch (error) {
      [problem] = problemsOf(error);
    }
  }

  // Picking a completion leaves the field for a moment.
  const onfocusout = (event: FocusEvent & { currentTarget: HTMLElement }, form = event.currentTarget) =>
    setTimeout(() => form.contains(document.activeElement) || save(event));
</script>

<Section title={t('inspector.keepingUp')}>
  <div class="stack tight">
    <NumberField
      label={text(clearSec.label)}
      help={text(clearSec.help)}
      unit="seconds"
      value={Number(params.clearSec)}
      onchange={(seconds) => tryOrNotify(() => setParams(editor, { clearSec: String(seconds) }))}
    />
    <form onsubmit={save} {onfocusout}>
      <FormulaField
        label={text(playerDamage.label)}
        {names}
        namesOnly
        {problem}
        value={typed ?? String(params.playerDamage)}
        onchange={(formula) => (typed = formula)}
      />
    </form>
    <p class="small muted">{t('inspector.damageExample', { example })}</p>
    <dl class="small" aria-label={t('inspector.variables')}>
      {#each names as { name, text: meaning } (name)}
        <dt><code>{name}</code></dt>
        <dd class="muted">{meaning}</dd>
      {/each}
    </dl>
  </div>
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0 var(--s2);
  }
  code {
    font: 11px var(--code);
  }
</style>
