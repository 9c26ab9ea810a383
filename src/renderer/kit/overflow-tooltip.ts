// Shows the full text in a tooltip when the pointer is over any text that is truncated.

/** Returns an element's full text if it is truncated, and otherwise undefined. */
function cutText(element: HTMLElement): string | undefined {
  // There is no way to measure whether a drop-down's choice fits, so it always gets a tooltip.
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label;
  if (element.scrollWidth <= element.clientWidth) return undefined;
  if (getComputedStyle(element).textOverflow !== 'ellipsis') return undefined;
  return element instanceof HTMLInputElement ? element.value : element.innerText;
}

export function showOverflowTooltip({ target }: PointerEvent): void {
  // Ancestors are checked too, because the pointer may be over a part of the text, such as a bold figure.
  for (
    let element = target;
    element instanceof HTMLElement && !element.title;
    element = element.parentElement
  ) {
    const text = cutText(element)?.trim();
    if (!text) continue;
    const cut = element;
    const outer = cut.closest<HTMLElement>('[title]')?.title ?? '';
    if (outer.includes(text)) return;
    // The title is removed when the pointer leaves, because the element's text may change before the next hover.
    const title = (cut.title = [text, outer].filter(Boolean).join('\n'));
    cut.addEventListener('pointerleave', () => cut.title === title && cut.removeAttribute('title'), {
      once: true,
    });
    return;
  }
}
