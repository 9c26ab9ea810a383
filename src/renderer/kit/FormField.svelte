<!-- A control with its label. `TextField`, `SelectField`, `NumberField` and `FormulaField` cover the usual ones. -->
<script lang="ts" module>
  export interface FieldProps {
    label: string;
    help?: string;
    /** What is wrong with the control's value. It is shown under the control. */
    problem?: Problem;
    /** Content to show beside the label. */
    mark?: Snippet;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '../../core/base/problems';
  import FieldProblem from './FieldProblem.svelte';

  interface Props extends FieldProps {
    /** Renders the control, which must take the given id so that the label points to it. */
    children: Snippet<[string]>;
  }

  const { label, help, problem, mark, children }: Props = $props();
  const id = $props.id();
</script>

<div>
  <span class="row">
    <label class={['small muted', { help }]} for={id} title={help}>{label}</label>{@render mark?.()}
  </span>
  {@render children(id)}
  <FieldProblem {problem} />
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: 3px;
    min-width: 0;
  }
  span {
    min-height: 19px;
  }
  .help {
    text-decoration: underline dotted var(--line-strong);
    text-underline-offset: 3px;
    cursor: help;
  }
</style>
