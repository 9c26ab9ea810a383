/** Later than any stage ends, and small enough to be added to a frame within 32 bits. */
export const NEVER = 2 ** 29;

/** A remainder below this share of an amount counts as 0, so that 10 hits of 0.1 take 1 HP. */
export const ROUNDING = 1e-9;

/** Converts seconds to fractional frames. Repeating timers add these up, so that no rounding builds up. */
export const inFrames = (seconds: number, fps: number): number => Math.min(NEVER, seconds * fps);

/** A time up to this far past a frame still belongs to that frame, to allow for floating-point error. */
export const SLACK = 1e-6;

/** The first whole frame at or after a time in fractional frames. */
export const frameOf = (time: number): number => (time < NEVER ? Math.ceil(time - SLACK) | 0 : NEVER);

export const frameAt = (seconds: number, fps: number): number => frameOf(Math.max(0, seconds * fps));

/** As m:ss, with any fraction of a second after it. */
export function clockTime(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  const rest = (hundredths % 6000) / 100;
  return `${Math.floor(hundredths / 6000)}:${rest < 10 ? '0' : ''}${rest}`;
}
