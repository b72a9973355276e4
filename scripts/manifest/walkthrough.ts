import type { CommandName } from '../../src/extension/commands/definitions';

interface Step {
  /** Also the name of its picture. */
  id: string;
  title: string;
  text: string;
  button: string;
  command: CommandName;
  picture: string;
}

const STEPS: Step[] = [
  {
    id: 'resume',
    title: 'See where you left off',
    text: 'The brief comes from git and your agents’ past sessions, even if you never saved a thing. Later it is one click on the status bar.',
    button: 'Show the Brief',
    command: 'resume',
    picture: 'A brief with the goal, and a warning that a file was renamed',
  },
  {
    id: 'note',
    title: 'Interrupted? Leave a note',
    text: 'One shortcut and one line. It leads your next brief, and needs no task.',
    button: 'Leave a Note',
    command: 'note',
    picture: 'A one-line note being typed',
  },
  {
    id: 'decide',
    title: 'Record why',
    text: 'Select code, and record a decision. Leftoff tells you when that code moves or goes.',
    button: 'Record Decision',
    command: 'decide',
    picture: 'A decision with its why, its alternative and its file',
  },
  {
    id: 'agents',
    title: 'Connect your agents',
    text: 'A connected agent wakes up knowing the task after a compaction, a crash or a switch of agent. You see each change before it is made.',
    button: 'Connect Agents',
    command: 'connectAgents',
    picture: 'Codex going on where Claude Code reached its usage limit',
  },
  {
    id: 'search',
    title: 'Find it again',
    text: 'Search what was decided, tried or said. Or browse the [timeline](command:leftoff.showTimeline), your agents’ [past sessions](command:leftoff.listPastSessions), and the [recent tasks](command:leftoff.recentTasks) of all your projects.',
    button: 'Search',
    command: 'search',
    picture: 'A search that finds a decision and a past session',
  },
];

export const walkthrough = {
  id: 'start',
  title: 'Get Started with Leftoff',
  description: 'Pick up a task where you, or your coding agent, left it.',
  steps: STEPS.map(({ id, title, text, button, command, picture }) => ({
    id,
    title,
    description: `${text}\n[${button}](command:leftoff.${command})`,
    media: { svg: `media/walkthrough/${id}.svg`, altText: picture },
    completionEvents: [`onCommand:leftoff.${command}`],
  })),
};
