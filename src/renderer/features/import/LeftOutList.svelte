<!-- Lists what an import leaves out of a folder, by the reason, and lets the user take any of it in. -->
<script lang="ts">
  import type { LeftOut } from '../../../main/sources/scan';
  import Button from '../../kit/Button.svelte';
  import { shownFrom } from '../../kit/paths';
  import { t } from '../../state/words.svelte';

  const FIRST_PLACES = 20;

  interface Props {
    leftOut: LeftOut[];
    roots: string[];
    takeIn(paths: string[]): void;
  }

  const { leftOut, roots, takeIn }: Props = $props();
  let unfolded = $state.raw<string[]>([]);
  // The user knows what they left out themselves, so that comes last.
  const groups = $derived(
    [...Map.groupBy(leftOut, ({ reason }) => reason)].sort(
      ([a], [b]) => Number(a === 'excluded') - Number(b === 'excluded'),
    ),
  );
</script>

<div class="grow stack scrolls">
  <p class="muted">{t('import.leftOutHelp')}</p>
  {#each groups as [reason, places] (reason)}
    {const shown = $derived(unfolded.includes(reason) ? places : places.slice(0, FIRST_PLACES))}
    <section aria-label={t(`leftOut.${reason}`)}>
      <header class="row">
        <h3 class="grow">{t(`leftOut.${reason}`)}</h3>
        {#if reason !== 'unsupported' && places.length > 1}
          <Button
            look="quiet"
            label={t('import.takeInAll', { count: places.length })}
            onclick={() => takeIn(places.map(({ path }) => path))}
          />
        {/if}
      </header>
      <ul>
        {#each shown as { path, count } (path)}
          {const name = $derived(shownFrom(roots, path))}
          <li class="row">
            {#if count}
              <span class="grow clip">
                {t('import.unsupported', { count, name, ending: name.slice(name.lastIndexOf('.')) })}
              </span>
            {:else}
              <span class="grow clip" title={path}>{name}</span>
              <Button
                label={t('import.takeIn')}
                aria-label={t('import.takeInNamed', { name })}
                onclick={() => takeIn([path])}
              />
            {/if}
          </li>
        {/each}
      </ul>
      {#if shown.length < places.length}
        <button type="button" class="link" onclick={() => (unfolded = [...unfolded, reason])}>
          {t('common.andMore', { count: places.length - shown.length })}
        </button>
      {/if}
    </section>
  {/each}
</div>

<style>
  header {
    min-height: var(--control);
    border-bottom: 1px solid var(--line);
  }
  li {
    min-height: calc(var(--control) + var(--s1));
    padding-left: var(--s3);
  }
</style>
