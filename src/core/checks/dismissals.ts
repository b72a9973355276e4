import { contentHash } from '../base/hash';
import { worktreeStorePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { readInProject } from '../base/store/source';
import type { Finding } from './finding';

export const DISMISSALS = 'dismissed.txt';

/** It changes with the evidence, and not with the language, nor when a line merely moves. */
export function keyOf(finding: Finding, dismissed?: ReadonlySet<string>): string {
  const { code, severity, item, path, message, evidence, basis } = finding;
  const hash = (...parts: unknown[]): string => contentHash(JSON.stringify([code, ...parts])).slice(0, 8);
  // A store of 0.1.0 may also hold keys that hash the message, with or without the basis.
  const firstKeys = dismissed?.size
    ? [basis, undefined].map((each) => hash(item ?? path, message, evidence, each))
    : [];
  return firstKeys.find((key) => dismissed?.has(key)) ?? hash(severity, item ?? path, basis ?? evidence);
}

export function readDismissals(project: Project): Set<string> {
  return new Set(readInProject(project, worktreeStorePath(project, DISMISSALS))?.split(/\s+/));
}
