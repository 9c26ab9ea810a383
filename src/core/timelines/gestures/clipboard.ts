// Items go on the clipboard as rows under their fields' names, so that they pass between timelines and through Excel.
import { readBlock, writeBlock } from '../../tables/clipboard-text';
import { parseNumber } from '../../tables/numbers';
import { addWithin, type TimelineEdit } from './edits';
import {
  parseClock,
  PARTS,
  TIME_FIELDS,
  type TimelineItem,
  type Part,
  type Timeline,
} from '../view/timeline';

export function copyItems(items: readonly TimelineItem[]): string {
  const blocks = PARTS.map((part) => items.filter((item) => item.part === part)).filter(
    (block) => block.length > 0,
  );
  return writeBlock(
    blocks.flatMap((block) => {
      const fields = Object.keys(block[0]!.texts);
      return [
        fields,
        ...block.map(({ part, time, texts }) =>
          // Times are copied in seconds, because the timeline that they are pasted into may use another unit.
          fields.map((field) => (field === TIME_FIELDS[part] ? String(time) : texts[field]!)),
        ),
      ];
    }),
  );
}

/** Pastes items so that the earliest is at `at`, if given. `fields` lists the fields of phases and of triggers. */
export function pasteItems(
  timeline: Timeline,
  text: string,
  at: number | undefined,
  fields: Record<Part, string[]>,
): TimelineEdit {
  const found: { part: Part; time: number; values: Record<string, string> }[] = [];
  let header: { part: Part; names: string[] } | undefined;
  for (const cells of readBlock(text)) {
    const part = PARTS.find((any) => cells.includes(TIME_FIELDS[any]));
    if (part) header = { part, names: cells };
    if (part || !header) continue;
    const { part: own, names } = header;
    const values = Object.fromEntries(
      names.flatMap((name, index) =>
        fields[own].includes(name) && cells[index] ? [[name, cells[index]]] : [],
      ),
    );
    const typed = values[TIME_FIELDS[own]] ?? '';
    const time = parseClock(typed) ?? parseNumber(typed, true);
    if (time !== null) found.push({ part: own, time, values });
  }
  const first = Math.min(...found.map(({ time }) => time));
  return addWithin(
    timeline,
    found.map((item) => ({ ...item, time: item.time - first + (at ?? first) })),
  );
}
