<script lang="ts">
  import { untrack } from 'svelte';
  import type { Params } from '../../../../core/project/settings';
  import { scheduleFor } from '../../../../core/timelines/view/items';
  import { formatClock, type Timeline } from '../../../../core/timelines/view/timeline';
  import { api } from '../../../backend/api';
  import Modal from '../../../kit/Modal.svelte';
  import { applyEdit } from '../../../kit/edits';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import LengthField, { parseLength } from './LengthField.svelte';

  const { timeline, params, close }: Closable<void> & { timeline: Timeline; params: Params } = $props();
  let length = $state(untrack(() => formatClock(scheduleFor(timeline).lengthSec)));
  const durationSec = $derived(parseLength(length, timeline.model));

  async function apply() {
    if (typeof durationSec === 'string') return;
    await applyEdit(undefined, (consent) =>
      api.stretchTimeline({ scenario: timeline.scenario, params, durationSec, ...consent }),
    );
    close();
  }
</script>

<Modal
  title={t('timeline.stretchTitle')}
  width={400}
  {close}
  action={{ label: t('common.apply'), run: apply, disabled: typeof durationSec === 'string' }}
>
  <LengthField bind:value={length} model={timeline.model} />
  <p class="small muted">{t('timeline.stretchHelp')}</p>
</Modal>
