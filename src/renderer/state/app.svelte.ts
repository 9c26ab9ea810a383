// The backend's latest description of the app and of the open project.
import { MediaQuery } from 'svelte/reactivity';
import { withOwnModels, type KnownModel } from '../../core/binding/models';
import type { Returned } from '../../main/api';
import { api } from '../backend/api';

export type ProjectInfo = NonNullable<Returned<'describeProject'>>;
export type TableInfo = ProjectInfo['tables'][number];
export type ScenarioInfo = ProjectInfo['scenarios'][number];

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
let info = $state.raw<Returned<'describeApp'> | null>(null);
let project = $state.raw<ProjectInfo | null>(null);

export const app = {
  get info() {
    return info;
  },
  get project() {
    return project;
  },
  get isDark() {
    const theme = info?.preferences.theme ?? 'system';
    return theme === 'system' ? systemIsDark.current : theme === 'dark';
  },
  get models(): KnownModel[] {
    return withOwnModels<KnownModel>(info?.models ?? [], project?.models ?? []);
  },
  model: (name: string): KnownModel | undefined => app.models.find((model) => model.name === name),
};

/** Whether an edit can have an impact to show, which takes a scenario or a target. */
export const isMeasured = ({ scenarios, targets }: ProjectInfo): boolean =>
  scenarios.length + targets.length > 0;

export async function refreshProject(): Promise<void> {
  project = await api.describeProject();
}

export async function refreshAll(): Promise<void> {
  [info, project] = await Promise.all([api.describeApp(), api.describeProject()]);
}
