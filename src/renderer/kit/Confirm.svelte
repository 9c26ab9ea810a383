<!-- Asks the user to confirm. Use it only for a loss that happens out of sight, and rely on undo for the rest. -->
<script lang="ts">
  import type { Problem } from '../../core/base/problems';
  import type { Closable } from '../state/dialogs.svelte';
  import Modal from './Modal.svelte';
  import ProblemList from './ProblemList.svelte';

  const {
    title,
    label,
    problems,
    close,
  }: Closable<boolean> & { title: string; label: string; problems: Problem[] } = $props();
</script>

<Modal {title} width={560} {close} action={{ label, run: () => close(true) }}>
  <ProblemList {problems} level="warning" />
</Modal>
