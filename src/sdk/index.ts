// The public model API, `steelyard/model`: all that a model may import.
export type * from './model/fields.js';
export * from './model/model.js';
export type * from './model/outputs.js';
export * from './model/rare.js';
export { Weighted } from './model/weighted.js';
export * from './model/words.js';
export * from './timeline/amounts.js';
export * from './timeline/curves.js';
export * from './timeline/define.js';
export { peakDamagesOf, periodsOf, type Peak, type Period } from './timeline/figures.js';
export * from './timeline/inputs.js';
export * from './timeline/keyframes.js';
export type * from './timeline/plan.js';
export * from './timeline/schedule.js';
export * from './timeline/spawns.js';
