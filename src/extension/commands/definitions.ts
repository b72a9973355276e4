/** The editor's commands as data. The manifest is generated from it, so it does not import `vscode`. */
import { type OperationName, operations } from '../../core/catalog';

interface CommandDefinition {
  title: string;
  /** What it runs. A command without one has a handler in `own-commands.ts`. */
  operation?: OperationName;
  /** Input that is given beforehand. An empty string is asked for. */
  preset?: Record<string, string | boolean>;
  /** It changes nothing, although its operation can. */
  isReadOnly?: boolean;
  /** It has no operation, and starts a program in the project. */
  runsProgram?: boolean;
  /** It makes sense only on a row of a view or in a comparison. */
  needsTarget?: boolean;
}

const EDITOR_COMMANDS = {
  resume: { title: 'Resume', operation: 'resume', isReadOnly: true },
  copyBrief: { title: 'Copy Brief', operation: 'resume', preset: { peek: true }, isReadOnly: true },
  addBlocker: { title: 'Add Blocker', operation: 'addRisk', preset: { blocker: true } },
  supersede: { title: 'Supersede Decision', operation: 'decide', preset: { supersedes: '' } },
  recordDeviation: { title: 'Record Deviation from the Plan', operation: 'decide', preset: { deviatesFrom: '' } },
  addWhy: { title: 'Add Missing Why', operation: 'edit', preset: { why: '' } },
  forgetTask: { title: 'Forget Task', operation: 'forget' },
  tickStepAndCommit: { title: 'Tick Step and Commit', operation: 'tickStep', preset: { commit: true } },
  addPitfall: { title: 'Add Pitfall', operation: 'memoryAdd', preset: { type: 'pitfall' } },
  restoreTopic: { title: 'Restore Memory Topic', operation: 'memoryArchive', preset: { undo: true } },
  unlinkTopic: { title: 'Unlink Task from Memory Topic', operation: 'linkTopic', preset: { unlink: true } },
  checkShip: { title: 'Check Before Shipping', operation: 'check', preset: { ship: true } },
  undismiss: { title: 'Show a Dismissed Finding Again', operation: 'dismiss', preset: { undo: true } },
  doctor: { title: 'Doctor: Diagnose Agent Recording', operation: 'doctor' },
  continueIn: { title: 'Continue in…', runsProgram: true },
  resumePastSession: { title: 'Resume Past Session in a Terminal', runsProgram: true },
  showInjection: { title: 'What Agents Saw' },
  showTimeline: { title: 'Show Timeline' },
  standUp: { title: 'Write Stand-up', operation: 'reportLog', preset: { since: '' } },
  sendPullRequest: { title: 'Send Pull Request', operation: 'draftPullRequest', preset: { send: true } },
  pushElsewhere: { title: 'Send to Another Remote…', operation: 'push', preset: { remote: '' } },
  pullElsewhere: { title: 'Continue from Another Remote…', operation: 'pull', preset: { remote: '' } },
  removePushed: { title: 'Remove What This Machine Sent', operation: 'push', preset: { delete: true } },
  key: { title: operations.key.title },
  enterKey: { title: 'Enter Key from Another Machine' },
  // These are about the user, so they need no open folder, and the keys are in the editor's secret store.
  recentTasks: { title: operations.recentTasks.title },
  sync: { title: operations.sync.title },
  setUpSync: { title: operations.setUpSync.title },
  searchSynced: { title: operations.searchSynced.title },
  stopSync: { title: operations.stopSync.title },
  add: { title: 'Add…' },
  more: { title: 'More…' },
  search: { title: 'Search' },
  refresh: { title: 'Refresh' },
  showLog: { title: 'Show Extension Log' },
  reveal: { title: 'Open', needsTarget: true },
  openCitedFile: { title: 'Open Linked File', needsTarget: true },
  readHandoff: { title: 'Read Handoff', needsTarget: true },
  applyFix: { title: 'Fix', needsTarget: true },
  chooseFix: { title: 'Choose a Fix…', needsTarget: true },
  copyCommand: { title: 'Copy Command', needsTarget: true },
  restoreComparedFile: { title: 'Restore This File', needsTarget: true },
  restoreComparedSnapshot: { title: 'Restore All Files', needsTarget: true },
} as const satisfies Record<string, CommandDefinition>;

/** An agent runs these on its own open round, so they are no commands. */
const FOR_AGENTS = ['setSpan', 'addLogSegment', 'closeLogRound'] as const satisfies OperationName[];

export type CommandName = Exclude<OperationName, (typeof FOR_AGENTS)[number]> | keyof typeof EDITOR_COMMANDS;

const generated = Object.entries(operations)
  .filter(([operation]) => !FOR_AGENTS.some((name) => name === operation))
  .map(([operation, { title }]) => [operation, { title, operation }]);

/** By the name after `leftoff.`: the catalog's operations for people, and what only the editor has. */
export const COMMANDS: Record<CommandName, CommandDefinition> = {
  ...Object.fromEntries(generated),
  ...EDITOR_COMMANDS,
};

/** Such a command is off in a folder that is not trusted. */
export function needsTrust({ operation, isReadOnly, runsProgram }: CommandDefinition): boolean {
  return Boolean(runsProgram || (operation && !isReadOnly && operations[operation].effect === 'write'));
}
