<!-- Goal seek: sets a cell or a column to a goal by changing one input. The answer is shown while the goal is typed. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { problem } from '../../../core/base/problems';
  import type { SavedTarget } from '../../../core/project/settings';
  import type { Seeking } from '../../../core/seek/seek';
  import { describeCell } from '../../../core/studies/describe-results';
  import { freeName } from '../../../core/tables/names';
  import type { Wanted } from '../../../core/targets/band';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { applyEdit, notifyUndoable } from '../../kit/edits';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import { app } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, words } from '../../state/words.svelte';
  import SeekAnswer from './SeekAnswer.svelte';
  import WantedFields, { filledIn } from './WantedFields.svelte';

  const SETTLE_MILLISECONDS = 150;

  interface Props extends Closable<void> {
    cells: string;
    /** The saved target that the goal comes from. */
    target?: SavedTarget;
    /** The grid that has to show the new values before the dialog closes. */
    editor?: Parameters<typeof applyEdit>[0];
  }

  type Answer = { found: Seeking; goal: Wanted };

  const { cells, target, editor, close }: Props = $props();
  let typed = $state.raw<Wanted>(untrack(() => target) ?? { min: null, max: null, goal: '' });
  let chosen = $state<string>();
  /** The input that may take fractions. The consent does not carry over to another. */
  let fractional = $state<string>();
  let kept = $state(untrack(() => target && JSON.stringify(filledIn(target))));

  const tables = $derived(app.project?.tables.map(({ revision }) => revision).join());
  const listed = liveQuery(() => (void tables, () => api.listInputs({ cells })));
  const inputs = $derived(listed.answer?.inputs ?? []);
  const now = $derived(listed.answer?.now);
  const address = $derived(chosen ?? inputs[0]?.address);
  const wanted = $derived(filledIn(typed));
  const sought = liveQuery<Answer | undefined>(() => {
    const [goal, input, allowsFractions] = [wanted, address, fractional === address];
    void tables;
    if (!goal || input === undefined) return false;
    return async (): Promise<Answer | undefined> => {
      // A long column takes a while, so a goal that is still being typed is not sought.
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
      if (goal !== wanted) return sought.answer;
      return {
        goal,
        found: await api.seek({ target: { cells, ...goal }, input: { address: input }, allowsFractions }),
      };
    };
  });
  const found = $derived(sought.answer?.found);

  function describeInput({ label, text, isLocked }: (typeof inputs)[number]): string {
    const about = text ?? t(now === undefined ? 'seek.eachRow' : 'seek.scaled');
    return `${label} (${about})${isLocked ? ` · ${t('table.locked')}` : ''}`;
  }

  async function apply() {
    const { edits, changes } = found!;
    await applyEdit(editor, () => api.editCells({ edits }));
    close();
    const [only] = changes.length === 1 ? changes : [];
    await notifyUndoable(
      only
        ? `${inputs.find((input) => input.address === only.address)?.label ?? only.address}: ${only.before} → ${only.after}`
        : t('study.applied', { count: changes.length }),
    );
  }

  async function keep() {
    const { targets } = app.project!;
    const id = targets.find(({ name }) => name === target?.name)?.id;
    const name =
      target?.name ?? freeName(listed.answer!.name, (taken) => targets.some((other) => other.name === taken));
    const saving = wanted!;
    await api.saveTarget({ id, target: { name, cells, ...saving } });
    kept = JSON.stringify(saving);
  }
</script>

<Modal
  title={t('seek.title')}
  width={640}
  {close}
  action={{
    label: t(found && !found.met ? 'seek.applyNearest' : 'common.apply'),
    disabled: !sought.isCurrent || !found?.edits.length,
    run: apply,
  }}
>
  <p>
    <b>{listed.answer?.label ?? cells}</b>
    {#if now}<span class="muted">
        {t('study.nowAt', { figure: describeCell(now, now.unit, words) })}
      </span>{/if}
  </p>
  <WantedFields {cells} wanted={typed} onchange={(changed) => (typed = changed)} />
  {#if address !== undefined}
    <SelectField
      label={t('seek.by')}
      value={address}
      options={inputs.map((input) => [input.address, describeInput(input)])}
      onchange={(picked) => (chosen = picked)}
    />
    {#if fractional === address || found?.mayTakeFractions}
      <Checkbox
        label={t('seek.fractions')}
        checked={fractional === address}
        onchange={(isOn) => (fractional = isOn ? address : undefined)}
      />
    {/if}
  {:else if listed.answer}
    <ProblemList level="warning" problems={[problem('nothingBehind')]} />
  {:else if !listed.isCurrent}
    <p class="muted">{t('target.pending')}</p>
  {/if}
  <ProblemList problems={[...listed.problems, ...sought.problems]} />
  <div class={['stack tight', { outdated: !sought.isCurrent }]} aria-busy={!sought.isCurrent}>
    {#if sought.answer}<SeekAnswer found={sought.answer.found} wanted={sought.answer.goal} />{/if}
  </div>
  {#snippet footer()}
    {const isKept = $derived(wanted !== undefined && kept === JSON.stringify(wanted))}
    <Button
      label={t(isKept ? 'seek.kept' : 'seek.keep')}
      disabled={isKept || !wanted || !listed.answer}
      onclick={() => tryOrNotify(keep)}
    />
  {/snippet}
</Modal>
