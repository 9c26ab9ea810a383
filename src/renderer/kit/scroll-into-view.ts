import type { Attachment } from 'svelte/attachments';

/** Scrolls a list item into view when it becomes the current one. */
export const scrollIntoViewIf =
  (isCurrent: boolean): Attachment =>
  (element) => {
    if (isCurrent) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  };
