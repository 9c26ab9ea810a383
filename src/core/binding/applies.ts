import type { Described, ModelInfo } from '../../sdk';
import type { Params } from '../project/settings';

/** Those of a model's inputs, fields or parameters that count with these values. One that is left out has its default. */
export function applying<Part extends Described>(
  model: Pick<ModelInfo, 'params'>,
  parts: Readonly<Record<string, Part>>,
  values: Params,
): [name: string, part: Part][] {
  return Object.entries(parts).filter(([, { when = {} }]) =>
    Object.entries(when).every(([param, allowed]) =>
      allowed.includes(String(values[param] ?? model.params[param]?.default)),
    ),
  );
}
