/** Parcels on a git remote: each is the one file of a commit without parents. Their objects never enter the repository. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../base/errors';
import { isMadeHere, ownCommands } from '../base/git/own-commands';
import { GitError, readGit } from '../base/git/run';
import { gitUnattended, type Unattended } from '../base/git/unattended';
import { contentHash } from '../base/hash';
import type { Project } from '../base/project/project';
import { filesBelow, statsOf } from '../base/store/glance';
import { oneLine } from '../base/text';
import type { Context } from '../operation';
import type { Clone } from './clone';
import { MOST_SEALED_BYTES } from './parcel';
import { REFS } from './seal';

const FILE = 'parcel';
/** The same in every parcel, so that a commit tells neither who nor when. */
const NOBODY = 'Leftoff <leftoff@leftoff.invalid> 946684800 +0000';
export const QUIET_FETCH = ['fetch', '--progress', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no'];

export async function remoteNames({ root }: Project): Promise<string[]> {
  return (await readGit(root, ['remote'])).split('\n').filter(Boolean);
}

/** The one that the user names now or has named, else the project's. A name is kept, as its address may change. */
export async function openRemote(context: Context, { setUp }: Clone, named?: string): Promise<Remote> {
  const { project, folder } = context;
  const names = await remoteNames(project);
  const chosen =
    named && !names.includes(named) && !named.includes(':') ? resolve(folder, named) : (named ?? setUp.remote);
  const name = chosen ?? (names.length === 1 ? names[0] : names.find((each) => each === 'origin'));
  if (!name)
    throw new LeftoffError(
      'bad-input',
      t`This repository has no remote named origin. Name one with --remote <address>.`,
    );
  // Used by its address, a remote brings no mirror setting, refspec or filter along.
  const ask = ['remote', 'get-url', '--push', '--', name];
  const address = names.includes(name) ? (await readGit(project.root, ask)).replace(/\n$/, '') : name;
  return new Remote(context, address, chosen);
}

/** The settings of a repository that came in an archive can name programs, such as an ssh command. */
export async function confirmOwnCommands({ root }: Project, { setUp }: Clone, yes: boolean): Promise<void> {
  if (yes || setUp.agreed || (await isMadeHere(root))) return;
  const names = (await ownCommands(root, [])).flatMap(({ name, script }) =>
    script === undefined ? `- ${oneLine(name)}` : [],
  );
  if (names.length === 0) return;
  throw new ConfirmationNeeded(
    t`This repository seems to be unpacked or copied. Go ahead only if you trust its settings, as git may run what they name:\n${names.join('\n')}`,
  );
}

export class Remote {
  /** Without credentials. */
  readonly shown: string;
  readonly id: string;
  /** For work that nobody has just asked for: not even a window may ask for credentials. */
  isInBackground = false;

  constructor(
    private readonly context: Context,
    private readonly address: string,
    /** As the user has named it, if they have. It is remembered once it has worked. */
    readonly chosen?: string,
  ) {
    this.shown = address.replace(/^(https?:\/\/)[^/]*@/, '$1');
    this.id = contentHash(this.shown);
  }

  /** The commit of each parcel's ref. */
  async list(): Promise<Map<string, string>> {
    const listing = await this.reach(t`Looking at ${this.shown}`, ['ls-remote', '--refs'], [`${REFS}*`]);
    const rows = [...String(listing).matchAll(/^(\w+)\t(refs\/leftoff\/[\da-f]{32})$/gm)];
    return new Map(rows.map(([, commit = '', ref = '']) => [ref, commit]));
  }

  /** Replaces the ref only if it is still at `expected`. Returns the new commit. */
  send(ref: string, expected: string | undefined, sealed: Buffer): Promise<string> {
    return this.withScratch(async (env) => {
      const write = async (command: string[], input: string | Buffer): Promise<string> =>
        String(await gitUnattended(this.context.project.root, command, { env, input })).trim();
      const blob = await write(['hash-object', '-w', '--no-filters', '--stdin'], sealed);
      const tree = await write(['mktree'], `100644 blob ${blob}\t${FILE}\n`);
      const fields = `tree ${tree}\nauthor ${NOBODY}\ncommitter ${NOBODY}\n\nLeftoff\n`;
      const commit = await write(['hash-object', '-w', '-t', 'commit', '--stdin'], fields);
      await this.update(ref, expected, commit, env);
      return commit;
    });
  }

  remove(ref: string, expected: string): Promise<void> {
    return this.update(ref, expected, '');
  }

  /** The sealed parcel; empty if the commit holds none, and nothing if it is too large to be one. */
  receive(commit: string): Promise<Buffer | undefined> {
    return this.withScratch(async (env, folder) => {
      const tooLarge = new Error();
      const watch = (): void => {
        const bytes = filesBelow(folder).reduce((sum, path) => sum + (statsOf(resolve(folder, path))?.size ?? 0), 0);
        if (bytes > 2 * MOST_SEALED_BYTES) throw tooLarge;
      };
      try {
        await this.reach(t`Receiving from ${this.shown}`, QUIET_FETCH, [commit], { env, watch });
      } catch (error) {
        if (error === tooLarge) return undefined;
        throw error;
      }
      const read = (what: string): Promise<Buffer> =>
        gitUnattended(this.context.project.root, ['cat-file', what, `${commit}:${FILE}`], { env }).catch(() =>
          Buffer.of(),
        );
      return Number(String(await read('-s'))) > MOST_SEALED_BYTES ? undefined : read('blob');
    });
  }

  private async update(
    ref: string,
    expected: string | undefined,
    commit: string,
    env?: NodeJS.ProcessEnv,
  ): Promise<void> {
    const alone = ['--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
    const command = ['push', '--progress', ...alone, `--force-with-lease=${ref}:${expected ?? ''}`];
    try {
      await this.reach(t`Sending to ${this.shown}`, command, [`${commit}:${ref}`], { env });
    } catch (error) {
      if (!(error instanceof LeftoffError)) throw error;
      const advice = /stale info|cannot lock ref|failed to update ref|incorrect old value/.test(error.message)
        ? t`Something else changed ${ref} meanwhile. Push again.`
        : error.message.includes('[remote rejected]') &&
          t`If this host takes no refs under ${REFS}, name a private remote: leftoff push --remote <address>`;
      throw advice ? new LeftoffError('failed', `${error.message}\n${advice}`) : error;
    }
  }

  private async reach(message: string, command: string[], refs: string[], options: Unattended = {}): Promise<Buffer> {
    const { project, signal, progress } = this.context;
    const noWindows = this.isInBackground ? { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never' } : {};
    const watch = (): void => {
      progress?.({ message });
      options.watch?.();
    };
    progress?.({ message });
    try {
      const env = { ...options.env, ...noWindows };
      return await gitUnattended(project.root, [...command, '--', this.address, ...refs], { env, signal, watch });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const needsCredentials = /could not read (Username|Password)|Authentication failed|Permission denied \(/.test(
        error.message,
      );
      const advice = needsCredentials
        ? t`\nLeftoff asks for no credentials. Give them to git's credential helper or ssh's agent.`
        : '';
      throw new LeftoffError('failed', t`Cannot use ${this.shown}. ${error.message}${advice}`);
    }
  }

  /** Git writes its objects to a temporary folder, and still reads the repository's. */
  private async withScratch<T>(work: (env: NodeJS.ProcessEnv, folder: string) => Promise<T>): Promise<T> {
    const folder = mkdtempSync(join(tmpdir(), 'leftoff-parcel-'));
    const own = join(this.context.project.git?.commonFolder ?? '', 'objects');
    try {
      return await work(
        { GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(own) },
        folder,
      );
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
