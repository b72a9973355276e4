import { resolve } from 'node:path';
import { groupBy } from '../../base/group';
import { contentHash } from '../../base/hash';
import type { Scope } from '../../facts/store/scope';
import { readFacts, type StoredFact } from '../../facts/store/store';
import type { Part, SearchEntry } from '../model';
import { UNKNOWN_LINE } from '../model';

/** A part for each task, so that a new fact leaves the others' as they are. */
export function factParts({ covers }: Scope): Part[] {
  const byTask = groupBy(
    readFacts().filter(({ project }) => covers(project)),
    ({ project, task }) => `${project.id}/${task}`,
  );
  return [...byTask.values()].map((facts) => {
    const entries = facts.map(entryOf);
    return { stamp: contentHash(JSON.stringify(entries)), read: () => ({ entries }) };
  });
}

function entryOf({ id, kind, text, why, insteadOf, state, at, project, root, path, shelved }: StoredFact): SearchEntry {
  return {
    ...(root && path ? { path: resolve(root, path), line: UNKNOWN_LINE } : shelved),
    heading: text.length < 200 ? `${kind} ${text}` : kind,
    title: [project.name, state === 'resolved' ? `resolved ${kind}` : kind, text].filter(Boolean).join(': '),
    text: [text, why && `Why: ${why}`, insteadOf && `Instead of: ${insteadOf}`].filter(Boolean).join('\n'),
    at,
    item: id,
    superseded: state === 'superseded' || undefined,
  };
}
