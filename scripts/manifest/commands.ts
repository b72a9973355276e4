import { KINDS } from '../../src/core/task/kinds';
import { COMMANDS, type CommandName, needsTrust } from '../../src/extension/commands/definitions';
import { needsOf, PALETTE_AT_FIRST, PALETTE_LATER, TASK_ADDERS } from '../../src/extension/commands/offers';

const ICONS: Partial<Record<CommandName, string>> = {
  ...Object.fromEntries(Object.values(KINDS).map(({ add }) => [add, 'add'])),
  start: 'add',
  add: 'add',
  resume: 'debug-continue',
  pause: 'debug-pause',
  note: 'note',
  addWhy: 'comment',
  setGoal: 'edit',
  setDoneWhen: 'edit',
  edit: 'edit',
  forget: 'trash',
  resolve: 'check',
  switchTask: 'arrow-right',
  applyFix: 'wand',
  reveal: 'go-to-file',
  openCitedFile: 'go-to-file',
  refresh: 'refresh',
  search: 'search',
  verifyClaim: 'play',
  resumeHandoff: 'arrow-right',
  copyCommand: 'copy',
  dismiss: 'close',
  connectAgents: 'plug',
  continueIn: 'terminal',
  showInjection: 'eye',
  showTimeline: 'graph',
  startLog: 'record',
  restoreLog: 'discard',
  memoryInit: 'new-folder',
  memoryAdd: 'add',
  memoryRead: 'book',
  memorySupersede: 'replace',
  memoryLink: 'link',
  restoreTopic: 'discard',
  restoreComparedFile: 'discard',
  restoreComparedSnapshot: 'history',
};

/** A command, alone or with the condition on which it shows. */
type Entry = CommandName | [CommandName, string];
type Menu = Record<string, Entry[]>;

const HAS_TASK = 'leftoff.hasTask';
const JOURNAL_ACTIONS: CommandName[] = ['continueIn', 'showInjection', 'startLog', 'restoreLog'];

const VIEW_TITLES: Record<string, Menu> = {
  task: {
    navigation: [
      ['start', `!${HAS_TASK}`],
      ['add', `${HAS_TASK} && isWorkspaceTrusted`],
      'note',
      ['pause', 'leftoff.working'],
      ['resume', '!leftoff.working'],
      'search',
    ],
    '0_brief': [['resume', 'leftoff.working'], 'copyBrief', ['show', HAS_TASK]],
    '1_history': ['showTimeline', 'standUp', 'listPastSessions', 'reconstruct'],
    '3_leave': ['save', 'handoff', 'diffSnapshot', ['finish', HAS_TASK]],
    '4_tasks': [['start', HAS_TASK], 'switchTask', 'recentTasks', 'resumeHandoff'],
    '5_agents': ['connectAgents', 'resumePastSession'],
    '6_more': ['more'],
  },
  decisions: { navigation: ['decide', 'search'], more: [['supersede', HAS_TASK], 'recordDeviation'] },
  risks: { navigation: ['addRisk', 'refresh'], more: ['addBlocker', 'runTests', 'checkShip', 'undismiss'] },
  journal: {
    navigation: ['continueIn', 'showInjection', 'showTimeline', 'connectAgents'],
    '0_reports': ['standUp', 'reportLog', 'draftPullRequest', 'promoteRules', 'exportTimeline'],
    '1_agents': ['listLogSessions', 'agentStatus', 'doctor', 'disconnectAgents'],
    '2_journal': ['logStatus', 'startLog', 'pauseLog'],
    '3_upkeep': ['keepRounds', 'keepAllRounds', 'resumeTopic', 'listLessons', 'compactLog'],
    '4_more': ['more'],
  },
  memory: {
    navigation: ['memoryAdd', 'memoryInit', 'refresh'],
    '1_task': [
      ['linkTopic', HAS_TASK],
      ['memoryKeep', HAS_TASK],
    ],
    '2_store': ['restoreTopic', 'memoryRelink', 'memoryIndex'],
  },
};

const offers = (name: CommandName): string => `viewItem =~ /\\b${name}\\b/`;
const unless = (name: CommandName, ...others: CommandName[]): Entry => [
  name,
  others.map((other) => `!(${offers(other)})`).join(' && '),
];

/** A row shows those that it offers, and at most three inline. */
const ROW_MENU: Menu = {
  inline: [
    ...JOURNAL_ACTIONS,
    ...TASK_ADDERS,
    'memoryAdd',
    'restoreTopic',
    'memoryRead',
    'memorySupersede',
    'memoryLink',
    'note',
    'applyFix',
    unless('copyCommand', 'applyFix'),
    'dismiss',
    'switchTask',
    'resumeHandoff',
    'verifyClaim',
    'reveal',
    'addWhy',
    'resolve',
    unless('openCitedFile', 'addWhy', 'resolve', 'verifyClaim'),
    'setGoal',
    unless('setDoneWhen', 'setGoal'),
    'edit',
    'forget',
  ],
  '1_act': [
    ...JOURNAL_ACTIONS,
    'applyFix',
    'chooseFix',
    'copyCommand',
    'switchTask',
    'resumeHandoff',
    'tickStep',
    'tickStepAndCommit',
    'verifyClaim',
    'resolve',
    'reopen',
    'reveal',
    'openCitedFile',
    ...TASK_ADDERS,
    'memoryAdd',
    'memoryRead',
    'linkTopic',
    'unlinkTopic',
    'memoryKeep',
  ],
  '2_change': [
    'setGoal',
    'setDoneWhen',
    'edit',
    'addWhy',
    'supersede',
    'memorySupersede',
    'memoryLink',
    'memoryTasks',
    'memoryRelink',
    'memoryIndex',
  ],
  '3_end': ['dismiss', 'handoff', 'finish', 'forget', 'forgetTask', 'restoreTopic', 'memoryArchive', 'memoryDelete'],
};

const EDITOR_MENU: Menu = {
  record: ['decide', 'addStep', 'addRisk', 'addPitfall', 'note'],
  rarer: ['add'],
};

function menuItems(menu: Menu, condition: (name: CommandName) => string): object[] {
  return Object.entries(menu).flatMap(([group, entries]) =>
    entries.map((entry, index) => {
      const [name, own] = typeof entry === 'string' ? [entry] : entry;
      const when = [condition(name), own, needsTrust(COMMANDS[name]) && 'isWorkspaceTrusted'].filter(Boolean);
      return { command: `leftoff.${name}`, group: `${group}@${index + 1}`, when: when.join(' && ') };
    }),
  );
}

function inUse(name: CommandName): string {
  const needs = needsOf(name).map((need) => `leftoff.${need}`);
  return needs.join(' && ') || `${HAS_TASK} || leftoff.hasJournal || leftoff.hasMemory`;
}

const definitions = Object.entries(COMMANDS);

export const commandContributions = {
  commands: definitions.map(([name, definition]) => {
    const icon = ICONS[name as CommandName];
    return {
      command: `leftoff.${name}`,
      title: definition.title,
      category: 'Leftoff',
      icon: icon && `$(${icon})`,
      enablement: needsTrust(definition) ? 'isWorkspaceTrusted' : undefined,
    };
  }),
  keybindings: [{ command: 'leftoff.note', key: 'ctrl+k ctrl+y', mac: 'cmd+k cmd+y' }],
  submenus: [{ id: 'leftoff.record', label: 'Leftoff' }],
  menus: {
    commandPalette: (Object.keys(COMMANDS) as CommandName[])
      .filter((name) => !PALETTE_AT_FIRST.includes(name))
      .map((name) => ({ command: `leftoff.${name}`, when: PALETTE_LATER.includes(name) ? inUse(name) : 'false' })),
    'view/title': Object.entries(VIEW_TITLES).flatMap(([view, menu]) =>
      menuItems(menu, () => `view =~ /^leftoff\\.${view}/ && workspaceFolderCount > 0`),
    ),
    'view/item/context': menuItems(ROW_MENU, (name) => `view =~ /^leftoff\\./ && ${offers(name)}`),
    'editor/title': menuItems(
      { navigation: ['restoreComparedFile', 'restoreComparedSnapshot'] },
      () => 'leftoff.comparing && textCompareEditorActive && isWorkspaceTrusted',
    ),
    'editor/context': [
      { submenu: 'leftoff.record', group: 'leftoff', when: 'workspaceFolderCount > 0 && isWorkspaceTrusted' },
    ],
    'leftoff.record': menuItems(EDITOR_MENU, () => 'isFileSystemResource'),
  },
};
