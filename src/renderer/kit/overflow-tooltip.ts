// Text that is cut short shows whole in a tooltip, wherever it stands.

/** The text that an element has no room for, if there is any. */
function cutText(element: HTMLElement): string | undefined {
  // A drop-down does not say whether its choice fits.
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label;
  if (element.scrollWidth <= element.clientWidth) return undefined;
  if (getComputedStyle(element).textOverflow !== 'ellipsis') return undefined;
  return element instanceof HTMLInputElement ? element.value : element.innerText;
}

export function showOverflowTooltip({ target }: PointerEvent): void {
  // The pointer may be on a part of the text, such as its bold figure.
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
    // It is taken off again, as the element may show something else by the next time.
    const title = (cut.title = [text, outer].filter(Boolean).join('\n'));
    cut.addEventListener('pointerleave', () => cut.title === title && cut.removeAttribute('title'), {
      once: true,
    });
    return;
  }
}
