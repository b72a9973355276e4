import { spawnSync } from 'node:child_process';

/** Below a repository's address, where each host has a file's page and its bytes. */
const HOSTS: Record<string, [page: string, raw: string]> = {
  'github.com': ['blob/HEAD', 'raw/HEAD'],
  'gitlab.com': ['-/blob/HEAD', '-/raw/HEAD'],
  'bitbucket.org': ['src/HEAD', 'raw/HEAD'],
};

/** A URL, or `user@host:path`. The user, a token and the port are left out. */
const REMOTE = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^/]*@)?([^/:]+):)(.+?)(?:\.git)?\/*$/;

/** A listing shows the README apart from its files, so vsce points its pictures and links at a hosted `origin`. */
export function readmeOptions(checkout: string): string[] {
  const origin = spawnSync('git', ['remote', 'get-url', 'origin'], { cwd: checkout, encoding: 'utf8' }).stdout ?? '';
  const [, urlHost, sshHost, path] = REMOTE.exec(origin.trim()) ?? [];
  const host = (urlHost ?? sshHost ?? '').toLowerCase();
  const [page, raw] = HOSTS[host] ?? [];
  if (!page) return ['--no-rewrite-relative-links'];
  return ['--baseContentUrl', `https://${host}/${path}/${page}`, '--baseImagesUrl', `https://${host}/${path}/${raw}`];
}
