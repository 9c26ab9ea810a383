// Tells the lines of a keyframe lane apart, by dashes as well as by colour.
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { streamedEnemies } from '../state/contents';
import type { KeyLine } from '../state/key-lines';

const DASHES = ['none', '7 2', '2 2', '8 2 2 2', '4 4'];

/** Returns the look of each line. An enemy has the same one in every lane. */
export function lookUpLooks(timeline: Timeline): (name: string) => { colour: string; dashes: string } {
  const streamed = new Set(streamedEnemies(timeline).map(({ name }) => name));
  const all = timeline.enemies.map(({ name }) => name);
  const names = [...all.filter((name) => streamed.has(name)), ...all.filter((name) => !streamed.has(name))];
  return (name) => {
    const at = names.indexOf(name);
    return name === '' || at < 0
      ? { colour: 'var(--accent)', dashes: 'none' }
      : { colour: `var(--series-${at % 6})`, dashes: DASHES[at % DASHES.length]! };
  };
}

/** The line whose keyframes can be dragged. */
export const chosenLine = (lines: readonly KeyLine[], enemy: string | undefined): KeyLine | undefined =>
  lines.find(({ name }) => name === enemy) ?? lines[0];
