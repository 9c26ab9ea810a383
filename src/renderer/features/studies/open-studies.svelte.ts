// The editors of the studies that have been opened, by id. A study that has never been saved has a negative id.
import { SvelteMap } from 'svelte/reactivity';
import type { StudyEditor } from './editor.svelte';

export const openStudies = new SvelteMap<number, StudyEditor>();
