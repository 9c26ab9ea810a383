/** Returns the entries of a record whose names pass `isKept`. */
export const pickEntries = <T>(
  all: Readonly<Record<string, T>>,
  isKept: (name: string) => boolean,
): Record<string, T> => Object.fromEntries(Object.entries(all).filter(([name]) => isKept(name)));
