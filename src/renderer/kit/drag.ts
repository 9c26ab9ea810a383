interface Drag {
  move(event: PointerEvent): void;
  /** Called when the drag ends. `isKept` is false if it was cancelled, as by Escape. */
  end?(isKept: boolean, event: PointerEvent): void;
  /** Whether to call `move` on every frame, even when the pointer is still. Scrolling at an edge needs this. */
  everyFrame?: boolean;
  /** With `everyFrame`, whether to call it only then, and once more at the end. A costly `move` needs this. */
  onlyOnFrames?: boolean;
}

/** Tracks a drag from its `pointerdown` event until it ends, even outside the element where it began. */
export function followPointer(start: PointerEvent, { move, end, everyFrame, onlyOnFrames }: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let last = start;
  const finish = (isKept: boolean, event = last) => {
    listening.abort();
    if (onlyOnFrames && isKept && last !== start) move(last);
    end?.(isKept, event);
  };
  const repeat = () => {
    if (listening.signal.aborted) return;
    if (last !== start) move(last);
    requestAnimationFrame(repeat);
  };
  const follow = (event: PointerEvent) => {
    last = event;
    if (!onlyOnFrames) move(event);
  };
  addEventListener('pointermove', follow, options);
  addEventListener('pointerup', (event) => finish(true, event), options);
  addEventListener('pointercancel', () => finish(false), options);
  addEventListener(
    'keydown',
    (event) => event.key === 'Escape' && (event.stopPropagation(), finish(false)),
    options,
  );
  if (everyFrame) requestAnimationFrame(repeat);
}
