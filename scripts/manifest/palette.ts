/** The palette offers a command only where there is something for it to work on. */
import { COMMANDS, type CommandName } from '../../src/extension/commands/definitions';

const SHOWN_WHEN: Record<string, CommandName[]> = {
  'leftoff.hasTask': [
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
    'memoryKeep',
  ],
  'leftoff.hasTask && leftoff.hasMemory': ['unlinkTopic'],
  'leftoff.hasJournal': [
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
  'leftoff.hasMemory': [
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

export const commandPalette = Object.entries(COMMANDS).flatMap(([name, { needsTarget }]) => {
  const [when] = Object.entries(SHOWN_WHEN).find(([, names]) => names.includes(name as CommandName)) ?? [];
  return needsTarget || when ? { command: `leftoff.${name}`, when: when ?? 'false' } : [];
});
