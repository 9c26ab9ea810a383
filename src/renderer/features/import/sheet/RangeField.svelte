<!-- A field for a range such as B2:G7, which does by keyboard what a drag does. -->
<script lang="ts">
  import { problem, type Problem } from '../../../../core/base/problems';
  import { LAST_COLUMN, LAST_ROW, parseArea } from '../../../../core/excel/addresses';
  import type { Area } from '../../../../core/excel/cells';
  import { regionSchema } from '../../../../core/sources/regions';
  import TextField from '../../../kit/TextField.svelte';
  import { isComposing } from '../../../state/keys';

  interface Props {
    label: string;
    value?: string;
    /** Returns why the area cannot be taken, if it cannot. */
    take(area: Area): Problem | undefined;
  }

  const { label, value = '', take }: Props = $props();
  let field = $derived<{ text: string; refusal?: Problem }>({ text: value });

  function commit() {
    const range = field.text.normalize('NFKC').toUpperCase().replace(/[\s$]/g, '');
    if (range === value || range === '') return void (field = { text: value });
    const area = regionSchema.shape.range.safeParse(range).success ? parseArea(range) : undefined;
    const fits = area && area.bottom <= LAST_ROW && area.right <= LAST_COLUMN;
    const refusal = fits ? take(area) : problem('notCellRange', { text: field.text });
    field = refusal ? { text: field.text, refusal } : { text: value };
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || isComposing(event)) return;
    // Otherwise Enter would start the import.
    event.preventDefault();
    commit();
  }
</script>

<TextField
  {label}
  placeholder="B2:G7"
  spellcheck="false"
  problem={field.refusal}
  aria-invalid={field.refusal !== undefined}
  bind:value={() => field.text, (text) => (field = { text })}
  onblur={commit}
  {onkeydown}
/>
