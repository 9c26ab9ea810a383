import type { Attachment } from 'svelte/attachments';

/** Scrolls the current item of a list into view when it becomes that. */
export const scrollIntoViewIf =
  (isCurrent: boolean): Attachment =>
  (element) => {
    if (isCurrent) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  };
