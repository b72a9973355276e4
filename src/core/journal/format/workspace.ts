/** The `<workspace>` and `<files>` fields. */

import { shortId } from '../../base/git/history';
import type { GitStatus } from '../../base/git/status';
import { inEnglish } from '../../base/locale';
import type { Language } from '../../base/project/settings';
import { listSome } from '../../base/text';
import { label, labelNamed } from './labels';

const CHANGES = ['added', 'changed', 'deleted'] as const;
const MAX_PATHS = 100;

export interface FileChange {
  path: string;
  change: (typeof CHANGES)[number];
}

/** The files of one commit; without `commit`, those not committed yet. */
export interface FileGroup {
  commit?: string;
  files: FileChange[];
}

export interface WorkspaceState {
  isRepository: boolean;
  branch?: string;
  commit?: string;
  dirty: string[];
}

export function workspaceOf({ isKnown, branch, commit, files }: GitStatus): WorkspaceState {
  return { isRepository: isKnown, branch, commit, dirty: files.map(({ path }) => path) };
}

export function writeWorkspace({ isRepository, branch, commit, dirty }: WorkspaceState, language: Language): string {
  if (!isRepository) return label('noGit', language);
  const place = `${branch ?? 'HEAD detached'} @ ${commit ? shortId(commit) : label('noCommit', language)}`;
  if (dirty.length > 0) return `${place}\n${label('dirty', language)}${label('colon', language)}${listed(dirty)}`;
  return branch ? place + label('clean', language) : place;
}

/** Nothing for text that is not in the field's form. A commit is the start of its id. */
export function readWorkspace(text = ''): Omit<WorkspaceState, 'isRepository'> | undefined {
  const [first = '', second = ''] = text.replaceAll('`', '').split('\n');
  const [, place, commit] = /^(?:[-*] )?(HEAD detached|\S+) @ (?:([\da-f]{7,64})\b|\()/.exec(first) ?? [];
  if (!place) return undefined;
  const [name, dirty] = readPathLine(second);
  return {
    branch: place === 'HEAD detached' ? undefined : place,
    commit,
    dirty: labelNamed(name, ['dirty']) ? dirty : [],
  };
}

/** The branch that the field names, even where the rest of it is not in its form. */
export function branchIn(workspace = ''): string | undefined {
  return /^(?:[-*] )?(\S+) @ /.exec(workspace.replaceAll('`', ''))?.[1];
}

/** The changes of all its commits, in order. Lines in another form, such as an older round's prose, are left out. */
export function readFiles(text = ''): FileChange[] {
  const lines = text.replaceAll('`', '').split('\n').map(readPathLine);
  return lines.flatMap(([name, paths]) => {
    const change = labelNamed(name, CHANGES);
    return change ? paths.map((path) => ({ path, change })) : [];
  });
}

function readPathLine(line: string): [name: string, paths: string[]] {
  const [, name = '', list = ''] = /^(?:[-*] )?([^:：]*)[:：](.*)/.exec(line.trim()) ?? [];
  const paths = list.replace(/ and \d+ more$/, '').split(/, |[，、]/);
  return [name.trim(), paths.map((path) => path.trim()).filter(Boolean)];
}

export function writeFiles(groups: readonly FileGroup[], language: Language): string {
  const colon = label('colon', language);
  const blocks = groups
    .filter(({ commit, files }) => commit || files.length > 0)
    .map(({ commit, files }) => {
      const lines = CHANGES.flatMap((kind) => {
        const paths = files.filter(({ change }) => change === kind).map(({ path }) => path);
        return paths.length > 0 ? label(kind, language) + colon + listed(paths) : [];
      });
      const title = commit ? `commit ${shortId(commit)}` : label('notCommitted', language);
      return [title + colon.trim(), ...lines].join('\n');
    });
  return blocks.join('\n\n');
}

function listed(paths: readonly string[]): string {
  return inEnglish(() => listSome(paths, MAX_PATHS));
}
