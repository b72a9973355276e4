import type { Context } from '../operation';
import type { OpenTasks } from '../task/tasks';

export type Severity = 'error' | 'warning' | 'info';

/** An operation of the catalog with its input. The editor asks for whatever the input lacks. */
export interface Fix {
  title: string;
  operation: string;
  input: Record<string, string | boolean | string[]>;
}

export interface Finding {
  code: string;
  severity: Severity;
  /** Plain text that stands on its own. */
  message: string;
  /** From the project's root. */
  path?: string;
  /** From 1. */
  line?: number;
  /** Where one finding covers several lines: all of them. */
  lines?: number[];
  /** The commits, files or values that show it. */
  evidence?: string[];
  /** The item that it is about. */
  item?: string;
  fix?: Fix;
  otherFix?: Fix;
  /** A command that Leftoff composed, never a stored one. The brief's page runs it after asking. */
  command?: string;
  /** A dismissal ends when this changes, or without it when the evidence does. It is the same in every language. */
  basis?: string;
  /** Not news: the brief tells it in another part, or can do without it. */
  isRoutine?: boolean;
}

export interface Inspection extends Context {
  /** True only for a check that the user asked for. */
  mayRunDocker?: boolean;
}

export interface Situation extends Context {
  tasks: OpenTasks;
}

export type Rule = (situation: Situation) => Finding[] | Promise<Finding[]>;

/** For sorting. */
export function infoLast(a: Finding, b: Finding): number {
  return Number(a.severity === 'info') - Number(b.severity === 'info');
}
