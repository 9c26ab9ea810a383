// Everything that the director does at a fixed time. It is computed once and shared by all trials.
import type { Schedule } from 'steelyard/model';
import { boostsOf, type Boost } from './boosts';
import type { Director, Inputs, Params } from './declaration';
import { directorOf, isListOfTriggers } from './director';
import { frameAt, NEVER } from './frames';
import { Kinds, type CastMix } from './kinds';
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
  director: Director;
  /** The stage is played from frame 0 up to, but not including, this one. */
  endFrame: number;
  phases: Phase[];
  triggers: Trigger[];
  spikes: Trigger[];
  cues: Cue[];
  /** Who the timeline may bring before the stage ends. */
  cast: CastMix[];
  kinds: Kinds;
  /** The rows that fillers are drawn from, by their weights. Only a director sends fillers. */
  fillers: Inputs['enemies'];
}

export function scriptOf(timeline: Schedule, rows: Inputs, params: Params): Script {
  const director = directorOf(rows.director[0], timeline);
  const phases = phasesOf(rows.phases, director, params.filler);
  const triggers = triggersOf(timeline, director.fps);
  const spikes = triggers.filter(({ isSpike }) => isSpike);
  const blank: Cue = { frame: NEVER, phase: null, boost: null, trigger: null };
  const cues = [
    ...phases.map((phase) => ({ ...blank, frame: phase.frame, phase })),
    ...boostsOf(spikes, director, params).map((boost) => ({ ...blank, frame: boost.frame, boost })),
    ...triggers.map((trigger) => ({ ...blank, frame: trigger.frame, trigger })),
    blank,
  ].sort((a, b) => a.frame - b.frame);
  // A wave's last batch, or a stage's last boss, is often due at the very end, so that frame is played too.
  const lastFrames = isListOfTriggers(timeline) ? 0 : 1;
  const endFrame = Math.max(1, frameAt(timeline.lengthSec, director.fps) + lastFrames);
  const cast = [
    ...triggers.filter(({ units, frame }) => units > 0 && frame < endFrame).map(({ group }) => group),
    ...timeline.streams.flatMap(({ mixes }) =>
      mixes.map(({ value }): CastMix => ({ mix: value, role: 'normal' })),
    ),
  ];
  const fillers = rows.director.length > 0 ? rows.enemies : [];
  return {
    director,
    endFrame,
    phases,
    triggers,
    spikes,
    cues,
    cast,
    kinds: new Kinds(rows.enemies, cast),
    fillers,
  };
}
