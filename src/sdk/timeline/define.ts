// Declares a model that plays a timeline.
import type { Input, Param } from '../model/fields.js';
import type { Model, ModelInfo, Setup, Simulation } from '../model/model.js';
import { timelineInputs, timelineParams } from './inputs.js';
import { withSpawnMetrics } from './metrics.js';
import type { Schedule } from './schedule.js';

type BaseInputs = typeof timelineInputs;

/** The timeline's inputs and the model's own. Where both have an input, it has the fields of both. */
export type WithTimelineInputs<Own extends Record<string, Input>> = {
  [Name in keyof BaseInputs | keyof Own]: Omit<Input, 'fields'> & {
    fields: (Name extends keyof Own ? Own[Name]['fields'] : unknown) &
      (Name extends keyof BaseInputs
        ? Omit<BaseInputs[Name]['fields'], Name extends keyof Own ? keyof Own[Name]['fields'] : never>
        : unknown) &
      Record<never, never>;
  };
};

export type TimelineSetup<Inputs extends Record<string, Input>, Params> = Setup<
  WithTimelineInputs<Inputs> extends infer All extends Record<string, Input> ? All : never,
  Omit<typeof timelineParams, keyof Params> & Params
> & { timeline: Schedule };

/**
 * Like `defineModel`, but the model also has a timeline's inputs and parameters, and `compile` gets the stage's
 * schedule. Its results also have the stage's exact figures. Declare an input such as `enemies` again to add fields to it.
 */
export function defineTimelineModel<
  const Inputs extends Record<string, Input>,
  const Params extends Record<string, Param>,
>(model: ModelInfo<Inputs, Params> & { compile(setup: TimelineSetup<Inputs, Params>): Simulation }): Model {
  const base: Record<string, Input> = timelineInputs;
  const extended = Object.entries(model.inputs).map(([name, input]) => [
    name,
    { ...input, fields: { ...input.fields, ...base[name]?.fields, ...input.fields } },
  ]);
  // The model's own declarations are spread twice, so that they both come first and win.
  const own = Object.fromEntries(extended);
  return {
    ...model,
    timeline: model.timeline ?? {},
    inputs: { ...own, ...base, ...own },
    params: { ...model.params, ...timelineParams, ...model.params },
    compile: withSpawnMetrics(model.compile.bind(model) as never, model.timeline?.leadsWithSpawns ?? false),
  } as unknown as Model;
}
