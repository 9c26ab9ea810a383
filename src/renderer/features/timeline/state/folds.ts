// Which parts of the timeline's screen are folded away. That is remembered with the sizes of the panes.
import { SPAWNS_MODEL, type Timeline } from '../../../../core/timelines/view/timeline';
import { api } from '../../../backend/api';
import { app } from '../../../state/app.svelte';
import type { FoldName } from './layout';

export const recall = (key: string): string | undefined => app.info?.preferences.panes?.[`timeline ${key}`];

export const keep = (key: string, value: string) =>
  api.savePreferences({ panes: { ...app.info?.preferences.panes, [`timeline ${key}`]: value } });

/** A timeline that is played has its model's lanes too, so it keeps choices of its own. */
const keyOf = ({ model }: Timeline, name: FoldName) =>
  `${name} ${model === SPAWNS_MODEL ? 'alone' : 'played'}`;

export const foldedIn = (timeline: Timeline): FoldName[] =>
  (['amounts', 'outputs'] as const).filter((name) => {
    const isUsuallyFolded = name === 'amounts' && timeline.model !== SPAWNS_MODEL;
    return (recall(keyOf(timeline, name)) ?? (isUsuallyFolded ? 'folded' : 'open')) === 'folded';
  });

export const setOpen = (timeline: Timeline, name: FoldName, isOpen: boolean) =>
  keep(keyOf(timeline, name), isOpen ? 'open' : 'folded');
