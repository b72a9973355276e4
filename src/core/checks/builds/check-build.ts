import { execFile } from 'node:child_process';
import { t } from '@vscode/l10n';
import { systemCode } from '../../base/errors';
import { GitError } from '../../base/git/run';
import { readStatus } from '../../base/git/status';
import { NEUTRAL_FOLDER } from '../../base/programs';
import { type Build, SETTINGS_FILE } from '../../base/project/settings';
import { clip } from '../../base/secrets/mask';
import { count, listSome, oneLine, shorten } from '../../base/text';
import type { Finding, Inspection } from '../finding';
import { sourcesChangedSince } from './changed-sources';
import { readOutput } from './output';
import { listSources } from './sources';

const TIMEOUT = 10_000;

type ImageAge = { builtAt: number } | { unknownBecause: string } | undefined;

const code = 'stale-build';

/** The outputs and images named in the settings that no longer match their sources. */
export async function staleBuild(inspection: Inspection): Promise<Finding[]> {
  const { builds = [] } = inspection.project.settings;
  return (await Promise.all(builds.map((build) => checkBuild(inspection, build)))).flat();
}

async function checkBuild(inspection: Inspection, build: Build): Promise<Finding[]> {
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

/** Asks Docker when an image was built, and starts no container. Nothing if there is no such image. */
function readImageAge(image: string): Promise<ImageAge> {
  const settings = { cwd: NEUTRAL_FOLDER, timeout: TIMEOUT, killSignal: 'SIGKILL', windowsHide: true } as const;
  return new Promise<ImageAge>((resolve) => {
    execFile('docker', ['image', 'inspect', '--', image], settings, (error, stdout, stderr) => {
      if (!error) return resolve(ageIn(stdout));
      if (/no such image|image not known/i.test(stderr)) return resolve(undefined);
      if (systemCode(error) === 'ENOENT') return resolve({ unknownBecause: t`Docker is not installed.` });
      const cause = error.killed ? t`it took too long.` : shorten(oneLine(stderr || error.message), 200);
      resolve({ unknownBecause: t`docker failed: ${cause}` });
    });
  }).catch((error: Error) => ({ unknownBecause: t`docker cannot start: ${error.message}` }));
}

function ageIn(answer: string): ImageAge {
  try {
    const [{ Created, Metadata }] = JSON.parse(answer);
    // A build that is served from the cache keeps the old creation time, but tags the image again.
    const builtAt = Math.max(Date.parse(Created) || 0, Date.parse(Metadata?.LastTagTime) || 0);
    // Reproducible builds give 1970 or 1980.
    return builtAt > Date.UTC(2000, 0) ? { builtAt } : { unknownBecause: t`it does not say when it was built.` };
  } catch {
    return { unknownBecause: t`the answer of docker is not the JSON that was expected.` };
  }
}
