import { t } from '@vscode/l10n';
import { readBranches } from '../../base/git/branches';
import { type Commit, readCommits, STASH, shortId } from '../../base/git/history';
import { GitError } from '../../base/git/run';
import { stashState } from '../../base/git/stashes';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { listSome, shellWord } from '../../base/text';
import type { Finding, Inspection } from '../finding';
import type { Examination } from './stash/examine';

const MOST_STASHES = 10;
const MOST_EVIDENCE = 20;

/** It offers no fix: a dropped stash is hard to get back, and its number changes with each new one. */
export async function staleStash({ project }: Inspection): Promise<Finding[]> {
  const { commit } = await readStatus(project);
  if (!project.git || !commit || !(await stashState(project))) return [];
  const [{ examineStash }, entries = []] = await Promise.all([
    import('./stash/examine'),
    readCommits(project, ['--walk-reflogs', STASH], { most: MOST_STASHES }),
  ]);
  const findings: Finding[] = [];
  for (const [position, stash] of entries.entries()) {
    try {
      findings.push(...(await report(project, stash, position, await examineStash(project.root, stash, commit))));
    } catch (error) {
      // A partial clone may lack the objects of one stash.
      if (!(error instanceof GitError)) throw error;
    }
  }
  return findings;
}

async function report(project: Project, stash: Commit, position: number, found: Examination): Promise<Finding[]> {
  const { branch = 'HEAD' } = await readStatus(project);
  const name = `stash@{${position}}`;
  const [title, argument] = [`${name} ("${clip(stash.subject, 60)}")`, shellWord(name)];
  const finding = (severity: Finding['severity'], message: string, facts: string[]): Finding => ({
    code: 'stale-stash',
    severity,
    message,
    evidence: [`stash ${shortId(stash.id)}`, ...facts.slice(0, MOST_EVIDENCE)],
    basis: JSON.stringify([
      stash.id,
      'contained' in found ? found : found.collisions.map(({ kind, path }) => [kind, path]),
    ]),
  });
  if ('contained' in found) {
    const advice = t`Look with: git stash show -p ${argument}. Drop it with: git stash drop ${argument}`;
    const message = t`${title} is already contained in ${branch} (${listSome(found.contained, 3)}). ${advice}`;
    return [{ ...finding('info', message, found.contained), path: found.contained[0] }];
  }
  const [first] = found.collisions;
  if (!first) return [];
  // Without line numbers, so that a dismissal outlasts edits further up in the file.
  const facts = [...new Set(found.collisions.map(({ path, what }) => `${path} ${what}`))];
  const advice =
    first.kind === 'untracked'
      ? t`See its version with: git show ${shellWord(`${name}^3:${first.path}`)}`
      : t`Apply it where it was made with: git stash branch stash-${shortId(stash.id)} ${argument}`;
  const message = t`${title} would collide with ${branch}: ${listSome(facts, 3)}. ${advice}`;
  const severity = (await belongsElsewhere(project, stash, branch)) ? 'info' : 'warning';
  return [{ ...finding(severity, message, facts), path: first.path, line: first.line }];
}

/** Work that is parked for another branch will most likely be applied there. */
async function belongsElsewhere(project: Project, { subject }: Commit, branch: string): Promise<boolean> {
  const home = /^(?:WIP on|On) ([^:]+):/.exec(subject)?.[1];
  return home !== branch && (await readBranches(project)).all.some(({ name }) => name === home);
}
