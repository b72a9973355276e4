/** Spares someone who is leaving the wait for a large store's survey. */
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { changesSince } from '../../base/git/changes';
import { readStatus } from '../../base/git/status';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { isCovered } from '../../base/store/containment';
import { markOf } from '../../base/store/marks';
import { listFolder } from '../../base/store/read';
import { localDate } from '../../base/time';
import { taskFolder } from '../../memory/folder';
import type { Finding, Situation } from '../finding';
import type { Survey } from './survey';

/** A store with fewer files is surveyed in a few milliseconds. */
const LARGE = 500;

type KeptSurvey = Survey & { commit: string };

/** In a hurry, a large store is surveyed again only if git or a folder's time shows a change. */
export async function readSurvey(situation: Situation, store: string, isInHurry: boolean): Promise<Finding[]> {
  const { project, now, tasks } = situation;
  const folder = join(project.root, store);
  const folderMarks = listFolder(folder).map((name) => markOf(folder + sep + name));
  const { commit, files } = await readStatus(project);
  const taskFiles = taskFolder(project) ?? store;
  const isWatched = (path: string): boolean => [store, taskFiles].some((folder) => isCovered(path, folder));
  // An edit to any other file breaks no reference.
  const changed = files.filter(({ path, code }) => isWatched(path) || /[DR]/.test(code));
  const cache = new CachedAnswer<KeptSurvey>(project, 'memory survey', [
    changed.map(({ path }) => [path, markOf(join(project.root, path))]),
    folderMarks,
    // The original's task files grow idle by the day.
    existsSync(join(project.root, taskFiles)) && localDate(now),
    shownLanguage(),
    tasks.all.flatMap(({ record }) => record?.topic ?? []),
  ]);
  const known = isInHurry && cache.read();
  if (known && (await stillHolds(project, known, isWatched))) return known.findings;
  const survey = await (await import('./survey')).surveyStore(situation);
  if (commit && survey.fileCount > LARGE) cache.keep({ ...survey, commit });
  return survey.findings;
}

async function stillHolds(project: Project, known: KeptSurvey, isWatched: (path: string) => boolean): Promise<boolean> {
  const committed = await changesSince(project, known.commit);
  return (
    committed?.every(({ path, change, renamedTo }) => change !== 'deleted' && !renamedTo && !isWatched(path)) ===
      true && !known.missing.some((path) => existsSync(join(project.root, path)))
  );
}
