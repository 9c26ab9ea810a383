<script lang="ts">
  import FileBox from '@lucide/svelte/icons/file-box';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Plus from '@lucide/svelte/icons/plus';
  import Settings from '@lucide/svelte/icons/settings';
  import icon from '../../../../resources/icon.svg';
  import type { Returned } from '../../../main/api';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { baseName } from '../../kit/choose-paths';
  import Menu from '../../kit/Menu.svelte';
  import { appearanceMenu, runCommand } from '../../state/commands';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text } from '../../state/words.svelte';

  const { info }: { info: Returned<'describeApp'> } = $props();
  const open = (target: string) => tryOrNotify(() => api.openProject({ target }));
</script>

<main class="stack">
  <header class="row">
    <img src={icon} alt="" width="48" height="48" />
    <div class="grow">
      <h1>{t('start.name')}</h1>
      <p class="muted">{t('start.tagline')}</p>
    </div>
    <Button look="quiet" label={t('command.compareFiles')} onclick={() => runCommand('compareFiles')} />
    <Button icon={Plus} label={t('command.newProject')} onclick={() => runCommand('newProject')} />
    <Button icon={FileBox} label={t('command.openProject')} onclick={() => runCommand('openProject')} />
    <Menu look="icon" icon={Settings} label={t('shell.appearance')} groups={appearanceMenu()} />
  </header>

  <div class="drop">
    <Button
      look="primary"
      icon={FolderOpen}
      label={t('command.openGameFolder')}
      onclick={() => runCommand('openGameFolder')}
    />
    <p>{t('start.folderHint')}</p>
    <p class="muted">
      {t('start.dropHint')}
      <button class="link" onclick={() => runCommand('importFiles')}>{t('start.chooseFiles')}</button>
    </p>
  </div>

  {#if info.recent.length > 0}
    <section class="stack">
      <h2>{t('start.recent')}</h2>
      <ul class="tiles">
        {#each info.recent as file (file)}
          <li>
            <button class="item" title={file} onclick={() => open(file)}>
              <b>{baseName(file).replace(/\.steelyard$/, '')}</b><span class="small muted clip">{file}</span>
            </button>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
  <section class="stack">
    <h2>{t('start.examples')}</h2>
    <div class="tiles examples">
      {#each info.examples as { name, title, description } (name)}
        <button class="card" onclick={() => open(`example:${name}`)}>
          <b>{text(title)}</b>
          <span class="small muted">{text(description)}</span>
        </button>
      {/each}
    </div>
  </section>
</main>

<style>
  main {
    max-width: 1100px;
    margin: 0 auto;
    padding: 7vh var(--s5) var(--s5);
    gap: var(--s5);
  }
  img {
    margin-right: var(--s2);
  }
  h1 {
    font-size: 22px;
  }
  b {
    flex: none;
  }
  .drop {
    display: grid;
    justify-items: center;
    gap: var(--s1);
    padding: var(--s5);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .drop > :global(button.primary) {
    height: 40px;
    margin-bottom: var(--s2);
    padding: 0 var(--s5);
    font-size: 15px;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(300px, 1fr));
    column-gap: var(--s3);
  }
  .examples {
    row-gap: var(--s3);
  }
  .card {
    display: flex;
    flex-direction: column;
    gap: var(--s1);
  }
</style>
