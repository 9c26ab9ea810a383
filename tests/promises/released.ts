// What is in fixtures/released was made by the release of its format, and is never written again.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { workspace } from '../support/workspace';

export const released = (name) => fileURLToPath(new URL(`../fixtures/released/${name}`, import.meta.url));

/** A workspace with a copy of that format's project, as `game.steelyard`. */
export function withProjectOfFormat(format) {
  const space = workspace();
  space.write('game.steelyard', fs.readFileSync(released(`format-${format}.steelyard`)));
  return space;
}
