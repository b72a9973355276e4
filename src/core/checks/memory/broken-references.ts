/** Links and references that lead nowhere. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { memoized } from '../../base/memoized';
import type { Project } from '../../base/project/project';
import { type Digest, inForce, linkTo, topicOf } from '../../memory/citations/digests';
import { leftOutAmong, parseLink, parseReference, resolveReference } from '../../memory/references';
import type { Finding } from '../finding';
import { REFERENCE_CODES } from './codes';

interface BrokenEntry extends Finding {
  /** As the header spells it. */
  entry?: string;
}

/** Returns the check for one file. It looks up each target once, however many files name it. */
export function referenceChecker(
  project: Project,
  all: readonly Digest[],
  renamed: ReadonlyMap<string, string>,
): (digest: Digest) => BrokenEntry[] {
  const addresses = new Set(all.map(linkTo));
  const isAbsent = memoized((doc) => resolveReference(project, parseReference(doc)).kind === 'missing');
  const leftOut = leftOutAmong(project, [...new Set(inForce(all).flatMap(({ docs }) => docs.filter(isAbsent)))]);
  const isMissing = (doc: string): boolean => isAbsent(doc) && !leftOut.has(doc);
  const deadLinksFrom = memoized((topic) =>
    memoized((link) => !addresses.has(link) && resolveReference(project, parseLink(link), topic).kind === 'missing'),
  );
  return (digest) => {
    const { path, type, lines, problem } = digest;
    if (!problem && digest.links.length === 0 && !digest.docs.some(isMissing)) return [];
    const name = linkTo(digest);
    const links = digest.links.filter(deadLinksFrom(topicOf(digest))).map((entry): BrokenEntry => {
      const message = t`${name} links to ${entry}, which work memory does not have.`;
      return { code: REFERENCE_CODES.link, severity: 'info', message, path, line: lines.links, entry };
    });
    const docs = digest.docs.filter(isMissing).map((entry): BrokenEntry => {
      const cited = parseReference(entry);
      const target = cited.kind === 'file' ? renamed.get(cited.path) : undefined;
      const message = target
        ? t`${name} cites ${entry}, which was renamed to ${target}.`
        : t`${name} cites ${entry}, which is not there.`;
      // Such a pitfall warns nobody any more.
      const severity = type === 'pitfall' && !target ? 'warning' : 'info';
      const input = { topic: topicOf(digest), ...(type && { id: posix.parse(path).name }) };
      const fix = target ? { title: t`Follow the rename`, operation: 'memoryRelink', input } : undefined;
      return { code: REFERENCE_CODES.reference, severity, message, path, line: lines.docs, entry, fix };
    });
    const unreadable: Finding[] = problem
      ? [{ code: REFERENCE_CODES.unreadable, severity: 'warning', message: problem, path }]
      : [];
    return [...unreadable, ...docs, ...links];
  };
}
