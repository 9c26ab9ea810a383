// Turns dropped files into paths. The desktop app knows the real paths, but a browser has to upload the contents.
import { refuse } from '../../core/base/problems';
import { api } from '../backend/api';
import { bridge } from '../backend/bridge';
import { app } from '../state/app.svelte';

interface Upload {
  segments: string[];
  file: File;
}

async function filesIn(entry: FileSystemEntry, parents: string[]): Promise<Upload[]> {
  const segments = [...parents, entry.name];
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile)
    return [
      { segments, file: await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[] = [];
  // `readEntries` returns at most a hundred entries, so it is called until it returns none.
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))).length > 0;
  ) {
    for (const child of batch) found.push(...(await filesIn(child, segments)));
  }
  return found;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function droppedPaths(transfer: DataTransfer): Promise<string[]> {
  const files = [...transfer.files];
  if (bridge) return files.map((file) => bridge!.pathOf(file)).filter(Boolean);
  // A project cannot be dropped in a browser, because edits to the uploaded copy would never reach the user's file.
  if (files.some(({ name }) => name.endsWith('.steelyard'))) refuse('dropNeedsPath');
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const uploads =
    entries.length > 0
      ? (await Promise.all(entries.map((entry) => filesIn(entry, [])))).flat()
      : files.map((file) => ({ segments: [file.name], file }));
  const { extensions, maxFileMegabytes } = app.info!;
  const batch = crypto.randomUUID();
  const paths = new Set<string>();
  for (const { segments, file } of uploads) {
    if (
      segments.length > 1 &&
      !extensions.some((extension) => file.name.toLowerCase().endsWith(`.${extension}`))
    )
      continue;
    if (file.size > maxFileMegabytes * 2 ** 20)
      refuse('fileTooLarge', { limit: maxFileMegabytes }, { place: file.name });
    paths.add(await api.stageFile({ batch, segments, base64: await base64Of(file) }));
  }
  return paths.size > 0 || files.length === 0
    ? [...paths]
    : refuse('emptyFolder', {}, { place: files[0]!.name });
}
