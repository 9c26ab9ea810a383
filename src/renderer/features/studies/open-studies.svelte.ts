// The studies that have been opened, by id. One that is not saved yet has an id below zero.
import { SvelteMap } from 'svelte/reactivity';
import type { StudyEditor } from './editor.svelte';

export const openStudies = new SvelteMap<number, StudyEditor>();
