import type { en } from '../en';
import type { Korean } from './korean';

// Each file is typed against its English twin, so the list of features need not be kept twice.
const files = import.meta.glob<Record<string, object>>(['./*.ts', '!./index.ts'], { eager: true });
const parts = Object.values(files).flatMap((file) => Object.entries(file));
const joined = (areProblems: boolean) =>
  Object.assign(
    {},
    ...parts.flatMap(([name, part]) => (name.endsWith('Problems') === areProblems ? part : [])),
  );

export const ko: Korean<typeof en> = { ...joined(false), problem: joined(true) };
