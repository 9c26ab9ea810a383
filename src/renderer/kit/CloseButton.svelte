<!-- An icon button with a cross, which closes, dismisses or removes something. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from './Button.svelte';

  const { label, onclick }: { label: string; onclick(): void } = $props();
</script>

<Button look="icon" icon={X} {label} {onclick} />
