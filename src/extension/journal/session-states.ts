import type { SessionState } from '../../core/journal/live-sessions/session';

export interface Look {
  word: string;
  icon: string;
  color?: string;
}

export const SESSION_LOOKS: Record<SessionState, Look> = {
  running: { word: 'running', icon: 'play-circle', color: 'charts.green' },
  waiting: { word: 'waiting on you', icon: 'comment-discussion', color: 'charts.blue' },
  limited: { word: 'limited', icon: 'watch', color: 'problemsWarningIcon.foreground' },
  interrupted: { word: 'interrupted', icon: 'debug-disconnect', color: 'problemsWarningIcon.foreground' },
  ended: { word: 'ended', icon: 'history' },
};
