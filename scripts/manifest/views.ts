/**
 * An extension cannot fold a view. So while one has no rows, a twin stands in its place: it starts folded, and holds
 * the welcome text.
 */
function foldedWhileEmpty(id: string, hasRows: string, view: object): object[] {
  return [
    { id: `leftoff.${id}`, ...view, when: hasRows },
    { id: `leftoff.${id}Empty`, ...view, when: `!${hasRows}`, visibility: 'collapsed' },
  ];
}

const VIEWS = [
  { id: 'leftoff.task', name: 'Task', icon: '$(target)', initialSize: 6 },
  ...foldedWhileEmpty('decisions', 'leftoff.hasDecisions', { name: 'Decisions', icon: '$(law)', initialSize: 2 }),
  ...foldedWhileEmpty('risks', 'leftoff.hasRisks', { name: 'Risks', icon: '$(flame)', initialSize: 2 }),
  { id: 'leftoff.journal', name: 'Journal', icon: '$(history)', initialSize: 5, when: 'leftoff.hasJournal' },
  ...foldedWhileEmpty('memory', 'leftoff.hasMemory', { name: 'Work Memory', icon: '$(library)', initialSize: 2 }),
];

const HAS_FOLDER = 'workspaceFolderCount > 0';
const LOADED = `${HAS_FOLDER} && leftoff.loaded`;
const WRITABLE = `${LOADED} && isWorkspaceTrusted`;

function welcome(view: string, when: string, ...lines: string[]): object {
  return { view: `leftoff.${view}`, when, contents: lines.join('\n') };
}

export const viewContributions = {
  viewsContainers: { activitybar: [{ id: 'leftoff', title: 'Leftoff', icon: 'media/leftoff.svg' }] },
  views: { leftoff: VIEWS },
  viewsWelcome: [
    welcome(
      'task',
      'workspaceFolderCount == 0',
      'Leftoff keeps a task in the folder that you work in.',
      '[Open Folder](command:vscode.openFolder)',
      'Or go back to one of your [recent tasks](command:leftoff.recentTasks).',
    ),
    welcome('task', `${HAS_FOLDER} && !leftoff.loaded`, 'Reading the task…'),
    welcome(
      'task',
      WRITABLE,
      'Say what you are working on, and Leftoff brings you back to it after any break.',
      '[Start Task](command:leftoff.start)',
      'In a hurry? Just [leave a note](command:leftoff.note), or [see where you left off](command:leftoff.resume).',
      'Began before Leftoff? [Reconstruct the task](command:leftoff.reconstruct) from git, notes and past sessions.',
      'Working with a coding agent? [Connect agents](command:leftoff.connectAgents), and they resume by themselves.',
    ),
    welcome(
      'task',
      `${LOADED} && !isWorkspaceTrusted`,
      'There is no task here. To start one, trust this folder.',
      '[Manage Workspace Trust](command:workbench.trust.manage)',
    ),
    welcome(
      'decisionsEmpty',
      WRITABLE,
      '[Record a decision](command:leftoff.decide) with its why, so that it stays decided.',
    ),
    welcome('decisionsEmpty', `${LOADED} && !isWorkspaceTrusted`, 'No decision is recorded.'),
    welcome('risksEmpty', `${HAS_FOLDER} && !leftoff.checked`, 'Checking the repository…'),
    welcome(
      'risksEmpty',
      `${WRITABLE} && leftoff.checked`,
      'Nothing to report. [Add a risk](command:leftoff.addRisk) or [a blocker](command:leftoff.addBlocker).',
    ),
    welcome(
      'risksEmpty',
      `${LOADED} && leftoff.checked && !isWorkspaceTrusted`,
      'No risk is recorded. The folder is not trusted, so nothing was checked against git.',
    ),
    welcome(
      'journal',
      WRITABLE,
      'Nothing is recorded on this branch yet. What you ask a connected agent shows here.',
      '[Continue in…](command:leftoff.continueIn)',
      'Nothing shows up? [Find out why](command:leftoff.doctor), or [connect an agent](command:leftoff.connectAgents).',
    ),
    welcome('journal', `${LOADED} && !isWorkspaceTrusted`, 'Nothing is recorded.'),
    welcome(
      'memoryEmpty',
      WRITABLE,
      'Select the lines that bit you, and [add a pitfall](command:leftoff.addPitfall). The next person sees it there.',
    ),
    welcome('memoryEmpty', `${LOADED} && !isWorkspaceTrusted`, 'Work memory has no topic.'),
    welcome('memory', LOADED, 'Work memory has no topic.'),
  ],
};
