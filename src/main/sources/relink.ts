// Tells a project where its files have been moved to.
import fs from 'node:fs';
import path from 'node:path';
import { problem, refuse } from '../../core/base/problems';
import { linkedSources } from '../../core/project/linked-sources';
import { fileKey, namesWithin, onFile, relativePath, sourceExists } from '../disk/files';
import { movePaths } from '../store/move-paths';
import type { Project } from '../store/project';

const WORKBOOK = /\.(?:xls[xmb]?|f?ods)$/i;

/** Any workbook may be saved in another of their formats, as each is known by its content. */
const formatOf = (file: string) => (WORKBOOK.test(file) ? 'workbook' : path.extname(file).toLowerCase());

/**
 * Changes the paths under `given` to lie under `to`. Either is a file or a folder. A file that is still in the old
 * place and not in the new one keeps its path.
 */
export function relink(project: Project, given: string, to: string) {
  const isFolder = onFile(to, () => fs.statSync(to)).isDirectory();
  const absolute = (relative: string) => path.resolve(project.folder, relative);
  const snapshots = project.history.variants.map(({ name }) => project.at(name));
  const sources = new Set(
    snapshots.flatMap((snapshot) => linkedSources(snapshot).map((source) => source.path)),
  );
  const folders = snapshots.flatMap((snapshot) =>
    snapshot.all('models').flatMap(({ folder }) => folder ?? []),
  );

  const known = [...new Set([...sources, ...folders])];
  // Messages name a file by its path from the project's folder, so the old place may be given in that way too.
  const from =
    [path.resolve(given), absolute(given)].find((place) =>
      known.some((file) => namesWithin(place, absolute(file))),
    ) ?? refuse('nothingToRelink', {}, { place: given });

  const places = new Map<string, string | undefined>();
  function placeOf(relative: string): string | undefined {
    if (!places.has(relative)) {
      const names = namesWithin(from, absolute(relative));
      const goesIntoFolder = names?.length === 0 && isFolder && sources.has(relative);
      places.set(relative, names && path.join(to, ...(goesIntoFolder ? [path.basename(relative)] : names)));
    }
    return places.get(relative);
  }
  const move = (relative: string) => {
    const place = placeOf(relative);
    return place && (sourceExists(place) || !sourceExists(absolute(relative)))
      ? relativePath(project.folder, place)
      : relative;
  };

  const named = known.filter(placeOf);
  const lost = named.filter((relative) => !sourceExists(placeOf(relative)!));
  if (lost.length === named.length) refuse('notInNewPlace', { names: lost.join(', ') }, { place: to });
  for (const relative of sources)
    if (formatOf(move(relative)) !== formatOf(relative))
      refuse('relinkToOtherFormat', { name: path.basename(relative) }, { place: to });
  for (const snapshot of snapshots) {
    const byFile = Map.groupBy(linkedSources(snapshot), (source) => fileKey(absolute(move(source.path))));
    for (const sharing of byFile.values())
      if (sharing.length > 1 && sharing.some((source) => move(source.path) !== source.path))
        refuse('relinkToOtherSource', {}, { place: absolute(move(sharing[0]!.path)) });
  }

  const moved = named.filter((relative) => move(relative) !== relative);
  if (moved.length > 0) movePaths(project, move);
  const missing = lost.filter((relative) => moved.includes(relative)).map(move);
  return {
    files: moved.map((relative) => ({ from: relative, to: move(relative) })),
    warnings:
      missing.length > 0 ? [problem('notInNewPlace', { names: missing.join(', ') }, { place: to })] : [],
  };
}
