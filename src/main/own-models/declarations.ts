// Validates what a project's own model declares, because its code is loaded without a type check.
import { z } from 'zod';
import { validationMessage } from '../../core/i18n/validate';
import { OBSERVED, textSchema } from '../../core/project/settings';

const described = z.looseObject({
  label: textSchema,
  help: textSchema.optional(),
  group: textSchema.optional(),
  aliases: z.array(z.string()).optional(),
  when: z.record(z.string(), z.array(z.string())).optional(),
});
const kind = <Name extends string>(name: Name, shape: z.ZodRawShape = {}) =>
  described.extend({ ...shape, kind: z.literal(name) });
const number = z.number().optional();
const values = [
  kind('number', { default: number.or(z.literal('')), min: number, max: number, above: number }),
  kind('text', { default: z.string().optional() }),
  kind('boolean', { default: z.boolean().optional() }),
  kind('choice', { options: z.record(z.string(), textSchema) }),
] as const;

const fields = z.record(z.string(), z.discriminatedUnion('kind', [...values, kind('list')]));
const param = z.discriminatedUnion('kind', [
  ...values,
  kind('rows', { input: z.string() }),
  kind('formula', { variables: z.record(z.string(), textSchema), default: z.string() }),
]);

export const modelInfoSchema = z
  .object({
    name: z.string().trim().min(1).max(200),
    label: textSchema,
    questions: z.array(z.looseObject({ label: textSchema })).optional(),
    inputs: z.record(z.string(), described.extend({ fields })),
    params: z.record(z.string(), param),
    timeline: z
      .object({
        readsAllEnemies: z.boolean().optional(),
        countTimes: z.object({ input: z.string(), field: z.string() }).optional(),
      })
      .optional(),
  })
  .superRefine(({ inputs, params }, context) => {
    const complain = (why: ReturnType<typeof validationMessage>, ...path: string[]) =>
      context.addIssue({ code: 'custom', ...why, path });
    const mustExist = (among: object, name: unknown, ...path: string[]) =>
      name === undefined ||
      Object.hasOwn(among, String(name)) ||
      complain(validationMessage('notDeclared', { name: String(name) }), ...path);
    if (Object.hasOwn(inputs, OBSERVED)) complain(validationMessage('keptForPlays'), 'inputs', OBSERVED);
    for (const [name, { input }] of Object.entries(params)) mustExist(inputs, input, 'params', name);
    for (const [input, declared] of Object.entries(inputs))
      for (const [name, { rowOf, defaultFrom, notBelow }] of Object.entries(declared.fields)) {
        const path = ['inputs', input, 'fields', name];
        if (name === 'key') complain(validationMessage('keptForKey'), ...path);
        mustExist(inputs, rowOf, ...path);
        for (const other of [defaultFrom, notBelow]) mustExist(declared.fields, other, ...path);
      }
  });
