/** Where a person finds each command: the palette has the everyday ones, and Add… and More… have the rest. */

import { t } from '@vscode/l10n';
import { taskViewAdders } from '../../core/task/kinds';
import { COMMANDS, type CommandName } from './definitions';

/** In the palette before anything is recorded. */
export const PALETTE_AT_FIRST: CommandName[] = [
  'resume',
  'start',
  'note',
  'decide',
  'add',
  'search',
  'reconstruct',
  'resumeHandoff',
  'pull',
  'recentTasks',
  'connectAgents',
  'more',
];

/** In the palette once there is a task, a journal or work memory. */
export const PALETTE_LATER: CommandName[] = [
  'show',
  'setGoal',
  'addStep',
  'tickStep',
  'addRisk',
  'addPitfall',
  'save',
  'pause',
  'finish',
  'switchTask',
  'handoff',
  'push',
  'key',
  'copyBrief',
  'runTests',
  'checkShip',
  'diffSnapshot',
  'draftPullRequest',
  'standUp',
  'showTimeline',
  'listPastSessions',
  'continueIn',
  'showInjection',
];

export type Need = 'hasTask' | 'hasJournal' | 'hasMemory';

/** A command is offered only where there is something for it to work on. */
const NEEDS: Record<Need, CommandName[]> = {
  hasTask: [
    'finish',
    'tickStep',
    'tickStepAndCommit',
    'resolve',
    'reopen',
    'edit',
    'forget',
    'supersede',
    'addWhy',
    'recover',
    'tidy',
    'relink',
    'verifyClaim',
    'adopt',
    'stage',
    'linkTopic',
    'unlinkTopic',
    'memoryKeep',
  ],
  hasJournal: [
    'pauseLog',
    'turnContextOff',
    'turnContextOn',
    'logStatus',
    'setCheckpointRounds',
    'setSegmentWatch',
    'listLogSessions',
    'listRounds',
    'reportLog',
    'compactLog',
    'keepRounds',
    'keepAllRounds',
    'logOverview',
    'resumeTopic',
    'migrateLog',
    'cleanLog',
    'listLessons',
    'addLesson',
    'lessonToPitfall',
    'turnLessonsOn',
    'turnLessonsOff',
    'setLessonsDrift',
    'continueIn',
    'showInjection',
  ],
  hasMemory: [
    'unlinkTopic',
    'memoryTopics',
    'memoryRead',
    'memorySupersede',
    'memoryLink',
    'memoryRelink',
    'memoryIndex',
    'memoryTasks',
    'memoryArchive',
    'memoryDelete',
    'restoreTopic',
  ],
};

export function needsOf(name: CommandName): Need[] {
  return (Object.keys(NEEDS) as Need[]).filter((need) => NEEDS[need].includes(name));
}

export type Groups = [title: string, names: CommandName[]][];

export const TASK_ADDERS: CommandName[] = ['addStep', 'addRisk', 'addBlocker', ...taskViewAdders(), 'recordDeviation'];

export function addGroups(): Groups {
  return [
    [t`To the task`, TASK_ADDERS],
    [t`For later tasks`, ['addPitfall', 'memoryAdd', 'addLesson']],
  ];
}

/** All that a first palette and Add… lack. A command that no group names comes last, so none is out of reach. */
export function moreGroups(): Groups {
  const groups: Groups = [
    [
      t`Task`,
      [
        'show',
        'setGoal',
        'setDoneWhen',
        'tickStep',
        'tickStepAndCommit',
        'edit',
        'addWhy',
        'supersede',
        'resolve',
        'reopen',
        'forget',
        'save',
        'pause',
        'finish',
      ],
    ],
    [t`Other tasks`, ['switchTask', 'listTasks', 'handoff', 'listHandoffs', 'forgetTask']],
    [
      t`Other machines`,
      [
        'push',
        'startPushingOnPause',
        'stopPushingOnPause',
        'key',
        'enterKey',
        'pushElsewhere',
        'pullElsewhere',
        'removePushed',
      ],
    ],
    [
      t`Work and findings`,
      ['check', 'checkShip', 'runTests', 'verifyClaim', 'relink', 'dismiss', 'undismiss', 'stage', 'adopt'],
    ],
    [t`Snapshots`, ['diffSnapshot', 'restoreSnapshot', 'createSnapshot', 'listSnapshots']],
    [
      t`Reports`,
      ['copyBrief', 'standUp', 'showTimeline', 'exportTimeline', 'draftPullRequest', 'sendPullRequest', 'reportLog'],
    ],
    [
      t`Agents`,
      [
        'continueIn',
        'showInjection',
        'listPastSessions',
        'showPastSession',
        'resumePastSession',
        'promoteRules',
        'agentStatus',
        'doctor',
        'disconnectAgents',
      ],
    ],
    [
      t`Work memory`,
      [
        'memoryInit',
        'memoryTopics',
        'memoryRead',
        'memoryKeep',
        'linkTopic',
        'unlinkTopic',
        'memorySupersede',
        'memoryLink',
        'memoryTasks',
        'memoryArchive',
        'restoreTopic',
        'memoryDelete',
      ],
    ],
    [
      t`Journal`,
      [
        'listRounds',
        'listLogSessions',
        'logStatus',
        'startLog',
        'pauseLog',
        'keepRounds',
        'keepAllRounds',
        'logOverview',
        'resumeTopic',
        'listLessons',
        'lessonToPitfall',
      ],
    ],
    [
      t`Across projects`,
      ['listFacts', 'forgetFact', 'importFacts', 'sync', 'searchSynced', 'syncStatus', 'setUpSync', 'stopSync'],
    ],
    [
      t`Tuning`,
      [
        'turnContextOff',
        'turnContextOn',
        'setCheckpointRounds',
        'setSegmentWatch',
        'turnLessonsOn',
        'turnLessonsOff',
        'setLessonsDrift',
      ],
    ],
  ];
  const placed = [...PALETTE_AT_FIRST, ...[...addGroups(), ...groups].flatMap(([, names]) => names)];
  const rest = (Object.keys(COMMANDS) as CommandName[]).filter(
    (name) => !placed.includes(name) && !COMMANDS[name].needsTarget,
  );
  return [...groups, [t`Upkeep and the rest`, rest]];
}
