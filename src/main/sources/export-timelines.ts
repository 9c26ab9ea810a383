import path from 'node:path';
import type { Params } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { writeTimelines, type TimelineFormat } from '../../core/timelines/export';
import { isTimeline } from '../../core/timelines/view/timeline';
import { safeFileName } from '../disk/files';
import { modelsOf } from '../own-models/trust';
import { seenContents, type PlannedFile, type SeenFileList } from './planned-file';

export interface TimelineExport {
  scenarios: string[];
  /** Parameters to use in place of the scenarios', such as another stage. */
  params?: Params;
  format: TimelineFormat;
  folder: string;
  name: string;
  overwrite?: boolean;
  seen: SeenFileList;
}

export function planTimelines(snapshot: Snapshot, request: TimelineExport) {
  const { scenarios, format, folder, name, overwrite, seen } = request;
  const models = modelsOf(snapshot);
  const timelines = snapshot.all('scenarios').filter((scenario) => isTimeline(models, scenario));
  const names = scenarios.length > 0 ? scenarios : timelines.map((scenario) => scenario.name);
  const bytes = writeTimelines(snapshot, models, names, format, request.params);
  const file = path.join(folder, safeFileName(`${name}.${format}`));
  const planned: PlannedFile = { file, bytes, replaces: overwrite ? 'anything' : seenContents(seen)(file) };
  return { planned, timelines: names };
}
