import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { replaceFile } from '../disk/write-files';
import type { Rescue } from '../store/file-watch';

const RECENT_PROJECTS = 10;

export const screenPreferencesSchema = z.object({
  language: z.enum(['system', 'en', 'ko']).optional(),
  theme: z.enum(['system', 'light', 'dark']).optional(),
  /** The name that versions are saved under. */
  author: z.string().max(200).optional(),
  /** Whether the Impact pane is open, by the kind of screen. */
  impact: z.record(z.string(), z.boolean()).optional(),
  /** Pane sizes, by the name of their group. */
  panes: z.record(z.string(), z.string()).optional(),
  /** Where each project was last exported to, by its file. */
  exportFolders: z.record(z.string(), z.string()).optional(),
  /** The ids of the tables that are pinned in the sidebar, by project file. */
  pins: z.record(z.string(), z.array(z.int())).optional(),
  /** How tables are shown, by project file and table. All three go by column id. */
  layouts: z
    .record(
      z.string(),
      z.object({
        widths: z.record(z.string(), z.number()),
        hidden: z.array(z.int()),
        heat: z.array(z.int()),
      }),
    )
    .optional(),
});

const preferencesSchema = screenPreferencesSchema.extend({
  recent: z.array(z.string()).optional(),
  /** The project that each game's folder was last opened in. */
  folderProjects: z.record(z.string(), z.string()).optional(),
  /** Copies in which the user's work was rescued, and which have yet to be merged. The newest comes first. */
  rescues: z
    .array(z.object({ reason: z.enum(['replaced', 'gone']), original: z.string(), copy: z.string() }))
    .optional(),
  window: z
    .object({ x: z.number(), y: z.number(), width: z.number(), height: z.number(), maximized: z.boolean() })
    .optional(),
});

export type Preferences = z.infer<typeof preferencesSchema>;

/** Preferences are only conveniences, so a file that cannot be read or written never stops the user's work. */
export class PreferenceFile {
  readonly #file: string;

  constructor(folder: string) {
    this.#file = path.join(folder, 'preferences.json');
  }

  read(): Preferences {
    try {
      return preferencesSchema.loose().parse(JSON.parse(fs.readFileSync(this.#file, 'utf8')));
    } catch {
      return {};
    }
  }

  update(changes: Preferences): void {
    try {
      replaceFile(this.#file, JSON.stringify({ ...this.read(), ...changes }, null, 2));
    } catch {
      console.error(`Could not save ${this.#file}.`);
    }
  }

  get recent(): string[] {
    return (this.read().recent ?? []).filter((file) => fs.existsSync(file));
  }

  get #rescues(): Rescue[] {
    return (this.read().rescues ?? []).filter(({ copy }) => fs.existsSync(copy));
  }

  /** Finds a rescue that is waiting to be merged, with this file as either its original or its copy. */
  rescueOf(file: string): Rescue | undefined {
    return this.#rescues.find(
      ({ reason, original, copy }) =>
        original === file || (copy === file && reason === 'replaced' && fs.existsSync(original)),
    );
  }

  addRescue(rescue: Rescue): void {
    this.update({ rescues: [rescue, ...this.#rescues.filter(({ copy }) => copy !== rescue.copy)] });
  }

  removeRescue(merged: string): void {
    this.update({ rescues: this.#rescues.filter(({ copy }) => copy !== merged) });
  }

  addRecent(file: string): void {
    this.update({ recent: [...new Set([file, ...this.recent])].slice(0, RECENT_PROJECTS) });
  }
}
