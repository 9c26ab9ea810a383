// An enemy's figures may depend on where it spawns, as in `hp * (1 + wave.bonus) * stage.level`.
import type { Book } from '../formulas/book';
import { cursorOn, type Cursor } from '../formulas/compiler';
import type { Binding } from '../project/settings';

/** The name that a formula uses for the current row of each of these inputs. */
export const RELATED = { wave: 'waves', group: 'triggers', stage: 'stage' };

/** What the formulas of a timeline's enemies may name besides their own columns. Other inputs have no such names. */
export function spawnScopeOf(book: Book, binding: Binding, input: string) {
  if (input !== 'enemies' || !(binding.triggers ?? binding.waves ?? binding.rates)) return undefined;
  const related = new Map(
    Object.entries(RELATED).flatMap(([name, other]): [string, Cursor][] => {
      const sheet = book.named(binding[other]?.table);
      return sheet ? [[name, cursorOn(sheet)]] : [];
    }),
  );
  const numbers = { waveNumber: 1, waveStart: 0 };
  const variables = new Map(
    Object.keys(numbers).map((name) => [name, () => numbers[name as keyof typeof numbers]]),
  );
  return { related, variables, numbers };
}
