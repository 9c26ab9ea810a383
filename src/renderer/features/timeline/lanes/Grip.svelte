<!-- Something on a lane that can be pressed and dragged. Its cursor and its tooltip say if the data cannot follow. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { SVGAttributes } from 'svelte/elements';
  import type { Problem } from '../../../../core/base/problems';
  import { explain } from '../../../../core/i18n/explain';
  import { words } from '../../../state/words.svelte';

  interface Props extends SVGAttributes<SVGGElement> {
    label: string;
    cursor?: string;
    /** These two are asked only under the pointer, because a lane may have hundreds of grips. */
    whyFixed(): Problem | undefined;
    help?(): unknown[];
    children: Snippet;
  }

  const { label, cursor = 'grab', whyFixed, help, children, ...rest }: Props = $props();
  let isPointed = $state(false);
  const fixed = $derived(isPointed ? whyFixed() : undefined);
</script>

<g
  role="button"
  tabindex="-1"
  aria-label={label}
  style:cursor={fixed ? 'not-allowed' : cursor}
  onpointerenter={({ buttons }) => (isPointed = buttons === 0)}
  onpointerleave={() => (isPointed = false)}
  {...rest}
>
  {#if isPointed}
    <title>{[label, ...(help?.() ?? []), fixed && explain(fixed, words)].filter(Boolean).join('\n')}</title>
  {/if}
  {@render children()}
</g>
