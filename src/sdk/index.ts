// The public model API, `steelyard/model`: all that a model may import.
export type * from './model/fields.js';
export * from './model/model.js';
export type * from './model/outputs.js';
export * from './model/rare.js';
export { Weighted } from './model/weighted.js';
export * from './model/words.js';
export { amountsBetween, totalsOf, type SpawnAmounts } from './timeline/amounts.js';
export { curvesOf, PLAYER_VARIABLES, type PlayerDamage, type SpawnCurves } from './timeline/curves.js';
export { defineTimelineModel, type TimelineSetup } from './timeline/define.js';
export { LONGEST_STAGE } from './timeline/metrics.js';
export { peakDamagesOf, periodsOf, type Period } from './timeline/figures.js';
export * from './timeline/inputs.js';
export type { Keyframe } from './timeline/keyframes.js';
export { rateAt } from './timeline/moment.js';
export type * from './timeline/plan.js';
export * from './timeline/schedule.js';
export * from './timeline/spawns.js';
