/** The stand-up's headings and lists, for its text and for the editor's page. It loads none of the readers. */
import { t } from '@vscode/l10n';
import { localMinute } from '../../base/time';

export const LISTS = ['done', 'in_progress', 'commits', 'decided', 'blocked', 'next'] as const;

/** Each list is oldest first. */
export type BranchUpdate = { branch: string | null } & Record<(typeof LISTS)[number], string[]>;

export function standUpOutline(updates: BranchUpdate[], since: Date) {
  const titles = {
    done: t`Done`,
    in_progress: t`Worked on`,
    commits: t`Committed`,
    decided: t`Decided`,
    blocked: t`Blocked`,
    next: t`Next`,
  };
  return {
    title: updates.length > 0 ? t`Since ${localMinute(since)}` : t`Nothing was recorded since ${localMinute(since)}.`,
    sections: updates.map((update) => ({
      title: update.branch ?? t`No branch recorded`,
      lists: LISTS.filter((name) => update[name].length > 0).map((name) => ({
        title: titles[name],
        lines: update[name].map((text) => ({ text })),
      })),
    })),
  };
}
