// Everything that the director does at a fixed time. It is computed once and shared by all trials.
import { boostsOf, type Boost } from './boosts';
import type { Director, Inputs, Params } from './declaration';
import { frameAt, NEVER } from './frames';
import { phasesOf, type Phase } from './phases';
import { triggersOf, type Trigger } from './triggers';

/** Exactly one of `phase`, `boost` and `trigger` is set, except in the cue that ends the list. */
export interface Cue {
  frame: number;
  phase: Phase | null;
  boost: Boost | null;
  trigger: Trigger | null;
}

export interface Script {
  /** The stage is played from frame 0 up to, but not including, this one. */
  endFrame: number;
  phases: Phase[];
  triggers: Trigger[];
  spikes: Trigger[];
  cues: Cue[];
}

export function scriptOf(rows: Inputs, director: Director, params: Params): Script {
  const phases = phasesOf(rows.phases, director, params.filler);
  const triggers = triggersOf(rows, director);
  const spikes = triggers.filter(({ row }) => row.isSpike);
  const blank: Cue = { frame: NEVER, phase: null, boost: null, trigger: null };
  const cues = [
    ...phases.map((phase) => ({ ...blank, frame: phase.frame, phase })),
    ...boostsOf(spikes, director, params).map((boost) => ({ ...blank, frame: boost.frame, boost })),
    ...triggers.map((trigger) => ({ ...blank, frame: trigger.frame, trigger })),
    blank,
  ].sort((a, b) => a.frame - b.frame);
  const endFrame = Math.max(1, frameAt(rows.stage[0]!.durationSec, director.fps));
  return { endFrame, phases, triggers, spikes, cues };
}
