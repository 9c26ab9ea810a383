// The arrow keys.
import { UserError, type Problem } from '../../../../core/base/problems';
import { roundTo } from '../../../../core/tables/numbers';
import {
  changeCounts,
  isEmptyEdit,
  mergeEdits,
  moveItems,
  setKeyValue,
} from '../../../../core/timelines/gestures';
import { itemsOf, itemsOfKind, type TimelineItem } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { tryOrNotify } from '../../../state/notices.svelte';
import type { TimelineEditor } from '../state/editor.svelte';

const TIMES = ['startSec', 'triggerSec', 'durationSec', 'pauseBefore', 'pauseAfter'];
/** Where times are shares of the stage, a step is this share, so that the cells stay round. */
const SHARE_STEP = 0.005;

/** A second where the game's times for such items are whole, and a tenth where they are finer. */
function timeStep(timeline: Timeline, [first]: readonly TimelineItem[]): number {
  const { lengthSec } = timeline.plan;
  if (lengthSec && timeline.tables[first!.part]?.columns.atShare) return lengthSec * SHARE_STEP;
  const times = itemsOf(timeline).flatMap(({ kind, values }) =>
    kind === first!.kind ? TIMES.map((field) => values[field]) : [],
  );
  return times.some((time) => typeof time === 'number' && !Number.isInteger(time)) ? 0.1 : 1;
}

/** The column that takes the move may hold only whole seconds or minutes, and then swallows a finer step. */
function shift({ saved, shown, selected, ripple, draft }: TimelineEditor, steps: number) {
  const least = timeStep(saved!, selected);
  const limits: Problem[] = [];
  for (const step of [least, ...[1, 60].filter((coarser) => coarser > least)]) {
    const edit = moveItems(shown, selected, steps * step, ripple, (why) => limits.push(why));
    if (!isEmptyEdit(edit)) return edit;
  }
  // A held key that runs into a limit just stops there.
  if (limits.length > 0 && !draft) throw new UserError(limits.slice(0, 1));
  return {};
}

function raise(timeline: Timeline, items: readonly TimelineItem[], steps: number) {
  const groups = new Set(
    items.flatMap((item) =>
      item.kind === 'wave' ? item.wave.groups : item.kind === 'group' ? item.group : [],
    ),
  );
  const counted = itemsOfKind(timeline, 'group').filter(({ group }) => groups.has(group));
  const rates = items.filter(({ part, values }) => part === 'rates' && values.rate !== '');
  const step = timeline.tables.rates?.columns.rate?.isWhole ? 1 : 0.1;
  return rates
    .map((item) =>
      setKeyValue(timeline, item, Math.max(0, roundTo(Number(item.values.rate) + steps * step, 1e-6))),
    )
    .reduce(mergeEdits, counted.length > 0 ? changeCounts(timeline, counted, steps) : {});
}

/**
 * Nudges the selection, or the playhead if nothing is selected. Holding a key builds up one draft, which is committed
 * on release. Returns whether the keys were handled.
 */
export function nudge(editor: TimelineEditor, keys: string): boolean {
  const [, shifted, arrow] = /^(Shift\+)?Arrow(\w+)$/.exec(keys) ?? [];
  const { selected, shown, draft } = editor;
  const isSideways = arrow === 'Left' || arrow === 'Right';
  const steps = (arrow === 'Left' || arrow === 'Down' ? -1 : 1) * (!shifted ? 1 : isSideways ? 10 : 5);
  if (isSideways && selected.length === 0)
    editor.playhead = Math.max(0, Math.min(editor.lengthSec, (editor.playhead ?? 0) + steps));
  if (!arrow || selected.length === 0) return isSideways;
  void tryOrNotify(() => {
    const edit = isSideways ? shift(editor, steps) : raise(shown, selected, steps);
    editor.draft = mergeEdits(draft ?? {}, edit);
  });
  return true;
}
