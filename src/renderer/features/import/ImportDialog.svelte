<script lang="ts">
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import Info from '@lucide/svelte/icons/info';
  import { onDestroy, untrack } from 'svelte';
  import { problemsOf, refuse, type Problem } from '../../../core/base/problems';
  import { absentParentsIn } from '../../../core/sources/absent-parents';
  import type { ImportProgress } from '../../../main/sources/plan-import';
  import type { ImportedFile } from '../../../main/sources/imported-file';
  import { api, wasCancelled } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Banner from '../../kit/Banner.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { baseName } from '../../kit/choose-paths';
  import Modal from '../../kit/Modal.svelte';
  import { folderOf, isSetPath, namesBelow, shownFrom } from '../../kit/paths';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Progress from '../../kit/Progress.svelte';
  import { app, refreshProject } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { notify, tryOrNotify } from '../../state/notices.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';
  import Conflicts from '../conflicts/Conflicts.svelte';
  import FilePreview from './FilePreview.svelte';
  import {
    entriesIn,
    entriesOf,
    foundTree,
    hasSheets,
    isAboutUnlinking,
    openingEntry,
    type FoundEntry,
  } from './found-tree';
  import FoundList from './FoundList.svelte';
  import { ImportPlan } from './import-plan.svelte';
  import LeftOutList from './LeftOutList.svelte';
  import SameData from './SameData.svelte';

  interface Props extends Closable<void> {
    paths: string[];
    /** Whether the one path is a game's folder, for which the project may just have been made. */
    isGame?: boolean;
    /** The table of the one file whose reading is to be changed. */
    part?: string;
  }

  const { paths, isGame, part, close }: Props = $props();
  const plan = new ImportPlan(untrack(() => paths));
  let read = $state.raw<ImportedFile[]>([]);
  let problems = $state.raw<Problem[]>([]);
  let progress = $state<number | null>(0);
  let picked = $state.raw<FoundEntry | 'leftOut'>();
  /** The folders that were last taken in, if they added nothing. */
  let emptyFolders = $state.raw<string[]>([]);
  /** Whether the user wants the picture of each file's sheets. Unasked, only a file with regions shows it. */
  const pictured = $state<Record<string, boolean>>({});
  /** Once a picture has needed the room, the dialog keeps it, so that it does not jump from file to file. */
  let fills = $state(false);
  let controller = new AbortController();

  const scan = liveQuery(() => {
    const { scope } = plan;
    return () => api.scanPaths(scope);
  });
  const { engine, leftOut = [], files: scanned } = $derived({ ...scan.answer });
  const files = $derived(scanned === 0 ? [] : read);
  const tree = $derived(foundTree(files, paths));
  const entries = $derived(entriesIn(tree));
  const showsLeftOut = $derived(leftOut.length > 0 && (picked === 'leftOut' || scanned === 0));
  const selected = $derived(
    showsLeftOut ? undefined : (typeof picked === 'object' && nearest(picked)) || openingEntry(entries),
  );

  const hasRegions = (file: ImportedFile) => file.tables.some(({ region }) => region);
  const showsSheet = (file: ImportedFile) =>
    pictured[file.file] ?? (hasRegions(file) || (part !== undefined && hasSheets(file)));
  $effect.pre(() => {
    if (files.some(showsSheet)) fills = true;
    // Otherwise the picture would close when the user makes a sheet one table again.
    if (selected && showsSheet(selected.file)) pictured[selected.file.file] = true;
  });

  const tables = $derived(entries.flatMap(({ table }) => (table && !table.skipped ? table : [])));
  const conflicts = $derived(files.flatMap((file) => file.conflicts));
  const unlinkings = $derived(files.flatMap(({ remarks }) => remarks.filter(isAboutUnlinking)));
  const unreadable = $derived(entries.filter(({ state }) => state === 'unreadable'));

  const askedFor = (found: FoundEntry[]) => found.find(({ table }) => table && table.part === part);

  /** A new reading may lack the table that was picked. Then its parent, its sheet, its file or its set stands in for it. */
  function nearest({ file: { file: path }, table }: FoundEntry): FoundEntry | undefined {
    const inFile = entries.filter(({ file }) => file.file === path);
    const holds = (set: string, file: string) => isSetPath(set) && namesBelow(folderOf(set), file);
    return (
      inFile.find((entry) => entry.table?.part === table?.part) ??
      inFile.find((entry) => entry.table?.part === table?.parent?.part) ??
      inFile.find((entry) => entry.table?.extent?.sheet === table?.extent?.sheet) ??
      inFile[0] ??
      entries.find(({ file }) => holds(path, file.file) || holds(file.file, path))
    );
  }

  /**
   * Keeps the last reading of a file that a choice has made unreadable, so that the choice can still be changed
   * back.
   */
  function keepControls(now: ImportedFile): ImportedFile {
    const before = now.problems.length > 0 && read.find((other) => other.file === now.file);
    return before ? { ...now, tables: before.tables, reading: before.reading } : now;
  }

  /** The earlier scope is scanned afresh, because the scan on show may not yet include the choice before this one. */
  async function takeIn(places: string[]) {
    const earlier = plan.scope;
    plan.takeIn(places);
    emptyFolders = [];
    const [before, after] = await Promise.all([api.scanPaths(earlier), api.scanPaths(plan.scope)]);
    if (after.files === before.files) emptyFolders = places;
  }

  function restart() {
    controller.abort();
    controller = new AbortController();
    progress = 0;
    return {
      signal: controller.signal,
      onProgress: ({ done, total }: ImportProgress) => (progress = done / total),
    };
  }

  $effect(() => {
    api.previewImport(plan.request, restart()).then(
      (found) => {
        [read, problems, progress] = [found.map(keepControls), [], null];
        // Otherwise a choice about the first table could make another take its place.
        picked ??= askedFor(entries) ?? openingEntry(entries);
      },
      (error) => wasCancelled(error) || ([problems, progress] = [problemsOf(error), null]),
    );
  });

  onDestroy(() => controller.abort());

  async function run() {
    const imported = await api.importFiles(plan.request, restart()).finally(() => (progress = null));
    if (imported.some((file) => file.conflicts.some(({ answer }) => !answer))) {
      plan.answers = {};
      refuse('changedSince');
    }
    const names = imported.flatMap((file) =>
      file.tables.filter(({ skipped }) => !skipped).map(({ name }) => name),
    );
    await refreshProject();
    const found = imported.flatMap(entriesOf);
    const opening = askedFor(found) ?? openingEntry(found);
    const first = app.project?.tables.find(({ name }) => name === opening?.table?.name);
    if (first) openTab({ kind: 'tables', id: first.id });
    notify({
      level: 'done',
      message: t('import.done', { count: names.length }),
      problems: imported.flatMap((file) => file.problems),
    });
    close();
  }
</script>

<Modal
  title={isGame ? t('import.gameTitle', { name: baseName(paths[0]!) }) : t('import.title')}
  width={fills ? 2000 : 1180}
  {fills}
  {close}
  action={{
    label: t('import.action', { count: tables.length }),
    run,
    disabled:
      progress !== null ||
      (tables.length === 0 && conflicts.length === 0) ||
      conflicts.some(({ answer }) => !answer),
  }}
>
  <div class={['preview stack', { fills }]}>
    {#if engine || isGame}
      <p class="row">
        {#if engine}<Badge tone="good" label={t('import.engine', { name: engine })} />{/if}
        {#if isGame}<span class="muted clip">{t('import.keptIn', { file: app.project?.file })}</span>{/if}
      </p>
    {/if}
    <ProblemList {problems} />
    <ProblemList level="warning" problems={[...absentParentsIn(files), ...unlinkings]} />
    <Conflicts {conflicts} theirs={t('sync.theFile')} bind:answers={plan.answers} />
    <SameData {files} leaveOut={(twins) => plan.leaveOutFiles(twins)} />
    {#if emptyFolders.length > 0}
      <div role="status">
        <Banner
          icon={Info}
          message={emptyFolders.length === 1
            ? t('import.noneTakenIn', { name: shownFrom(paths, emptyFolders[0]!) })
            : t('import.noneTakenInAll')}
        />
      </div>
    {/if}
    <div class="panes">
      {#if entries.length > 1 || leftOut.length > 0}
        <div class="side stack tight">
          <FoundList
            {tree}
            roots={paths}
            {selected}
            select={(entry) => (picked = entry)}
            leaveOut={(folder) => plan.leaveOut(folder)}
          />
          {#if leftOut.length > 0}
            <button
              type="button"
              class="item"
              aria-current={showsLeftOut}
              onclick={() => (picked = 'leftOut')}
            >
              <CircleMinus size={14} /><b class="grow">{t('import.leftOut')}</b>
              <span class="small muted">{leftOut.length}</span>
            </button>
          {/if}
        </div>
      {/if}
      {#if showsLeftOut}
        <LeftOutList {leftOut} roots={paths} takeIn={(places) => tryOrNotify(() => takeIn(places))} />
      {:else if selected}
        {const { file } = $derived(selected)}
        <FilePreview
          {file}
          table={selected.table ?? file.tables[0]}
          {plan}
          bind:showsSheet={() => showsSheet(file), (isShown) => (pictured[file.file] = isShown)}
          select={(table) => (picked = { file, table, depth: 0 })}
        />
      {/if}
    </div>
  </div>
  {#snippet footer()}
    {#if plan.overwrite || conflicts.length > 0 || tables.some(({ updates }) => updates)}
      <Checkbox label={t('import.overwrite')} bind:checked={plan.overwrite} />
    {/if}
    {#if progress !== null}
      <Progress share={progress} label={t('import.reading')} />
    {:else if unreadable.length > 0}
      <!-- Each click goes on to the next such file. -->
      <button
        type="button"
        class="link"
        onclick={() => (picked = unreadable[unreadable.indexOf(selected!) + 1] ?? unreadable[0])}
      >
        {t('import.unreadable', { count: unreadable.length })}
      </button>
    {:else}
      <span class="muted">{t('import.safe')}</span>
    {/if}
  {/snippet}
</Modal>

<style>
  .preview {
    flex: none;
    min-height: min(70vh, 900px);
  }
  .panes {
    display: flex;
    flex: 1 0 0;
    gap: var(--s4);
    min-height: 340px;
    /* Its content scrolls, and must not make it taller. */
    contain: size;
  }
  .side {
    flex: none;
    width: 330px;
    padding-right: var(--s3);
    border-right: 1px solid var(--line);
  }
  .fills {
    flex: 1 0 auto;
  }
  .fills .panes {
    gap: var(--s3);
    min-height: 480px;
  }
  .fills .side {
    width: clamp(220px, 17vw, 330px);
  }
  .item {
    flex: none;
    outline: 1px solid var(--line);
    outline-offset: -1px;
  }
  .item:focus-visible {
    outline: 2px solid var(--accent);
  }
</style>
