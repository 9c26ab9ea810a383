import type { Component } from 'svelte';

export interface Closable<Answer> {
  /** Closes the dialog. Calling it without an answer means that the user dismissed it. */
  close(answer?: Answer): void;
}

interface OpenDialog {
  component: Component<Closable<unknown>>;
  props: Closable<unknown>;
}

let open = $state.raw<OpenDialog[]>([]);

export const dialogs = {
  get open() {
    return open;
  },
};

/** Shows a dialog, and resolves when it closes. */
export function showDialog<Props extends Closable<never>>(
  component: Component<Props>,
  props: Omit<Props, 'close'>,
): Promise<Parameters<Props['close']>[0]> {
  return new Promise((resolve) => {
    const close = (answer: unknown) => {
      open = open.filter((other) => other !== dialog);
      resolve(answer as never);
    };
    const dialog = { component, props: { ...props, close } } as unknown as OpenDialog;
    open = [...open, dialog];
  });
}

export function closeDialogs(): void {
  for (const { props } of open) props.close();
}
