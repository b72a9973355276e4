/** The headings and labels that are both written and read. They are English in either language of the original. */
export const HEADINGS = {
  summary: 'TL;DR for Resume',
  branchState: 'Branch State',
  done: "What's Done ✅",
  notDone: "What's NOT Done",
  decisions: 'Key Decisions (do not relitigate)',
  uncommitted: 'Uncommitted Work (paused mid-edit)',
  context: 'Critical Context (carry forward)',
  commands: 'Next Session — First 3 Commands',
} as const;

export const OWN_FILES = "This task's files";
export const OTHER_FILES = 'Not part of this task';
export const LABELS = { goal: 'Original task', doneWhen: 'Done when', branch: 'Branch' } as const;

/** Ends the heading of a section that a person added to the task, whose title may be that of one of the eight. */
export const OWN_SECTION = '<!-- own -->';
