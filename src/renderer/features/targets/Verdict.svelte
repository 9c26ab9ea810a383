<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import X from '@lucide/svelte/icons/x';
  import type { Verdict } from '../../../core/runner/result';
  import Badge from '../../kit/Badge.svelte';
  import { t } from '../../state/words.svelte';

  const LOOKS = {
    met: { tone: 'good', icon: Check },
    missed: { tone: 'bad', icon: X },
    unsure: { tone: 'warn', icon: CircleHelp },
  } as const;

  const { verdict }: { verdict: Verdict } = $props();
</script>

<Badge {...LOOKS[verdict]} label={t(`verdict.${verdict}`)} />
