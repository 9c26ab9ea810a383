// The rows that the grid can see, fetched a block at a time.
import { textOf, type Column, type Row } from '../../core/tables/table';
import { SvelteMap } from 'svelte/reactivity';
import { api } from '../backend/api';
import { attempt, notify } from '../state/notices.svelte';

const BLOCK = 100;

export function tableRows(table: () => { id: number }, snapshot: () => string) {
  const blocks = new SvelteMap<number, Row[]>();
  /** Edits on their way to the project, which the grid shows already. */
  const pending = new SvelteMap<string, string>();
  let fetched: Record<number, string> = {};

  async function fetchBlock(block: number) {
    blocks.set(
      block,
      await api.readRows({ table: table().id, start: block * BLOCK, end: (block + 1) * BLOCK }),
    );
  }

  return {
    at: (index: number): Row | undefined => blocks.get(Math.floor(index / BLOCK))?.[index % BLOCK],

    text: (row: Row, column: Column): string => pending.get(`${row.id} ${column.id}`) ?? textOf(row, column),

    /** Keeps these rows current, and forgets the others. */
    need(indexes: number[]): void {
      const wanted = indexes.map((index) => Math.floor(index / BLOCK));
      const [before, current] = [fetched, snapshot()];
      fetched = Object.fromEntries(wanted.map((block) => [block, current]));
      for (const block of Object.keys(before).map(Number)) if (!wanted.includes(block)) blocks.delete(block);
      for (const block of Object.keys(fetched).map(Number))
        if (before[block] !== current) void attempt(() => fetchBlock(block));
    },

    async edit(index: number, row: Row, column: Column, text: string): Promise<void> {
      const key = `${row.id} ${column.id}`;
      pending.set(key, text);
      await attempt(async () => {
        const { warnings } = await api.editCells({
          edits: [{ table: table().id, row: row.id, column: column.id, text }],
        });
        if (warnings.length > 0) notify({ level: 'warning', problems: warnings });
        await fetchBlock(Math.floor(index / BLOCK));
      });
      if (pending.get(key) === text) pending.delete(key);
    },
  };
}

export type TableRows = ReturnType<typeof tableRows>;
