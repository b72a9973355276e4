/** The timeline as one document. Stored text is in it only as JSON, and its policy lets nothing else run or load. */

import { script, style } from 'leftoff:timeline-page';
import { createHash } from 'node:crypto';
import { t } from '@vscode/l10n';
import { shownLanguage } from '../../base/locale';
import type { Context } from '../../operation';
import type { StoryOptions } from '../report/story';
import { readEntries } from './entries';
import type { Timeline } from './model';

export async function timelinePage(
  context: Context,
  options: StoryOptions,
): Promise<{ html: string; entries: number }> {
  const entries = await readEntries(context, options);
  const timeline: Timeline = { project: context.project.name, entries, ...vocabulary() };
  const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'; form-action 'none'`;
  const html = `<!DOCTYPE html>
<html lang="${shownLanguage()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${t`Timeline`}</title><style>${style}</style></head>
<body><noscript>${t`This page needs JavaScript.`}</noscript>
<script type="application/json" id="timeline">${JSON.stringify(timeline).replaceAll('<', '\\u003c')}</script>
<script>${script}</script></body></html>
`;
  return { html, entries: entries.length };
}

/** The page fills in `{0}` and `{1}`. */
function vocabulary(): Pick<Timeline, 'words' | 'kinds' | 'statuses'> {
  return {
    words: {
      timeline: t`Timeline`,
      activity: t`Activity`,
      other: t`Other entries`,
      chartHelp: t`Choose a bar to see only that period`,
      filters: t`Filters`,
      search: t`Filter by words`,
      status: t`Status`,
      anyStatus: t`Any status`,
      branch: t`Branch`,
      anyBranch: t`Any branch`,
      agent: t`Agent`,
      anyAgent: t`Any agent`,
      kinds: t`Show only`,
      clear: t`Clear filters`,
      shown: t`${'{0}'} of ${'{1}'} entries`,
      nothing: t`Nothing matches.`,
      more: t`Show older entries`,
      undated: t`No date`,
      superseded: t`Superseded`,
      open: t`Open ${'{0}'}`,
      keys: t`Press / to filter, J and K to move between entries, and Enter to open one.`,
    },
    kinds: {
      round: [t`Request`, t`Requests`],
      decision: [t`Decision`, t`Decisions`],
      commit: [t`Commit`, t`Commits`],
      checkpoint: [t`Checkpoint`, t`Checkpoints`],
      pause: [t`Pause`, t`Pauses`],
    },
    statuses: { DONE: t`Done`, IN_PROGRESS: t`In progress`, BLOCKED: t`Blocked`, INTERRUPTED: t`Interrupted` },
  };
}
