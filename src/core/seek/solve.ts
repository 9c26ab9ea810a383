// Finds a setting for each row's dial. Rows that do not affect each other are all tried in the same recalculations.
import { refuse } from '../base/problems';
import type { EditContext } from '../edits/change';
import type { Snapshot } from '../project/snapshot';
import type { CellTarget } from '../studies/cell-targets';
import { writtenAt, type Dial } from './dials';
import { isSettled, SettingSearch, type Probe } from './find-setting';
import { agree, increasesOf, probeRows, totalMiss, type ProbedRow, type RowProbe } from './probes';
import { editsOf, tryEdits } from './try-out';

export interface SoughtRow extends Dial, ProbedRow {
  setting: number;
  /** How far off the figure was at each value that the row's last search tried. */
  offs: number[];
}

/** Rows that affect each other may have to be sought one by one, so there may be fewer of them. */
const MOST_LINKED_ROWS = 1000;
/** Where later rows also affect earlier ones, the rows are gone through at most this many times. */
const MOST_PASSES = 12;

export class RowSolver {
  readonly #start: Snapshot;
  readonly #context: EditContext;
  readonly #target: CellTarget;
  readonly #rows: SoughtRow[];

  constructor(start: Snapshot, context: EditContext, target: CellTarget, rows: SoughtRow[]) {
    [this.#start, this.#context, this.#target, this.#rows] = [start, context, target, rows];
  }

  /** Leaves the answer in each row's `setting`. */
  solve(): void {
    if (this.#probe(this.#start).every(isSettled)) return;
    if (this.#seekTogether((probes) => probes)) return;
    const summed = this.#target.goal === undefined ? undefined : this.#seekTogether(increasesOf);
    if (!summed || !this.#probe(summed).every((probe) => probe?.isMet))
      this.#seekInTurn(summed ?? this.#start);
  }

  #probe(state: Snapshot, rows = this.#rows): RowProbe[] {
    return probeRows(state, this.#target, rows);
  }

  /** Seeks all rows at once, if each row's figure, as `view` shows it, depends on no other row's input. */
  #seekTogether(view: (probes: RowProbe[]) => RowProbe[]): Snapshot | undefined {
    const rows = this.#rows;
    const read = (state: Snapshot) => view(this.#probe(state));
    const moved = rows.flatMap((row, at) =>
      at % 2 === 0 ? [[row, Math.ceil(row.setting * 2) + 1] as const] : [],
    );
    const between = (state: Snapshot) => read(state).filter((_, at) => at % 2 === 1);
    if (rows.length > 1 && !agree(between(this.#start), between(this.#with(this.#start, moved))))
      return undefined;
    const { state, probes } = this.#seek(this.#start, rows, read, true);
    if (agree(probes, read(state))) return state;
    for (const row of rows) row.setting = row.room.start;
    return undefined;
  }

  #seekInTurn(from: Snapshot): void {
    const rows = this.#rows;
    if (rows.length > MOST_LINKED_ROWS) refuse('seekTooManyRows', { most: MOST_LINKED_ROWS });
    let [state, least] = [from, Infinity];
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const earlier = rows.map(({ setting }) => setting);
      const found = rows.map((row) => {
        const sought = this.#seek(state, [row], (tried) => this.#probe(tried, [row]), false);
        state = sought.state;
        return sought.probes[0]!;
      });
      const verified = this.#probe(state);
      const miss = totalMiss(verified);
      if (miss >= least) return rows.forEach((row, at) => (row.setting = earlier[at]!));
      if (miss === 0 || agree(found, verified)) return;
      least = miss;
    }
  }

  /** A row that is back at its start has no new text, and yet `state` may hold another value for it. */
  #with(state: Snapshot, settings: (readonly [SoughtRow, number])[]): Snapshot {
    const written = settings.flatMap(([row, setting]) => {
      const changed = new Map(writtenAt(row, setting).map(({ part, text }) => [part, text]));
      return row.knob.parts.map((part) => ({ part, text: changed.get(part) ?? part.text }));
    });
    return tryEdits(state, this.#context, editsOf(state, written));
  }

  /** Runs the rows' searches in step. `read` gives a probe for each of the rows. */
  #seek(from: Snapshot, rows: SoughtRow[], read: (state: Snapshot) => RowProbe[], isThorough: boolean) {
    for (const row of rows) [row.isBelow, row.offs] = [undefined, []];
    const note = (at: number, probe: Probe | null) => (probe && rows[at]!.offs.push(probe.off), probe);
    const searches = read(from).map((probe, at) =>
      new SettingSearch({ ...rows[at]!.room, start: rows[at]!.setting }, note(at, probe)).run(isThorough),
    );
    const steps = searches.map((search) => search.next());
    for (let open; (open = [...steps.keys()].filter((at) => !steps[at]!.done)).length > 0;) {
      const tried = open.map((at) => [rows[at]!, steps[at]!.value as number] as const);
      const probes = read(this.#with(from, tried));
      for (const at of open) steps[at] = searches[at]!.next(note(at, probes[at]!));
    }
    const found = steps.flatMap((step) => (step.done ? step.value : []));
    const moved = rows.flatMap((row, at) =>
      row.setting === found[at]!.setting ? [] : [[row, found[at]!.setting] as const],
    );
    for (const [row, setting] of moved) row.setting = setting;
    const state = moved.length > 0 ? this.#with(from, moved) : from;
    return { state, probes: found.map(({ probe }) => probe) };
  }
}
