<!-- What one lane draws, by its kind. -->
<script lang="ts">
  import AmountLane from '../curves/AmountLane.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import CurveLane from './CurveLane.svelte';
  import GroupLane from './GroupLane.svelte';
  import KeyLane from './KeyLane.svelte';
  import OutputLane from './OutputLane.svelte';
  import PhaseLane from './PhaseLane.svelte';
  import WaveLane from './WaveLane.svelte';

  interface Props {
    gestures: Gestures;
    live?: LiveRun;
    lane: Lane;
    /** The moment under the pointer. */
    pointed: number | null;
    densest: number;
  }

  const { gestures, live, lane, pointed, densest }: Props = $props();
  const { editor } = $derived(gestures);
  const saved = $derived(editor.saved!);
</script>

{#if lane.kind === 'output'}
  <OutputLane {editor} live={live!} {lane} {pointed} />
{:else if lane.kind === 'amount'}
  <AmountLane {editor} name={lane.name} height={lane.height} {pointed} targets={live?.targets} />
{:else if lane.kind === 'fold'}
  {#if lane.name === 'amounts' && !lane.isOpen}
    <AmountLane
      {editor}
      name={saved.plan.has.hp ? 'damageNeeded' : 'enemiesPerSec'}
      height={lane.height}
      {pointed}
      isBrief
    />
  {/if}
{:else if lane.kind === 'curve'}
  <CurveLane {editor} {gestures} {lane} />
{:else if lane.kind === 'phases' || (lane.kind === 'cue' && lane.name === 'music')}
  <PhaseLane {editor} {gestures} {lane} />
{:else if lane.kind === 'waves'}
  <WaveLane {gestures} {lane} />
{:else if lane.kind === 'keys'}
  <KeyLane {gestures} {lane} />
{:else}
  <GroupLane {gestures} {live} {lane} {densest} />
{/if}
