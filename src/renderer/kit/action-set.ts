// A screen's actions, listed once for its menus, its keys and the palette.
import type { MenuItem } from '../state/commands';
import { formatKeys } from '../state/keys';

export interface Action<Subject> {
  run(subject: Subject): unknown;
  keys?: string;
  /** Whether the browser turns those keys into an event of its own. */
  isNative?: boolean;
  /** Where it does not hold, the action is greyed out. */
  can?(subject: Subject): unknown;
  /** Where it does not hold, the action is not listed. */
  applies?(subject: Subject): unknown;
}

export function defineActions<Subject, Name extends string>(
  labelOf: (name: Name) => string,
  actions: Record<Name, Action<Subject>>,
) {
  function item(subject: Subject, name: Name): MenuItem {
    const { run, keys, can } = actions[name];
    return {
      label: labelOf(name),
      hint: keys && formatKeys(keys),
      disabled: can && !can(subject),
      run: () => run(subject),
    };
  }

  const items = (subject: Subject, names: Name[]) =>
    names
      .filter((name) => !actions[name].applies || actions[name].applies(subject))
      .map((name) => item(subject, name));

  return {
    item,
    items,
    groups: (subject: Subject, groups: Name[][]) => groups.map((names) => items(subject, names)),
    forKeys: (subject: Subject, keys: string): MenuItem | undefined =>
      items(
        subject,
        (Object.keys(actions) as Name[]).filter(
          (name) => actions[name].keys === keys && !actions[name].isNative,
        ),
      )[0],
  };
}
