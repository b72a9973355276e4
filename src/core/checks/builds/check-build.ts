import { t } from '@vscode/l10n';
import { GitError } from '../../base/git/run';
import { readStatus } from '../../base/git/status';
import { type Build, SETTINGS_FILE } from '../../base/project/settings';
import { clip } from '../../base/secrets/mask';
import { count, listSome } from '../../base/text';
import type { Finding, Inspection } from '../finding';
import { sourcesChangedSince } from './changed-sources';
import { readImageAge } from './image';
import { readOutput } from './output';
import { listSources } from './sources';

const code = 'stale-build';

export async function checkBuild(inspection: Inspection, build: Build): Promise<Finding[]> {
  try {
    return await compareWithSources(inspection, build);
  } catch (error) {
    if (error instanceof GitError) return notChecked(build, error.message);
    throw error;
  }
}

async function compareWithSources({ project, mayRunDocker }: Inspection, build: Build): Promise<Finding[]> {
  if (build.image && !mayRunDocker) return notChecked(build, t`Docker is asked only when you run \`leftoff check\`.`);
  const status = await readStatus(project);
  if (!status.isKnown) return notChecked(build, t`its sources are listed by git, which is not available here.`);
  const sources = await listSources(project, build);
  if (sources.length === 0) return notChecked(build, t`its sources (${listSome(build.sources, 3)}) match no file.`);

  const output = build.output ? await readOutput(project.root, build.output) : undefined;
  const age = build.image ? await readImageAge(build.image) : output;
  if (!age) return aboutSetting(t`${title(build)} has not been built.`, basisOf(build, 'not built'));
  if ('unknownBecause' in age) return notChecked(build, age.unknownBecause);

  const changed = await sourcesChangedSince(project, build, sources, age.builtAt);
  if (changed.length > 0) {
    const message = t`${title(build)} is older than ${count(changed.length, 'source')}: ${listSome(changed, 3)}. Build it again.`;
    const evidence = changed.slice(0, 100);
    return [{ code, severity: 'warning', message, path: changed[0], evidence, basis: basisOf(build, ...changed) }];
  }
  if (!output || !status.commit) return [];
  const missing = await (await import('./missing-text')).findMissingText(project, build, sources, output);
  if (!missing) return [];
  const { text, commit, path, line } = missing;
  const message = t`${title(build)} lacks "${clip(text, 60)}", which was added by ${commit}. Build it again.`;
  return [
    { code, severity: 'warning', message, path, line, evidence: [commit, text], basis: basisOf(build, commit, text) },
  ];
}

function title({ output, image }: Build): string {
  return image ? t`The image ${image}` : t`The build output ${output ?? ''}`;
}

function basisOf({ output, image }: Build, ...facts: string[]): string {
  return [image ?? output, ...facts].join();
}

function notChecked(build: Build, cause: string): Finding[] {
  return aboutSetting(t`${title(build)} was not checked: ${cause}`, basisOf(build));
}

function aboutSetting(message: string, basis: string): Finding[] {
  return [{ code, severity: 'info', message, path: SETTINGS_FILE, basis }];
}
