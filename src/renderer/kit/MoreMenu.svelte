<!-- The "…" menu that holds a screen's less common actions. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { ComponentProps } from 'svelte';
  import { t } from '../state/words.svelte';
  import Menu from './Menu.svelte';

  const { groups }: Pick<ComponentProps<typeof Menu>, 'groups'> = $props();
</script>

<Menu look="icon" icon={Ellipsis} label={t('common.more')} {groups} />
