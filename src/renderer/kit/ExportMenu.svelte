<!-- A menu that copies or saves a document which the backend generates. -->
<script lang="ts" generics="Format extends 'md' | 'html' | 'xlsx'">
  import Share from '@lucide/svelte/icons/share';
  import type { CallOptions } from '../../core/base/rpc';
  import { notify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import { download, fromBase64 } from './download';
  import Menu from './Menu.svelte';
  import JobProgress from './JobProgress.svelte';

  interface Props {
    label: string;
    /** The name of the saved file, without its extension. */
    name: string;
    formats: readonly Format[];
    write(format: Format, options: CallOptions<number>): Promise<{ base64: string }>;
  }

  const { label, name, formats, write }: Props = $props();
  let writing = $state.raw<{ status: 'running'; partial: { share: number }; stop(): void }>();

  async function bytesOf(format: string) {
    const controller = new AbortController();
    const onProgress = (share: number) =>
      (writing = { status: 'running', partial: { share }, stop: () => controller.abort() });
    try {
      return fromBase64((await write(format as Format, { signal: controller.signal, onProgress })).base64);
    } finally {
      writing = undefined;
    }
  }

  async function copy(format: 'md' | 'html') {
    const blob = async (from: string, type: string) => new Blob([await bytesOf(from)], { type });
    const formatted = format === 'html' && { 'text/html': blob('html', 'text/html') };
    await navigator.clipboard.write([
      new ClipboardItem({ 'text/plain': blob('md', 'text/plain'), ...formatted }),
    ]);
    notify({ level: 'done', message: t('share.copied') });
  }

  const groups = () => [
    (['md', 'html'] as const).map((format) => ({
      label: t(`share.copy_${format}`),
      run: () => copy(format),
    })),
    formats.map((format: 'md' | 'html' | 'xlsx') => ({
      label: t(`share.save_${format}`),
      run: async () => download(`${name}.${format}`, await bytesOf(format)),
    })),
  ];
</script>

{#if writing}<JobProgress job={writing} />{/if}
<Menu icon={Share} {label} {groups} disabled={writing !== undefined} />
