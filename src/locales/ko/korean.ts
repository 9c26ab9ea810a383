/** The keys of some English sections without the `_one` forms: Korean uses `_other` for every count. */
export type Korean<Sections> = {
  [Section in keyof Sections]: Omit<Sections[Section], `${string}_one`>;
};
