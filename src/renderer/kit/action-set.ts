// Defines a screen's actions once, for use in its menus, its keyboard shortcuts and the command palette.
import type { MenuItem } from '../state/commands';
import { formatKeys } from '../state/keys';

export interface Action<Subject> {
  run(subject: Subject): unknown;
  keys?: string;
  /** Whether the browser fires its own event for these keys, such as `copy`. The keys are then only shown as a hint. */
  isNative?: boolean;
  /** The action is greyed out when this returns a falsy value. */
  can?(subject: Subject): unknown;
  /** The action is hidden when this returns a falsy value. */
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
