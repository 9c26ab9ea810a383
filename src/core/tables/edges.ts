/**
 * How many cells Ctrl with an arrow key moves along a line that starts at the cursor. As in Excel, it goes to the last
 * of the filled cells that it is in, or else to the next filled cell, or else to the end.
 */
export function stepsToEdge(filled: readonly boolean[]): number {
  const isInside = filled[0] && filled[1];
  const found = filled.indexOf(!isInside, 1);
  return found < 0 ? Math.max(0, filled.length - 1) : isInside ? found - 1 : found;
}
