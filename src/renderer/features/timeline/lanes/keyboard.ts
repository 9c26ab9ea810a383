// Handles the keys and the clipboard while the lanes have the focus.
import { copyItems } from '../../../../core/timelines/gestures';
import { isComposing, keysOf } from '../../../state/keys';
import { tryOrNotify } from '../../../state/notices.svelte';
import { paste, removeSelected, timelineActions } from '../actions/actions';
import { nudge } from '../actions/nudge';
import type { TimelineEditor } from '../state/editor.svelte';

/** A held arrow key builds up one draft, which this commits. */
export const endNudge = (editor: TimelineEditor): void => void (editor.isDragging || editor.commitDraft());

export function handleKey(editor: TimelineEditor, event: KeyboardEvent): void {
  if (editor.isDragging || isComposing(event)) return;
  const keys = keysOf(event);
  if (!keys.includes('Arrow')) endNudge(editor);
  const found = timelineActions.forKeys(editor, keys === 'Backspace' ? 'Delete' : keys);
  if (found) void (found.disabled || tryOrNotify(found.run));
  else if (keys === 'Escape' && editor.selected.length > 0) editor.select([]);
  else if (keys === 'Escape') [editor.playhead, editor.isPlaying] = [null, false];
  else if (!nudge(editor, keys)) return;
  event.preventDefault();
}

export function handleClipboard(editor: TimelineEditor, event: ClipboardEvent): void {
  if (!event.clipboardData) return;
  event.preventDefault();
  const copied = event.clipboardData.getData('text/plain');
  if (event.type === 'paste') return void tryOrNotify(async () => paste(editor, copied));
  if (editor.selected.length > 0)
    event.clipboardData.setData('text/plain', copyItems(editor.shown, editor.selected));
  if (event.type === 'cut') void tryOrNotify(() => removeSelected(editor));
}
