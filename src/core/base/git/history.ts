import { pathsOf } from '../paths';
import { oncePerProject, type Project } from '../project/project';
import { askAboutHistory } from './remembered';
import { tryGit } from './run';

export interface TreeChange {
  path: string;
  renamedTo?: string;
  change: 'added' | 'changed' | 'deleted';
}

export interface Commit {
  id: string;
  subject: string;
  author: string;
  /** When it was committed, in ISO form. */
  at: string;
  parents: string[];
  /** Only when asked for. */
  changes: TreeChange[];
  /** Their paths. */
  files: string[];
}

export const STASH = 'refs/stash';

export function shortId(commit: string): string {
  return commit.slice(0, 7);
}

/** Ids come from files that anyone can edit, so they are checked before they become git arguments. */
export function isCommitId(text: string | undefined): text is string {
  return /^[0-9a-f]{7,64}$/i.test(text ?? '');
}

export function describeCommit({ id, subject }: Pick<Commit, 'id' | 'subject'>): string {
  return `${shortId(id)} ${subject}`;
}

/** Newest first. Nothing if git does not know the revisions. */
export async function readCommits(
  project: Project,
  revisions: readonly string[],
  { most = 50, withFiles = false, paths: only = [] as string[] } = {},
): Promise<Commit[] | undefined> {
  if (!project.git) return undefined;
  const format = '--format=%H%x00%P%x00%cI%x00%an%x00%s';
  const files = withFiles ? ['--name-status', '--no-renames'] : [];
  const command = ['log', '-z', format, `--max-count=${most}`, ...files, ...revisions, '--', ...only];
  const output = await (revisions.includes(STASH) ? tryGit(project.root, command) : askAboutHistory(project, command));
  return output === undefined ? undefined : commitsFrom(output.split('\0'));
}

/** Fields are told by their place, as a subject or a file's name can hold any other separator. */
function commitsFrom(fields: readonly string[]): Commit[] {
  const commits: Commit[] = [];
  for (let start = 0, end = 5; end < fields.length; start = end, end += 5) {
    const [id = '', parents = '', at = '', author = '', subject = ''] = fields.slice(start, end);
    while (/^\n?[A-Z]$/.test(fields[end] ?? '')) end += 2;
    const changes = changesFrom(fields.slice(start + 5, end));
    const files = pathsOf(changes);
    commits.push({ id, parents: parents.split(' ').filter(Boolean), at, author, subject, changes, files });
  }
  return commits;
}

/** From the records of `--name-status -z`. In a log, a line end stands before the first letter. */
export function changesFrom(records: readonly string[]): TreeChange[] {
  const rest = records.values();
  return Array.from(rest, (letter) => ({
    path: rest.next().value ?? '',
    renamedTo: letter.startsWith('R') ? rest.next().value : undefined,
    change: letter.endsWith('A') ? 'added' : letter.endsWith('D') ? 'deleted' : 'changed',
  }));
}

/** For each hex word, the commit that it begins, or what else git makes of it. Nothing if git fails. */
export async function lookUpCommits(
  project: Project,
  words: readonly string[],
): Promise<{ commit?: string; isUnknown: boolean }[] | undefined> {
  const input = words.map((word) => `${word}\n`).join('');
  const answers = (await tryGit(project.root, ['cat-file', '--batch-check'], { input }))?.split('\n');
  return (
    answers &&
    words.map((word, index) => {
      const [id = '', type] = answers[index]?.split(' ') ?? [];
      // Git would also take the word for a branch of that name.
      const isCommit = type === 'commit' && id.startsWith(word.toLowerCase());
      return { commit: isCommit ? id : undefined, isUnknown: type === 'missing' };
    })
  );
}

export const readRecentCommits = oncePerProject(
  async (project) => (await readCommits(project, ['HEAD'], { most: 5 })) ?? [],
);
