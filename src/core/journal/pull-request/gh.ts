/** The GitHub CLI. No shell is involved, and each text is joined to its option, so none can be read as another. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { gitEnvironment } from '../../base/git/run';
import { findOnPath } from '../../base/programs';

const TIMEOUT = 60_000;

interface Submission {
  base: string;
  title: string;
  bodyFile: string;
  isDraft: boolean;
  /** An open pull request keeps its title and base, unless they were given. */
  isGiven: { title: boolean; base: boolean };
}

export interface Sent {
  action: 'created' | 'updated';
  url: string;
}

export async function sendPullRequest(root: string, submission: Submission): Promise<Sent> {
  const { base, title, bodyFile, isDraft, isGiven } = submission;
  const gh = ghIn(root, bodyFile);
  // Where there is none, `view` fails. If it fails for another cause, `create` names that, and never makes a second.
  const { number, state, url } = await gh('view', '--json', 'number,state,url')
    .then((output) => JSON.parse(output) ?? {})
    .catch(() => ({}));
  const options = { base: `--base=${base}`, title: `--title=${title}` };
  if (state === 'OPEN' && Number.isInteger(number)) {
    const given = (['base', 'title'] as const).filter((name) => isGiven[name]).map((name) => options[name]);
    await gh('edit', String(number), ...given, '--body-file', bodyFile);
    return { action: 'updated', url: String(url) };
  }
  const output = await gh(
    'create',
    options.base,
    options.title,
    '--body-file',
    bodyFile,
    ...(isDraft ? ['--draft'] : []),
  );
  return { action: 'created', url: output.trim().split('\n').at(-1) ?? '' };
}

function ghIn(root: string, bodyFile: string): (...args: string[]) => Promise<string> {
  const program = findOnPath('gh');
  if (!program) {
    throw new LeftoffError('failed', t`The GitHub CLI (gh) is not installed. The text to paste is in ${bodyFile}.`);
  }
  const env = { ...gitEnvironment(), GH_PROMPT_DISABLED: '1' };
  return async (verb, ...args) => {
    const running = promisify(execFile)(program, ['pr', verb, ...args], {
      cwd: root,
      env,
      timeout: TIMEOUT,
      windowsHide: true,
    });
    running.child.stdin?.end();
    const { stdout } = await running.catch(({ stderr, killed, message }) => {
      const cause = killed ? t`It took too long.` : stderr?.trim() || message;
      throw new LeftoffError('failed', t`gh pr ${verb} failed, and the draft is still in ${bodyFile}. ${cause}`);
    });
    return stdout;
  };
}
